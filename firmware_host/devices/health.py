"""Health reporting and reconnection for devices that may be absent or unplugged."""

import logging
from abc import ABC, abstractmethod
from collections.abc import Callable
from threading import Event
from typing import Literal, NamedTuple

log = logging.getLogger(__name__)

NOT_CONNECTED = "not connected"


class HealthEvent(NamedTuple):
    """A change of a device's fault. A `fault` of None means that the device has recovered."""

    device: Literal["oled", "strip"]
    fault: str | None


class ReconnectingDevice(ABC):
    """Reports a failure once and retries until the device reconnects."""

    name: Literal["oled", "strip"]
    retry_delay_seconds: float

    def __init__(
        self, post_event: Callable[[HealthEvent], None], clock: Callable[[], float]
    ) -> None:
        self._post_event = post_event
        self._clock = clock
        self._fault: str | None = None
        self._retry_deadline = float("-inf")
        self.release_request: Event | None = None
        """While not None, the device is not accessed. The event is set once it is disconnected."""

    def poll(self, now: float) -> float | None:
        """Run the work that is due at `now` and return the next deadline."""
        if release_request := self.release_request:
            self._disconnect()
            release_request.set()
            return None
        if now < self._retry_deadline:
            return self._retry_deadline
        try:
            deadline = self._update_device(now)
        except Exception as error:  # The libraries raise unrelated exception types.
            self._disconnect()
            self._report_fault(self._describe_error(error), error)
            self._retry_deadline = self._clock() + self.retry_delay_seconds
            return self._retry_deadline
        self._report_fault(None)
        return deadline

    def close(self) -> None:
        try:
            self._switch_off()
        except Exception as error:
            log.debug("%s: could not be switched off: %s", self.name, error)
        self._disconnect()

    def _report_fault(self, fault: str | None, error: Exception | None = None) -> None:
        if fault == self._fault:
            return
        self._fault = fault
        if fault is None:
            log.info("%s: working again", self.name)
        else:
            log.warning("%s: %s%s", self.name, fault, "" if str(error) == fault else f" ({error})")
        self._post_event(HealthEvent(self.name, fault))

    @abstractmethod
    def _update_device(self, now: float) -> float | None:
        """Connect if necessary, update the device and return the next deadline."""

    @abstractmethod
    def _describe_error(self, error: Exception) -> str:
        """Return a short message for the owner. The same cause must give the same message."""

    @abstractmethod
    def _switch_off(self) -> None: ...

    @abstractmethod
    def _disconnect(self) -> None:
        """Release the device. Never raises."""
