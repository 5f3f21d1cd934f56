"""Screen transitions of Lost Statues."""

from firmware_host.api import (
    Context,
    Cue,
    Flow,
    GamePlan,
    LessonScreen,
    MatchScreen,
    Message,
    Notify,
    Screen,
    TransitionLike,
    UndoableMove,
    UndoPrompt,
    _,
)
from firmware_host.api.results import build_win_effects
from firmware_host.games.statues import texts
from firmware_host.games.statues.match import StatuesMatch, get_human_seats, get_last_move
from firmware_host.games.statues.plan import plan_game
from firmware_host.games.statues.screens.base import StatuesScreen
from firmware_host.games.statues.screens.playing import ShoutScreen, create_next_screen
from firmware_host.games.statues.screens.setup import StatuesSetupScreen
from firmware_host.rules import statues
from firmware_host.rules.notation import check_range
from firmware_host.rules.referee import Line, parse_int_field


class StatuesFlow(Flow[StatuesMatch, int | None]):
    def plan_game(self, options: int | None, context: Context) -> GamePlan:
        return plan_game(options, context)

    def open_setup(
        self, parent_screen: Screen, options: int | None, context: Context
    ) -> TransitionLike:
        return StatuesSetupScreen(parent_screen, self, options)

    def get_rematch_options(self, match: StatuesMatch, context: Context) -> int:
        """Return the seat that takes the first turn."""
        return match.game.setup.first + 1

    def create_match(self, header: Line, context: Context) -> StatuesMatch:
        game = statues.from_header(header)
        check_range("bots", parse_int_field(header, "bots", 0), 0, game.setup.players - 1)
        return StatuesMatch(self, header, game)

    def get_screen(self, match: StatuesMatch, context: Context) -> TransitionLike:
        return create_next_screen(match, context.now)

    def on_start(self, match: StatuesMatch, context: Context) -> TransitionLike:
        return create_next_screen(match, context.now).with_effects(Cue.START)

    def on_move(self, match: StatuesMatch, context: Context) -> TransitionLike:
        has_shout = texts.build_shout_message(match, context) is not None
        screen = (
            ShoutScreen(match, context.now) if has_shout else create_next_screen(match, context.now)
        )
        transition = screen.with_effects(_select_cue(match.game, has_shout=has_shout))
        if outcome := match.game.outcome:
            transition = transition.with_effects(
                *build_win_effects(
                    outcome.winners,
                    match.header,
                    context.participants,
                    adult=bool(context.game and context.game.adult),
                )
            )
        if any(isinstance(event, statues.Reshuffled) for event in match.game.events):
            return transition.with_effects(Notify(_("The discards are shuffled")))
        return transition

    def on_resume(
        self, match: StatuesMatch, progress: Line | None, context: Context
    ) -> TransitionLike:
        return create_next_screen(match, None)

    def build_lesson(self, screen: MatchScreen[StatuesMatch], context: Context) -> LessonScreen:
        assert isinstance(screen, StatuesScreen)
        return screen.create_lesson()

    def is_last_move_by_bot(self, match: StatuesMatch) -> bool:
        move = get_last_move(match)
        return move is not None and move.player not in get_human_seats(match)

    def get_undo_block_reason(self, match: StatuesMatch) -> str:
        return "" if statues.can_undo(match.game) else _("No undo: a card has been drawn")

    def get_no_undo_message(self) -> str:
        return _("Nothing to undo")

    def get_undo_prompt(
        self, screen: Screen, undo: UndoableMove[StatuesMatch], context: Context
    ) -> UndoPrompt:
        move = get_last_move(undo.after)
        assert move
        move_text = texts.format_card(move.card) if isinstance(move, statues.Play) else _("Pass")
        detail = f"{texts.get_player_name(undo.before, move.player, context)}: {move_text}"
        return _("Undo"), Message(_("Take it back?"), detail, icon="undo")

    def on_undo(
        self, screen: Screen, undo: UndoableMove[StatuesMatch], context: Context
    ) -> TransitionLike:
        return create_next_screen(undo.before, None).with_effects(
            Notify(_("The move is taken back"))
        )


def _select_cue(game: statues.Game, *, has_shout: bool) -> Cue:
    """Return the last move's cue. Each move type has its own, so players can follow by ear."""
    event_types = {type(event) for event in game.events}
    if game.outcome:
        return Cue.WIN
    if event_types & {statues.ForgotShout, statues.Sipped}:
        return Cue.MISS
    if has_shout:
        return Cue.MARK
    if statues.Played not in event_types:
        return Cue.TICK
    if game.top.kind is statues.Kind.ZEUS:
        return Cue.HIT
    return Cue.SCORE if statues.Drew in event_types else Cue.START


FLOW = StatuesFlow(statues)
