"""pyserial's handler for `virtual://NAME`. pyserial finds this module by its name."""

import errno
from typing import Any
from urllib.parse import urlsplit

from serial import SerialBase, SerialException

from firmware_host.virtual.strip import VirtualStrip

STRIP_REGISTRY: dict[str, VirtualStrip] = {}


class Serial(SerialBase):
    def open(self) -> None:
        strip = STRIP_REGISTRY.get(urlsplit(self.port or "").netloc)
        if strip is None or not strip.is_plugged_in:
            raise SerialException(errno.ENOENT, f"could not open port {self.port}")
        strip.open()
        self._strip, self._connection_id = strip, strip.connection_id
        self.is_open = True

    def close(self) -> None:
        if self.is_open:
            self.is_open = False
            self._strip.open_handle_count -= 1

    @property
    def in_waiting(self) -> int:
        return len(self._get_connected_strip().peek_output())

    def read(self, size: int = 1, /) -> bytes:
        return self._get_connected_strip().read_output(size)

    def write(self, data: Any, /) -> int:
        if not self._get_connected_strip().write(bytes(data), self.baudrate):
            raise SerialException("write failed: [Errno 5] Input/output error")
        return len(data)

    def flush(self) -> None:
        """Do nothing: writes are delivered synchronously."""

    def reset_input_buffer(self) -> None:
        self.read(self.in_waiting)

    def reset_output_buffer(self) -> None:
        self._get_connected_strip()

    def _reconfigure_port(self) -> None:
        """Do nothing: the emulated bridge accepts any baud rate."""

    def _get_connected_strip(self) -> VirtualStrip:
        if not self.is_open or self._connection_id != self._strip.connection_id:
            raise SerialException("[Errno 5] Input/output error")
        return self._strip
