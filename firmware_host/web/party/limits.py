"""Limits on guests, pages and messages. docs/phones.md lists the same figures."""

import time
from collections.abc import Callable

MAX_GUESTS = 100
MAX_PAGES = 128
MAX_PAGES_PER_GUEST = 4
MAX_MESSAGE_BYTES = 4096
MESSAGES_PER_SECOND = 60
# After a Wi-Fi stall, a phone delivers its queued messages in a burst.
MESSAGE_BURST_SIZE = 240
MAX_DRAWING_POINTS = 20_000
WRONG_CODES_PER_MINUTE = 5  # per address
TOTAL_WRONG_CODES_PER_MINUTE = 60
SEATINGS_PER_MINUTE = 10  # per guest; each displays a notice on the OLED
TERM_CHANGES_PER_MINUTE = 20  # per guest; each addition or removal writes to the SD card


class RateLimit:
    """A token bucket of `capacity` tokens, refilled at `capacity` per `period_seconds`."""

    def __init__(
        self, capacity: int, period_seconds: float, clock: Callable[[], float] = time.monotonic
    ) -> None:
        self._capacity, self._period_seconds, self._clock = capacity, period_seconds, clock
        self._tokens, self._updated_at = float(capacity), clock()

    @property
    def available_tokens(self) -> float:
        return min(
            self._tokens
            + (self._clock() - self._updated_at) * self._capacity / self._period_seconds,
            self._capacity,
        )

    def try_acquire(self) -> bool:
        if self.available_tokens < 1:
            return False
        self._tokens, self._updated_at = self.available_tokens - 1, self._clock()
        return True
