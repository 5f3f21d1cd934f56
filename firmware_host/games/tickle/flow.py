"""Screen transitions of the Tickling Contest."""

from firmware_host.api import (
    Context,
    Cue,
    Effect,
    Flow,
    GamePlan,
    MatchScreen,
    Message,
    Screen,
    Transition,
    TransitionLike,
    UndoableMove,
    UndoPrompt,
    _,
    show_lesson_once,
)
from firmware_host.api.party import Participants
from firmware_host.api.results import build_win_effects
from firmware_host.games.tickle import texts
from firmware_host.games.tickle.match import TickleMatch, get_acting_figure, is_bot, strip_result
from firmware_host.games.tickle.plan import plan_game
from firmware_host.games.tickle.screens.events import (
    ThrowAnimationScreen,
    TickleGameOverScreen,
    get_displayed_events,
    show_next_event,
)
from firmware_host.games.tickle.screens.lesson import TickleLessonScreen
from firmware_host.games.tickle.screens.move_selection import TickleBotTurnScreen, TickleMoveScreen
from firmware_host.games.tickle.screens.setup import TickleSetupScreen
from firmware_host.games.tickle.settings import TickleSettings
from firmware_host.rules import tickle
from firmware_host.rules.referee import Line


class TickleFlow(Flow[TickleMatch, Participants | None]):
    def plan_game(self, options: Participants | None, context: Context) -> GamePlan:
        return plan_game(options, context)

    def open_setup(
        self, parent_screen: Screen, options: Participants | None, context: Context
    ) -> TransitionLike:
        return TickleSetupScreen(parent_screen, self, options)

    def get_rematch_options(self, match: TickleMatch, context: Context) -> Participants:
        return context.participants.reset_history()

    def create_match(self, header: Line, context: Context) -> TickleMatch:
        return TickleMatch(self, header, tickle.from_header(header))

    def get_screen(self, match: TickleMatch, context: Context) -> Transition:
        game = match.game
        if game.outcome:
            win_effects = _decide_game(match, context)
            return TickleGameOverScreen(match, context.now, game.outcome.winner).with_effects(
                Cue.WIN, *win_effects
            )
        if is_bot(match, game.decider):
            screen: TickleMoveScreen = TickleBotTurnScreen(
                match, context.now, tickle.bot_move(game)
            )
        elif game.phase is tickle.Phase.GIGGLE:
            # Preselect the spin, which shows why this figure is active.
            screen = TickleMoveScreen(match, context.now, tickle.Spin(game.turn, game.active))
        else:
            screen = TickleMoveScreen(match, context.now, tickle.bot_move(game))
        has_decider_changed = match.previous and match.previous.game.decider != game.decider
        return screen.with_effects(Cue.START) if has_decider_changed else screen.with_effects()

    def on_start(self, match: TickleMatch, context: Context) -> TransitionLike:
        transition = self.get_screen(match, context)
        lesson = TickleLessonScreen(transition.screen, match.game.setup.feathers)
        return show_lesson_once(
            context.get_settings(TickleSettings).lesson_shown,
            TickleSettings.build_change("lesson_shown", True),
            lesson,
            transition,
        )

    def build_lesson(
        self, screen: MatchScreen[TickleMatch], context: Context
    ) -> TickleLessonScreen:
        return TickleLessonScreen(screen, screen.match.game.setup.feathers)

    def on_move(self, match: TickleMatch, context: Context) -> TransitionLike:
        pending_events = get_displayed_events(match.game)
        throw = pending_events[0] if pending_events else None
        # The result is stored with the deciding move, so a power cut in the animation keeps it.
        win_effects = _decide_game(match, context)
        if isinstance(throw, tickle.Rolled | tickle.Spun) and not throw.entered:
            screen = ThrowAnimationScreen(match, context.now, throw)
            return screen.with_effects(Cue.TICK, *win_effects)
        return show_next_event(match, pending_events, context).with_effects(*win_effects)

    def is_last_move_by_bot(self, match: TickleMatch) -> bool:
        return match.previous is not None and is_bot(match, match.previous.game.decider)

    def get_undo_block_reason(self, match: TickleMatch) -> str:
        if tickle.can_undo(match.game):
            return ""
        was_roll = isinstance(match.game.events[0], tickle.Rolled)
        return _("The die is rolled. It stays!") if was_roll else _("The wheel is spun. It stays!")

    def get_no_undo_message(self) -> str:
        return _("Nothing to take back. Hold for the menu")

    def get_undo_prompt(
        self, screen: Screen, undo: UndoableMove[TickleMatch], context: Context
    ) -> UndoPrompt:
        game, move = undo.before.game, tickle.from_line(undo.line)
        # Undoing a `Choose` loses nothing, so skip the confirmation.
        if isinstance(move, tickle.Choose):
            return None
        animal = texts.format_figure(game, get_acting_figure(game, move))
        headline = _("Take back the move of {animal}?").format(animal=animal)
        return _("Undo"), Message(headline, icon="undo")

    def on_undo(
        self, screen: Screen, undo: UndoableMove[TickleMatch], context: Context
    ) -> TransitionLike:
        return TickleMoveScreen(undo.before, context.now, strip_result(tickle.from_line(undo.line)))


def _decide_game(match: TickleMatch, context: Context) -> tuple[Effect, ...]:
    """Return the effects of the win, or () if `match` is not over."""
    if (outcome := match.game.outcome) is None:
        return ()
    return build_win_effects([outcome.winner], match.header, context.participants, adult=False)


FLOW = TickleFlow(tickle)
