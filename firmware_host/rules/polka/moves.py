"""The move types. Each move is one decision; a trade takes five."""

from dataclasses import dataclass

from firmware_host.rules.polka.cards import Card

__all__ = [
    "Agree",
    "Ask",
    "Decline",
    "EndTurn",
    "Exchange",
    "Finale",
    "Keep",
    "Leave",
    "Move",
    "Pick",
    "PlaySet",
    "Rise",
    "Take",
    "TimeUp",
    "Trade",
]


@dataclass(frozen=True, slots=True)
class Take:
    player: int


@dataclass(frozen=True, slots=True)
class Exchange:
    """Start an exchange. A `Pick` of the card to discard follows."""

    player: int


@dataclass(frozen=True, slots=True)
class Trade:
    """Start a trade. An `Ask`, a `Pick` to give and a `Pick` to receive follow."""

    player: int


@dataclass(frozen=True, slots=True)
class Ask:
    player: int
    partner: int


@dataclass(frozen=True, slots=True)
class Pick:
    """Select the card to exchange, give, ask for or discard, depending on the phase."""

    player: int
    card: Card


@dataclass(frozen=True, slots=True)
class Keep:
    """Select the one finale to keep."""

    player: int
    card: Card


@dataclass(frozen=True, slots=True)
class Rise:
    player: int


@dataclass(frozen=True, slots=True)
class PlaySet:
    """Play a dot with `first` and `second`, which rolls the die for a partner."""

    player: int
    first: Card
    second: Card


@dataclass(frozen=True, slots=True)
class Finale:
    player: int


@dataclass(frozen=True, slots=True)
class EndTurn:
    player: int


@dataclass(frozen=True, slots=True)
class Agree:
    player: int


@dataclass(frozen=True, slots=True)
class Decline:
    """Cancel the pending action or the running timer. Any player may, at any step."""

    player: int


@dataclass(frozen=True, slots=True)
class TimeUp:
    """The timer expired. The caller measures the time; the rules have no clock."""

    player: int


@dataclass(frozen=True, slots=True)
class Leave:
    player: int


Move = (
    Take | Exchange | Trade | Ask | Pick | Keep | Rise | PlaySet | Finale | EndTurn
    | Agree | Decline | TimeUp | Leave
)  # fmt: skip
