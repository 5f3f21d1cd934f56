"""Estimates when to call the last round so that a round-based game meets its planned duration."""

from collections.abc import Iterable, Sequence
from itertools import pairwise
from statistics import fmean, median
from typing import NamedTuple

from firmware_host.api import _
from firmware_host.rules.referee import Line

DURATION_KEY = "minutes"  # setting and header key; 0 or absent means no limit
ELAPSED_KEY = "elapsed"  # key in a turn's line: seconds from game start to turn end
DURATION_CHOICES_MINUTES = (15, 20, 30, 45, 60, 90)
MAX_DURATION_MINUTES = 600
BREAK_FACTOR = 3  # a turn longer than this multiple of the median counts as a break
TIE_BREAK_TURNS = 0.5  # mean number of turns that ties add to the last round


class Pace(NamedTuple):
    """The planned duration and the turn times.

    Breaks count as elapsed time, but not towards the mean.
    """

    minutes: int
    turn_end_times: Sequence[float]  # seconds since game start, ascending

    @property
    def seconds_per_turn(self) -> float:
        durations = [end - start for start, end in pairwise((0, *self.turn_end_times))]
        max_duration = BREAK_FACTOR * median(durations)
        return fmean(duration for duration in durations if duration <= max_duration)

    def is_last_round_due(self, elapsed_seconds: float, turns_per_round: int) -> bool:
        """Return whether one more round would end closer to the planned duration than two would."""
        if not self.turn_end_times:
            return False
        turn_count = 1.5 * turns_per_round + TIE_BREAK_TURNS
        return elapsed_seconds + turn_count * self.seconds_per_turn >= 60 * self.minutes


def get_planned_minutes(header: Line) -> int:
    minutes = header.get(DURATION_KEY)
    return minutes if type(minutes) is int and 0 < minutes <= MAX_DURATION_MINUTES else 0


def get_turn_end_times(lines: Iterable[Line]) -> list[float]:
    end_times = (line.get(ELAPSED_KEY) for line in lines)
    return sorted(end_time for end_time in end_times if isinstance(end_time, int) and end_time >= 0)


def format_duration(minutes: int) -> str:
    return _("about {minutes} min").format(minutes=minutes)


def get_duration_choices() -> dict[object, str]:
    return {0: _("no limit")} | {
        minutes: format_duration(minutes) for minutes in DURATION_CHOICES_MINUTES
    }
