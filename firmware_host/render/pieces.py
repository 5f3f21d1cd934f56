"""The teams' pieces and the timer bar on the strip."""

import math
from collections.abc import Mapping, Sequence

from firmware_host.engine.views import RGB
from firmware_host.render.palette import BACKGROUND_LEVEL, BLACK, TEAM_COLOURS, scale_colour
from firmware_host.render.strip import (
    BLINK_INTERVAL_SECONDS,
    count_intervals,
    get_blink_count,
    get_earliest,
    get_next_interval_time,
)
from firmware_host.rules.track import FINISH, TRACK_LENGTH

TEAM_SYMBOLS = "●▲■◆"  # unlike the initials of the colours, they differ in every language
TIMER_COLOUR = scale_colour((0, 255, 0), BACKGROUND_LEVEL)
LATE_TIMER_COLOUR = scale_colour((255, 0, 0), BACKGROUND_LEVEL)
SHARED_SPACE_CYCLE_SECONDS = 1.0  # in this time, each piece on a shared space is shown once
PULSE_LEVEL = 0.85
TEAM_BLINK_LEVEL = 0.72
TEAM_BLINK_SECONDS = 0.2
CYCLE_SECONDS = 4.0  # blinks use the first half, the presenting team's pulse the last interval


def format_team_standings(values_by_team: Mapping[int, int]) -> str:
    """Return each team's shape and value, for `Screen.format_standings`."""
    return " ".join(f"{TEAM_SYMBOLS[team]}{value}" for team, value in values_by_team.items())


def render_timer_bar(level: float, *, is_late: bool) -> tuple[RGB, ...]:
    """Return a background that is filled to `level`, from 0 to 1."""
    lit_count = min(math.ceil(level * TRACK_LENGTH), TRACK_LENGTH)
    bar = (LATE_TIMER_COLOUR if is_late else TIMER_COLOUR,) * lit_count
    return (BLACK, *bar, *(BLACK,) * (FINISH - lit_count))


def render_pieces(
    positions: Mapping[int, int], turn: int | None, now: float, movers: Sequence[int] = ()
) -> tuple[dict[int, RGB], float | None]:
    """Return the pieces' colours by position and the time of their next change.

    Pieces on the same space alternate; a single piece shows its team's blink pattern.
    """
    teams_by_position: dict[int, list[int]] = {}
    for team, position in positions.items():
        teams_by_position.setdefault(position, []).append(team)
    pieces, until = {}, None
    for position, teams in teams_by_position.items():
        interval = SHARED_SPACE_CYCLE_SECONDS / len(teams)
        team = teams[count_intervals(now, interval) % len(teams)]
        team = next((mover for mover in movers if mover in teams), team)  # it is always visible
        level = 1.0
        if len(teams) > 1:
            until = get_earliest(until, get_next_interval_time(now, interval))
        elif turn is not None:
            level, changes_at = _compute_blink_level(team, now, is_presenting=team == turn)
            until = get_earliest(until, changes_at)
        pieces[position] = scale_colour(TEAM_COLOURS[team], level)
    return pieces, until


def _compute_blink_level(team: int, now: float, *, is_presenting: bool) -> tuple[float, float]:
    """Return a piece's brightness and the time of its next change.

    Teams blink 0 to 3 times per cycle, so they can be distinguished without colour.
    """
    step = count_intervals(now, TEAM_BLINK_SECONDS) % round(CYCLE_SECONDS / TEAM_BLINK_SECONDS)
    if step < 2 * team:
        return 1 if step % 2 else TEAM_BLINK_LEVEL, get_next_interval_time(now, TEAM_BLINK_SECONDS)
    is_pulsing = (
        is_presenting
        and (get_blink_count(now) + 1) % round(CYCLE_SECONDS / BLINK_INTERVAL_SECONDS) == 0
    )
    return PULSE_LEVEL if is_pulsing else 1, get_next_interval_time(now, BLINK_INTERVAL_SECONDS)
