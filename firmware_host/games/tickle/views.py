"""OLED and LED view values of the Tickling Contest."""

from typing import NamedTuple

from firmware_host.rules.tickle import Figure, Hex, Scenery


class IconRowView(NamedTuple):
    """Up to three large pictures in a row, each a figure or an icon, above a caption."""

    pictures: tuple[Figure | str, ...]
    caption: str
    selected_index: int | None = None


class HexMapView(NamedTuple):
    """The whole map, and one large picture beside it."""

    figures: tuple[Figure, ...]
    scenery: tuple[Scenery, ...]
    eggs: tuple[Hex, ...]
    portrait: Figure | str
    caption: str
    cursor: Hex | None = None
    reachable: tuple[Hex, ...] = ()
    player_name: str = ""  # replaces the heading's text, which the map would cover


class FeatherLedView(NamedTuple):
    feather_counts: tuple[int, ...]
    goal: int
    decider: int | None
    is_throwing: bool = False  # the die or wheel animation is running
    scoring_side: int | None = None  # the side that has just won a feather
    winner: int | None = None
    started_at: float = 0.0
