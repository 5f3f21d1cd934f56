"""An emulated OLED module on an I²C bus, behind a fake `smbus2.SMBus`."""

import errno
import os
from collections.abc import Callable, Iterable
from typing import SupportsBytes

from PIL import Image

from firmware_host.config import OledConfig
from firmware_host.virtual.controller import HEIGHT, WIDTH, OledController
from firmware_host.virtual.pluggable import PluggableDevice

_EREMOTEIO = 121  # errno.EREMOTEIO exists only on Linux.
_DATA_CONTROL_BIT = 0x40


class VirtualOled(PluggableDevice):
    """`bytes_received` counts the bytes after the address byte of each write."""

    def __init__(
        self,
        config: OledConfig,
        on_change: Callable[[], None],
        simulate_delay: Callable[[int], None],
    ) -> None:
        super().__init__(on_change)
        self._config = config
        self._simulate_delay = simulate_delay
        self.is_status_readable = True
        """Some modules do not support reading the status byte."""
        self._reset_state()

    @property
    def contrast(self) -> int:
        return self._chip.contrast

    @property
    def is_lit(self) -> bool:
        return self._chip.is_lit

    def get_image(self) -> Image.Image:
        """Return the image as players see it; a panel configured as rotated is mounted rotated."""
        with self._lock:
            image = (
                self._chip.render_image() if self.is_plugged_in else Image.new("1", (WIDTH, HEIGHT))
            )
        return image.transpose(Image.Transpose.ROTATE_180) if self._config.rotate else image

    def get_pixels(self) -> bytes:
        """Return the image's bytes row by row, with the leftmost pixel in the top bit."""
        return self.get_image().tobytes()

    def open_bus(self, bus_number: int) -> FakeSMBus:
        if bus_number != self._config.bus:
            raise FileNotFoundError(
                errno.ENOENT, os.strerror(errno.ENOENT), f"/dev/i2c-{bus_number}"
            )
        return FakeSMBus(self)

    def write(self, address: int, message: bytes) -> None:
        self._begin_transfer(address, 1 + len(message))
        with self._lock:
            previous_state = self._chip.is_lit, self._chip.contrast
            delivered = self._transfer_bytes(message)
            is_data = bool(message[0] & _DATA_CONTROL_BIT)
            (self._chip.write_data if is_data else self._chip.write_commands)(delivered[1:])
            is_visible_change = (
                self._chip.is_lit
                if is_data
                else previous_state != (self._chip.is_lit, self._chip.contrast)
            )
        if delivered != message:
            self.unplug()
            raise OSError(_EREMOTEIO, "Remote I/O error")
        if is_visible_change:
            self._on_change()

    def read_status(self, address: int) -> int:
        self._begin_transfer(address, 4)
        if not self.is_status_readable:
            raise OSError(_EREMOTEIO, "Remote I/O error")
        return self._chip.status

    def _begin_transfer(self, address: int, byte_count: int) -> None:
        self._unblocked.wait()
        self._simulate_delay(byte_count)
        if not self.is_plugged_in or address != self._config.address:
            raise OSError(_EREMOTEIO, "Remote I/O error")

    def _reset_state(self) -> None:
        self._chip = OledController(self._config.driver, self._config.first_column)


class FakeSMBus:
    """The methods of `smbus2.SMBus` that luma and our driver use."""

    def __init__(self, oled: VirtualOled) -> None:
        self._oled = oled
        oled.open_handle_count += 1

    def write_i2c_block_data(self, address: int, register: int, data: Iterable[int]) -> None:
        self._oled.write(address, bytes((register, *data)))

    def i2c_rdwr(self, *messages: SupportsBytes) -> None:
        for message in messages:
            self._oled.write(message.addr, bytes(message))  # type: ignore[attr-defined]

    def read_byte_data(self, address: int, register: int) -> int:
        return self._oled.read_status(address)

    def close(self) -> None:
        self._oled.open_handle_count -= 1
