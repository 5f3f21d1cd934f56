"""The state of the board's parts and of its web server."""

from collections.abc import Callable
from typing import NamedTuple

from firmware_host.board.gestures import Button
from firmware_host.engine.system_state import SystemState


class Invitation(NamedTuple):
    """The connection details that a phone needs to join."""

    address: str  # as in 192.168.1.20:8080
    code: str
    modules: tuple[bytes, ...]  # the rows of the QR code; 1 is dark


class PhoneServerState(NamedTuple):
    """The web server's state. At power-on, `enabled` follows the config and the stored party."""

    enabled: bool = False
    always_on: bool = False  # cannot be disabled, e.g. in the simulator
    invitation: Invitation | None = None  # set once the server is listening
    error_message: str = ""  # why the server failed to start


class BoardStatus(NamedTuple):
    faults: frozenset[str] = frozenset()
    absent_parts: frozenset[str] = frozenset()  # parts disabled in the config; not faults
    phones: PhoneServerState = PhoneServerState()
    system: SystemState = SystemState()
    # Returns the characters of a text that the OLED cannot render.
    find_unsupported_characters: Callable[[str], str] = lambda text: ""


class ControlState(NamedTuple):
    """The buttons and the dial. One that was used since power-on is known to be connected."""

    held_buttons: frozenset[Button] = frozenset()
    seen_buttons: frozenset[Button] = frozenset()
    dial_turned: bool = False
