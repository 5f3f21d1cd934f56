"""Lost Statues on the board, the TV and phones."""

from pathlib import Path

from firmware_host.api import Context, GameDefinition, GameStatus, Pages, Renderers, Seating
from firmware_host.games.statues.flow import FLOW
from firmware_host.games.statues.pages import (
    build_private_page,
    build_public_page,
    check_seat_change,
    get_seat_names,
)
from firmware_host.games.statues.renderers.leds import LED_RENDERERS
from firmware_host.games.statues.renderers.pictures import PICTURE_RENDERERS
from firmware_host.games.statues.screens.base import StatuesScreen
from firmware_host.games.statues.texts import get_seat_label

PACKAGE_DIRECTORY = Path(__file__).parent
_PUBLIC_HEADER_KEYS = frozenset(
    {"players", "bots", "forfeit", "first", "deck", "figures", "reshuffles", "statues", "pieces"}
    | {"multi_statues", "multi_pieces", "zeus"}
)
_PUBLIC_MOVE_KEYS = frozenset({"player", "move", "card", "under", "shout"})


def _build_status(screen: StatuesScreen, context: Context) -> GameStatus:
    game = screen.match.game
    hand_sizes = tuple(map(len, game.hands))
    return GameStatus(hand_sizes, game.decider, game.outcome.winners if game.outcome else ())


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
        check_seat_change=check_seat_change,
    ),
    build_status=_build_status,
    get_seat_label=get_seat_label,
    public_record_keys=_PUBLIC_HEADER_KEYS | _PUBLIC_MOVE_KEYS,
)
