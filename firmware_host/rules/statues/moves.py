"""The move types, and the events that they produce."""

from dataclasses import dataclass
from typing import NamedTuple

from firmware_host.rules.statues.cards import Card

__all__ = [
    "SHOUTS",
    "Draw",
    "Drew",
    "Event",
    "ForgotShout",
    "Move",
    "Pass",
    "Passed",
    "Play",
    "Played",
    "Reshuffled",
    "Shouts",
    "Sipped",
]


class Shouts(NamedTuple):
    last_card: str
    loss: str


SHOUTS = {
    "en": Shouts("PENIS!", "LOST THE PENIS!"),
    "sv": Shouts("PENIS!", "TAPPAT PENISEN!"),
}


@dataclass(frozen=True, slots=True)
class Play:
    """Play `card` on the discard pile. If `under` is set, the two are played as a pair."""

    player: int
    card: Card
    under: Card | None = None
    shout: bool = False

    @property
    def cards(self) -> tuple[Card, ...]:
        return (self.card,) if self.under is None else (self.under, self.card)


@dataclass(frozen=True, slots=True)
class Draw:
    """Draw a card. `shout` announces the loss, which matters only in the forfeit variant."""

    player: int
    shout: bool = False


@dataclass(frozen=True, slots=True)
class Pass:
    """End the turn with no matching card and an empty draw pile."""

    player: int


Move = Play | Draw | Pass


@dataclass(frozen=True, slots=True)
class Played:
    player: int
    cards: tuple[Card, ...]
    """One card or a pair; the last is on top."""
    out_of_turn: bool = False


@dataclass(frozen=True, slots=True)
class Drew:
    player: int
    card: Card | None
    """None in the other players' views. If the card matched, `Played` follows."""


@dataclass(frozen=True, slots=True)
class ForgotShout:
    """The hand was emptied without a shout. `Drew` follows, with the penalty card."""

    player: int


@dataclass(frozen=True, slots=True)
class Sipped:
    """The player drew without a shout and takes a sip of a drink of their choice."""

    player: int


@dataclass(frozen=True, slots=True)
class Passed:
    player: int


@dataclass(frozen=True, slots=True)
class Reshuffled:
    cards: int


Event = Played | Drew | ForgotShout | Sipped | Passed | Reshuffled
