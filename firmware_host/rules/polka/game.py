"""The setup and the state of a game."""

from dataclasses import dataclass, field, replace
from enum import StrEnum
from functools import cached_property
from typing import Any, NamedTuple

from firmware_host.rules.chance import Chance
from firmware_host.rules.notation import check_range
from firmware_host.rules.polka.cards import DOT, LADDER, SYMBOLS, Card, Colour, Deck
from firmware_host.rules.polka.events import Event
from firmware_host.rules.referee import Illegal, format_value

__all__ = [
    "MAX_PLAYERS",
    "MAX_STAGE",
    "MAX_SYMBOLS",
    "Action",
    "Ending",
    "Game",
    "Offer",
    "Outcome",
    "Phase",
    "Player",
    "SetInPlay",
    "Setup",
    "add_events",
    "replace_player",
]

MAX_PLAYERS = 8
MAX_SYMBOLS = 6
MAX_STAGE = 2


@dataclass(frozen=True, slots=True)
class Setup:
    players: int
    seed: int
    colours: tuple[Colour, ...] | None = None
    """None alternates pink and blue."""
    dealer: int | None = None
    """None means the last player, so that player 0 begins."""
    any_partner: bool = False
    ladder: tuple[str, ...] = LADDER
    deck: Deck = field(default_factory=Deck)
    die: int = 6

    def __post_init__(self) -> None:
        check_range("players", self.players, 2, MAX_PLAYERS)
        check_range("dealer", self.dealer or 0, 0, self.players - 1)
        check_range("die", self.die, 2, 20)
        if self.colours is not None and len(self.colours) != self.players:
            raise Illegal(f'"colours" must give one for each of the {self.players} players')
        if self.colours and len(set(self.colours)) < 2 and not self.any_partner:
            raise Illegal('both colours must be at the table, unless "any_partner" is true')
        if not 1 <= len(self.ladder) <= len(LADDER):
            raise Illegal(f'"ladder" must have 1 to {len(LADDER)} rungs')
        for rung in self.ladder:
            if len(rung) != 2 or not set(rung) <= set(SYMBOLS):
                raise Illegal(
                    f'a rung is two symbols from A to F, like "AB", not {format_value(rung)}'
                )


class Player(NamedTuple):
    colour: Colour
    symbols: tuple[Card, ...] = ()
    dots: int = 0
    finales: tuple[Card, ...] = ()
    """At most one, except in `Phase.KEEP`."""
    stage: int = 0
    rungs: frozenset[int] = frozenset()
    """The marked rungs, counted from 1."""
    left: bool = False

    @property
    def hand(self) -> tuple[Card, ...]:
        """The cards that can be traded and exchanged."""
        return self.symbols + (DOT,) * self.dots

    def add_card(self, card: Card) -> Player:
        if card.symbol:
            return self._replace(symbols=tuple(sorted((*self.symbols, card))))
        if card.finale:
            return self._replace(finales=tuple(sorted((*self.finales, card))))
        return self._replace(dots=self.dots + 1)

    def remove_card(self, card: Card) -> Player:
        if card == DOT:
            return self._replace(dots=self.dots - 1)
        remaining_cards = list(self.symbols if card.symbol else self.finales)
        remaining_cards.remove(card)
        if card.symbol:
            return self._replace(symbols=tuple(remaining_cards))
        return self._replace(finales=tuple(remaining_cards))


class Action(StrEnum):
    TAKE = "take"
    TRADE = "trade"
    EXCHANGE = "exchange"


class Phase(StrEnum):
    """Each value ends the sentence "it is time to ..."."""

    ACT = "take an action or end the turn"
    EXCHANGE = "pick the card to exchange"
    ASK = "pick a player to trade with"
    GIVE = "pick the card to give"
    WANT = "pick the card to ask for"
    ANSWER = "agree to the trade or decline"
    CONSENT = "agree to the set or decline"
    TIMER = "let the timer run or stop it"
    KEEP = "pick the finale to keep"
    DISCARD = "discard down to six symbol cards"


class Offer(NamedTuple):
    """A trade offer. `give` and `want` are None until they are selected."""

    partner: int
    give: Card | None = None
    want: Card | None = None


class SetInPlay(NamedTuple):
    """A played set. Its cards stay in the hand until the timer expires."""

    rung: int
    cards: tuple[Card, Card]
    partner: int
    waiting_for: tuple[int, ...]
    """The players who have not agreed yet."""

    @property
    def seconds(self) -> int:
        return 30 if self.cards[0].colour == self.cards[1].colour else 60


class Ending(StrEnum):
    FINALE = "finale"
    TOO_FEW = "too few players"


@dataclass(frozen=True, slots=True)
class Outcome:
    ending: Ending
    winner: int | None = None
    finale: int | None = None


@dataclass(frozen=True)
class Game:
    """The top of a pile is its last card."""

    setup: Setup
    chance: Chance
    players: tuple[Player, ...]
    deck: tuple[Card, ...]
    turn: int
    discards: tuple[Card, ...] = ()
    step: Phase = Phase.ACT
    """The phase of the turn. `phase` differs from it while a player must discard first."""
    done: frozenset[Action] = frozenset()
    declined: frozenset[int] = frozenset()
    """The players who have declined a trade in this turn, and may not be asked again in it."""
    offer: Offer | None = None
    set_in_play: SetInPlay | None = None
    turns_played: int = 0
    moves_played: int = 0
    events: tuple[Event, ...] = ()
    """The events of the last move, or of the deal."""
    outcome: Outcome | None = None

    @property
    def phase(self) -> Phase:
        return self._pending_decision[0]

    @property
    def decider(self) -> int | None:
        """The player who must move next, or None if the game is over."""
        return None if self.outcome else self._pending_decision[1]

    @cached_property
    def _pending_decision(self) -> tuple[Phase, int]:
        for seat, player in enumerate(self.players):
            if len(player.finales) > 1:
                return Phase.KEEP, seat
            if len(player.symbols) > MAX_SYMBOLS:
                return Phase.DISCARD, seat
        if self.offer and self.step is Phase.ANSWER:
            return self.step, self.offer.partner
        if self.set_in_play and self.step is Phase.CONSENT:
            return self.step, self.set_in_play.waiting_for[0]
        return self.step, self.turn

    def get_other_players(self, player: int) -> list[int]:
        """Return the other players who have not left, clockwise from `player`."""
        seats = (*range(player + 1, len(self.players)), *range(player))
        return [seat for seat in seats if not self.players[seat].left]

    def get_eligible_partners(self, player: int) -> list[int]:
        """Return the possible partners for a set, in the clockwise order that the die counts."""
        colour = None if self.setup.any_partner else self.players[player].colour
        return [
            seat
            for seat in self.get_other_players(player)
            if self.players[seat].stage == MAX_STAGE and self.players[seat].colour != colour
        ]

    def get_open_rungs(self, player: int) -> list[int]:
        """Return the unmarked rungs of `player`, lowest first."""
        marked = self.players[player].rungs
        return [rung for rung in range(1, len(self.setup.ladder) + 1) if rung not in marked]


def replace_player(game: Game, seat: int, player: Player, *events: Event, **changes: Any) -> Game:
    """Return `game` with `player` at `seat`, `events` appended and `changes` applied."""
    players = (*game.players[:seat], player, *game.players[seat + 1 :])
    return add_events(game, *events, players=players, **changes)


def add_events(game: Game, *events: Event, **changes: Any) -> Game:
    return replace(game, events=game.events + events, **changes)
