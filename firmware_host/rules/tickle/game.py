"""The state of a game."""

from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from firmware_host.rules.chance import Chance
from firmware_host.rules.tickle.hexes import HEXES, SIZE, Hex, get_walk_distances
from firmware_host.rules.tickle.moves import Event
from firmware_host.rules.tickle.setup import COUNTERS, TEAM_SIZE, Setup

__all__ = ["EGGS_PER_SIDE", "Ending", "Figure", "Game", "Outcome", "Phase", "new_game"]

EGGS_PER_SIDE = 2


class Figure(NamedTuple):
    number: int
    name: str
    at: Hex | None
    """None if the figure is in the tickle bin."""
    counters: int = COUNTERS
    giggles: int = 0
    tickler: int | None = None
    """The number of the figure that tickled it last."""
    puffed: bool = False
    """True if it ran away. It cannot move until its next turn is over."""
    arrived: int = 0
    """The value of `moves_played` when it entered its hex."""

    @property
    def owner(self) -> int:
        return self.number // TEAM_SIZE


class Phase(StrEnum):
    """Each value ends the sentence "it is time to ..."."""

    GIGGLE = "step away or spin the wheel"
    SPIN = "spin the wheel"
    CHOOSE = "choose a figure"
    ACT = "move, tickle or rest"
    ARRIVED = "tickle or rest"
    RUN = "run away"
    FREE_ROLL = "take the free roll"
    MAKE_ROOM = "leave the crowded hex"


class Ending(StrEnum):
    FEATHERS = "feathers"
    NO_FIGURES = "no figures left"


@dataclass(frozen=True, slots=True)
class Outcome:
    ending: Ending
    winner: int


@dataclass(frozen=True, slots=True)
class Game:
    setup: Setup
    chance: Chance
    figures: tuple[Figure, ...]
    eggs: tuple[Hex, ...]
    """The eggs that are still on the map."""
    turn: int
    phase: Phase = Phase.CHOOSE
    active: int = 0
    """The figure that the phase applies to: the runner in FREE_ROLL; unused in CHOOSE."""
    feathers: tuple[int, ...] = (0, 0)
    eggs_found: tuple[int, ...] = (0, 0)
    rolled: frozenset[int] = frozenset()
    """The figures that have rolled in this turn."""
    turns_played: int = 0
    events: tuple[Event, ...] = ()
    """The events of the last move."""
    moves_played: int = 0
    outcome: Outcome | None = None

    @property
    def decider(self) -> int | None:
        """The player who must move next. A figure's owner selects its hex, even out of turn."""
        if self.outcome:
            return None
        if self.phase in (Phase.RUN, Phase.MAKE_ROOM):
            return self.figures[self.active].owner
        return self.turn

    def get_team_figures(self, player: int) -> tuple[Figure, ...]:
        """Return the figures of `player` that are still on the map."""
        return tuple(
            figure
            for figure in self.figures[player * TEAM_SIZE : (player + 1) * TEAM_SIZE]
            if figure.at
        )

    def get_figures_at(self, position: Hex | None) -> tuple[Figure, ...]:
        return tuple(figure for figure in self.figures if figure.at == position)


def new_game(setup: Setup) -> Game:
    eggs, rng = setup.eggs, Chance(setup.seed)
    if eggs is None:
        eggs, rng = _place_eggs(setup, rng)
    figures = tuple(Figure(number, *start) for number, start in enumerate(setup.figures))
    return Game(setup, rng, figures, tuple(dict.fromkeys(eggs)), turn=setup.first)


def _place_eggs(setup: Setup, rng: Chance) -> tuple[tuple[Hex, ...], Chance]:
    """Place the eggs in point-symmetric pairs, so that neither player is nearer."""
    reachable_hexes = get_walk_distances(setup.figures[0].at, setup.blocked).keys()
    free_hexes = reachable_hexes - {piece.at for piece in setup.scenery}
    candidates, rng = rng.shuffle(
        position
        for position in HEXES
        if 0 < position.row < SIZE // 2 and {position, position.opposite} <= free_hexes
    )
    selected_hexes = candidates[:EGGS_PER_SIDE]
    return tuple(egg for position in selected_hexes for egg in (position, position.opposite)), rng
