/* The WS2812B strip on D6, kept within its supply. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include "settings.h"

/* In the order that the strip takes them. */
struct pixel {
    uint8_t green, red, blue;
};

extern struct pixel strip_pixels[MAX_LEDS];

/* Also darkens whatever the strip still shows from before a reset. */
void strip_open(void);

/* Shows the first `count` pixels, dimmed in place if they would draw too much, and darkens
 * the rest. Returns false if they were all black. */
bool strip_show(uint16_t count);
