"""The game's setup options. The default map is the same from either edge."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from firmware_host.rules.notation import check_range
from firmware_host.rules.referee import Illegal
from firmware_host.rules.tickle.hexes import SIZE, Hex, get_walk_distances
from firmware_host.rules.tickle.moves import Face, Wedge

__all__ = [
    "COUNTERS",
    "DEFAULT_FIGURES",
    "DEFAULT_SCENERY",
    "TEAM_SIZE",
    "Scenery",
    "Setup",
    "Start",
]

TEAM_SIZE = 4
COUNTERS = 5


class Start(NamedTuple):
    name: str
    at: Hex


class Scenery(NamedTuple):
    name: str
    at: Hex
    blocks: bool = False


DEFAULT_FIGURES = (
    Start("Bear", Hex(0, 0)),
    Start("Cat", Hex(2, 0)),
    Start("Duck", Hex(4, 0)),
    Start("Fox", Hex(6, 0)),
    Start("Mouse", Hex(1, 7)),
    Start("Owl", Hex(3, 7)),
    Start("Pig", Hex(5, 7)),
    Start("Rabbit", Hex(7, 7)),
)
DEFAULT_SCENERY = (
    Scenery("tree", Hex(2, 3), blocks=True),
    Scenery("tree", Hex(5, 4), blocks=True),
    Scenery("flowers", Hex(6, 2)),
    Scenery("flowers", Hex(1, 5)),
)


@dataclass(frozen=True)
class Setup:
    seed: int
    players: int = 2
    first: int = 0
    feathers: int = 5
    figures: tuple[Start, ...] = DEFAULT_FIGURES
    scenery: tuple[Scenery, ...] = DEFAULT_SCENERY
    eggs: tuple[Hex, ...] | None = None
    """None places the eggs at random."""
    die: tuple[Face, ...] = tuple(Face) * 2
    wheel: tuple[Wedge, ...] = tuple(Wedge)
    own_dice: bool = False
    """Whether players may enter the result of a physical die or wheel."""

    @cached_property
    def blocked(self) -> frozenset[Hex]:
        return frozenset(piece.at for piece in self.scenery if piece.blocks)

    def __post_init__(self) -> None:
        if self.players != 2:
            raise Illegal('"players" must be 2')
        check_range("first", self.first, 0, 1)
        check_range("feathers", self.feathers, 1, 99)
        if Face.TICKLE not in self.die:
            raise Illegal(f'the die needs a "{Face.TICKLE}" face, or nobody can win')
        if Wedge.STOP not in self.wheel:
            raise Illegal(f'the wheel needs a "{Wedge.STOP}", or the giggles never end')
        self._validate_figures()
        for egg in self.eggs or ():
            if egg in self.blocked:
                raise Illegal(f"the egg on {egg} is under blocking scenery")

    def _validate_figures(self) -> None:
        if len(self.figures) != 2 * TEAM_SIZE:
            raise Illegal(f'"figures" must list {2 * TEAM_SIZE}: {TEAM_SIZE} for each player')
        first_figure = self.figures[0]
        for number, (name, position) in enumerate(self.figures):
            start_row = 0 if number < TEAM_SIZE else SIZE - 1
            if position.row != start_row:
                raise Illegal(f"{name} must start on row {start_row + 1}, not on {position}")
            if position in self.blocked or any(
                position == other.at for other in self.figures[:number]
            ):
                raise Illegal(f"{name} cannot start on {position}, which is taken")
            if position not in get_walk_distances(first_figure.at, self.blocked):
                raise Illegal(
                    f"blocking scenery leaves no way between {first_figure.name} and {name}"
                )
