"""Fishbowl's stored settings. The teams and the decks are the board's."""

from typing import Annotated, Literal

from firmware_host.api import Settings, limit_to_range
from firmware_host.rules.fishbowl import TERM_COUNTS, TIMER, TIMER_RANGE


class FishbowlSettings(Settings, frozen=True, rename=lambda name: f"fishbowl.{name}"):
    rounds: Literal[1, 3, 4] = 3
    # None selects the rules' default for the number of players.
    terms: Annotated[int, limit_to_range(TERM_COUNTS)] | None = None
    timer: Annotated[int, limit_to_range(TIMER_RANGE)] = TIMER
    lesson_shown: bool = False
