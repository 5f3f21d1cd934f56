/* The bridge: Adalight frames from USB to a WS2812B strip, on an Arduino Nano. */
#include <avr/interrupt.h>
#include <avr/io.h>
#include <avr/sleep.h>
#include <string.h>

#include "adalight.h"
#include "serial.h"
#include "strip.h"

#define TICKS_PER_SECOND 100
#define FRAME_TIMEOUT_TICKS 5                     /* without a byte, then a frame is dropped */
#define HOST_TIMEOUT_TICKS (3 * TICKS_PER_SECOND) /* the host resends every second */
#define STEP_TICKS 10                             /* per step of the idle pattern */

#define GREETING "Ada\n"
#define STATUS_LED PB5 /* the Nano's own LED, marked L */

static volatile bool is_tick_pending;

static uint8_t ticks_since_byte;
static uint16_t ticks_since_frame;
static uint16_t led_count = DEFAULT_LEDS;
static bool is_blanked; /* the host's last frame was black: it has shut down */

ISR(TIMER1_COMPA_vect)
{
    is_tick_pending = true;
}

static void start_timer(void)
{
    TCCR1B = _BV(WGM12) | _BV(CS11) | _BV(CS10);
    OCR1A = F_CPU / 64 / TICKS_PER_SECOND - 1;
    TIMSK1 = _BV(OCIE1A);
}

/* Move a dim green dot away from the first LED. No team is green, and the motion shows
 * the strip's direction. */
static void show_idle_pattern(void)
{
    static uint16_t position;
    position = (position + 1) % led_count;
    memset(strip_pixels, 0, led_count * sizeof(struct pixel));
    uint8_t level = 24;
    for (uint16_t offset = 0; offset <= position && level; offset++, level /= 3)
        strip_pixels[position - offset].green = level;
    strip_show(led_count);
}

static void on_byte(uint8_t byte)
{
    ticks_since_byte = 0;
    uint16_t count = adalight_parse_byte(byte);
    if (count) {
        led_count = count;
        is_blanked = !strip_show(count);
        ticks_since_frame = 0;
        PORTB |= _BV(STATUS_LED);
    }
}

static void on_tick(void)
{
    if (ticks_since_byte < FRAME_TIMEOUT_TICKS)
        ticks_since_byte++;
    else
        adalight_drop_frame();

    if (++ticks_since_frame < HOST_TIMEOUT_TICKS)
        return;
    PORTB &= ~_BV(STATUS_LED);
    if (ticks_since_frame % STEP_TICKS == 0 && !is_blanked && !adalight_in_frame())
        show_idle_pattern();
    if (ticks_since_frame == HOST_TIMEOUT_TICKS + TICKS_PER_SECOND) {
        ticks_since_frame = HOST_TIMEOUT_TICKS;
        serial_write(GREETING);
    }
}

static void sleep_until_interrupt(void)
{
    cli();
    if (serial_available() || is_tick_pending) {
        sei();
        return;
    }
    sei(); /* takes effect after the next instruction, so no wake-up is missed */
    sleep_cpu();
}

/* No watchdog: the old Nano bootloader leaves it running and then resets for ever. */
int main(void)
{
    DDRB |= _BV(STATUS_LED);
    serial_open();
    start_timer();
    sleep_enable();
    sei();
    strip_open();
    serial_write(GREETING);

    for (;;) {
        if (is_tick_pending) {
            is_tick_pending = false;
            on_tick();
        } else if (serial_available()) {
            on_byte(serial_read());
        } else {
            sleep_until_interrupt();
        }
    }
}
