"""Maps the keys of USB devices to the board's controls."""

from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple, Self

from firmware_host.board.gestures import Button


class UsbKey(NamedTuple):
    """A button, or one direction of a stick."""

    model: str  # vendor and product, as in "0079:0006"
    port: str  # the USB port, which alone distinguishes devices of one model
    code: str  # kernel event code: "key57" or "axis0-"


@dataclass(frozen=True, slots=True)
class KeyEvent:
    key: UsbKey
    down: bool
    timestamp: float


class TurnDirection(StrEnum):
    """A dial direction that a key can emulate."""

    CLOCKWISE = "clockwise"
    ANTICLOCKWISE = "anticlockwise"

    @property
    def clicks(self) -> int:
        return 1 if self is TurnDirection.CLOCKWISE else -1


Control = Button | TurnDirection
_CONTROLS: dict[str, Control] = {
    **{control.value: control for control in Button},
    **{control.value: control for control in TurnDirection},
}

# The simulator's keys, by position on a US keyboard.
_KEYBOARD_LAYOUT: dict[Control, str] = {
    Button.RED: "key57 key28 key96",  # space, enter, the keypad's enter
    Button.DIAL: "key46",  # C
    Button.BACK: "key1 key14",  # escape, backspace
    Button.TEAM_1: "key2 key79",  # 1, in the top row and on the keypad
    Button.TEAM_2: "key3 key80",
    Button.TEAM_3: "key4 key81",
    Button.TEAM_4: "key5 key75",
    TurnDirection.CLOCKWISE: "key106 key108",  # right, down
    TurnDirection.ANTICLOCKWISE: "key105 key103",  # left, up
}
# Triggers and D-pads are keys on some gamepads and axes on others. "pad" and "stick" codes come
# from the browser's Gamepad API in the simulator.
_GAMEPAD_LAYOUT: dict[Control, str] = {
    Button.RED: "key304 pad0",  # bottom face button
    Button.DIAL: "key307 key308 pad2 pad3",  # top and left face buttons
    Button.BACK: "key305 pad1",  # right face button
    Button.TEAM_1: "key310 pad4",  # left shoulder
    Button.TEAM_2: "key311 pad5",  # right shoulder
    Button.TEAM_3: "key312 axis2+ pad6",  # left trigger
    Button.TEAM_4: "key313 axis5+ pad7",  # right trigger
    # The D-pad, and the left stick.
    TurnDirection.CLOCKWISE: (
        "key545 key547 axis16+ axis17+ pad13 pad15 axis0+ axis1+ stick0+ stick1+"
    ),
    TurnDirection.ANTICLOCKWISE: (
        "key544 key546 axis16- axis17- pad12 pad14 axis0- axis1- stick0- stick1-"
    ),
}


@dataclass(frozen=True)
class KeyMap:
    """Key mappings learned in the self-test, which override the default layouts."""

    learned: dict[UsbKey, Control]

    @classmethod
    def from_setting(cls, rows: object) -> Self:
        """Parse `rows`, skipping unrecognised ones, which a later release may have written."""
        learned: dict[UsbKey, Control] = {}
        for row in rows if isinstance(rows, list | tuple) else ():
            match row:
                case [str(name), str(model), str(port), str(code)] if name in _CONTROLS:
                    learned[UsbKey(model, port, code)] = _CONTROLS[name]
        return cls(learned)

    def to_setting(self) -> list[list[str]]:
        return [[control.value, *key] for key, control in self.learned.items()]

    def get_control(self, key: UsbKey) -> Control | None:
        """Return the control for `key`. Its port matters only if its model uses several ports."""
        ports = {learned_key.port for learned_key in self.learned if learned_key.model == key.model}
        if len(ports) == 1:
            key = key._replace(port=next(iter(ports)))
        # A learned gamepad loses its default layout: a trigger may report both a key and an axis.
        default_control = _find_control(key, _KEYBOARD_LAYOUT) or (
            None if ports else _find_control(key, _GAMEPAD_LAYOUT)
        )
        return self.learned.get(key, default_control)

    def with_mapping(self, key: UsbKey, control: Control) -> KeyMap:
        """Return a copy that maps `key` to `control`. Other models keep their key for `control`."""
        retained = {
            learned_key: learned_control
            for learned_key, learned_control in self.learned.items()
            if (learned_key.model, learned_control) != (key.model, control)
        }
        return KeyMap({**retained, key: control})


def _find_control(key: UsbKey, layout: dict[Control, str]) -> Control | None:
    return next((control for control, codes in layout.items() if key.code in codes.split()), None)
