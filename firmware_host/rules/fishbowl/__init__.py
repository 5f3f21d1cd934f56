"""Fishbowl: teams guess the same terms in every round, with fewer means each time."""

from firmware_host.rules.fishbowl.game import (
    ROUND_COUNTS,
    TEAM_COUNTS,
    TEAM_SIZES,
    TERM_COUNTS,
    TIMER,
    TIMER_RANGE,
    Game,
    RoundMode,
    Run,
    Setup,
    get_default_term_count,
    new_game,
    play,
)
from firmware_host.rules.fishbowl.record import (
    apply_line,
    from_header,
    from_line,
    summary,
    to_header,
    to_line,
)
from firmware_host.rules.fishbowl.runs import OpenRun, start_run

__all__ = [
    "ROUND_COUNTS",
    "TEAM_COUNTS",
    "TEAM_SIZES",
    "TERM_COUNTS",
    "TIMER",
    "TIMER_RANGE",
    "Game",
    "OpenRun",
    "RoundMode",
    "Run",
    "Setup",
    "apply_line",
    "from_header",
    "from_line",
    "get_default_term_count",
    "new_game",
    "play",
    "start_run",
    "summary",
    "to_header",
    "to_line",
]
