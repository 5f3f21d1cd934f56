"""The move types, and the events that they produce.

A figure is identified by its number: 0 to 3 belong to player 0, and 4 to 7 to player 1.
"""

from dataclasses import dataclass
from enum import StrEnum

from firmware_host.rules.tickle.hexes import Hex

__all__ = [
    "Binned",
    "Choose",
    "Cornered",
    "Event",
    "Face",
    "FoundEgg",
    "Gait",
    "Go",
    "Move",
    "Moved",
    "Rest",
    "Rested",
    "Rolled",
    "Spin",
    "Spun",
    "Tickle",
    "Wedge",
]


class Face(StrEnum):
    """A side of the die."""

    TICKLE = "tickle"
    RUN_AWAY = "run away"
    OH_DEAR = "oh dear"


class Wedge(StrEnum):
    """A sector of the wheel."""

    STOP = "stop giggling"
    KEEP = "keep giggling"


@dataclass(frozen=True, slots=True)
class Choose:
    """Select the one figure that acts in this turn."""

    player: int
    figure: int


@dataclass(frozen=True, slots=True)
class Go:
    """Move `figure` to another hex. The phase determines the `Gait`."""

    player: int
    figure: int
    to: Hex


@dataclass(frozen=True, slots=True)
class Tickle:
    """Roll the die. `result` is set if a physical die was rolled."""

    player: int
    figure: int
    target: int
    result: Face | None = None


@dataclass(frozen=True, slots=True)
class Spin:
    """Spin for a giggling figure. `result` is set if a physical wheel was spun."""

    player: int
    figure: int
    result: Wedge | None = None


@dataclass(frozen=True, slots=True)
class Rest:
    """End the turn without tickling."""

    player: int


Move = Choose | Go | Tickle | Spin | Rest


class Gait(StrEnum):
    WALK = "walk"
    STEP_AWAY = "step away"
    RUN_AWAY = "run away"
    MAKE_ROOM = "make room"


@dataclass(frozen=True, slots=True)
class Moved:
    figure: int
    start: Hex
    end: Hex
    gait: Gait


@dataclass(frozen=True, slots=True)
class FoundEgg:
    figure: int
    at: Hex


@dataclass(frozen=True, slots=True)
class Rolled:
    figure: int
    target: int
    result: Face
    entered: bool = False


@dataclass(frozen=True, slots=True)
class Spun:
    figure: int
    result: Wedge
    entered: bool = False


@dataclass(frozen=True, slots=True)
class Cornered:
    """The figure had no adjacent hex to run to."""

    figure: int


@dataclass(frozen=True, slots=True)
class Binned:
    figure: int


@dataclass(frozen=True, slots=True)
class Rested:
    player: int


Event = Moved | FoundEgg | Rolled | Spun | Cornered | Binned | Rested
