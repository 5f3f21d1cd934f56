"""The messages that the simulator's page sends on its WebSocket."""

from typing import Annotated

from msgspec import UNSET, Meta, Struct, UnsetType, json, structs

from firmware_host.board.gestures import Button
from firmware_host.web.simulator.cables import Cable

MAX_CLICKS = 20
MAX_SLOTS = 64


class GamepadChange(Struct, frozen=True):
    model: str
    slot: Annotated[int, Meta(ge=0, lt=MAX_SLOTS)]
    code: str
    down: bool

    def __post_init__(self) -> None:
        if not (self.model + self.code).isprintable():
            raise ValueError("`model` and `code` must be printable")


class Command(Struct, frozen=True, forbid_unknown_fields=True):
    """A message with exactly one key, such as `{"press": "red"}`."""

    press: Button | UnsetType = UNSET
    release: Button | UnsetType = UNSET
    turn: Annotated[int, Meta(ge=-MAX_CLICKS, le=MAX_CLICKS)] | UnsetType = UNSET
    gamepad: GamepadChange | UnsetType = UNSET
    plug: Cable | UnsetType = UNSET
    unplug: Cable | UnsetType = UNSET

    def __post_init__(self) -> None:
        key_count = sum(value is not UNSET for value in structs.astuple(self))
        if key_count != 1:
            raise ValueError(f"expected exactly 1 key, got {key_count}")


def decode_command(text: str) -> Command:
    """Decode the JSON in `text`. Raise `msgspec.DecodeError` if it is not a valid `Command`."""
    return json.decode(text, type=Command)
