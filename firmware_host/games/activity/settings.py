"""Activity's stored settings."""

from typing import Annotated, Final

import msgspec

from firmware_host.api import Settings, limit_to_range
from firmware_host.games.activity.pace import MAX_DURATION_MINUTES
from firmware_host.rules.activity import BONUSES, TIMER, Space
from firmware_host.rules.activity.game import TIMER_RANGE
from firmware_host.rules.track import DEFAULT_TRACK, TRACK_LENGTH, TRACK_SPACES

THREE_PLAYERS: Final = "three-players"
DURATION_RANGE = range(MAX_DURATION_MINUTES + 1)
LESSON_SHOWN_KEY = "activity.taught"


class ActivitySettings(Settings, frozen=True):
    printed: bool = False
    bonus: Annotated[int, limit_to_range(BONUSES)] = 0
    lexicon: bool = True
    pick_difficulty: bool = False  # our house rule
    timer: Annotated[int, limit_to_range(TIMER_RANGE)] = TIMER
    track: Annotated[
        tuple[Space, ...], msgspec.Meta(min_length=TRACK_LENGTH, max_length=TRACK_LENGTH)
    ] = DEFAULT_TRACK
    minutes: Annotated[int, limit_to_range(DURATION_RANGE)] = 0  # 0 means no limit
    lesson_shown: bool = msgspec.field(default=False, name=LESSON_SHOWN_KEY)
    # The term keys of the last card of each stack, which a reshuffle must not deal first.
    last_red_card: tuple[str, ...] = ()
    last_grey_card: tuple[str, ...] = ()

    def __post_init__(self) -> None:
        if not set(self.track) <= set(TRACK_SPACES):
            raise ValueError(f"track must consist of {', '.join(TRACK_SPACES)}")
