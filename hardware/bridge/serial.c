#include "serial.h"

#include <avr/interrupt.h>
#include <avr/io.h>

#include "settings.h"

#define DIVISOR ((F_CPU + 4UL * BAUD) / (8UL * BAUD))
#define ACTUAL_BAUD (F_CPU / 8 / DIVISOR)
#if ACTUAL_BAUD * 40 > BAUD * 41UL || ACTUAL_BAUD * 40 < BAUD * 39UL || BAUD > 500000
#error "A 16 MHz Nano cannot keep this BAUD. Use 500000, 250000 or 115200."
#endif

/* hardware.mk links this section at the start of RAM, where aligning it wastes nothing. */
volatile uint8_t serial_queue[256] __attribute__((section(".queue")));
volatile uint8_t serial_head;
static uint8_t tail;

ISR(USART_RX_vect)
{
    serial_queue[serial_head++] = UDR0;
}

void serial_open(void)
{
    UCSR0A = _BV(U2X0);
    UBRR0 = DIVISOR - 1;
    UCSR0C = _BV(UCSZ01) | _BV(UCSZ00); /* 8N1 */
    UCSR0B = _BV(RXEN0) | _BV(TXEN0) | _BV(RXCIE0);
}

bool serial_available(void)
{
    return tail != serial_head;
}

uint8_t serial_read(void)
{
    return serial_queue[tail++];
}

void serial_write(const char *text)
{
    while (*text) {
        loop_until_bit_is_set(UCSR0A, UDRE0);
        UDR0 = *text++;
    }
}
