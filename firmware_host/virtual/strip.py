"""An LED strip behind a stock Adalight bridge, which has no timeout for a truncated frame."""

import math
import re
from collections.abc import Callable
from itertools import chain

from firmware_host.virtual.pluggable import PluggableDevice

RGB = tuple[int, int, int]

_HEADER = re.compile(rb"Ada(.)(.)(.)", re.DOTALL)
_HEADER_BYTES = 6
_SECONDS_PER_LED = 30e-6
_LIGHT_OUTPUT = bytes((0, 0, 0, 1, 1, 2, 3, 5, *range(8, 256)))
"""A WS2812B is off at 1 and 2 and dimmer than linear up to 7. Those values are estimates."""


class VirtualStrip(PluggableDevice):
    """With `simulate_timing`, bytes take transmission time and are lost during frame output."""

    leds: list[RGB]
    _buffer: bytes
    _line_busy_until: float

    def __init__(
        self,
        led_count: int,
        on_change: Callable[[], None],
        clock: Callable[[], float],
        simulate_timing: bool,
    ) -> None:
        super().__init__(on_change)
        self._led_count = led_count
        self._clock = clock
        self._simulate_timing = simulate_timing
        self.boot_seconds = 0.0
        """How long the bridge ignores input after its port is opened."""
        self.sends_greeting = True
        self.frame_count = 0
        self.bytes_lost = 0
        self.last_write_time = -math.inf
        """When the last write reached the port."""
        self.connection_id = 0
        """Incremented on each unplug, which permanently invalidates ports opened earlier."""
        self._reset_state()

    def get_pixels(self) -> bytes:
        return bytes(chain.from_iterable(self.leds))

    def get_light_output(self) -> bytes:
        """Return the emitted red, green and blue intensity of each LED."""
        return self.get_pixels().translate(_LIGHT_OUTPUT)

    def open(self) -> None:
        self.open_handle_count += 1
        self._greeting = b"Ada\n" if self.sends_greeting else b""
        self._boot_deadline = self._clock() + self.boot_seconds
        self._ignore_input_until = self._boot_deadline

    def peek_output(self) -> bytes:
        return self._greeting if self._clock() >= self._boot_deadline else b""

    def read_output(self, size: int) -> bytes:
        data = self.peek_output()[:size]
        self._greeting = self._greeting[len(data) :]
        return data

    def write(self, data: bytes, baud: int) -> bool:
        """Receive `data`. Return False if the cable was unplugged before all of it arrived."""
        self._unblocked.wait()
        with self._lock:
            if not self.is_plugged_in:
                return False
            previous_leds, self.last_write_time = self.leds, self._clock()
            delivered = self._transfer_bytes(data)
            self._buffer += self._drop_missed_bytes(delivered, baud)
            self._decode_frames()
        if delivered != data:
            self.unplug()
        elif self.leds != previous_leds:
            self._on_change()
        return delivered == data

    def _drop_missed_bytes(self, data: bytes, baud: int) -> bytes:
        start = max(self.last_write_time, self._line_busy_until)
        missed_count = len(data) if start < self._ignore_input_until else 0
        if self._simulate_timing:
            self._line_busy_until = start + len(data) * 10 / baud
            missed_count = min(
                missed_count, math.ceil(max(self._ignore_input_until - start, 0) * baud / 10)
            )
        self.bytes_lost += missed_count
        return data[missed_count:]

    def _decode_frames(self) -> None:
        while header := _HEADER.search(self._buffer):
            high, low, checksum = b"".join(header.groups())
            if checksum != high ^ low ^ 0x55:
                self._buffer = self._buffer[header.start() + 1 :]
                continue
            end = header.end() + 3 * (high * 256 + low + 1)
            if len(self._buffer) < end:
                return
            self._show_frame(self._buffer[header.end() : end])
            self._buffer = self._buffer[end:]
        self._buffer = self._buffer[1 - _HEADER_BYTES :]

    def _show_frame(self, pixels: bytes) -> None:
        leds = list(zip(pixels[0::3], pixels[1::3], pixels[2::3], strict=True))[: self._led_count]
        self.leds = leds + self.leds[len(leds) :]
        self.frame_count += 1
        if self._simulate_timing:
            self._ignore_input_until = self._line_busy_until + len(leds) * _SECONDS_PER_LED

    def _reset_state(self) -> None:
        self.leds = [(0, 0, 0)] * self._led_count
        self.connection_id += 1
        self._buffer = self._greeting = b""
        self._boot_deadline = self._ignore_input_until = self._line_busy_until = -math.inf
