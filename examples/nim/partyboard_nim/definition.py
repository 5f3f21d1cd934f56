"""Combines the parts of Nim."""

from pathlib import Path

from firmware_host.api import GameDefinition, Pages, Renderers, Seating, allow_any_seat
from partyboard_nim import pages, rules
from partyboard_nim.flow import NimFlow
from partyboard_nim.renderers import draw_row, render_row_leds

PACKAGE_DIRECTORY = Path(__file__).parent
GAME = GameDefinition(
    flow=NimFlow(rules),
    renderers=Renderers(
        oled=[draw_row], leds=[render_row_leds], art_file=PACKAGE_DIRECTORY / "art.txt"
    ),
    pages=Pages(
        static_directory=PACKAGE_DIRECTORY / "static",
        get_seat_names=pages.get_seat_names,
        build_public_page=pages.build_public_page,
        build_private_page=pages.build_private_page,
        seating=Seating.SHARED,
        check_seat_change=allow_any_seat,
    ),
)
