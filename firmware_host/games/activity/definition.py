"""Game definition of Activity for the board, the TV and phones."""

from pathlib import Path

from firmware_host.api import GameDefinition, Pages, Renderers, Seating
from firmware_host.games.activity.drawings import get_active_drawing_name
from firmware_host.games.activity.flow import FLOW
from firmware_host.games.activity.host_form import HOST_FORM
from firmware_host.games.activity.pages.private import build_private_page
from firmware_host.games.activity.pages.public import build_public_page
from firmware_host.games.activity.pages.seats import (
    check_seat_change,
    get_closed_seats,
    get_seat_names,
)
from firmware_host.games.activity.renderers.leds import LED_RENDERERS
from firmware_host.games.activity.renderers.pictures import PICTURE_RENDERERS
from firmware_host.games.activity.status import build_status

PACKAGE_DIRECTORY = Path(__file__).parent
_PUBLIC_HEADER_KEYS = frozenset(
    {"teams", "three_players", "bonus", "positions", "players", "rules_version", "timer"}
    | {"minutes", "track", "decks", "printed", "lexicon", "pick_difficulty", "card_count"}
    | {"card_filter", "difficulties", "max_age", "max_spice"}
)
_PUBLIC_MOVE_KEYS = frozenset(
    {"guesser", "seconds", "foul", "place", "position", "join", "drop", "resize", "last_round"}
    | {"elapsed", "stack", "mode", "presenter", "author", "corrects", "difficulty"}
)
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
        seating=Seating.SHARED,
        check_seat_change=check_seat_change,
        get_closed_seats=get_closed_seats,
        get_drawing_name=get_active_drawing_name,
    ),
    host_form=HOST_FORM,
    build_report=FLOW.build_report,
    build_status=build_status,
    public_record_keys=_PUBLIC_HEADER_KEYS | _PUBLIC_MOVE_KEYS,
)
