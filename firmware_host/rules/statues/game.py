"""The state of a game, and the deal."""

from dataclasses import dataclass, field
from enum import StrEnum

from firmware_host.rules.chance import Chance
from firmware_host.rules.notation import check_range
from firmware_host.rules.referee import Illegal
from firmware_host.rules.statues.cards import Card, Deck
from firmware_host.rules.statues.moves import Event

__all__ = ["INITIAL_HAND_SIZE", "Ending", "Game", "Outcome", "Setup", "new_game", "sort_hand"]

INITIAL_HAND_SIZE = 6


@dataclass(frozen=True, slots=True)
class Setup:
    players: int
    seed: int
    deck: Deck = field(default_factory=Deck)
    first: int = 0
    forfeit: bool = False
    reshuffles: int = 1

    def __post_init__(self) -> None:
        check_range("players", self.players, 2, 6)
        check_range("first", self.first, 0, self.players - 1)
        check_range("reshuffles", self.reshuffles, 0, 9)
        deck_size = len(self.deck.build_cards())
        min_deck_size = self.players * INITIAL_HAND_SIZE + 2
        if deck_size < min_deck_size:
            raise Illegal(
                f"{self.players} players need a deck of {min_deck_size} cards or more, "
                f"not {deck_size}"
            )


class Ending(StrEnum):
    EMPTY_HAND = "empty hand"
    SMALLEST_PIECE = "smallest piece"
    FEWEST_CARDS = "fewest cards"


@dataclass(frozen=True, slots=True)
class Outcome:
    ending: Ending
    winners: tuple[int, ...]
    piece: Card | None = None
    """The winning piece, if `ending` is `SMALLEST_PIECE`."""


@dataclass(frozen=True, slots=True)
class Game:
    """The full state, including hidden cards: send players a `view` instead.

    The top of a pile is its last card.
    """

    setup: Setup
    chance: Chance
    hands: tuple[tuple[Card, ...], ...]
    draw_pile: tuple[Card, ...]
    discards: tuple[Card, ...]
    turn: int
    reshuffles_left: int
    passes: int = 0
    """The number of consecutive passes."""
    turns_played: int = 0
    events: tuple[Event, ...] = ()
    """The events of the last move."""
    outcome: Outcome | None = None

    @property
    def top(self) -> Card:
        return self.discards[-1]

    @property
    def decider(self) -> int | None:
        """The player who must move next, or None if the game is over."""
        return None if self.outcome else self.turn


def sort_hand(hand: tuple[Card, ...]) -> tuple[Card, ...]:
    """Return `hand` sorted for display: grouped by figure, with the special cards last."""
    return tuple(sorted(hand, key=lambda card: (not card.figure, card.figure, card.size, card)))


def new_game(setup: Setup) -> Game:
    cards, rng = Chance(setup.seed).shuffle(setup.deck.build_cards())
    dealt_count = setup.players * INITIAL_HAND_SIZE
    return Game(
        setup,
        rng,
        hands=tuple(
            sort_hand(cards[start : start + INITIAL_HAND_SIZE])
            for start in range(0, dealt_count, INITIAL_HAND_SIZE)
        ),
        draw_pile=cards[dealt_count:-1],
        discards=cards[-1:],
        turn=setup.first,
        reshuffles_left=setup.reshuffles,
    )
