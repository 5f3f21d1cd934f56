"""The cards, the deck and the ladder."""

from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from firmware_host.rules.notation import check_range

__all__ = ["DOT", "FINALES", "LADDER", "SYMBOLS", "SYMBOL_CARDS", "Card", "Colour", "Deck"]

SYMBOLS = "ABCDEF"
LADDER = ("AB", "CD", "EF", "AC", "BE", "DF", "AE", "BD")
"""The two symbols of each rung, from rung 1. Every symbol occurs two or three times."""


class Colour(StrEnum):
    PINK = "pink"
    BLUE = "blue"


class Card(NamedTuple):
    """A symbol card sets `symbol` and `colour`, a finale sets `finale`, and a dot sets no field."""

    symbol: str = ""
    colour: Colour | None = None
    finale: int = 0

    def __str__(self) -> str:
        if self.symbol:
            return f"{self.colour} {self.symbol}"
        return f"finale {self.finale}" if self.finale else "dot"


DOT = Card()
SYMBOL_CARDS = tuple(Card(symbol, colour) for symbol in SYMBOLS for colour in Colour)
FINALES = tuple(Card(finale=kind) for kind in (1, 2, 3, 4))


@dataclass(frozen=True, slots=True)
class Deck:
    symbols: int = 8
    """Copies of each symbol in each colour."""
    dots: int = 36
    finales: int = 4
    """Copies of each kind."""

    def __post_init__(self) -> None:
        check_range("symbols", self.symbols, 2, 24)
        check_range("dots", self.dots, 1, 99)
        check_range("finales", self.finales, 0, 24)

    def build_cards(self) -> tuple[Card, ...]:
        return SYMBOL_CARDS * self.symbols + (DOT,) * self.dots + FINALES * self.finales
