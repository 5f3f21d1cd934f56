"""What a game reports to integrations such as MQTT. It holds numbers only, so it has no secrets."""

from typing import Literal, NamedTuple


class TimerStatus(NamedTuple):
    """The events `timer_started`, `half_time` and `time_up` are derived from its changes."""

    duration_seconds: int
    remaining_seconds: int  # report 0 on the screen that follows the timer's expiry
    is_running: bool


class GameStatus(NamedTuple):
    """The state that the board displays. Seats are numbered from 0."""

    positions: tuple[int, ...] = ()  # by seat: its piece's position, or its score
    turn: int | None = None
    winners: tuple[int, ...] = ()  # empty until the game is won; several seats if they tie
    timer: TimerStatus | None = None


class GameEvent(NamedTuple):
    """An effect that reports that `seat` has scored, or that its piece was hit."""

    event_type: Literal["scored", "hit"]
    seat: int
