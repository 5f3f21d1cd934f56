"""OLED and LED view values of Red Polka Dots."""

from typing import NamedTuple

from firmware_host.rules.polka import Card, Colour, Player


class OpenHandView(NamedTuple):
    """A player's cards, above the currently selected move."""

    player: Player
    title: str
    detail: str
    marked_cards: tuple[Card, ...] = ()
    has_other_moves: bool = True  # whether the dial can select another move


class CaptionedCardsView(NamedTuple):
    """One or two cards beside a caption."""

    cards: tuple[Card, ...]
    headline: str
    detail: str


class DieView(NamedTuple):
    pips: int
    headline: str
    detail: str


class ConsentPromptView(NamedTuple):
    terms: str
    no_label: str
    yes_label: str
    answer: bool | None


class CountdownView(NamedTuple):
    seconds: int
    caption: str


class ErrorTextView(NamedTuple):
    text: str


class LaddersView(NamedTuple):
    players: tuple[Player, ...]
    rung_count: int
    turn: int


class LadderLedView(NamedTuple):
    player: Player
    rung_count: int


class ConsentLedView(NamedTuple):
    colours: tuple[Colour, ...]
    agreed: tuple[bool, ...]


class TimerLedView(NamedTuple):
    colours: tuple[Colour, ...]
    level: float  # the fraction of time remaining, from 1 to 0


class FinaleLedView(NamedTuple):
    colour: Colour
    started_at: float
