"""Move selection screens. A good move is preselected, so red alone plays a reasonable game."""

from dataclasses import dataclass, replace

from firmware_host.api import (
    ActionRejectedError,
    Context,
    Heading,
    MirroredOverlay,
    OledView,
    TransitionLike,
    _,
)
from firmware_host.games.tickle import texts
from firmware_host.games.tickle.match import (
    TickleMatch,
    get_acting_figure,
    get_destination,
    get_manual_throws,
    get_selectable_moves,
)
from firmware_host.games.tickle.screens.base import TickleScreen
from firmware_host.games.tickle.views import HexMapView, IconRowView
from firmware_host.rules.tickle import Choose, Game, Go, Move, Phase, Rest, Spin, Tickle, to_line

BOT_DELAY_SECONDS = 1.3


@dataclass(frozen=True)
class TickleMoveScreen(TickleScreen):
    move: Move

    def on_dial_turn(self, clicks: int, context: Context) -> TransitionLike:
        game = self.match.game
        moves = get_selectable_moves(game)
        if len(moves) == 1:
            raise ActionRejectedError(_format_single_move_reason(game, self.move))
        return replace(self, move=moves[(moves.index(self.move) + clicks) % len(moves)])

    def on_red_press(self, context: Context) -> TransitionLike:
        game, move = self.match.game, self.move
        if throws := get_manual_throws(game, move):
            return ThrowEntryScreen(self, self.match, tuple(throws))
        return self.match.play_move(to_line(move), context)

    def get_oled_view(self, context: Context) -> OledView:
        game, move = self.match.game, self.move
        heading = self.build_player_heading(move.player)
        figure = game.figures[get_acting_figure(game, move)]
        if isinstance(move, Tickle):
            is_free_roll = game.phase is Phase.FREE_ROLL
            caption = _("Free roll!") if is_free_roll else _("Tickle {animal}!")
            picture: object = IconRowView(
                (figure, "tickle-die", game.figures[move.target]),
                caption.format(animal=texts.format_figure(game, move.target)),
            )
        elif isinstance(move, Spin):
            caption = _("{animal} is giggling").format(
                animal=texts.format_figure(game, move.figure)
            )
            picture = IconRowView((figure, "tickle-wheel-1", "tickle-giggling"), caption)
        else:
            picture = HexMapView(
                game.figures,
                game.setup.scenery,
                game.eggs,
                figure,
                # Translators: out of breath.
                _("Puffed") if figure.puffed else texts.format_figure(game, figure.number),
                cursor=get_destination(game, move),
                reachable=tuple(
                    candidate.to
                    for candidate in get_selectable_moves(game)
                    if isinstance(candidate, Go)
                ),
                player_name=heading.text,
            )
            heading = Heading("", team=move.player)
        return OledView(heading, picture, self.get_hint())

    def get_hint(self) -> str:
        game, move = self.match.game, self.move
        is_only_move = len(get_selectable_moves(game)) == 1
        match move:
            case Choose():
                return _("Dial: who goes?   Red: OK")
            case Tickle():
                return _("Red: roll") if is_only_move else _("Red: roll   Dial: more")
            case Spin():
                return _("Red: spin") if is_only_move else _("Red: spin   Dial: step away")
            case Rest():
                return _("Red: rest") if is_only_move else _("Red: rest   Dial: more")
            case Go():
                return _get_destination_hint(game, move)


@dataclass(frozen=True)
class TickleBotTurnScreen(TickleMoveScreen):
    """Displays each bot move for `BOT_DELAY_SECONDS` before playing it."""

    timeout_seconds = BOT_DELAY_SECONDS

    def on_dial_turn(self, clicks: int, context: Context) -> TransitionLike:
        raise ActionRejectedError(_("It is Robot's go"))

    def on_red_press(self, context: Context) -> TransitionLike:
        return self.match.play_move(to_line(self.move), context)

    def get_hint(self) -> str:
        return _("Robot's go   Red: faster")


@dataclass(frozen=True)
class ThrowEntryScreen(MirroredOverlay):
    """Prompts for the result of the players' physical die or wheel."""

    match: TickleMatch
    throws: tuple[Tickle | Spin, ...]
    selected_index: int = 0

    def on_dial_turn(self, clicks: int, context: Context) -> TransitionLike:
        return replace(self, selected_index=(self.selected_index + clicks) % len(self.throws))

    def on_red_press(self, context: Context) -> TransitionLike:
        return self.match.play_move(to_line(self.throws[self.selected_index]), context)

    def get_oled_view(self, context: Context) -> OledView:
        throw = self.throws[0]
        title = _("Roll your die") if isinstance(throw, Tickle) else _("Spin your wheel")
        results = [throw.result for throw in self.throws if throw.result]
        icons = tuple(texts.RESULT_ICONS[result] for result in results)
        picture = IconRowView(
            icons, _(texts.RESULT_LABELS[results[self.selected_index]]), self.selected_index
        )
        return OledView(Heading(title, "", throw.player), picture, _("Dial: what came?  Red: OK"))


def _get_destination_hint(game: Game, move: Go) -> str:
    if game.phase is Phase.RUN:
        return _("Dial: run where?   Red: go")
    if game.phase is Phase.MAKE_ROOM:
        return _("Too full! Dial, then red")
    if game.phase is Phase.GIGGLE:
        return _("Red: step away   Dial: more")
    if any(figure.owner != move.player for figure in game.get_figures_at(move.to)):
        return _("Red: catch!   Dial: more")
    if move.to in game.eggs:
        return _("Red: get egg!   Dial: more")
    return _("Dial: where to?   Red: go")


def _format_single_move_reason(game: Game, move: Move) -> str:
    figure = game.figures[get_acting_figure(game, move)]
    if isinstance(move, Choose):
        reason = _("Only {animal} can go")
    elif figure.puffed and game.phase in (Phase.ACT, Phase.GIGGLE):
        reason = _("{animal} ran away, and is too puffed to walk")
    elif isinstance(move, Go):
        reason = _("{animal} has only one way to go")
    else:
        reason = _("Press the red button")
    return reason.format(animal=texts.format_figure(game, figure.number))
