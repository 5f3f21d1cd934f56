"""TV and phone pages of the Tickling Contest. Only future rolls are hidden."""

from msgspec import field

from firmware_host.api import N_, Context, PageStruct, PrivatePage, PublicPage, _
from firmware_host.games.tickle import texts
from firmware_host.games.tickle.match import (
    get_destination,
    get_selectable_moves,
    is_bot,
)
from firmware_host.games.tickle.screens.base import TickleScreen
from firmware_host.games.tickle.screens.events import (
    DisplayedEvent,
    ThrowAnimationScreen,
    TickleEventScreen,
    TickleGameOverScreen,
    format_event,
)
from firmware_host.games.tickle.screens.move_selection import TickleMoveScreen
from firmware_host.rules import tickle
from firmware_host.rules.tickle import Phase, Tickle

PROMPTS = {
    Phase.GIGGLE: N_("{animal} is giggling"),
    Phase.SPIN: N_("{animal} is giggling"),
    Phase.CHOOSE: N_("Pick an animal"),
    Phase.ACT: N_("Where does {animal} go?"),
    Phase.ARRIVED: N_("Tickle time, {animal}!"),
    Phase.RUN: N_("Run, {animal}, run!"),
    Phase.FREE_ROLL: N_("Free roll!"),
    Phase.MAKE_ROOM: N_("Too full! Move {animal}"),
}


class StageView(PageStruct, frozen=True):
    caption: str
    pictures: list[int | str]
    moving: bool


class PlayerView(PageStruct, frozen=True):
    name: str
    feathers: int
    eggs: int
    label: str


class FigureView(PageStruct, frozen=True):
    side: int
    at: str | None
    counters: int
    giggling: bool
    puffed: bool
    label: str


class TicklePage(PublicPage, frozen=True):
    stage: StageView
    prompt: str
    decider: int | None
    goal: int
    sides: list[PlayerView]
    figures: list[FigureView]
    active: int | None
    scenery: dict[str, bool]  # maps each hex to whether it blocks movement
    eggs: list[str]
    reachable: list[str]
    cursor: str | None
    map_label: str = field(name="mapLabel")


def get_seat_names(screen: TickleScreen, context: Context) -> list[str]:
    return [texts.format_colour(side) for side in (0, 1) if not is_bot(screen.match, side)]


def build_public_page(screen: TickleScreen, context: Context) -> TicklePage:
    game, scene = screen.displayed_match.game, _build_scene(screen, context)
    moves = get_selectable_moves(game) if isinstance(screen, TickleMoveScreen) else []
    prompt = _format_prompt(screen, context)
    return TicklePage(
        announce="" if scene.moving else f"{scene.caption} {prompt}",
        seats_fixed=False,
        stage=scene,
        prompt=prompt,
        decider=game.decider,
        goal=game.setup.feathers,
        sides=[_build_player_data(screen, side, context) for side in (0, 1)],
        figures=[_build_figure_data(game, figure) for figure in game.figures],
        active=None if game.outcome or game.phase is Phase.CHOOSE else game.active,
        scenery={str(piece.at): piece.blocks for piece in game.setup.scenery},
        eggs=[str(egg) for egg in game.eggs],
        reachable=[str(move.to) for move in moves if isinstance(move, tickle.Go)],
        cursor=str(get_destination(game, screen.move))
        if isinstance(screen, TickleMoveScreen)
        else None,
        map_label=_("The map"),
    )


def build_private_page(screen: TickleScreen, seat: int, context: Context) -> PrivatePage:
    return PrivatePage(your_turn=screen.match.game.decider == seat)


def _format_prompt(screen: TickleScreen, context: Context) -> str:
    """Return whose turn it is, with the instruction unless the caption already has it."""
    decider = screen.displayed_match.game.decider
    if decider is None or isinstance(screen, ThrowAnimationScreen):
        return ""
    team = texts.get_player_name(screen.match, decider, context)
    if isinstance(screen, TickleMoveScreen):
        return _("{team} goes next").format(team=team)
    return f"{team}: {_format_instruction(screen.match.game)}"


def _format_instruction(game: tickle.Game) -> str:
    if game.phase is Phase.ACT and game.figures[game.active].puffed:
        template = _("{animal} is too puffed to walk")
    else:
        template = _(PROMPTS[game.phase])
    return template.format(animal=texts.format_figure(game, game.active))


def _build_scene(screen: TickleScreen, context: Context) -> StageView:
    """Return the caption and large pictures for the current event or the selected move."""
    game = screen.displayed_match.game
    pictures: list[int | str]
    if isinstance(screen, TickleGameOverScreen):
        text = _("{team} wins!").format(
            team=texts.get_player_name(screen.match, screen.winner, context)
        )
        pictures = [game.get_team_figures(screen.winner)[0].number, "trophy", "feather"]
    elif isinstance(screen, TickleEventScreen):
        text = format_event(screen.pending_events[0])
        pictures = _get_event_pictures(screen.pending_events[0])
    elif isinstance(screen, ThrowAnimationScreen) and isinstance(screen.throw, tickle.Rolled):
        text, pictures = _("Rolling…"), [screen.throw.figure, "die", screen.throw.target]
    elif isinstance(screen, ThrowAnimationScreen):
        text, pictures = _("Spinning…"), [screen.throw.figure, "wheel"]
    else:
        assert isinstance(screen, TickleMoveScreen)
        text, pictures = _format_instruction(game), _get_move_pictures(screen.move)
        if isinstance(screen.move, Tickle) and game.phase is Phase.ACT:
            text = _("Tickle time, {animal}!").format(animal=texts.format_figure(game, game.active))
    return StageView(
        caption=text,
        pictures=pictures,
        moving=isinstance(screen, ThrowAnimationScreen),
    )


def _get_move_pictures(move: tickle.Move) -> list[int | str]:
    match move:
        case Tickle():
            return [move.figure, "die", move.target]
        case tickle.Spin():
            return [move.figure, "wheel"]
        case tickle.Rest():
            return ["rest"]
        case _:
            return [move.figure, "paws"]


def _get_event_pictures(event: DisplayedEvent) -> list[int | str]:
    if isinstance(event, tickle.Rolled):
        return [event.figure, event.result.value, event.target]
    if isinstance(event, tickle.Spun):
        return [event.figure, event.result.value]
    return [
        event.figure,
        {tickle.FoundEgg: "egg", tickle.Cornered: "tree", tickle.Binned: "bin"}[type(event)],
    ]


def _build_player_data(screen: TickleScreen, side: int, context: Context) -> PlayerView:
    game = screen.displayed_match.game
    feathers, eggs = game.feathers[side], game.eggs_found[side]
    score_template = _("Feathers: {feathers} of {goal}. Eggs: {eggs}.")
    return PlayerView(
        name=texts.get_player_name(screen.match, side, context),
        feathers=feathers,
        eggs=eggs,
        label=score_template.format(feathers=feathers, goal=game.setup.feathers, eggs=eggs),
    )


def _build_figure_data(game: tickle.Game, figure: tickle.Figure) -> FigureView:
    name = texts.format_figure(game, figure.number)
    location = str(figure.at) if figure.at else _("tickle bin")
    label_template = _("{animal}, {place}, counters: {count}")
    return FigureView(
        side=figure.owner,
        at=str(figure.at) if figure.at else None,
        counters=figure.counters,
        giggling=figure.giggles > 0,
        puffed=figure.puffed,
        label=label_template.format(animal=name, place=location, count=figure.counters),
    )
