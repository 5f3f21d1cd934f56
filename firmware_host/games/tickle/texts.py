"""Translated texts of the Tickling Contest. They are for children: short, with an icon each."""

from firmware_host.api import N_, Context, _
from firmware_host.api.party import TEAM_NAMES
from firmware_host.games.tickle.match import BOT_SIDE, TickleMatch
from firmware_host.rules.referee import Line
from firmware_host.rules.tickle import Face, Game, Wedge

ANIMAL_NAMES = (
    *(N_("Bear"), N_("Cat"), N_("Duck"), N_("Fox")),
    *(N_("Mouse"), N_("Owl"), N_("Pig"), N_("Rabbit")),
)
RESULT_LABELS: dict[Face | Wedge, str] = {
    Face.TICKLE: N_("Tickle!"),
    Face.RUN_AWAY: N_("Run away!"),
    Face.OH_DEAR: N_("Oh dear!"),
    Wedge.STOP: N_("Stop giggling!"),
    Wedge.KEEP: N_("Keep giggling!"),
}
RESULT_ICONS: dict[Face | Wedge, str] = {
    Face.TICKLE: "tickle-die-tickle",
    Face.RUN_AWAY: "tickle-die-run",
    Face.OH_DEAR: "tickle-die-oh",
    Wedge.STOP: "tickle-calm",
    Wedge.KEEP: "tickle-giggling",
}


def format_figure(game: Game, figure: int) -> str:
    name = game.figures[figure].name
    return _(name) if name in ANIMAL_NAMES else name


def format_colour(side: int) -> str:
    """Return the colour name of `side`. Ignore custom team names, which may not suit children."""
    return _(TEAM_NAMES[side])


def get_seat_label(header: Line, side: int) -> str:
    return _("Robot") if side == BOT_SIDE and header.get("robot") is True else format_colour(side)


def get_side_name(match: TickleMatch, side: int) -> str:
    return get_seat_label(match.header, side)


def get_player_name(match: TickleMatch, side: int, context: Context) -> str:
    return context.get_seat_name(side) or get_side_name(match, side)
