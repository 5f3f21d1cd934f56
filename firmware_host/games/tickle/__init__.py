"""The listing of Tickling Contest. Every start imports this module, so the game loads lazily."""

from firmware_host.api import N_, Audience, GameListing
lazy from firmware_host.games.tickle.definition import GAME

LISTING = GameListing(
    "tickle",
    N_("Tickling Contest"),
    lambda: GAME,
    Audience.CHILDREN,
    erase_on_close=False,
    menu_order=30,
)
