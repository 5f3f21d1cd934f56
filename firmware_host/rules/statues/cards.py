"""The cards, their matching rules, and the deck definition."""

from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from firmware_host.rules.notation import check_range
from firmware_host.rules.referee import Illegal

__all__ = [
    "MAX_COPIES",
    "MAX_FIGURES",
    "MULTI_PIECE",
    "MULTI_STATUE",
    "ZEUS",
    "Card",
    "Deck",
    "Kind",
]

MAX_FIGURES = 12
MAX_COPIES = 24


class Kind(StrEnum):
    STATUE = "statue"
    PIECE = "piece"
    MULTI_STATUE = "multi-statue"
    MULTI_PIECE = "multi-piece"
    ZEUS = "zeus"


_STATUE_KINDS = frozenset({Kind.STATUE, Kind.MULTI_STATUE})
_PIECE_KINDS = frozenset({Kind.PIECE, Kind.MULTI_PIECE})


class Card(NamedTuple):
    kind: Kind
    figure: str = ""
    """Empty on the multi cards and on Zeus."""
    size: int = 0
    """At least 1 for a figure's piece, and 0 for every other card."""

    def __str__(self) -> str:
        return " ".join(str(part) for part in (self.figure, self.kind, self.size) if part)

    def forms_pair_with(self, other: Card) -> bool:
        """Return whether this card and `other` are a statue and a matching piece."""
        opposite_kinds = _PIECE_KINDS if self.kind in _STATUE_KINDS else _STATUE_KINDS
        if self == ZEUS or other.kind not in opposite_kinds:
            return False
        return self.figure == other.figure or not self.figure or not other.figure

    def matches_top(self, top: Card) -> bool:
        """Return whether this card matches `top`.

        False for Zeus, which is always legal to play but never mandatory.
        """
        return self != ZEUS and (top == ZEUS or self.forms_pair_with(top))


MULTI_STATUE = Card(Kind.MULTI_STATUE)
MULTI_PIECE = Card(Kind.MULTI_PIECE)
ZEUS = Card(Kind.ZEUS)


@dataclass(frozen=True, slots=True)
class Deck:
    """`statues` and `pieces` count the cards of each figure."""

    figures: tuple[str, ...] = ("Apollo", "Ares", "Hermes", "Poseidon")
    statues: int = 6
    pieces: int = 6
    multi_statues: int = 2
    multi_pieces: int = 2
    zeus: int = 2

    def __post_init__(self) -> None:
        if not 1 <= len(set(self.figures)) == len(self.figures) <= MAX_FIGURES:
            raise Illegal(f'"figures" must be 1 to {MAX_FIGURES} different names')
        for key in ("statues", "pieces"):
            check_range(key, getattr(self, key), 1, MAX_COPIES)
        for key in ("multi_statues", "multi_pieces", "zeus"):
            check_range(key, getattr(self, key), 0, MAX_COPIES)

    def build_cards(self) -> tuple[Card, ...]:
        """Return all cards.

        Sizes are assigned round-robin, so each figure has small and large pieces.
        """
        return (
            *(Card(Kind.STATUE, figure) for figure in self.figures * self.statues),
            *(
                Card(Kind.PIECE, figure, size)
                for size, figure in enumerate(self.figures * self.pieces, start=1)
            ),
            *[MULTI_STATUE] * self.multi_statues,
            *[MULTI_PIECE] * self.multi_pieces,
            *[ZEUS] * self.zeus,
        )
