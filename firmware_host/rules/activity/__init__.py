"""The rules of Activity. Every value is frozen, and every function returns a new one.

>>> from firmware_host.rules.activity import Guess, judge, new_game
>>> game = new_game(teams=2, positions=(3, 5))
>>> judge(game, Guess(team=0, seconds=12.0)).game.positions
(5, 4)
"""

from firmware_host.rules.activity.corrections import (
    Correction,
    Drop,
    Join,
    LastRound,
    Place,
    Resize,
    correct,
    may_drop,
    may_join,
)
from firmware_host.rules.activity.game import (
    BONUSES,
    RULES_VERSION,
    TEAM_COUNTS,
    TEAM_SIZES,
    TIMER,
    Game,
    Team,
    new_game,
    set_difficulty,
)
from firmware_host.rules.activity.record import (
    Move,
    apply_line,
    from_header,
    from_line,
    play,
    resolve_header,
    summary,
    to_header,
    to_line,
)
from firmware_host.rules.activity.turns import (
    Guess,
    Miss,
    Outcome,
    Shift,
    Verdict,
    judge,
)
from firmware_host.rules.track import (
    DEFAULT_TRACK,
    FINISH,
    START,
    TRACK_LENGTH,
    TRACK_SPACES,
    Mode,
    Space,
    Stack,
    Track,
    space_at,
)

__all__ = [
    "BONUSES",
    "DEFAULT_TRACK",
    "FINISH",
    "RULES_VERSION",
    "START",
    "TEAM_COUNTS",
    "TEAM_SIZES",
    "TIMER",
    "TRACK_LENGTH",
    "TRACK_SPACES",
    "Correction",
    "Drop",
    "Game",
    "Guess",
    "Join",
    "LastRound",
    "Miss",
    "Mode",
    "Move",
    "Outcome",
    "Place",
    "Resize",
    "Shift",
    "Space",
    "Stack",
    "Team",
    "Track",
    "Verdict",
    "apply_line",
    "correct",
    "from_header",
    "from_line",
    "judge",
    "may_drop",
    "may_join",
    "new_game",
    "play",
    "resolve_header",
    "set_difficulty",
    "space_at",
    "summary",
    "to_header",
    "to_line",
]
