"""A gpiozero pin factory on libgpiod, with kernel timestamps and no idle wake-ups."""

import logging
import os
import select
import threading
import time
from dataclasses import replace
from typing import Any

import gpiod
from gpiod.line import Bias, Direction, Edge, Value
from gpiozero.exc import PinInvalidFunction, PinInvalidPull, PinSetInput
from gpiozero.pins.pi import PiFactory, PiPin

log = logging.getLogger(__name__)

CONSUMER = "partyboard"
RECHECK_DELAY_SECONDS = 0.05
"""Delay after the last edge before the levels are re-read, in case the kernel dropped one."""

_GENERIC_PI_REVISION = 0xA02082
_EVENT_BUFFER_SIZE = 256
_DIRECTIONS = {"input": Direction.INPUT, "output": Direction.OUTPUT}
_BIASES = {"up": Bias.PULL_UP, "down": Bias.PULL_DOWN, "floating": Bias.DISABLED}
_EDGES = {"both": Edge.BOTH, "rising": Edge.RISING, "falling": Edge.FALLING, "none": Edge.NONE}


class GpiodFactory(PiFactory):  # type: ignore[misc]
    """Digital inputs and outputs on the chip at `path`, whose offsets are BCM numbers."""

    def __init__(self, path: str) -> None:
        super().__init__()
        self.pin_class = GpiodPin
        self.chip = gpiod.Chip(path)
        self.watcher = _EdgeWatcher()

    @property
    def alive(self) -> bool:
        return self.watcher.is_alive()

    def close(self) -> None:
        self.watcher.stop()
        super().close()
        if self.chip:
            self.chip.close()

    def _get_revision(self) -> int:
        # gpiozero uses it only for the header's pin names, which are the same on every model.
        return _GENERIC_PI_REVISION

    @staticmethod
    def ticks() -> float:
        return time.monotonic()

    @staticmethod
    def ticks_diff(later: float, earlier: float) -> float:
        return later - earlier


class GpiodPin(PiPin):  # type: ignore[misc]
    def __init__(self, factory: GpiodFactory, info: Any) -> None:
        super().__init__(factory, info)
        self.request: gpiod.LineRequest | None = None
        self.last_reported_level = False
        self._settings = gpiod.LineSettings(direction=Direction.INPUT)
        self._pull = "floating"
        self._edges = "both"

    def close(self) -> None:
        if self.request is not None:
            self.factory.watcher.unregister_pin(self)
            self.request.release()
        self.request = self._when_changed = None
        self._settings = gpiod.LineSettings(direction=Direction.INPUT)
        self._pull = "floating"

    def report_edge(self, timestamp: float, high: bool) -> None:
        self.last_reported_level = high
        try:
            if self._when_changed is not None:
                self._call_when_changed(timestamp, high)
        except Exception:
            log.exception("edge handler of %r failed", self)

    def output_with_state(self, state: bool) -> None:
        """Set direction and value atomically, so that an active-low buzzer does not sound."""
        self._configure_line(direction=Direction.OUTPUT, output_value=Value(int(state)))

    def _configure_line(self, **changes: Any) -> gpiod.LineRequest:
        settings = replace(self._settings, **changes)
        if self.request is None:
            self.request = self.factory.chip.request_lines(
                {self._number: settings}, consumer=CONSUMER, event_buffer_size=_EVENT_BUFFER_SIZE
            )
        else:
            self.request.reconfigure_lines({self._number: settings})
        self._settings = settings
        return self.request

    def _get_function(self) -> str:
        return "output" if self._settings.direction == Direction.OUTPUT else "input"

    def _set_function(self, value: str) -> None:
        if value not in _DIRECTIONS:
            raise PinInvalidFunction(f"invalid function {value!r} for pin {self!r}")
        self._configure_line(direction=_DIRECTIONS[value])

    def _get_state(self) -> bool:
        return (self.request or self._configure_line()).get_value(self._number) == Value.ACTIVE

    def _set_state(self, value: bool) -> None:
        if self.request is None or self.function == "input":
            raise PinSetInput(f"cannot set state of pin {self!r}")
        self._settings.output_value = Value(int(value))
        self.request.set_value(self._number, self._settings.output_value)

    def _get_pull(self) -> str:
        return self._pull

    def _set_pull(self, value: str) -> None:
        if value not in _BIASES:
            raise PinInvalidPull(f"invalid pull {value!r} for pin {self!r}")
        self._configure_line(bias=_BIASES[value])
        self._pull = value

    def _get_edges(self) -> str:
        return self._edges

    def _set_edges(self, value: str) -> None:
        if self._when_changed is not None:
            self._configure_line(edge_detection=_EDGES[value])
        self._edges = value

    def _enable_event_detect(self) -> None:
        request = self._configure_line(edge_detection=_EDGES[self._edges])
        self.last_reported_level = self.state
        self.factory.watcher.register_pin(self, request)

    def _disable_event_detect(self) -> None:
        self.factory.watcher.unregister_pin(self)
        self._configure_line(edge_detection=Edge.NONE)


class _EdgeWatcher(threading.Thread):
    """Waits on all watched lines with epoll and reports their edges in timestamp order."""

    def __init__(self) -> None:
        super().__init__(name="pins", daemon=True)
        self._lock = threading.Lock()
        self._lines: dict[int, tuple[GpiodPin, gpiod.LineRequest]] = {}
        self._epoll = select.epoll()
        self._stop_eventfd = os.eventfd(0)
        self._stopping = False
        self._epoll.register(self._stop_eventfd, select.EPOLLIN)
        self.start()

    def register_pin(self, pin: GpiodPin, request: gpiod.LineRequest) -> None:
        with self._lock:
            self._lines[request.fd] = pin, request
            self._epoll.register(request.fd, select.EPOLLIN)

    def unregister_pin(self, pin: GpiodPin) -> None:
        with self._lock:
            if pin.request is not None and pin.request.fd in self._lines:
                del self._lines[pin.request.fd]
                if not self._epoll.closed:
                    self._epoll.unregister(pin.request.fd)

    def stop(self) -> None:
        if not self._stopping:
            self._stopping = True
            os.eventfd_write(self._stop_eventfd, 1)
            self.join(0.2)
            self._epoll.close()
            os.close(self._stop_eventfd)

    def run(self) -> None:
        timeout = None
        try:
            while not self._stopping:
                ready_fds = self._epoll.poll(timeout)
                with self._lock:
                    edges = (
                        self._read_pending_edges(ready_fds)
                        if ready_fds
                        else self._find_missed_edges()
                    )
                for timestamp, pin, high in edges:
                    pin.report_edge(timestamp, high)
                timeout = RECHECK_DELAY_SECONDS if ready_fds else None
        except OSError as error:
            log.error("cannot read GPIO edge events: %s", error)

    def _read_pending_edges(
        self, ready_fds: list[tuple[int, int]]
    ) -> list[tuple[float, GpiodPin, bool]]:
        """Drain every line's queue and sort the edges; the dial's two lines depend on order."""
        edges: list[tuple[float, GpiodPin, bool]] = []
        while ready_fds and len(edges) < _EVENT_BUFFER_SIZE * 4 and not self._stopping:
            for pin, request in (self._lines[fd] for fd, _ in ready_fds if fd in self._lines):
                edges += [
                    (event.timestamp_ns / 1e9, pin, event.event_type == event.Type.RISING_EDGE)
                    for event in request.read_edge_events()
                ]
            ready_fds = self._epoll.poll(0)
        return sorted(edges, key=lambda edge: edge[0])

    def _find_missed_edges(self) -> list[tuple[float, GpiodPin, bool]]:
        now = time.monotonic()
        levels = [(pin, pin.state) for pin, _ in self._lines.values() if pin.edges == "both"]
        if self._epoll.poll(0):
            return []  # The real edge has just arrived, with its kernel timestamp.
        return [(now, pin, high) for pin, high in levels if high != pin.last_reported_level]
