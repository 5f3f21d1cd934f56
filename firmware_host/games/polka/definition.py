"""Red Polka Dots on the board, the TV and phones."""

from pathlib import Path

from firmware_host.api import GameDefinition, Pages, Renderers, Seating
from firmware_host.games.polka.flow import FLOW
from firmware_host.games.polka.pages import (
    build_private_page,
    build_public_page,
    check_seat_change,
    get_seat_badges,
    get_seat_names,
)
from firmware_host.games.polka.renderers.leds import LED_RENDERERS
from firmware_host.games.polka.renderers.pictures import PICTURE_RENDERERS

PACKAGE_DIRECTORY = Path(__file__).parent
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
        get_badges=get_seat_badges,
    ),
)
