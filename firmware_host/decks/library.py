"""A snapshot of the decks and label files, passed to the engine so that it needs no file I/O."""

from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

from firmware_host.decks.cards import Deck
from firmware_host.decks.packed import PackedCards
from firmware_host.util.errors import InputError


class LargeDeck(NamedTuple):
    """A deck that stays serialized in memory, since it has too many cards to scan per deal."""

    name: str
    red: PackedCards
    grey: PackedCards
    adult: bool


PlayableDeck = Deck | LargeDeck


class LabelFile(NamedTuple):
    path: Path
    content: str | InputError  # or the read error


class Library(NamedTuple):
    available: Mapping[str, bool]  # the adult flag by deck name
    # The default decks, the selected decks and the open game's decks.
    loaded: Mapping[str, PlayableDeck]
    labels: Mapping[str, LabelFile]  # by game
    loading: frozenset[str] = frozenset()  # decks that are still being loaded
    damaged: frozenset[str] = frozenset()  # requested decks whose file exists but cannot be loaded

    def list_deck_names(self, *, adult: bool) -> list[str]:
        """Return the available decks' names, including adult decks only if `adult` is true."""
        return [name for name, is_adult in self.available.items() if adult or not is_adult]
