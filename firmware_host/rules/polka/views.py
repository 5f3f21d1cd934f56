"""The state visible to a player or a spectator. Only the deck and future rolls are hidden."""

from dataclasses import dataclass

from firmware_host.rules.polka.events import Event
from firmware_host.rules.polka.game import Action, Game, Offer, Outcome, Phase, Player, SetInPlay
from firmware_host.rules.polka.moves import Move
from firmware_host.rules.polka.validation import legal_moves

__all__ = ["View", "view"]


@dataclass(frozen=True, slots=True)
class View:
    player: int | None
    moves: tuple[Move, ...]
    decider: int | None
    turn: int
    phase: Phase
    players: tuple[Player, ...]
    ladder: tuple[str, ...]
    done: frozenset[Action]
    offer: Offer | None
    set_in_play: SetInPlay | None
    cards_to_draw: int
    cards_discarded: int
    events: tuple[Event, ...]
    outcome: Outcome | None


def view(game: Game, player: int | None = None) -> View:
    return View(
        player,
        moves=() if player is None else legal_moves(game, player),
        decider=game.decider,
        turn=game.turn,
        phase=game.phase,
        players=game.players,
        ladder=game.setup.ladder,
        done=game.done,
        offer=game.offer,
        set_in_play=game.set_in_play,
        cards_to_draw=len(game.deck),
        cards_discarded=len(game.discards),
        events=game.events,
        outcome=game.outcome,
    )
