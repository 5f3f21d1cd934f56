"""Forward one page's gamepad events to the daemon as USB key events."""

import time

from firmware_host.board.usb_keys import KeyEvent, UsbKey
from firmware_host.web.simulator.cables import Cables
from firmware_host.web.simulator.commands import GamepadChange

MAX_KEYS_DOWN = 64


class PageGamepads:
    def __init__(self, cables: Cables) -> None:
        self._cables = cables
        self._pressed_keys: set[UsbKey] = set()

    def handle_change(self, change: GamepadChange) -> bool:
        """Apply `change`, and return whether at most `MAX_KEYS_DOWN` keys are down."""
        self._set_key(UsbKey(change.model, f"slot{change.slot}", change.code), change.down)
        return len(self._pressed_keys) <= MAX_KEYS_DOWN

    def release_all(self) -> None:
        for key in list(self._pressed_keys):
            self._set_key(key, False)

    def _set_key(self, key: UsbKey, is_down: bool) -> None:
        (self._pressed_keys.add if is_down else self._pressed_keys.discard)(key)
        self._cables.post_key_event(KeyEvent(key, is_down, time.monotonic()))
