"""Claims the board's pins through gpiozero and posts each raw edge with its timestamp."""

import logging
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from functools import partial
from typing import Any

from gpiozero import Device, InputDevice, OutputDevice

from firmware_host.board.debounce import Edge
from firmware_host.config import Config
from firmware_host.devices import backends

log = logging.getLogger(__name__)

PULL_UP_SETTLE_SECONDS = 0.02
"""The weak internal pull-up needs this long to charge a 100 nF filter."""
MAX_EDGE_AGE_SECONDS = 600.0


class Pins:
    def __init__(
        self,
        config: Config,
        post_event: Callable[[Edge], None],
        clock: Callable[[], float],
        factory: Any,
    ) -> None:
        self._post_event = post_event
        self._clock = clock
        # If no pin is configured, the machine needs no GPIO header.
        opens_factory = factory is None and bool(config.pins.get_used_pins())
        self._factory = backends.open_pin_factory(config.pins) if opens_factory else factory
        # Plain InputDevices: a Button has no timestamps and wakes a thread ten times a second.
        self._inputs: dict[str, InputDevice] = {}
        # gpiozero holds handlers by weak reference only.
        self._handlers = {
            line: partial(self._on_edge, line) for line in config.pins.get_input_pins()
        }
        self.buzzer: OutputDevice | None = None
        with ExitStack() as exit_stack:
            if opens_factory and self._factory is not Device.pin_factory:
                exit_stack.callback(self._factory.close)
            self._claim_pins(config, exit_stack)
            if opens_factory and not all(self.read_levels().values()):
                time.sleep(PULL_UP_SETTLE_SECONDS)
            for line, pin in config.pins.get_input_pins().items():
                with _wrap_pin_errors(line, pin):
                    self._inputs[line].pin.edges = "both"
                    self._inputs[line].pin.when_changed = self._handlers[line]
                exit_stack.callback(self._stop_listening, line)
            self._exit_stack = exit_stack.pop_all()

    @property
    def is_alive(self) -> bool:
        is_listening = not any(device.closed for device in self._inputs.values())
        return is_listening and backends.is_input_alive(self._factory)

    def read_levels(self) -> dict[str, bool]:
        return {line: bool(device.pin.state) for line, device in self._inputs.items()}

    def close(self) -> None:
        try:
            self._exit_stack.close()
        except Exception as error:
            log.warning("pins: not released cleanly (%s)", error)

    def _claim_pins(self, config: Config, exit_stack: ExitStack) -> None:
        for line, pin in config.pins.get_input_pins().items():
            with _wrap_pin_errors(line, pin):
                device = InputDevice(pin, pull_up=True, pin_factory=self._factory)
            self._inputs[line] = exit_stack.enter_context(device)
        if config.pins.buzzer is not None:
            with _wrap_pin_errors("buzzer", config.pins.buzzer):
                output = OutputDevice(
                    config.pins.buzzer,
                    active_high=config.buzzer.active_high,
                    pin_factory=self._factory,
                )
            self.buzzer = exit_stack.enter_context(output)

    def _stop_listening(self, line: str) -> None:
        if not self._inputs[line].closed:
            self._inputs[line].pin.when_changed = None

    def _on_edge(self, line: str, ticks: float, state: int) -> None:
        try:
            self._post_event(Edge(line, bool(state), self._ticks_to_timestamp(ticks)))
        except Exception:  # On lgpio, one exception would stop all input permanently.
            log.exception("failed to post an edge of line %s", line)

    def _ticks_to_timestamp(self, ticks: float) -> float:
        """Convert `ticks` to our clock. Local backends already use it; others give only an age."""
        now = self._clock()
        if 0 <= now - ticks < MAX_EDGE_AGE_SECONDS:
            return ticks
        age = float(self._factory.ticks_diff(self._factory.ticks(), ticks))
        return now - age if 0 <= age < MAX_EDGE_AGE_SECONDS else now


@contextmanager
def _wrap_pin_errors(key: str, pin: int) -> Iterator[None]:
    try:
        yield
    except Exception as error:
        raise backends.build_pin_error(key, pin, error) from error
