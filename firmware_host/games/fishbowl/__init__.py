"""The listing of Fishbowl. Every start imports this module, so the game loads lazily."""

from firmware_host.api import N_, Audience, GameListing
lazy from firmware_host.games.fishbowl.definition import GAME

LISTING = GameListing(
    "fishbowl",
    N_("Fishbowl"),
    lambda: GAME,
    Audience.EVERYONE,
    erase_on_close=False,
    menu_order=20,
)
