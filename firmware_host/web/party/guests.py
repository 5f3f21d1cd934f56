"""Connection data and rate limits of the browsers in `PartyState.browsers`."""

import secrets
import time
from collections import Counter
from collections.abc import Callable, Collection
from dataclasses import dataclass, field

from aiohttp import web

from firmware_host.engine.party.state import PartyState
from firmware_host.engine.sender import Sender
from firmware_host.locales import _
from firmware_host.util.digest import compute_sha256
from firmware_host.web.party import limits
from firmware_host.web.party.limits import RateLimit

COOKIE_NAME = "partyboard-guest"
COOKIE_MAX_AGE_SECONDS = 24 * 60 * 60


@dataclass(eq=False)
class Guest:
    """One joined browser. The engine stores its `Person`, if it has one."""

    phone: str  # SHA-256 of its cookie; the cookie itself is never stored
    address: str = ""
    last_seen: float = 0.0  # when it last had a page open
    name: str = ""  # of its `Person`
    language: str | None = None  # requested by its newest page
    seating_limit: RateLimit = field(
        default_factory=lambda: RateLimit(limits.SEATINGS_PER_MINUTE, 60)
    )
    term_limit: RateLimit = field(
        default_factory=lambda: RateLimit(limits.TERM_CHANGES_PER_MINUTE, 60)
    )

    @property
    def sender(self) -> Sender:
        return Sender(self.phone, address=self.address)


class GuestList:
    def __init__(self, clock: Callable[[], float] = time.monotonic) -> None:
        self._clock = clock
        self._guests: dict[str, Guest] = {}
        self._attempt_limits: dict[str, RateLimit] = {}
        self._global_attempt_limit = RateLimit(limits.TOTAL_WRONG_CODES_PER_MINUTE, 60, clock)

    @property
    def guests(self) -> list[Guest]:
        return list(self._guests.values())

    def find_guest(self, request: web.Request) -> Guest | None:
        return self._guests.get(compute_sha256(request.cookies.get(COOKIE_NAME, "")))

    def has_guest(self, guest: Guest) -> bool:
        return guest.phone in self._guests

    def sync_with_party(self, party: PartyState) -> None:
        """Keep one `Guest` for each browser that `party` has admitted."""
        names = {person.phone: person.name for person in party.people.members}
        self._guests = {
            browser: self._guests.get(browser) or Guest(browser, address=browser)
            for browser in party.browsers
        }
        for guest in self._guests.values():
            guest.name = names.get(guest.phone, "")

    def update_last_seen(self, guest: Guest) -> None:
        guest.last_seen = self._clock()

    def verify_code(self, code: str, join_code: str, address: str) -> None:
        """Raise an HTTP error unless `code` is `join_code`.

        Over the rate limit the correct code is rejected too; otherwise guessing could continue.
        """
        max_attempts = limits.WRONG_CODES_PER_MINUTE
        self._attempt_limits = {
            source: limit
            for source, limit in self._attempt_limits.items()
            if limit.available_tokens < max_attempts
        }
        address_limit = self._attempt_limits.setdefault(
            address, RateLimit(max_attempts, 60, self._clock)
        )
        if min(address_limit.available_tokens, self._global_attempt_limit.available_tokens) < 1:
            raise web.HTTPTooManyRequests(text=_("Too many wrong codes. Wait a minute."))
        normalized_code = "".join(code.split()).upper().encode(errors="replace")
        if not secrets.compare_digest(normalized_code, join_code.encode()):
            address_limit.try_acquire()
            self._global_attempt_limit.try_acquire()
            raise web.HTTPForbidden(text=_("That is not the code on the board."))

    def select_guest_to_evict(self, connected_guests: Collection[Guest | None]) -> Guest | None:
        """Return the guest to evict, or None if the list is not full.

        Prefers the address with the most guests, then unnamed guests, then the oldest `last_seen`.
        """
        if len(self._guests) < limits.MAX_GUESTS:
            return None
        candidates = [guest for guest in self.guests if guest not in connected_guests]
        if not candidates:
            message = _("The party is full: {count} guests.").format(count=limits.MAX_GUESTS)
            raise web.HTTPServiceUnavailable(text=message)
        count_by_address = Counter(guest.address for guest in self.guests)
        return min(
            candidates,
            key=lambda guest: (-count_by_address[guest.address], bool(guest.name), guest.last_seen),
        )

    def record_join(self, browser: str, address: str) -> None:
        if guest := self._guests.get(browser):
            guest.address, guest.last_seen = address, self._clock()


def set_cookie(response: web.StreamResponse, name: str, token: str) -> None:
    response.set_cookie(name, token, max_age=COOKIE_MAX_AGE_SECONDS, httponly=True, samesite="Lax")
