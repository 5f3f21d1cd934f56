"""The state visible to a player or a spectator. Only future rolls are hidden."""

from dataclasses import dataclass

from firmware_host.rules.tickle.game import Figure, Game, Outcome, Phase
from firmware_host.rules.tickle.hexes import Hex
from firmware_host.rules.tickle.moves import Event, Move
from firmware_host.rules.tickle.setup import Scenery
from firmware_host.rules.tickle.validation import legal_moves

__all__ = ["View", "view"]


@dataclass(frozen=True, slots=True)
class View:
    player: int | None
    moves: tuple[Move, ...]
    decider: int | None
    turn: int
    phase: Phase
    active: int | None
    figures: tuple[Figure, ...]
    scenery: tuple[Scenery, ...]
    eggs: tuple[Hex, ...]
    eggs_found: tuple[int, ...]
    feathers: tuple[int, ...]
    feathers_to_win: int
    events: tuple[Event, ...]
    outcome: Outcome | None


def view(game: Game, player: int | None = None) -> View:
    return View(
        player,
        moves=() if player is None else legal_moves(game, player),
        decider=game.decider,
        turn=game.turn,
        phase=game.phase,
        active=None if game.phase is Phase.CHOOSE or game.outcome else game.active,
        figures=game.figures,
        scenery=game.setup.scenery,
        eggs=game.eggs,
        eggs_found=game.eggs_found,
        feathers=game.feathers,
        feathers_to_win=game.setup.feathers,
        events=game.events,
        outcome=game.outcome,
    )
