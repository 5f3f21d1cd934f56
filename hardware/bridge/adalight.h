/* Finds Adalight frames in a stream of bytes: "Ada", the LED count less one (high, low),
 * the checksum high ^ low ^ 0x55, and three bytes of RGB for each LED. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

/* Writes into strip_pixels. Returns the LED count when this byte ends a frame, else 0. */
uint16_t adalight_parse_byte(uint8_t byte);

bool adalight_in_frame(void);
void adalight_drop_frame(void);
