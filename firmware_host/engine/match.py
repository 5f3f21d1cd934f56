"""Game-independent match lifecycle: start, move, undo, resume and rematch."""

from abc import ABC, abstractmethod
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from functools import partial, reduce
from typing import Any, NamedTuple, Self
lazy import hashlib

from firmware_host.engine.choices import ConfirmScreen
from firmware_host.engine.context import Context
from firmware_host.engine.game_listing import find_listing
from firmware_host.engine.game_plan import GamePlan
from firmware_host.engine.journal_entries import (
    GameClosed,
    GameStarted,
    MovePlayed,
    MoveUndone,
    SavedGame,
)
from firmware_host.engine.lesson import LessonScreen
from firmware_host.engine.party.participants import Participants
from firmware_host.engine.screen import (
    BOARD_AND_HOST,
    Action,
    ActionRejectedError,
    Screen,
    Transition,
    TransitionLike,
)
from firmware_host.engine.views import Message
from firmware_host.locales import _
from firmware_host.rules.referee import Line, Referee

UndoPrompt = tuple[str, Message] | None
"""A title and a message, or None to undo without confirmation."""


@dataclass(frozen=True, eq=False)
class Match[GameT]:
    """The game state after applying a record's lines.

    Links to earlier states, so undo needs no replay.
    """

    flow: Flow[Any]
    header: Line
    game: GameT
    last_line: Line | None = None  # the move that produced this state
    previous: Self | None = field(default=None, repr=False)
    line_count: int = 0  # in the record

    def apply_line(self, line: Line) -> Self:
        game = self.flow.rules.apply_line(self.game, line)
        return replace(
            self, game=game, last_line=line, previous=self, line_count=self.line_count + 1
        )

    @property
    def public_id(self) -> str:
        """Tells this match from the next one in an action's id, without revealing the seed."""
        return hashlib.blake2s(str(self.header.get("seed")).encode(), digest_size=2).hexdigest()

    def get_previous(self) -> Self:
        assert self.previous
        return self.previous

    def play_move(self, line: Line, context: Context) -> Transition:
        """Apply `line` and return the transition that journals and displays it."""
        transition = self.flow.on_move(self.apply_line(line), context).with_effects()
        is_erased = any(
            isinstance(effect, GameClosed) and effect.erase for effect in transition.effects
        )
        return transition if is_erased else transition.with_effects(MovePlayed(line))


def get_move_id(line: Line) -> str:
    """Return the id of the action that plays `line`."""
    return "move:" + ",".join(f"{key}={value}" for key, value in sorted(line.items()))


class UndoableMove[MatchT: Match[Any]](NamedTuple):
    """A human player's move that can be undone, with the match before and after it."""

    before: MatchT
    line: Line
    after: MatchT


@dataclass(frozen=True)
class MatchScreen[MatchT: Match[Any]](Screen):
    """Base class for the screens of a game in progress."""

    match: MatchT

    @property
    def state_version(self) -> str:
        """Changes whenever an action's id may take a new meaning. It is sent to every page."""
        return str(self.match.line_count)

    def get_host_prompt(self, context: Context) -> str:
        """Return the question that the host's page shows above this screen's actions."""
        return ""

    def on_back_press(self, context: Context) -> TransitionLike:
        return self.match.flow.request_undo(self, context)

    def get_menu_items(self, context: Context) -> list[Action]:
        return self.match.flow.get_menu_items(self, context)

    def continue_game(self, context: Context) -> TransitionLike:
        return self.match.flow.get_screen(self.match, context)


class Flow[MatchT: Match[Any], OptionsT = Any](ABC):
    """Maps match states to screens.

    Screens navigate through it, so they need not import each other. `OptionsT` is the type of the
    inputs to a plan that are not stored, such as what a rematch takes from the previous game.
    """

    def __init__(self, rules: Referee[Any]) -> None:
        self.rules = rules

    # Abstract methods

    @abstractmethod
    def plan_game(self, options: OptionsT, context: Context) -> GamePlan:
        """Return what a game would start with now. The setup, the start and the rematch call it."""

    @abstractmethod
    def open_setup(
        self, parent_screen: Screen, options: OptionsT | None, context: Context
    ) -> TransitionLike:
        """Return the first screen after the game is selected. Back returns to `parent_screen`.

        `options` is None unless a rematch opens the setup.
        """

    @abstractmethod
    def get_rematch_options(self, match: MatchT, context: Context) -> OptionsT:
        """Return the options with which the rematch of the finished `match` is planned."""

    @abstractmethod
    def create_match(self, header: Line, context: Context) -> MatchT:
        """Return the match before its first move."""

    @abstractmethod
    def get_screen(self, match: MatchT, context: Context) -> TransitionLike:
        """Return the screen that prompts for the next move, or the game-over screen."""

    @abstractmethod
    def get_undo_block_reason(self, match: MatchT) -> str:
        """Return why the last move cannot be undone, or "" if it can."""

    @abstractmethod
    def get_undo_prompt(
        self, screen: Screen, undo: UndoableMove[MatchT], context: Context
    ) -> UndoPrompt: ...

    # Optional hooks

    def resolve_header(self, header: Line, lines: Iterable[Line]) -> Line:
        """Return the header to replay a loaded record with, adding keys that old records lack."""
        return header

    def on_start(self, match: MatchT, context: Context) -> TransitionLike:
        return self.get_screen(match, context)

    def on_move(self, match: MatchT, context: Context) -> TransitionLike:
        return self.get_screen(match, context)

    def on_undo(
        self, screen: Screen, undo: UndoableMove[MatchT], context: Context
    ) -> TransitionLike:
        return self.get_screen(undo.before, context)

    def on_resume(self, match: MatchT, progress: Line | None, context: Context) -> TransitionLike:
        """Return the screen to resume on, with any timer paused.

        `progress` is the current turn's last `TurnProgress`.
        """
        return self.get_screen(match, context)

    def on_leave_seat(
        self, screen: MatchScreen[MatchT], seat: int, context: Context
    ) -> TransitionLike | None:
        """Return the transition after the occupant of `seat` has given it up, or None to play on.

        It is applied at once, even while the menu is open.
        """
        return None

    def get_resume_warning(self, match: MatchT, context: Context) -> Message | None:
        """Return what has changed since the game was saved, to be confirmed before resuming."""
        return None

    def build_lesson(self, screen: MatchScreen[MatchT], context: Context) -> LessonScreen | None:
        """Return the game's lesson as an overlay on `screen`. Phones link to it."""
        return None

    def is_last_move_by_bot(self, match: MatchT) -> bool:
        """Return whether a bot made the last move."""
        return False

    def get_no_undo_message(self) -> str:
        return _("Nothing to undo. Hold back for the menu")

    def get_menu_items(self, screen: MatchScreen[MatchT], context: Context) -> list[Action]:
        return []

    def get_rematch_review_reason(self, match: MatchT, plan: GamePlan) -> str:
        """Return why the rematch must open the setup even if `plan` has no issue, or ""."""
        return ""

    # Shared implementation

    def start_plan(self, plan: GamePlan, context: Context) -> Transition:
        """Start the game of `plan`. Raises `ActionRejectedError` if it has a blocking problem."""
        if plan.problems:
            raise ActionRejectedError(plan.problems[0].summary)
        return self.start_match(plan.header, context, *plan.lines).with_effects(*plan.effects)

    def start_match(self, header: Line, context: Context, *lines: Line) -> Transition:
        listing = find_listing(header, context.games)
        header = {**header, **(listing.protection_keys if listing else {}), "seed": context.seed}
        context = context.with_current(participants=Participants.from_header(header))
        match = self.replay_record(SavedGame(header, lines), context)
        return self.on_start(match, context).with_effects(
            GameStarted(header), *map(MovePlayed, lines)
        )

    def resume_match(self, saved_game: SavedGame, context: Context) -> Transition:
        """Return the transition that resumes `saved_game`. May raise `RuleError`."""
        return self.on_resume(
            self.replay_record(saved_game, context), saved_game.progress, context
        ).with_effects()

    def replay_record(self, saved_game: SavedGame, context: Context) -> MatchT:
        header = self.resolve_header(saved_game.header, saved_game.lines)
        initial_match = self.create_match(header, context)
        return reduce(lambda match, line: match.apply_line(line), saved_game.lines, initial_match)

    def find_undoable_move(self, match: MatchT) -> UndoableMove[MatchT]:
        """Return the last human move, skipping bot moves, which the bots would repeat.

        Raises `ActionRejectedError` if there is none or it cannot be undone.
        """
        while match.last_line is not None:
            if reason := self.get_undo_block_reason(match):
                raise ActionRejectedError(reason)
            if not self.is_last_move_by_bot(match):
                return UndoableMove(match.get_previous(), match.last_line, match)
            match = match.get_previous()
        raise ActionRejectedError(self.get_no_undo_message())

    def request_undo(self, screen: MatchScreen[MatchT], context: Context) -> TransitionLike:
        prompt = self.get_undo_prompt(screen, self.find_undoable_move(screen.match), context)
        undo = partial(self.undo_move, screen)
        return (
            ConfirmScreen(screen, *prompt, undo, allowed=BOARD_AND_HOST)
            if prompt
            else undo(context)
        )

    def undo_move(self, screen: MatchScreen[MatchT], context: Context) -> Transition:
        undo = self.find_undoable_move(screen.match)
        undo_count = screen.match.line_count - undo.before.line_count
        return self.on_undo(screen, undo, context).with_effects(*[MoveUndone()] * undo_count)
