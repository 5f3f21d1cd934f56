"""Activity's view values for the OLED and the LED strip."""

from typing import NamedTuple

from firmware_host.api.cards import Card, Term
from firmware_host.rules.activity import Mode, Shift, Team, Track


class BriefingView(NamedTuple):
    """Public information shown before a turn."""

    mode: Mode | None
    headline: str
    detail: str
    foul_rules: str


class SecretTermView(NamedTuple):
    term: Term
    is_lexicon_open: bool = False


class GreyCardView(NamedTuple):
    """Three terms, of which the presenter picks one."""

    card: Card


class ClockView(NamedTuple):
    mode: Mode | None
    seconds: int
    gain_label: str
    foul_rules: str


class TurnResultView(NamedTuple):
    """The term, the effect of the verdict, and the scoring reason."""

    headline: str
    detail: str
    reason: str
    picture: str = ""


class ModeRowView(NamedTuple):
    """The three mode icons above a caption."""

    caption: str


class TimerBar(NamedTuple):
    """The timer's fill level, from 0 to 1."""

    level: float
    initial_level: float | None = None  # the bar grows from this level when the clock starts
    started_at: float = 0.0
    is_late: bool = False  # the quick-guess time has passed


class PieceMoves(NamedTuple):
    advances: tuple[Shift, ...]
    hits: tuple[Shift, ...]
    started_at: float


class TrackLedView(NamedTuple):
    track: Track
    pieces: tuple[tuple[Team, int], ...]
    turn: Team | None = None
    turn_started_at: float | None = None  # starts the sweep animation
    timer_bar: TimerBar | None = None
    moves: PieceMoves | None = None
    winner: Team | None = None
    won_at: float = 0.0
