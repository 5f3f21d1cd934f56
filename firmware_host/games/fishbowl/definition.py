"""Game definition of Fishbowl for the board, the TV and phones."""

from pathlib import Path

from firmware_host.api import GameDefinition, Pages, Renderers, Seating
from firmware_host.games.fishbowl import pages
from firmware_host.games.fishbowl.flow import FLOW
from firmware_host.games.fishbowl.renderers import LED_RENDERERS, PICTURE_RENDERERS
from firmware_host.games.fishbowl.status import build_status

PACKAGE_DIRECTORY = Path(__file__).parent
_PUBLIC_HEADER_KEYS = frozenset(
    {"teams", "terms", "rounds", "players", "timer", "first", "absent_teams", "decks", "pictures"}
)
_PUBLIC_MOVE_KEYS = frozenset({"guessed", "seconds_left", "skipped", "fouls", "presenter"})
GAME = GameDefinition(
    flow=FLOW,
    renderers=Renderers(
        oled=PICTURE_RENDERERS, leds=LED_RENDERERS, art_file=PACKAGE_DIRECTORY / "art.txt"
    ),
    pages=Pages(
        static_directory=PACKAGE_DIRECTORY / "static",
        get_seat_names=pages.get_seat_names,
        build_public_page=pages.build_public_page,
        build_private_page=pages.build_private_page,
        seating=Seating.SHARED,
        check_seat_change=pages.check_seat_change,
        get_closed_seats=pages.get_closed_seats,
        get_drawing_name=pages.get_drawing_name,
    ),
    build_report=FLOW.build_report,
    build_status=build_status,
    public_record_keys=_PUBLIC_HEADER_KEYS | _PUBLIC_MOVE_KEYS,
)
