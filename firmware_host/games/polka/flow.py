"""Screen transitions of Red Polka Dots."""

from dataclasses import replace

from firmware_host.api import (
    N_,
    Action,
    Context,
    Cue,
    Flow,
    GameClosed,
    GamePlan,
    MatchScreen,
    Message,
    Notify,
    Screen,
    TransitionLike,
    UndoableMove,
    UndoPrompt,
    _,
)
from firmware_host.games.polka import texts
from firmware_host.games.polka.labels import Labels, load_user_labels
from firmware_host.games.polka.match import PolkaMatch
from firmware_host.games.polka.plan import PolkaOptions, plan_game
from firmware_host.games.polka.screens.base import COMPOSING_PHASES, PolkaScreen
from firmware_host.games.polka.screens.consent import ConsentScreen, PartnerRollScreen
from firmware_host.games.polka.screens.events import PolkaEventScreen, PolkaGameOverScreen
from firmware_host.games.polka.screens.menu import PolkaLessonScreen, build_menu_items
from firmware_host.games.polka.screens.move_selection import create_selection_screen
from firmware_host.games.polka.screens.setup import PolkaSetupScreen
from firmware_host.games.polka.screens.timer import (
    LEAD_IN_SECONDS,
    SetTimerScreen,
    get_progress_effects,
    request_consent_again,
)
from firmware_host.rules import polka
from firmware_host.rules.polka import Phase
from firmware_host.rules.referee import Line

_UNDO_BLOCK_REASONS = {
    polka.Left: N_("Leaving cannot be undone"),
    polka.Declined: N_("A no stays a no"),
    polka.Drew: N_("A drawn card stays drawn"),
}


class PolkaFlow(Flow[PolkaMatch, PolkaOptions]):
    def plan_game(self, options: PolkaOptions, context: Context) -> GamePlan:
        return plan_game(options, context)

    def open_setup(
        self, parent_screen: Screen, options: PolkaOptions | None, context: Context
    ) -> TransitionLike:
        return PolkaSetupScreen(
            parent_screen, self, options or PolkaOptions(load_user_labels(context))
        )

    def get_rematch_options(self, match: PolkaMatch, context: Context) -> PolkaOptions:
        setup = match.game.setup
        colours = tuple(player.colour for player in match.game.players)
        return PolkaOptions(
            load_user_labels(context),
            colours,
            setup.any_partner,
            len(setup.ladder),
            use_neutral_labels=not match.labels.texts,
        )

    def get_rematch_review_reason(self, match: PolkaMatch, plan: GamePlan) -> str:
        has_departures = any(player.left for player in match.game.players)
        return _("Check who is playing") if has_departures else ""

    def create_match(self, header: Line, context: Context) -> PolkaMatch:
        labels = load_user_labels(context) if header.get("labels") else Labels()
        return PolkaMatch(self, header, polka.from_header(header), labels=labels)

    def get_screen(self, match: PolkaMatch, context: Context) -> TransitionLike:
        if match.game.outcome:
            return PolkaGameOverScreen(match, context.now).with_effects(GameClosed(erase=True))
        if match.game.phase is Phase.TIMER:
            return SetTimerScreen(match, start_time=context.now + LEAD_IN_SECONDS)
        if match.game.phase in (Phase.ANSWER, Phase.CONSENT):
            return ConsentScreen(match)
        return create_selection_screen(match)

    def on_move(self, match: PolkaMatch, context: Context) -> TransitionLike:
        if outcome := match.game.outcome:
            cue = Cue.MISS if outcome.winner is None else Cue.WIN
            return self.get_screen(match, context).with_effects(cue)
        transition = _create_event_transition(match, context).with_effects(
            *get_progress_effects(match)
        )
        was_timer_running = match.get_previous().game.phase is Phase.TIMER
        was_timer_stopped = was_timer_running and isinstance(match.last_move, polka.Decline)
        return transition.with_effects(Cue.MISS) if was_timer_stopped else transition

    def on_resume(
        self, match: PolkaMatch, progress: Line | None, context: Context
    ) -> TransitionLike:
        if match.game.outcome or match.game.set_in_play is None:
            return self.get_screen(match, context)
        elapsed_seconds = (progress or {}).get("ran")
        duration_seconds = match.game.set_in_play.seconds
        if type(elapsed_seconds) is int and 0 < elapsed_seconds < duration_seconds:
            match = replace(match, elapsed_seconds=elapsed_seconds)
        return request_consent_again(match, context)

    def on_leave_seat(
        self, screen: MatchScreen[PolkaMatch], seat: int, context: Context
    ) -> TransitionLike | None:
        """Play `Leave`, so that nobody can pick the empty seat as a partner."""
        assert isinstance(screen, PolkaScreen)
        if not polka.legal_moves(screen.match.game, seat):
            return None
        return screen.play_move(polka.Leave(seat), context)

    def get_undo_block_reason(self, match: PolkaMatch) -> str:
        if polka.can_undo(match.game):
            return ""
        event_types = {type(event) for event in match.game.events}
        reasons = (
            _(reason)
            for event_type, reason in _UNDO_BLOCK_REASONS.items()
            if event_type in event_types
        )
        return next(reasons, self.get_no_undo_message())

    def get_undo_prompt(
        self, screen: Screen, undo: UndoableMove[PolkaMatch], context: Context
    ) -> UndoPrompt:
        if undo.after.game.phase in COMPOSING_PHASES:
            return None
        return _("Undo this?"), _build_undo_message(undo, context)

    def get_menu_items(self, screen: MatchScreen[PolkaMatch], context: Context) -> list[Action]:
        assert isinstance(screen, PolkaScreen)
        return build_menu_items(screen, context)

    def build_lesson(self, screen: MatchScreen[PolkaMatch], context: Context) -> PolkaLessonScreen:
        return PolkaLessonScreen(screen)


def _create_event_transition(match: PolkaMatch, context: Context) -> TransitionLike:
    """Return the transition that presents the last move's events.

    A major event gets its own screen. A draw or a trade is a notice over the next screen.
    """
    screen = match.flow.get_screen(match, context)
    for event in match.game.events:
        match event:
            case polka.Rolled():
                return PartnerRollScreen(match, event).with_effects(Cue.HIT)
            case polka.Marked():
                return PolkaEventScreen(match, event).with_effects(Cue.RING)
            case polka.Rose():
                return PolkaEventScreen(match, event).with_effects(Cue.SCORE)
            case polka.Left() if match.game.set_in_play:
                return screen.with_effects(Notify(texts.format_last_move(match, context)))
            case polka.Left() | polka.Declined():
                return PolkaEventScreen(match, event)
            case polka.Traded():
                return screen.with_effects(
                    Notify(texts.format_last_move(match, context)), Cue.SCORE
                )
            case polka.Drew() | polka.NothingToDraw():
                return screen.with_effects(Notify(texts.format_drawn_cards(match.game)))
            case polka.Agreed():
                return screen.with_effects(
                    Cue.MARK if match.game.phase is Phase.TIMER else Cue.START
                )
    return screen.with_effects(Cue.START) if isinstance(match.last_move, polka.EndTurn) else screen


def _build_undo_message(undo: UndoableMove[PolkaMatch], context: Context) -> Message:
    match, move = undo.after, polka.from_line(undo.line)
    if isinstance(move, polka.Agree):
        return Message(_("The trade"), texts.format_last_move(match, context), icon="undo")
    is_decline = isinstance(move, polka.Decline)
    headline = (
        _("Backing out") if is_decline else texts.describe_move(undo.before, move, context)[0]
    )
    return Message(headline, match.get_player_name(move.player, context), icon="undo")


FLOW = PolkaFlow(polka)
