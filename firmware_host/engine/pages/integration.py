"""The state and the events that an integration receives. Their JSON keys are documented."""

from collections.abc import Iterator, Sequence
from enum import StrEnum, auto
from typing import Any

import msgspec

from firmware_host.engine import access
from firmware_host.engine.access import ViewPart
from firmware_host.engine.engine import Engine
from firmware_host.engine.game_status import GameEvent, GameStatus
from firmware_host.engine.journal_entries import GameStarted, MoveUndone
from firmware_host.engine.match import Match, MatchScreen
from firmware_host.engine.screen import Effect
from firmware_host.engine.viewer import Viewer


class EventType(StrEnum):
    GAME_STARTED = auto()
    TIMER_STARTED = auto()
    HALF_TIME = auto()
    TIME_UP = auto()
    SCORED = auto()
    HIT = auto()
    UNDONE = auto()
    GAME_WON = auto()


class TimerView(msgspec.Struct, frozen=True):
    duration: int
    remaining: int
    running: bool


class StatusView(msgspec.Struct, frozen=True):
    """The defaults describe a board without a game, or with one that the viewer may not see."""

    game: str | None = None
    positions: tuple[int, ...] = ()
    turn: int | None = None
    winners: tuple[int, ...] = ()
    timer: TimerView | None = None

    def to_json(self) -> dict[str, object]:
        winner = self.winners[0] if len(self.winners) == 1 else None
        return {
            "game": self.game,
            "positions": self.positions,
            "turn": self.turn,
            "winner": winner,
            "timer": self.timer,
        }


class EventView(msgspec.Struct, frozen=True):
    event_type: EventType
    game: str
    seat: int | None = None


def build_status_view(engine: Engine, viewer: Viewer) -> StatusView:
    """Return the status for `viewer`. Raises `ValidationError` if the game reports a non-number."""
    game, screen = access.find_displayed_game(engine), engine.screen.base_screen
    if not (
        game
        and isinstance(screen, MatchScreen)
        and access.can_see_live_part(engine, viewer, ViewPart.STATUS)
    ):
        return StatusView()
    build_status = game.load().build_status
    status = (
        build_status(screen, engine.context)
        if build_status
        else _build_default_status(screen.match)
    )
    status = msgspec.convert(msgspec.to_builtins(status), GameStatus)
    return StatusView(
        game.name,
        status.positions,
        None if status.winners else status.turn,
        status.winners,
        TimerView(*status.timer) if status.timer else None,
    )


def list_events(
    previous: StatusView, current: StatusView, effects: Sequence[Effect]
) -> list[EventView]:
    """Return the events of a step that applied `effects` and changed `previous` to `current`."""
    if current.game is None:
        return []
    events: list[tuple[str, int | None]] = []
    for effect in effects:
        match effect:
            case GameStarted():  # earlier effects belong to another game, which may be hidden
                events, previous = [(EventType.GAME_STARTED, None)], StatusView(current.game)
            case GameEvent(event_type, seat):
                events.append((event_type, msgspec.convert(seat, int)))
            case MoveUndone() if events[-1:] != [(EventType.UNDONE, None)]:
                events.append((EventType.UNDONE, None))
    if previous.game == current.game:  # resuming a saved game repeats no event
        events += [
            (event_type, current.turn) for event_type in _iter_timer_events(previous, current)
        ]
        events += [(EventType.GAME_WON, seat) for seat in current.winners if not previous.winners]
    return [EventView(EventType(event_type), current.game, seat) for event_type, seat in events]


def _iter_timer_events(previous: StatusView, current: StatusView) -> Iterator[EventType]:
    before, after = previous.timer, current.timer
    if after is None:
        return
    if not (before and before.running):
        if after.running:
            yield EventType.TIMER_STARTED
    elif after.remaining <= 0 < before.remaining:
        yield EventType.TIME_UP
    elif after.remaining <= after.duration / 2 < before.remaining:
        yield EventType.HALF_TIME


def _build_default_status(match: Match[Any]) -> GameStatus:
    """Return the status of a game without `build_status`, from its referee's summary."""
    summary = match.flow.rules.summary(match.game)
    winner = summary["winner"]
    return GameStatus(turn=summary["turn"], winners=() if winner is None else (winner,))
