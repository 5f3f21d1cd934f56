"""An emulated board that sits below the real gpiozero, luma and pyserial."""

import itertools
import threading
import time
from collections.abc import Callable
from dataclasses import replace
from typing import Any, Self

import serial

from firmware_host.board.debounce import DIAL_A, DIAL_B
from firmware_host.board.gestures import Button
from firmware_host.config import Config
from firmware_host.virtual.ioctl import import_smbus2
from firmware_host.virtual.oled import VirtualOled
from firmware_host.virtual.pins import WiredFactory
from firmware_host.virtual.protocol_virtual import STRIP_REGISTRY
from firmware_host.virtual.strip import VirtualStrip

smbus2 = import_smbus2()
_strip_ids = itertools.count(1)


class VirtualBoard:
    """Emulates the board in `config`. Pass its `config` and `pin_factory` to `Hardware`.

    With `simulate_timing`, I²C transfers take as long as they would at `i2c_hertz` (by calling
    `sleep`), and the strip's bridge drops bytes that arrive too soon after a frame.
    """

    def __init__(
        self,
        config: Config,
        clock: Callable[[], float] = time.monotonic,
        *,
        simulate_timing: bool = False,
        i2c_hertz: int = 400_000,
        sleep: Callable[[float], None] = time.sleep,
    ) -> None:
        def simulate_bus_delay(byte_count: int) -> None:
            if simulate_timing:
                sleep(byte_count * 9 / i2c_hertz)

        self.on_change: Callable[[], None] = lambda: None
        """Called, on any thread, when the OLED, the strip or the buzzer has changed."""
        self.mirror_pixels: Callable[[bytes], None] = lambda pixels: None
        """Called with the strip's bytes whenever they change, to drive a real strip."""
        self._strip_name = f"strip{next(_strip_ids)}"
        self.config = replace(
            config, strip=replace(config.strip, port=f"virtual://{self._strip_name}")
        )
        self.oled = VirtualOled(config.oled, self._notify_change, simulate_bus_delay)
        self.strip = VirtualStrip(
            config.strip.led_count, self._on_strip_change, clock, simulate_timing
        )
        self.pin_factory = WiredFactory(clock, self._notify_change)
        self._lines = {
            line: self.pin_factory.pin(pin) for line, pin in config.pins.get_input_pins().items()
        }
        buzzer = config.pins.buzzer
        self._buzzer = None if buzzer is None else self.pin_factory.pin(buzzer)
        self._contacts_lock = threading.RLock()

    def __enter__(self) -> Self:
        if __package__ not in serial.protocol_handler_packages:
            serial.protocol_handler_packages.append(__package__)
        STRIP_REGISTRY[self._strip_name] = self.strip
        self._original_smbus: Any = smbus2.SMBus
        smbus2.SMBus = self.oled.open_bus
        return self

    def __exit__(self, *exception: object) -> None:
        self.oled.resume_transfers()
        self.strip.resume_transfers()
        smbus2.SMBus = self._original_smbus
        del STRIP_REGISTRY[self._strip_name]

    @property
    def is_buzzer_on(self) -> bool:
        if self._buzzer is None or self._buzzer.function != "output":
            return False
        return bool(self._buzzer.state) == self.config.buzzer.active_high

    def set_line(self, line: str, high: bool) -> None:
        """Open (`high`) or close one contact. Has no effect for a button that is not fitted."""
        with self._contacts_lock:
            if line in self._lines:
                self._lines[line].set_level(high)
            else:
                Button(line)  # raises ValueError for an unknown line name

    def press_button(self, button: Button) -> None:
        self.set_line(button, False)

    def release_button(self, button: Button) -> None:
        self.set_line(button, True)

    def turn_dial(self, clicks: int) -> None:
        """Turn the configured type of encoder by `clicks`; clockwise is positive."""
        if DIAL_A not in self._lines:
            return
        a_leads = (clicks > 0) != self.config.dial.reverse
        with self._contacts_lock:
            for _ in range(abs(clicks) * self.config.dial.edges_per_click):
                levels_equal = self._lines[DIAL_A].is_grounded == self._lines[DIAL_B].is_grounded
                line = DIAL_A if levels_equal == a_leads else DIAL_B
                self.set_line(line, self._lines[line].is_grounded)

    def _on_strip_change(self) -> None:
        self.mirror_pixels(self.strip.get_pixels())
        self.on_change()

    def _notify_change(self) -> None:
        self.on_change()
