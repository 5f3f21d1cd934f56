"""The listing of Lost Statues. Every start imports this module, so the game loads lazily."""

from firmware_host.api import N_, Audience, GameListing
lazy from firmware_host.games.statues.definition import GAME

LISTING = GameListing(
    "statues",
    N_("Lost Statues"),
    lambda: GAME,
    Audience.ADULTS,
    erase_on_close=False,
    menu_order=40,
)
