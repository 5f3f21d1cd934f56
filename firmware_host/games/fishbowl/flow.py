"""Screen transitions of Fishbowl."""

from contextlib import suppress
from dataclasses import replace
from functools import partial, reduce

import msgspec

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
from firmware_host.api.party import ChildrenScreen, build_previous_lineup
from firmware_host.api.results import GameReport, GameResult
from firmware_host.games.fishbowl import bowl
from firmware_host.games.fishbowl.match import FishbowlMatch, PlayedRun, RunState
from firmware_host.games.fishbowl.plan import PreviousGame, plan_game
from firmware_host.games.fishbowl.report import build_report
from firmware_host.games.fishbowl.screens.lesson import FishbowlLessonScreen
from firmware_host.games.fishbowl.screens.results import open_results
from firmware_host.games.fishbowl.screens.review import ReviewScreen, RunScreen
from firmware_host.games.fishbowl.screens.setup import FishbowlSetupScreen
from firmware_host.games.fishbowl.screens.turn import PausedScreen, ReadyScreen
from firmware_host.games.fishbowl.settings import FishbowlSettings
from firmware_host.rules import fishbowl
from firmware_host.rules.referee import Line


class FishbowlFlow(Flow[FishbowlMatch, PreviousGame | None]):
    def plan_game(self, options: PreviousGame | None, context: Context) -> GamePlan:
        return plan_game(options, context)

    def open_setup(
        self, parent_screen: Screen, options: PreviousGame | None, context: Context
    ) -> TransitionLike:
        """The setup edits the settings, so it plans from them and ignores `options`."""
        return FishbowlSetupScreen(parent_screen, self, None)

    def get_rematch_options(self, match: FishbowlMatch, context: Context) -> PreviousGame:
        setup = match.game.setup
        sizes = {team: setup.players[team] for team in setup.teams}
        return PreviousGame(build_previous_lineup(sizes, context.participants), match.header)

    def get_rematch_review_reason(self, match: FishbowlMatch, plan: GamePlan) -> str:
        keys = "decks", "pictures"
        has_same_cards = all(match.header.get(key) == plan.header.get(key) for key in keys)
        return "" if has_same_cards else _("Check the cards")

    def create_match(self, header: Line, context: Context) -> FishbowlMatch:
        return FishbowlMatch(self, header, fishbowl.from_header(header))

    def build_report(self, saved: SavedGame) -> GameReport:
        initial_match = FishbowlMatch(self, saved.header, fishbowl.from_header(saved.header))
        match = reduce(FishbowlMatch.apply_line, saved.lines, initial_match)
        return build_report(match, GameResult.from_header(saved.header))

    def on_start(self, match: FishbowlMatch, context: Context) -> TransitionLike:
        match, effects = bowl.fill_bowl(match, context)
        screen = ReadyScreen(match, match.select_presenter(context))
        return show_lesson_once(
            context.get_settings(FishbowlSettings).lesson_shown,
            FishbowlSettings.build_change("lesson_shown", True),
            self.build_lesson(screen, context),
            screen.with_effects(*effects),
        )

    def build_lesson(
        self, screen: MatchScreen[FishbowlMatch], context: Context
    ) -> FishbowlLessonScreen:
        return FishbowlLessonScreen(
            screen, screen.match.game.setup.rounds, page_shown_at=context.now
        )

    def get_screen(self, match: FishbowlMatch, context: Context) -> TransitionLike:
        if match.game.turn is None:
            return open_results(match, context)
        match, effects = bowl.restore_bowl(match, context)
        return ReadyScreen(match, match.select_presenter(context)).with_effects(*effects)

    def on_move(self, match: FishbowlMatch, context: Context) -> TransitionLike:
        is_new_round = match.game.round != match.get_previous().game.round
        return self.get_screen(match, context).with_effects(*[Cue.MARK] * is_new_round)

    def on_resume(
        self, match: FishbowlMatch, progress: Line | None, context: Context
    ) -> TransitionLike:
        if match.game.turn is None:  # participants may have left since the win
            return open_results(
                match, context.with_current(result=GameResult.from_header(match.header))
            )
        match, effects = bowl.restore_bowl(match, context)
        return _restore_screen(match, progress or {}, context).with_effects(*effects)

    def get_undo_block_reason(self, match: FishbowlMatch) -> str:
        return ""

    def get_undo_prompt(
        self, screen: Screen, undo: UndoableMove[FishbowlMatch], context: Context
    ) -> UndoPrompt:
        summary = f"{context.get_team_name(undo.before.team)} +{undo.line['guessed']}"
        detail = _("The turn under way will start over.") if isinstance(screen, RunScreen) else ""
        return _("Undo this?"), Message(summary, detail, icon="undo")

    def on_undo(
        self, screen: Screen, undo: UndoableMove[FishbowlMatch], context: Context
    ) -> TransitionLike:
        """Reopen the review of the undone run."""
        match = replace(undo.before, header=undo.after.header, terms=undo.after.terms)
        match, effects = bowl.restore_bowl(match, context)
        state = _build_review_state(PlayedRun(match.game, undo.line))
        return ReviewScreen(match, state).save_progress().with_effects(*effects)

    def get_menu_items(self, screen: MatchScreen[FishbowlMatch], context: Context) -> list[Action]:
        build_action = partial(Action, allowed=BOARD_AND_HOST)
        undo_item = build_action("undo", _("Undo"), partial(self.request_undo, screen))
        return [
            *([undo_item] if screen.match.line_count else []),
            ChildrenScreen(screen, screen.match.game.setup.teams).build_item(context),
            build_action("lesson", _("How to play"), partial(self.build_lesson, screen)),
        ]


def _restore_screen(match: FishbowlMatch, progress: Line, context: Context) -> Screen:
    """Return the screen that `progress` describes. Corrupt progress restarts the run."""
    with suppress(msgspec.ValidationError):
        state = msgspec.convert(progress, RunState)
        if {*state.run.queue, *state.run.guessed} <= set(match.game.bowl):
            return ReviewScreen(match, state) if state.is_finished else PausedScreen(match, state)
    number = progress.get("presenter_number")
    return ReadyScreen(
        match, number if isinstance(number, int) else match.select_presenter(context)
    )


def _build_review_state(played: PlayedRun) -> RunState:
    result, taken_back = fishbowl.from_line(played.line), tuple(played.line.get("taken_back", ()))
    run = replace(
        fishbowl.start_run(played.game),
        queue=(),
        guessed=(*played.terms, *taken_back),
        taken_back=taken_back,
        skipped=result.skipped,
        foul_count=played.line.get("fouls", 0),
    )
    time_limit = played.game.get_time_limit()
    return RunState(played.presenter_number, run, time_limit, result.seconds_left, is_finished=True)


FLOW = FishbowlFlow(fishbowl)
