#include "strip.h"

#include <avr/io.h>
#include <string.h>
#include <util/atomic.h>
#include <util/delay.h>

#include "serial.h"

#define DATA_PIN PD6

/* A bit lasts 20 cycles of 62.5 ns. It is high for 312 ns if 0, and for 750 ns if 1. */
#ifndef ZERO_HIGH_CYCLES
#define ZERO_HIGH_CYCLES 5
#endif
#ifndef ONE_HIGH_CYCLES
#define ONE_HIGH_CYCLES 12
#endif
#define BIT_CYCLES 20
#define LATCH_MICROSECONDS 300

#define MILLIAMPS_PER_CHANNEL 20 /* at 255 */
#define IDLE_MILLIAMPS_PER_LED 1

#if F_CPU != 16000000
#error "The bit timing is counted for 16 MHz."
#endif
#if MAX_MILLIAMPS < 100 || MAX_MILLIAMPS > 30000
#error "MAX_MILLIAMPS must be from 100 to 30000."
#endif

struct pixel strip_pixels[MAX_LEDS];
static uint16_t shown_count = MAX_LEDS; /* LEDs beyond this many are known to be dark */

/* One bit, with `cycles` cycles of other `work` done while the line rests low. */
#define SEND_BIT(bit, cycles, work)                                                            \
    "out %[port], %[high]\n"                                                                   \
    ".rept %[zero] - 2\n nop\n .endr\n"                                                        \
    "sbrs %[byte], " #bit "\n"                                                                 \
    "out %[port], %[low]\n"                                                                    \
    ".rept %[one] - %[zero] - 1\n nop\n .endr\n"                                               \
    "out %[port], %[low]\n"                                                                    \
    ".rept %[period] - %[one] - 1 - " #cycles "\n nop\n .endr\n" work "\n"

/* An interrupt would stretch a bit, so they are off, and the loop empties the serial port
 * itself, once a byte. Each skip takes as long as what it skips, so the timing never varies. */
static void send_bytes(const uint8_t *bytes, uint16_t length)
{
    uint8_t byte, status, received;
    ATOMIC_BLOCK(ATOMIC_FORCEON)
    {
        volatile uint8_t *slot = &serial_queue[serial_head];
        __asm__ volatile(
            "ld %[byte], %a[bytes]+\n"
            "1:\n"
            SEND_BIT(7, 2, "lds %[status], %[ucsra]")
            SEND_BIT(6, 3, "sbrc %[status], %[rxc]\n lds %[received], %[udr]")
            SEND_BIT(5, 2, "st %a[slot], %[received]")
            SEND_BIT(4, 2, "sbrc %[status], %[rxc]\n inc %A[slot]")
            SEND_BIT(3, 0, "")
            SEND_BIT(2, 0, "")
            SEND_BIT(1, 2, "sbiw %[length], 1")
            SEND_BIT(0, 5, "ld %[byte], %a[bytes]+\n breq 2f\n rjmp 1b")
            "2:\n"
            : [byte] "=&r"(byte), [status] "=&r"(status), [received] "=&r"(received),
              [bytes] "+x"(bytes), [slot] "+z"(slot), [length] "+w"(length)
            : [port] "I"(_SFR_IO_ADDR(PORTD)), [high] "r"((uint8_t)(PORTD | _BV(DATA_PIN))),
              [low] "r"((uint8_t)(PORTD & ~_BV(DATA_PIN))), [ucsra] "n"(_SFR_MEM_ADDR(UCSR0A)),
              [udr] "n"(_SFR_MEM_ADDR(UDR0)), [rxc] "I"(RXC0), [zero] "n"(ZERO_HIGH_CYCLES),
              [one] "n"(ONE_HIGH_CYCLES), [period] "n"(BIT_CYCLES)
            : "memory");
        serial_head = (uint8_t)(uintptr_t)slot;
    }
    _delay_us(LATCH_MICROSECONDS);
}

/* Return the largest sum of all channel values that stays within MAX_MILLIAMPS. */
static uint32_t compute_budget(uint16_t count)
{
    uint16_t idle = count * IDLE_MILLIAMPS_PER_LED;
    return idle < MAX_MILLIAMPS ? (MAX_MILLIAMPS - idle) * 255UL / MILLIAMPS_PER_CHANNEL : 0;
}

void strip_open(void)
{
    DDRD |= _BV(DATA_PIN);
    _delay_us(LATCH_MICROSECONDS);
    strip_show(0);
}

bool strip_show(uint16_t count)
{
    uint8_t *const first = (uint8_t *)strip_pixels;
    uint8_t *const end = (uint8_t *)&strip_pixels[count];

    uint32_t sum = 0;
    for (const uint8_t *level = first; level < end; level++)
        sum += *level;

    uint32_t budget = compute_budget(count);
    if (sum > budget) {
        uint8_t scale = (budget << 8) / sum;
        for (uint8_t *level = first; level < end; level++)
            *level = (uint16_t)*level * scale >> 8;
    }

    if (shown_count > count)
        memset(end, 0, (shown_count - count) * sizeof(struct pixel));
    send_bytes(first, (shown_count > count ? shown_count : count) * sizeof(struct pixel));
    shown_count = count;
    return sum > 0;
}
