"""The listing of Activity. Every start imports this module, so the game loads lazily."""

from firmware_host.api import N_, Audience, GameListing
lazy from firmware_host.games.activity.definition import GAME

LISTING = GameListing(
    "activity", N_("Activity"), lambda: GAME, Audience.EVERYONE, erase_on_close=False, menu_order=10
)
