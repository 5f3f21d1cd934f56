"""OLED and LED view values of Lost Statues."""

from typing import NamedTuple

from firmware_host.rules.statues import Card


class DiscardPileView(NamedTuple):
    """The top card, the cards that match it, and the last move."""

    top: Card
    name: str
    match_hint: str
    last_move_text: str


class SecretHandView(NamedTuple):
    """A player's cards, displayed only while the dial is held."""

    cards: tuple[Card, ...]
    selected_indices: tuple[int, ...]  # the cards that red would play
    title: str
    detail: str


class MatchingPairView(NamedTuple):
    """Two matching cards beside a caption."""

    cards: tuple[Card, Card]
    text: str


class HandSizeLedView(NamedTuple):
    """The number of cards in each seat's hand."""

    counts: tuple[int, ...]
    turn: int | None
    winners: tuple[int, ...] = ()
    won_at: float = 0.0
