"""The listing of Nim. Every start of the board imports this module, so the game loads lazily."""

from pathlib import Path

from firmware_host.api import N_, Audience, GameListing
lazy from partyboard_nim.definition import GAME

LISTING = GameListing(
    "nim",
    N_("Nim"),
    lambda: GAME,
    Audience.EVERYONE,
    erase_on_close=False,
    locale_directory=Path(__file__).parent / "locales",
)
