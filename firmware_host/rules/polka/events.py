"""The events that moves produce, for display by the screens."""

from dataclasses import dataclass

from firmware_host.rules.polka.cards import Card

__all__ = [
    "Agreed",
    "Declined",
    "Discarded",
    "Drew",
    "Event",
    "Left",
    "Marked",
    "NothingToDraw",
    "PlayedFinale",
    "Reshuffled",
    "Rolled",
    "Rose",
    "Traded",
]


@dataclass(frozen=True, slots=True)
class Drew:
    player: int
    card: Card


@dataclass(frozen=True, slots=True)
class NothingToDraw:
    player: int


@dataclass(frozen=True, slots=True)
class Reshuffled:
    cards: int


@dataclass(frozen=True, slots=True)
class Discarded:
    player: int
    cards: tuple[Card, ...]


@dataclass(frozen=True, slots=True)
class Traded:
    player: int
    partner: int
    gave: Card
    got: Card


@dataclass(frozen=True, slots=True)
class Rose:
    player: int
    stage: int


@dataclass(frozen=True, slots=True)
class Rolled:
    player: int
    result: int
    partner: int


@dataclass(frozen=True, slots=True)
class Agreed:
    player: int


@dataclass(frozen=True, slots=True)
class Declined:
    """Has no `player` field, so that no screen can reveal who declined."""


@dataclass(frozen=True, slots=True)
class Marked:
    player: int
    partner: int
    rung: int
    partner_had_it: bool


@dataclass(frozen=True, slots=True)
class PlayedFinale:
    player: int
    kind: int


@dataclass(frozen=True, slots=True)
class Left:
    player: int


Event = (
    Drew | NothingToDraw | Reshuffled | Discarded | Traded | Rose | Rolled | Agreed | Declined
    | Marked | PlayedFinale | Left
)  # fmt: skip
