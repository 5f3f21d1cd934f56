"""The installed games, found by entry point. A game's code is imported when it is first needed."""

import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from functools import cache, cached_property
from importlib.metadata import EntryPoint, entry_points
from operator import attrgetter
lazy from traceback import extract_tb

from firmware_host import locales
from firmware_host.engine.game_listing import (
    ERASE_KEY,
    GameListing,
    GameLoadError,
    GameProblem,
    find_listing,
)
from firmware_host.rules.referee import Line

# `GameDefinition` imports Pillow, which commands that run no game do not need.
lazy from firmware_host.api import GameDefinition

ENTRY_POINT_GROUP = "partyboard.games"
_OWN_MODULE_PREFIX = "firmware_host.games."
_NAME_PATTERN = re.compile("[a-z][a-z0-9_]*")  # "-" and "." end the name in a static file's name

type Listing = GameListing[GameDefinition]


class InstalledGames:
    """The listings of `declared_entry_points`. One that is broken or clashes is left out."""

    def __init__(self, declared_entry_points: Iterable[EntryPoint]) -> None:
        self.plugins: dict[EntryPoint, Listing] = {}
        self.own_listings: list[Listing] = []
        self._discovery_problems: list[GameProblem] = []
        points = list(dict.fromkeys(declared_entry_points))
        for point in points:
            try:
                if point.value.startswith(_OWN_MODULE_PREFIX):
                    self.own_listings.append(_load_listing(point))
                else:
                    _check_name_is_unique(point, points)
                    self.plugins[point] = _load_listing(point)
            except GameLoadError as error:
                self._discovery_problems.append(_create_problem(point, str(error)))
        get_key = attrgetter("menu_order", "name")
        self.listings = (
            *sorted(self.own_listings, key=get_key),
            *sorted(self.plugins.values(), key=get_key),
        )

    @cached_property
    def problems(self) -> tuple[GameProblem, ...]:
        """All that is wrong with the games. Reading it imports every plug-in."""
        load_problems = (
            _create_problem(point, cause)
            for point, listing in self.plugins.items()
            for cause in _check_listing(listing)
        )
        return (*self._discovery_problems, *load_problems)


def get_distribution_name(entry_point: EntryPoint) -> str:
    """Not called on a normal start, because parsing the metadata imports `email.message`."""
    return entry_point.dist.name if entry_point.dist else entry_point.value


def _create_problem(entry_point: EntryPoint, cause: str) -> GameProblem:
    return GameProblem(entry_point.name, get_distribution_name(entry_point), cause)


def _check_name_is_unique(entry_point: EntryPoint, points: Iterable[EntryPoint]) -> None:
    for other in points:
        if other.name == entry_point.name and other is not entry_point:
            raise GameLoadError(f"{get_distribution_name(other)} also has a game of this name")


def _check_listing(listing: Listing) -> Iterator[str]:
    try:
        listing.load()
    except GameLoadError as error:
        yield str(error)
    if listing.locale_directory:
        yield from locales.check_catalogues(listing.locale_directory)


def _load_listing(entry_point: EntryPoint) -> Listing:
    if not _NAME_PATTERN.fullmatch(entry_point.name):
        raise GameLoadError(f"its name does not match {_NAME_PATTERN.pattern}")
    listing = _call_game_code(entry_point.load)
    if not isinstance(listing, GameListing):
        raise GameLoadError(
            f"{entry_point.value} has the type {type(listing).__name__}, not GameListing"
        )
    if listing.name != entry_point.name:
        raise GameLoadError(f"{entry_point.value} has the different name {listing.name!r}")

    @cache
    def load_definition() -> GameDefinition:
        definition = _call_game_code(listing.load)
        if not isinstance(definition, GameDefinition):
            raise GameLoadError(
                f"load returned the type {type(definition).__name__}, not GameDefinition"
            )
        if not definition.pages.static_directory.is_dir():
            raise GameLoadError(f"{definition.pages.static_directory} is not a directory")
        return definition

    if listing.locale_directory:
        locales.add_catalogue_directory(listing.locale_directory)
    return replace(listing, load=load_definition)


def _call_game_code(function: Callable[[], object]) -> object:
    """Return `function()`. Convert any failure to a `GameLoadError` with its file and line."""
    try:
        return function()
    except (Exception, SystemExit) as error:
        frames = [
            frame
            for frame in extract_tb(error.__traceback__)
            if frame.name == "<module>" and not isinstance(error, SyntaxError)
        ]
        location = f"{frames[-1].filename}, line {frames[-1].lineno}: " if frames else ""
        raise GameLoadError(f"{location}{type(error).__name__}: {error}") from error


INSTALLED_GAMES = InstalledGames(entry_points(group=ENTRY_POINT_GROUP))
GAMES = INSTALLED_GAMES.listings


def check_games() -> tuple[GameProblem, ...]:
    """Return the problems of the installed games. The first call imports every plug-in."""
    return INSTALLED_GAMES.problems


def get_listing(name: object) -> Listing | None:
    return find_listing({"game": name}, GAMES)


def find_definition(name: object) -> GameDefinition | None:
    """Return the game `name`, or None if it is not installed or cannot be loaded."""
    listing = get_listing(name)
    with suppress(GameLoadError):
        return listing.load() if listing else None
    return None


def is_erased_on_close(header: Line) -> bool:
    game = find_listing(header, GAMES)
    return game.erase_on_close if game else header.get(ERASE_KEY) is True


def is_adult(header: Line) -> bool:
    game = find_listing(header, GAMES)
    return game.adult if game else header.get("adult") is True
