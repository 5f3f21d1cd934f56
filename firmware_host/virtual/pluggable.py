"""Base class of the emulated OLED and strip, with cable fault injection."""

import threading
from abc import ABC, abstractmethod
from collections.abc import Callable


class PluggableDevice(ABC):
    def __init__(self, on_change: Callable[[], None]) -> None:
        self._on_change = on_change
        self._lock = threading.RLock()
        self._unblocked = threading.Event()
        self._unblocked.set()
        self._bytes_until_unplug: int | None = None
        self.is_plugged_in = True
        self.bytes_received = 0
        self.open_handle_count = 0

    def unplug(self, after_bytes: int | None = None) -> None:
        """Disconnect data and power, immediately or once `after_bytes` more bytes are sent."""
        with self._lock:
            self._bytes_until_unplug = after_bytes
            if after_bytes is None:
                self.is_plugged_in = False
                self._reset_state()
        self._on_change()

    def plug_in(self) -> None:
        with self._lock:
            self.is_plugged_in, self._bytes_until_unplug = True, None
        self._on_change()

    def block_transfers(self) -> None:
        """Make every transfer block until `resume_transfers` is called."""
        self._unblocked.clear()

    def resume_transfers(self) -> None:
        self._unblocked.set()

    def _transfer_bytes(self, data: bytes) -> bytes:
        """Return the prefix of `data` that is delivered before a scheduled unplug."""
        if self._bytes_until_unplug is not None:
            data = data[: self._bytes_until_unplug]
            self._bytes_until_unplug -= len(data)
        self.bytes_received += len(data)
        return data

    @abstractmethod
    def _reset_state(self) -> None: ...
