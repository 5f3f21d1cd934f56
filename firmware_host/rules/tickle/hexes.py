"""The map: 8 rows of 8 pointy-topped hexes, every second row half a hex to the right."""

from collections.abc import Mapping
from functools import lru_cache
from typing import NamedTuple

__all__ = ["HEXES", "SIZE", "Hex", "get_walk_distances"]

SIZE = 8


class Hex(NamedTuple):
    """Zero-based coordinates, written a1 to h8. Rows 2, 4, 6 and 8 of that notation are offset."""

    column: int
    row: int

    def __str__(self) -> str:
        return f"{chr(ord('a') + self.column)}{self.row + 1}"

    def distance_to(self, other: Hex) -> int:
        """Return the distance to `other` in hexes, ignoring scenery."""
        row_delta = self.row - other.row
        axial_delta = (self.column - self.row // 2) - (other.column - other.row // 2)
        return max(abs(row_delta), abs(axial_delta), abs(row_delta + axial_delta))

    @property
    def opposite(self) -> Hex:
        """The corresponding hex as seen from the other player's edge."""
        return Hex(SIZE - 1 - self.column, SIZE - 1 - self.row)


HEXES = tuple(Hex(column, row) for row in range(SIZE) for column in range(SIZE))


@lru_cache(maxsize=len(HEXES))
def _get_neighbours(position: Hex) -> tuple[Hex, ...]:
    return tuple(other for other in HEXES if position.distance_to(other) == 1)


@lru_cache(maxsize=2 * len(HEXES))
def get_walk_distances(start: Hex, blocked: frozenset[Hex]) -> Mapping[Hex, int]:
    """Return the distance from `start` to each reachable hex, nearest first, avoiding `blocked`."""
    distances = {start: 0}
    queue = [start]
    for position in queue:
        for neighbour in _get_neighbours(position):
            if neighbour not in distances and neighbour not in blocked:
                distances[neighbour] = distances[position] + 1
                queue.append(neighbour)
    return frozendict(distances)
