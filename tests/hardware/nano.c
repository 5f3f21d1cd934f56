/* Runs firmware on a simulated ATmega328P, feeds its serial port and records what it does.
 *
 * Usage: nano FIRMWARE.elf LAST_CYCLE EDGES_FILE < INPUT
 * INPUT has a line "CYCLE BYTE" for each byte, timed at its start bit. EDGES_FILE gets the cycle
 * of each edge on D6 as a uint64. Everything else goes to standard output as "NAME CYCLE VALUE".
 */
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <simavr/avr_ioport.h>
#include <simavr/avr_uart.h>
#include <simavr/sim_avr.h>
#include <simavr/sim_elf.h>

enum { UCSR0A = 0xC0, UCSR0C = 0xC2, UBRR0L = 0xC4, UBRR0H = 0xC5, U2X0 = 2 };

static avr_t *avr;
static avr_uart_t *uart;
static FILE *edges;
static unsigned next_byte, max_queue_depth;

static void print_report(const char *name, unsigned value)
{
    printf("%s %" PRIu64 " %u\n", name, (uint64_t)avr->cycle, value);
}

static unsigned get_cycles_per_bit(void)
{
    unsigned divisor = (avr->data[UBRR0H] << 8 | avr->data[UBRR0L]) + 1;
    return divisor * (avr->data[UCSR0A] & U2X0 ? 8 : 16);
}

static avr_cycle_count_t read_next_byte(void)
{
    uint64_t cycle;
    return scanf("%" SCNu64 " %u", &cycle, &next_byte) == 2 ? cycle : 0;
}

static avr_cycle_count_t feed_byte(avr_t *chip, avr_cycle_count_t cycle, void *unused)
{
    uart->cycles_per_byte = 10 * get_cycles_per_bit(); /* simavr counts a parity bit that 8N1 lacks */
    avr_raise_irq(avr_io_getirq(chip, AVR_IOCTL_UART_GETIRQ('0'), UART_IRQ_INPUT), next_byte);
    unsigned queued = (uart->input.write - uart->input.read) & (uart_fifo_fifo_size - 1);
    if (queued > max_queue_depth)
        max_queue_depth = queued;
    return read_next_byte();
}

static void on_data_pin(avr_irq_t *irq, uint32_t level, void *unused)
{
    uint64_t cycle = avr->cycle;
    if (level != irq->value)
        fwrite(&cycle, sizeof cycle, 1, edges);
}

static void on_signal(avr_irq_t *irq, uint32_t value, void *name)
{
    print_report(name, value);
}

static void skip_sleep(avr_t *chip, avr_cycle_count_t cycles) {}

int main(int argc, char **argv)
{
    static elf_firmware_t firmware;
    if (argc != 4 || elf_read_firmware(argv[1], &firmware))
        return 2;
    uint64_t last_cycle = strtoull(argv[2], NULL, 10);
    if (!(edges = fopen(argv[3], "wb")))
        return 2;

    avr = avr_make_mcu_by_name("atmega328p");
    avr_init(avr);
    firmware.frequency = 16000000;
    avr_load_firmware(avr, &firmware);
    avr->sleep = skip_sleep;
    for (avr_io_t *io = avr->io_port; io; io = io->next)
        if (!strcmp(io->kind, "uart"))
            uart = (avr_uart_t *)io;
    uart->flags = 0; /* neither echo nor sleep in real time */

    avr_irq_register_notify(avr_io_getirq(avr, AVR_IOCTL_IOPORT_GETIRQ('D'), 6), on_data_pin, NULL);
    avr_irq_register_notify(avr_io_getirq(avr, AVR_IOCTL_IOPORT_GETIRQ('B'), 5),
                            on_signal, "status_led");
    avr_irq_register_notify(avr_io_getirq(avr, AVR_IOCTL_UART_GETIRQ('0'), UART_IRQ_OUTPUT),
                            on_signal, "uart_output");
    avr_cycle_count_t first_cycle = read_next_byte();
    if (first_cycle)
        avr_cycle_timer_register(avr, first_cycle, feed_byte, NULL);

    while (avr->cycle < last_cycle) {
        int state = avr_run(avr);
        if (state == cpu_Done || state == cpu_Crashed)
            return 1;
    }
    print_report("max_queue_depth", max_queue_depth);
    print_report("baud", 16000000 / get_cycles_per_bit());
    print_report("format", avr->data[UCSR0C]);
    return fclose(edges);
}
