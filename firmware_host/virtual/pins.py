"""gpiozero's mock pins, extended to behave like pins wired to real switches."""

from collections.abc import Callable
from typing import Any

from gpiozero.pins.mock import MockFactory, MockPin


class WiredPin(MockPin):  # type: ignore[misc]
    """Timestamps edges with the board's clock, keeps no history, stays low while grounded."""

    _state: bool
    is_grounded = False

    def set_level(self, high: bool) -> None:
        self.is_grounded = not high
        if self.function == "input":
            self.drive_high() if high else self.drive_low()

    def _set_pull(self, value: str) -> None:
        if self.is_grounded:
            self._pull = value
        else:
            super()._set_pull(value)

    def _set_function(self, value: str) -> None:
        was_output = self.function == "output"
        super()._set_function(value)
        if was_output:
            self.factory.on_output_change()

    def output_with_state(self, state: bool) -> None:
        self._state, self._function = state, "output"

    def _change_state(self, value: bool) -> bool:
        if self._state == value:
            return False
        self._state, self._last_change = value, self.factory.ticks()
        if self.function == "output":
            self.factory.on_output_change()
        return True


class WiredFactory(MockFactory):  # type: ignore[misc]
    def __init__(self, clock: Callable[[], float], on_output_change: Callable[[], None]) -> None:
        super().__init__(revision="a02082", pin_class=WiredPin)
        self.ticks = clock
        self.on_output_change = on_output_change

    def reserve_pins(self, requester: Any, *names: int | str) -> None:
        """Release the pins first: after a simulated power cut the old daemon still holds them."""
        for name in names:
            for owner_ref in list(self._reservations[self.pin(name).info]):
                if (owner := owner_ref()) is not None:
                    owner.close()
        super().reserve_pins(requester, *names)
