"""The state of the party, which outlasts its games and every restart."""

from collections.abc import Collection
from typing import NamedTuple

import msgspec

from firmware_host.engine.party.participants import Participant
from firmware_host.engine.party.people import People
from firmware_host.engine.party.tally import GameWon


class PartyState(msgspec.Struct, frozen=True, kw_only=True):
    """The engine journals every change to this value; see `Engine.drain_effects`.

    Field names are stored. A new field needs a default, so that older journals still load.
    """

    people: People = People()
    adult_opt_ins: tuple[str, ...] = ()  # to the current match; see `opt_ins.py`
    tally: tuple[GameWon, ...] = ()  # oldest first
    rematch_voter_ids: tuple[str, ...] = ()  # who asked for a rematch of the finished game
    join_code: str = ""  # the daemon replaces an empty code with a random one
    browsers: tuple[str, ...] = ()  # cookie hashes of the admitted phones and TVs
    host: str | None = None  # the entry in `browsers` that may use the host's page
    phones_enabled: bool = False  # the menu's switch; the config may also start the server
    # Set only in the journal's copy; see `get_party_to_store` and `restore_party`.
    requesting_browsers: tuple[str, ...] = ()  # those with a pending approval request
    seats_after_result: tuple[Participant, ...] = ()  # if changed since the game was decided

    @property
    def has_begun(self) -> bool:
        """Whether there is anything for a new party to forget."""
        return bool(self.people.members or self.tally or self.browsers or self.host)

    def is_host(self, browser: str | None) -> bool:
        return browser is not None and browser == self.host

    def without_browsers(self, browsers: Collection[str]) -> PartyState:
        """Return a copy in which `browsers` are neither admitted nor the host."""
        return msgspec.structs.replace(
            self,
            browsers=tuple(browser for browser in self.browsers if browser not in browsers),
            host=None if self.host in browsers else self.host,
        )


class HostChanged(NamedTuple):
    host: str | None


class BrowserAdmitted(NamedTuple):
    browser: str


class BrowsersRemoved(NamedTuple):
    browsers: tuple[str, ...]


class JoinCodeRevoked(NamedTuple):
    pass


class PartyEnded(NamedTuple):
    """Resets `PartyState`, except for `phones_enabled`."""
