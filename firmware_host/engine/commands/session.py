"""Requests that the party server posts to the daemon."""

import logging

from firmware_host.engine import faults
from firmware_host.engine.approval_request import RequestsWithdrawn
from firmware_host.engine.board_status import Invitation
from firmware_host.engine.commands.base import Command
from firmware_host.engine.commands.seating import leave_seat
from firmware_host.engine.engine import Engine
from firmware_host.engine.party.people import PeopleChanged
from firmware_host.engine.party.state import BrowserAdmitted, BrowsersRemoved, JoinCodeRevoked
from firmware_host.engine.screen import ActionRejectedError
from firmware_host.engine.screens.phones import disable_phones_on_error
from firmware_host.engine.sender import Sender
from firmware_host.engine.system_state import Capabilities
from firmware_host.locales import LANGUAGES, _

log = logging.getLogger(__name__)


class UpdateInvitation(Command, frozen=True):
    invitation: Invitation | None

    def apply_to_engine(self, engine: Engine, sender: Sender) -> Engine:
        if not engine.context.status.phones.enabled:
            return engine
        # A smart TV has no other source for the code.
        if self.invitation and faults.OLED in engine.context.status.absent_parts:
            log.info("a TV joins at http://%s/tv with the code %s", *self.invitation[:2])
        error_message = "" if self.invitation else _("The board is on no network.")
        phones = engine.context.status.phones._replace(
            invitation=self.invitation, error_message=error_message
        )
        return engine.with_status(phones=phones)


class ShowWifiCode(Command, frozen=True):
    modules: tuple[bytes, ...]

    def apply_to_engine(self, engine: Engine, sender: Sender) -> Engine:
        return engine.with_status(
            system=engine.context.status.system._replace(wifi_qr_code=self.modules)
        )


class ServerFailed(Command, frozen=True):
    port_in_use: int | None

    def apply_to_engine(self, engine: Engine, sender: Sender) -> Engine:
        error_message = _("The server failed. The log says why.")
        if self.port_in_use is not None:
            error_message = _("Port {port} is in use.").format(port=self.port_in_use)
        return engine.apply_transition(disable_phones_on_error(engine.screen, error_message))


class SetCapabilities(Command, frozen=True):
    capabilities: Capabilities

    def apply_to_engine(self, engine: Engine, sender: Sender) -> Engine:
        system = engine.context.status.system._replace(capabilities=self.capabilities)
        return engine.with_status(system=system)


class AdmitBrowser(Command, frozen=True):
    browser: str  # SHA-256 of its cookie

    def apply_to_engine(self, engine: Engine, sender: Sender) -> Engine:
        return engine.apply_transition(engine.screen.with_effects(BrowserAdmitted(self.browser)))


class SetLanguage(Command, tag="set_language", frozen=True):
    person_id: str
    language: str | None  # None: the board's language

    def __post_init__(self) -> None:
        if self.language not in (None, *LANGUAGES):
            raise ValueError(f"language must be null or one of {', '.join(LANGUAGES)}")

    def apply_to_engine(self, engine: Engine, sender: Sender) -> Engine:
        people = engine.context.party.people
        person = people.find_by_id(self.person_id)
        if person is None or person.language == self.language:
            return engine
        updated_people = people.with_person(person._replace(language=self.language))
        return engine.apply_transition(engine.screen.with_effects(PeopleChanged(updated_people)))


class SetExtraLanguages(Command, tag="set_extra_languages", frozen=True):
    """Set the languages in which a person reads cards, besides their own."""

    languages: frozenset[str]
    person_id: str | None = None  # None: the sender. Only the host may name a person.

    def __post_init__(self) -> None:
        if not self.languages <= LANGUAGES.keys():
            raise ValueError(f"languages must be among {', '.join(LANGUAGES)}")

    def apply_to_engine(self, engine: Engine, sender: Sender) -> Engine:
        people = engine.context.party.people
        if self.person_id is None:
            person = people.find_by_phone(sender.phone)
        elif sender.is_host:
            person = people.find_by_id(self.person_id)
        else:
            raise ActionRejectedError(_("Only the host may do this."))
        if person is None:
            raise ActionRejectedError(_("That guest has left already."))
        person = person._replace(extra_languages=tuple(sorted(self.languages)))
        change = PeopleChanged(people.with_person(person))
        return engine.apply_transition(engine.screen.with_effects(change))


class RemovePeople(Command, frozen=True):
    person_ids: tuple[str, ...] = ()
    phones: tuple[str, ...] = ()
    revoke_join_code: bool = False

    def apply_to_engine(self, engine: Engine, sender: Sender) -> Engine:
        people = engine.context.party.people
        remaining_people = people.without_members(self.person_ids, self.phones)
        for person in people.members:
            if person not in remaining_people.members and (
                move := leave_seat(engine.screen, person.id, engine.context)
            ):
                engine = engine.apply_remote_transition(move)
        people_changed = PeopleChanged(remaining_people)
        transition = engine.screen.with_effects(
            people_changed, RequestsWithdrawn(self.phones), BrowsersRemoved(self.phones)
        )
        return engine.apply_transition(
            transition.with_effects(JoinCodeRevoked()) if self.revoke_join_code else transition
        )
