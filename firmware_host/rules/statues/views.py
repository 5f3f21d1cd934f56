"""The state visible to a player or a spectator."""

from dataclasses import dataclass

from firmware_host.rules.statues.cards import Card
from firmware_host.rules.statues.game import Game, Outcome
from firmware_host.rules.statues.moves import Drew, Event, Move
from firmware_host.rules.statues.turns import legal_moves

__all__ = ["View", "view"]


@dataclass(frozen=True, slots=True)
class View:
    player: int | None
    hand: tuple[Card, ...]
    moves: tuple[Move, ...]
    decider: int | None
    top: Card
    cards_held: tuple[int, ...]
    cards_to_draw: int
    cards_discarded: int
    reshuffles_left: int
    forfeit: bool
    events: tuple[Event, ...]
    outcome: Outcome | None


def view(game: Game, player: int | None = None) -> View:
    """Return the view of `player`. Without a valid seat, it has no hand and no moves."""
    if player not in range(game.setup.players):
        player = None
    return View(
        player,
        hand=() if player is None else game.hands[player],
        moves=() if player is None else legal_moves(game, player),
        decider=game.decider,
        top=game.top,
        cards_held=tuple(map(len, game.hands)),
        cards_to_draw=len(game.draw_pile),
        cards_discarded=len(game.discards),
        reshuffles_left=game.reshuffles_left,
        forfeit=game.setup.forfeit,
        events=tuple(
            Drew(event.player, None)
            if isinstance(event, Drew) and event.player != player
            else event
            for event in game.events
        ),
        outcome=game.outcome,
    )
