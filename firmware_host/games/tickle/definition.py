"""The Great Tickling Contest on the board, the TV and phones."""

from pathlib import Path

from firmware_host.api import (
    Context,
    GameDefinition,
    GameStatus,
    Pages,
    Renderers,
    Seating,
    allow_any_seat,
)
from firmware_host.games.tickle.flow import FLOW
from firmware_host.games.tickle.pages import (
    build_private_page,
    build_public_page,
    get_seat_names,
)
from firmware_host.games.tickle.renderers.leds import LED_RENDERERS
from firmware_host.games.tickle.renderers.pictures import PICTURE_RENDERERS
from firmware_host.games.tickle.screens.base import TickleScreen
from firmware_host.games.tickle.texts import get_seat_label

PACKAGE_DIRECTORY = Path(__file__).parent


def _build_status(screen: TickleScreen, context: Context) -> GameStatus:
    game = screen.displayed_match.game
    return GameStatus(game.feathers, game.decider, (game.outcome.winner,) if game.outcome else ())


GAME = GameDefinition(
    flow=FLOW,
    renderers=Renderers(
        oled=PICTURE_RENDERERS, leds=LED_RENDERERS, art_file=PACKAGE_DIRECTORY / "renderers/art.txt"
    ),
    pages=Pages(
        static_directory=PACKAGE_DIRECTORY / "static",
        get_seat_names=get_seat_names,
        build_public_page=build_public_page,
        build_private_page=build_private_page,
        seating=Seating.ONE_PHONE,
        check_seat_change=allow_any_seat,
    ),
    build_status=_build_status,
    get_seat_label=get_seat_label,
)
