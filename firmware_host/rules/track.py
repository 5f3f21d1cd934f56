"""The track: each space's stack and mode, and which teams may guess on it."""

from enum import StrEnum

__all__ = [
    "DEFAULT_TRACK",
    "FINISH",
    "START",
    "TRACK_LENGTH",
    "TRACK_SPACES",
    "Mode",
    "Space",
    "Stack",
    "Track",
    "space_at",
]

START = 0
FINISH = 33
TRACK_LENGTH = FINISH - 1


class Mode(StrEnum):
    DRAW = "draw"
    EXPLAIN = "explain"
    MIME = "mime"


class Stack(StrEnum):
    RED = "red"
    GREY = "grey"


class Space(StrEnum):
    START = "start"
    RED = "red"
    RED_OPEN = "red-open"
    GREY_DRAW = "grey-draw"
    GREY_EXPLAIN = "grey-explain"
    GREY_MIME = "grey-mime"
    GREY_OPEN = "grey-open"
    FINISH = "finish"

    @property
    def is_open(self) -> bool:
        """Whether every team guesses."""
        return self in (Space.RED_OPEN, Space.GREY_OPEN)

    @property
    def stack(self) -> Stack | None:
        """The stack to draw from; None where the presenter chooses."""
        if self in (Space.START, Space.FINISH):
            return None
        return Stack.RED if self in (Space.RED, Space.RED_OPEN) else Stack.GREY

    @property
    def mode(self) -> Mode | None:
        """The mode printed on the space; None where the card or the presenter decides."""
        return _PRINTED_MODES.get(self)


_PRINTED_MODES = {
    Space.GREY_DRAW: Mode.DRAW,
    Space.GREY_EXPLAIN: Mode.EXPLAIN,
    Space.GREY_MIME: Mode.MIME,
}

Track = tuple[Space, ...]
"""Spaces 1 to 32, in order."""

TRACK_SPACES = tuple(space for space in Space if space not in (Space.START, Space.FINISH))

_HALF_TRACK = """red grey-draw red red-open red grey-open red grey-explain
           red-open red grey-open red grey-mime red-open red grey-open"""
DEFAULT_TRACK: Track = tuple(Space(name) for name in _HALF_TRACK.split()) * 2


def space_at(track: Track, position: int) -> Space:
    return (Space.START, *track, Space.FINISH)[position]
