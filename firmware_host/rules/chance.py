"""Immutable seeded random number generator that can be part of a game's state.

The algorithm is SplitMix64. It is implemented here because `random` does not guarantee the same
shuffle across Python versions, and stored records must always replay identically.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

__all__ = ["Chance"]

_MODULUS = 1 << 64
_GOLDEN_GAMMA = 0x9E3779B97F4A7C15


def _mix_bits(bits: int) -> int:
    bits %= _MODULUS
    bits = (bits ^ bits >> 30) * 0xBF58476D1CE4E5B9 % _MODULUS
    bits = (bits ^ bits >> 27) * 0x94D049BB133111EB % _MODULUS
    return bits ^ bits >> 31


@dataclass(frozen=True, slots=True)
class Chance:
    """Generator state. Each draw returns its result and the next `Chance`."""

    seed: int
    used: int = 0

    def draw_below(self, limit: int) -> tuple[int, Chance]:
        """Draw an integer from 0 to `limit` - 1. At game sizes the modulo bias is below 1e-15."""
        return self._generate_bits(1) % limit, Chance(self.seed, self.used + 1)

    def choose_item[T](self, options: Sequence[T]) -> tuple[T, Chance]:
        index, next_rng = self.draw_below(len(options))
        return options[index], next_rng

    def shuffle[T](self, items: Iterable[T]) -> tuple[tuple[T, ...], Chance]:
        shuffled = list(items)
        for index in range(1, len(shuffled)):
            swap_index = self._generate_bits(index) % (index + 1)
            shuffled[index], shuffled[swap_index] = shuffled[swap_index], shuffled[index]
        return tuple(shuffled), Chance(self.seed, self.used + len(shuffled))

    def derive_stream(self, label: int) -> Chance:
        """Return an independent generator derived from `label`, without advancing this one.

        Bots use it so that their choices do not consume the game's random numbers.
        """
        return Chance(_mix_bits(_mix_bits(~self.seed) + label))

    def _generate_bits(self, offset: int) -> int:
        return _mix_bits(self.seed + (self.used + offset) * _GOLDEN_GAMMA)
