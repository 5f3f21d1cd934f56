"""A localised report of a game's record, from which the album is built."""

from collections.abc import Sequence
from typing import NamedTuple

from firmware_host.engine.awards import Award, Player


class SideReport(NamedTuple):
    seat: int
    name: str
    members: Sequence[str] = ()
    # Initially and after each turn; None before joining.
    positions: Sequence[int | None] = ()


class TurnReport(NamedTuple):
    player: Player
    term: str  # "" for a printed card
    kind: str
    result: str
    success: bool
    drawing: str | None = None  # attachment name, if drawn on a phone
    author: str = ""  # the guest who wrote the term
    picture: str = ""  # a picture card's emoji


class GameReport(NamedTuple):
    headline: str
    winners: Sequence[str] = ()
    sides: Sequence[SideReport] = ()
    finish: int | None = None  # None if the game is not a race
    awards: Sequence[Award] = ()
    turns: Sequence[TurnReport] = ()
