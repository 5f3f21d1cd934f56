"""Rate limits on the engine's clock, as immutable token buckets."""

from collections.abc import Mapping
from typing import NamedTuple

# By `RateLimit.key`, the time at which the bucket is full again. A full bucket has no entry.
type RefillTimes = Mapping[str, float]

_TOLERANCE_SECONDS = 1e-6  # absorbs floating-point error in the summed intervals


class RateLimit(NamedTuple):
    """A bucket of `capacity` tokens, refilled at `capacity` per `period_seconds`."""

    key: str
    capacity: int
    period_seconds: float

    def has_token(self, refill_times: RefillTimes, now: float) -> bool:
        refill_seconds = self._get_next_refill_time(refill_times, now) - now
        return refill_seconds <= self.period_seconds + _TOLERANCE_SECONDS

    def consume_token(self, refill_times: RefillTimes, now: float) -> RefillTimes:
        others = frozendict((key, time) for key, time in refill_times.items() if time > now)
        return others | {self.key: self._get_next_refill_time(refill_times, now)}

    def _get_next_refill_time(self, refill_times: RefillTimes, now: float) -> float:
        return max(refill_times.get(self.key, now), now) + self.period_seconds / self.capacity
