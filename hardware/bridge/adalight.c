#include "adalight.h"

#include "strip.h"

static uint8_t history[5]; /* the previous bytes, oldest first */
static bool in_frame;
static uint16_t last_led, led;
static uint8_t channel, red, green;

static bool ends_header(uint8_t byte)
{
    return history[0] == 'A' && history[1] == 'd' && history[2] == 'a' &&
           byte == (history[3] ^ history[4] ^ 0x55);
}

static void append_to_history(uint8_t byte)
{
    history[0] = history[1];
    history[1] = history[2];
    history[2] = history[3];
    history[3] = history[4];
    history[4] = byte;
}

static uint16_t store_channel(uint8_t byte)
{
    switch (channel++) {
    case 0:
        red = byte;
        return 0;
    case 1:
        green = byte;
        return 0;
    }
    channel = 0;
    if (led < MAX_LEDS)
        strip_pixels[led] = (struct pixel){.red = red, .green = green, .blue = byte};
    if (led++ < last_led)
        return 0;
    in_frame = false;
    return last_led < MAX_LEDS ? led : MAX_LEDS;
}

uint16_t adalight_parse_byte(uint8_t byte)
{
    uint16_t led_count = 0;
    /* A header counts inside a frame too: that frame was truncated, and this is the next. */
    if (ends_header(byte)) {
        in_frame = true;
        last_led = (uint16_t)history[3] << 8 | history[4];
        led = channel = 0;
    } else if (in_frame) {
        led_count = store_channel(byte);
    }
    append_to_history(byte);
    return led_count;
}

bool adalight_in_frame(void)
{
    return in_frame;
}

void adalight_drop_frame(void)
{
    in_frame = false;
}
