"""Quick device probes for `partyboard doctor`."""

import time

import serial
import smbus2

from firmware_host.config import Config, PinsConfig
from firmware_host.devices import backends
from firmware_host.devices.pins import Pins

GREETING_TIMEOUT_SECONDS = 3.5
"""A Nano resets when its port is opened and may stay in its bootloader for 2 s."""


def read_closed_lines(config: Config) -> list[str]:
    """Claim the pins as the daemon does and return the low inputs. May raise InputError."""
    pins = Pins(config, lambda edge: None, time.monotonic, None)
    try:
        return [line for line, high in pins.read_levels().items() if not high]
    finally:
        pins.close()


def get_pin_consumers(config: PinsConfig) -> dict[int, str]:
    """Return the kernel's consumer name for each configured pin that is in use."""
    import gpiod

    with gpiod.Chip(str(backends.find_chip(config.chip))) as chip:
        valid_pins = (
            pin for pin in config.get_used_pins().values() if pin < chip.get_info().num_lines
        )
        lines = [chip.get_line_info(pin) for pin in valid_pins]
    return {line.offset: line.consumer or "the kernel" for line in lines if line.used}


def probe_oled(bus_number: int, address: int) -> bool:
    """Return whether the OLED acknowledges an empty command list, which changes no pixels."""
    bus = smbus2.SMBus(bus_number)
    try:
        # A plain I²C transfer, like luma's. The kernel rejects an SMBus block without data.
        bus.i2c_rdwr(smbus2.i2c_msg.write(address, [0]))
    except OSError:
        return False
    finally:
        bus.close()
    return True


def probe_bridge(port: str, baud: int) -> bool:
    """Return whether the bridge sends its greeting.

    Raises OSError or ValueError if `port` cannot be opened.
    """
    with serial.serial_for_url(
        port, baudrate=baud, timeout=GREETING_TIMEOUT_SECONDS, exclusive=True
    ) as connection:
        return bool(connection.read_until(b"Ada\n").endswith(b"Ada\n"))
