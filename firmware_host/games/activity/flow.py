"""Screen transitions of Activity."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace
from functools import partial, reduce

from firmware_host.api import (
    BOARD_AND_HOST,
    Action,
    Context,
    Cue,
    Flow,
    GamePlan,
    MatchScreen,
    Message,
    SavedGame,
    Screen,
    TransitionLike,
    UndoableMove,
    UndoPrompt,
    _,
    show_lesson_once,
)
from firmware_host.api.cards import FAMILY
from firmware_host.api.party import PreviousLineup
from firmware_host.api.results import GameReport, GameResult
from firmware_host.games.activity import guest_cards, texts
from firmware_host.games.activity.duration import call_last_round_if_due
from firmware_host.games.activity.lineup import get_previous_lineup
from firmware_host.games.activity.match import ActivityMatch, build_mixed_decks
from firmware_host.games.activity.pace import get_turn_end_times
from firmware_host.games.activity.picture_cards import get_recorded_term
from firmware_host.games.activity.plan import plan_game
from firmware_host.games.activity.report import build_report
from firmware_host.games.activity.screens.banned import build_unban_items
from firmware_host.games.activity.screens.base import ActivityScreen
from firmware_host.games.activity.screens.children import ActivityChildrenScreen
from firmware_host.games.activity.screens.clock import PausedScreen, VerdictScreen
from firmware_host.games.activity.screens.corrections import (
    build_correction_items,
    continue_turn,
    would_discard_turn,
)
from firmware_host.games.activity.screens.lesson import ActivityLessonScreen
from firmware_host.games.activity.screens.ready import create_card_screen
from firmware_host.games.activity.screens.result import TurnResultScreen
from firmware_host.games.activity.screens.selection import begin_turn, open_first_screen
from firmware_host.games.activity.screens.setup import ActivitySetupScreen
from firmware_host.games.activity.screens.win import decide_game
from firmware_host.games.activity.settings import ActivitySettings
from firmware_host.games.activity.turn import TurnCard
from firmware_host.rules import activity
from firmware_host.rules.activity import Verdict, from_line, judge
from firmware_host.rules.referee import Line, Malformed


class ActivityFlow(Flow[ActivityMatch, PreviousLineup | None]):
    def plan_game(self, options: PreviousLineup | None, context: Context) -> GamePlan:
        return plan_game(options, context)

    def open_setup(
        self, parent_screen: Screen, options: PreviousLineup | None, context: Context
    ) -> TransitionLike:
        """The setup edits the settings, so it plans from them and ignores `options`."""
        return ActivitySetupScreen(parent_screen, self, None)

    def get_rematch_options(self, match: ActivityMatch, context: Context) -> PreviousLineup:
        return get_previous_lineup(match, context)

    def get_rematch_review_reason(self, match: ActivityMatch, plan: GamePlan) -> str:
        has_same_decks = match.header.get("decks") == plan.header.get("decks")
        return "" if has_same_decks else _("Check the cards")

    def create_match(self, header: Line, context: Context) -> ActivityMatch:
        game, decks = activity.from_header(header), build_mixed_decks(header, context)
        return ActivityMatch(self, header, game, decks=decks, started_at=context.now)

    def resolve_header(self, header: Line, lines: Iterable[Line]) -> Line:
        return activity.resolve_header(header, lines)

    def replay_record(self, saved_game: SavedGame, context: Context) -> ActivityMatch:
        """Replay `saved_game`, resuming elapsed time from the last turn.

        The board has no clock that runs while it is off.
        """
        elapsed_seconds = max(get_turn_end_times(saved_game.lines), default=0)
        return super().replay_record(
            saved_game, replace(context, now=context.now - elapsed_seconds)
        )

    def build_report(self, saved: SavedGame) -> GameReport:
        """Build the report of `saved` without loading its decks, which may be deleted."""
        header = self.resolve_header(saved.header, saved.lines)
        initial_match = ActivityMatch(self, header, activity.from_header(header))
        match = reduce(ActivityMatch.apply_line, saved.lines, initial_match)
        return build_report(match, GameResult.from_header(header))

    def on_start(self, match: ActivityMatch, context: Context) -> TransitionLike:
        first_transition = begin_turn(match, context)
        lesson = ActivityLessonScreen(
            first_transition.screen, match.header, page_shown_at=context.now
        )
        return show_lesson_once(
            context.get_settings(ActivitySettings).lesson_shown,
            ActivitySettings.build_change("lesson_shown", True),
            lesson,
            first_transition,
        )

    def build_lesson(
        self, screen: MatchScreen[ActivityMatch], context: Context
    ) -> ActivityLessonScreen:
        return ActivityLessonScreen(screen, screen.match.header, page_shown_at=context.now)

    def get_screen(self, match: ActivityMatch, context: Context) -> TransitionLike:
        return begin_turn(match, context)

    def on_move(self, match: ActivityMatch, context: Context) -> TransitionLike:
        previous_match, verdict = match.get_previous(), _parse_verdict(match.last_line)
        assert verdict
        outcome = judge(previous_match.game, verdict)
        cue = Cue.HIT if outcome.hits else Cue.SCORE if outcome.advances else Cue.MISS
        winner = match.game.winner
        win_effects = () if winner is None else (decide_game(match, winner, context),)
        return TurnResultScreen(
            match, verdict, outcome, previous_match.judged_term, started_at=context.now
        ).with_effects(cue, *win_effects)

    def on_resume(
        self, match: ActivityMatch, progress: Line | None, context: Context
    ) -> TransitionLike:
        if match.game.winner is not None:  # participants may have left since the win
            context = context.with_current(result=GameResult.from_header(match.header))
        # Power was lost on the result screen.
        if progress is None and match.last_line and isinstance(from_line(match.last_line), Verdict):
            match, last_round_effects = call_last_round_if_due(match, context)
            return begin_turn(match, context).with_effects(*last_round_effects)
        match = match.with_presenter_from_line(progress or {})
        progress = guest_cards.restore_term_text(progress, context)
        has_begun = match.presenter_override is not None or match.game.difficulty
        restart_turn = open_first_screen if has_begun else begin_turn
        return _restore_turn_screen(match, progress) or restart_turn(match, context)

    def get_resume_warning(self, match: ActivityMatch, context: Context) -> Message | None:
        missing_decks = _find_missing_decks(match)
        return (
            texts.build_missing_decks_message(missing_decks, match.decks.names)
            if match.decks and missing_decks
            else None
        )

    def get_undo_block_reason(self, match: ActivityMatch) -> str:
        return ""

    def get_undo_prompt(
        self, screen: Screen, undo: UndoableMove[ActivityMatch], context: Context
    ) -> UndoPrompt:
        move, detail = from_line(undo.line), get_recorded_term(undo.line)
        if would_discard_turn(screen, None if isinstance(move, Verdict) else undo.before):
            detail = _("The turn under way will start over.")
        return _("Undo this?"), Message(texts.describe_move(move, context), detail, icon="undo")

    def on_undo(
        self, screen: Screen, undo: UndoableMove[ActivityMatch], context: Context
    ) -> TransitionLike:
        """After undoing a verdict, ask for a new verdict or a replay of the turn."""
        # Keeps the votes.
        line, previous_match = undo.line, replace(undo.before, header=undo.after.header)
        if not isinstance(move := from_line(line), Verdict):
            return continue_turn(screen, previous_match, context)
        turn = TurnCard.from_record(line, previous_match, context)
        elapsed_seconds = line.get("seconds", previous_match.game.timer)
        return VerdictScreen(
            previous_match.with_presenter_from_line(line),
            turn,
            elapsed_seconds,
            move,
            undone_verdict=move,
        ).save_progress()

    def get_menu_items(self, screen: MatchScreen[ActivityMatch], context: Context) -> list[Action]:
        assert isinstance(screen, ActivityScreen)
        lesson_item = Action(
            "lesson", _("How to play"), partial(self.build_lesson, screen), allowed=BOARD_AND_HOST
        )
        children_item = ActivityChildrenScreen(screen, screen.match.game.teams).build_item(context)
        return [
            *build_unban_items(screen, context),
            *build_correction_items(screen, context),
            children_item,
            lesson_item,
        ]


def _find_missing_decks(match: ActivityMatch) -> list[str]:
    requested_decks = match.header.get("decks", [FAMILY])
    return [name for name in requested_decks if match.decks and name not in match.decks.names]


def _restore_turn_screen(match: ActivityMatch, progress: Line | None) -> Screen | None:
    if not progress or match.game.winner is not None:
        return None
    # Corrupt progress restarts the turn.
    with suppress(KeyError, TypeError, ValueError):
        turn = TurnCard.from_progress(progress)
        if progress.get("stopped"):
            proposal = _parse_verdict(progress["proposal"])
            undone = _parse_verdict(progress["undone"])
            return VerdictScreen(
                match, turn, float(progress["ran"]), proposal, undone_verdict=undone
            )
        if "ran" in progress:
            return PausedScreen(match, turn, float(progress["ran"]))
        return create_card_screen(match, turn)
    return None


def _parse_verdict(line: Line | None) -> Verdict | None:
    move = None if line is None else from_line(line)
    if not isinstance(move, Verdict | None):
        raise Malformed(f"expected a verdict, got {move!r}")
    return move


FLOW = ActivityFlow(activity)
