"""The listing of Red Polka Dots. Every start imports this module, so the game loads lazily."""

from firmware_host.api import N_, Audience, GameListing
lazy from firmware_host.games.polka.definition import GAME

LISTING = GameListing(
    "polka", N_("Red Polka Dots"), lambda: GAME, Audience.ADULTS, erase_on_close=True, menu_order=50
)
