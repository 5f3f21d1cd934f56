"""Game metadata that is available without importing the game's code."""

from collections.abc import Callable, Iterable
from dataclasses import KW_ONLY, dataclass, replace
from enum import Enum, auto
from pathlib import Path
from typing import NamedTuple

from firmware_host.rules.referee import Line

ERASE_KEY = "erase_on_close"  # in a header


class Audience(Enum):
    EVERYONE = auto()
    CHILDREN = auto()  # adult content is unreachable from the game
    ADULTS = auto()  # hidden until an adult unlocks the board


class GameLoadError(Exception):
    """Raised by `GameListing.load` if a game's code cannot be imported."""


class GameProblem(NamedTuple):
    """Why an installed game is unavailable or incomplete."""

    game_name: str
    distribution: str  # the name that pip knows it by
    cause: str


@dataclass(frozen=True)
class GameListing[GameT]:
    name: str
    title: str
    load: Callable[[], GameT]
    audience: Audience
    _: KW_ONLY
    erase_on_close: bool  # the game is deleted from the journal when it ends
    menu_order: int = 100  # games are listed by this number, then by name
    locale_directory: Path | None = None  # contains LANGUAGE/LC_MESSAGES/partyboard.mo

    @property
    def adult(self) -> bool:
        return self.audience is Audience.ADULTS

    @property
    def for_children(self) -> bool:
        return self.audience is Audience.CHILDREN

    @property
    def protection_keys(self) -> Line:
        """The header keys that keep a stored game protected if its package is uninstalled."""
        flags = {"adult": self.adult, ERASE_KEY: self.erase_on_close}
        return {key: True for key, is_set in flags.items() if is_set}


def find_listing[GameT](
    header: Line, games: Iterable[GameListing[GameT]]
) -> GameListing[GameT] | None:
    """Return the listing named in `header`, with any protection that `header` adds to it."""
    game = next((game for game in games if game.name == header.get("game")), None)
    if game and not game.adult and header.get("adult") is True:
        game = replace(game, audience=Audience.ADULTS)
    if game and not game.erase_on_close and header.get(ERASE_KEY) is True:
        game = replace(game, erase_on_close=True)
    return game
