/* The serial port, with a queue behind the chip's two-byte receive buffer. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

/* Aligned to 256, so that the low byte of an address is an index that wraps by itself.
 * The strip's output loop fills the queue too, while interrupts are off. */
extern volatile uint8_t serial_queue[256];
extern volatile uint8_t serial_head;

void serial_open(void);
bool serial_available(void);
uint8_t serial_read(void);
void serial_write(const char *text);
