"""Debounced input events.

`timestamp` is always the time of the first edge, in seconds on the monotonic clock.
"""

from dataclasses import dataclass
from enum import StrEnum


class Button(StrEnum):
    RED = "red"
    DIAL = "dial"
    BACK = "back"
    TEAM_1 = "team1"
    TEAM_2 = "team2"
    TEAM_3 = "team3"
    TEAM_4 = "team4"

    @property
    def team(self) -> int | None:
        """The zero-based team index, or None if this is not a team button."""
        return TEAM_BUTTONS.index(self) if self in TEAM_BUTTONS else None


TEAM_BUTTONS = (Button.TEAM_1, Button.TEAM_2, Button.TEAM_3, Button.TEAM_4)


@dataclass(frozen=True, slots=True)
class Press:
    """A button went down."""

    button: Button
    timestamp: float


@dataclass(frozen=True, slots=True)
class Release:
    """A button was released. A button held at power-on has no preceding `Press`."""

    button: Button
    timestamp: float


@dataclass(frozen=True, slots=True)
class DialTurn:
    """The dial moved by whole clicks; clockwise is positive."""

    clicks: int
    timestamp: float


Gesture = Press | Release | DialTurn
