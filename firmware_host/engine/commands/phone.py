"""Commands from a phone: take a seat, opt in to an adult game or assume an identity."""

lazy import secrets

from firmware_host.engine import access
from firmware_host.engine.approval_request import (
    ApprovalQuestion,
    ApprovalScope,
    RequestsWithdrawn,
)
from firmware_host.engine.approvals import (
    require_approval,
)
from firmware_host.engine.commands.base import Command
from firmware_host.engine.commands.seating import assign_seat, assign_team
from firmware_host.engine.context import Context
from firmware_host.engine.engine import Engine
from firmware_host.engine.game_pages import Seating
from firmware_host.engine.name_validation import validate_name
from firmware_host.engine.pages.engine_pages import LOBBY_SEATING, EnginePages
from firmware_host.engine.party.names import find_person_by_name
from firmware_host.engine.party.opt_ins import AdultOptInsChanged
from firmware_host.engine.party.people import PeopleChanged, Person
from firmware_host.engine.screen import ActionRejectedError, Transition
from firmware_host.engine.screens.phones import show_notification
from firmware_host.engine.screens.sign_up import remove_sign_up
from firmware_host.engine.sender import Sender
from firmware_host.locales import _


class NameTakenError(ActionRejectedError):
    def __init__(self, name: str) -> None:
        super().__init__(_("{name} is here already. Pick another name.").format(name=name))
        self.details = {"taken_name": name}


def _resolve_person(raw_name: str, phone: str, context: Context) -> Person:
    """Return the person of `phone` renamed to `raw_name`, or a new person."""
    name, current_person = validate_name(raw_name), context.party.people.find_by_phone(phone)
    same_name_person = find_person_by_name(context.party.people, name)
    if same_name_person and same_name_person != current_person:
        raise NameTakenError(same_name_person.name)
    return (
        current_person._replace(name=name)
        if current_person
        else Person(generate_id(), name, None, phone)
    )


class TakeSeat(Command, tag="take_seat", frozen=True):
    name: str
    seat: int | None  # None: watch
    expected_seating: str | None = None  # `get_seating_name` for the tapped page

    def apply_to_engine(self, engine: Engine, sender: Sender) -> Engine:
        context = engine.context
        pages, person = EnginePages(engine), _resolve_person(self.name, sender.phone, context)
        if self.expected_seating not in (
            None,
            pages.get_seating_name(context.party.people.find_by_id(person.id)),
        ):
            raise ActionRejectedError(_("The seats have changed. Pick again."))
        in_game = pages.is_playing and self.expected_seating != LOBBY_SEATING
        transition = (assign_seat if in_game else assign_team)(pages, person, self.seat)
        return engine.apply_remote_transition(
            transition.with_effects(RequestsWithdrawn((sender.phone,)))
        )


class OptIn(Command, tag="opt_in", frozen=True):
    """Opt in to an adult game: on `side` during setup, or in the person's team in a team game."""

    game: str  # the name of the game that the page offered
    name: str | None = None  # None keeps the sender's name
    side: int | None = None  # None selects a side automatically

    def apply_to_engine(self, engine: Engine, sender: Sender) -> Engine:
        offer = access.find_opt_in_offer(engine)
        if offer is None or offer.name != self.game:
            raise ActionRejectedError(_("That game is no longer on offer."))
        pages, people = EnginePages(engine), engine.context.party.people
        person = people.find_by_phone(sender.phone)
        if self.name is not None or not (person or sender.is_host):
            person = _resolve_person(self.name or "", sender.phone, engine.context)
        if person is None:  # a host without a name can only watch
            transition = self._add_opt_in(pages, sender.phone, None)
        elif pages.seating is Seating.SHARED and person.team in range(len(pages.seat_names)):
            transition = assign_seat(pages, person, person.team)
        else:
            transition = self._add_opt_in(pages, person.id, self._select_side(pages, person))
            transition = transition.with_effects(PeopleChanged(people.with_person(person)))
        return engine.apply_remote_transition(transition)

    def _select_side(self, pages: EnginePages, person: Person) -> int | None:
        if pages.sign_up is None:
            return None
        if self.side is None:
            return pages.sign_up.select_default_side(person.id, pages.context)
        if self.side not in range(len(pages.sign_up.get_sides(pages.context))):
            raise ActionRejectedError(_("There is no such seat."))
        return self.side

    @staticmethod
    def _add_opt_in(pages: EnginePages, opt_in_id: str, side: int | None) -> Transition:
        if pages.sign_up:
            return pages.screen.with_effects(pages.sign_up.sign_up(opt_in_id, side, pages.context))
        opt_in_ids = dict.fromkeys((*pages.context.party.adult_opt_ins, opt_in_id))
        return pages.screen.with_effects(AdultOptInsChanged(tuple(opt_in_ids)))


class OptOut(Command, tag="opt_out", frozen=True):
    def apply_to_engine(self, engine: Engine, sender: Sender) -> Engine:
        screen, context = engine.screen, engine.context
        pages, person = (
            EnginePages(engine),
            context.party.people.find_by_phone(sender.phone),
        )
        if person is None:
            return engine
        remaining_ids = tuple(
            key for key in context.party.adult_opt_ins if key not in (person.id, sender.phone)
        )
        opt_out_effect = (
            remove_sign_up(person.id, context)
            if pages.sign_up
            else AdultOptInsChanged(remaining_ids)
        )
        requests_changed = RequestsWithdrawn((sender.phone,))
        if (
            not (pages.is_playing and pages.is_adult)
            or context.participants.get_seat(person.id) is None
        ):
            return engine.apply_remote_transition(
                screen.with_effects(opt_out_effect, requests_changed)
            )
        transition = assign_seat(pages, person, None)
        return engine.apply_remote_transition(
            transition._replace(effects=(*transition.effects, opt_out_effect, requests_changed))
        )


class AssumeIdentity(Command, tag="assume_identity", frozen=True):
    """Take over the person `name`: after a lost cookie, a phone change, or entry by the host."""

    name: str

    def apply_to_engine(self, engine: Engine, sender: Sender) -> Engine:
        screen, context = engine.screen, engine.context
        people, pages = context.party.people, EnginePages(engine)
        current_person = people.find_by_phone(sender.phone)
        name = validate_name(self.name)
        person = find_person_by_name(people, name)
        if person is None:
            raise ActionRejectedError(_("Nobody here is called {name}.").format(name=name))
        if person == current_person:
            return engine
        # A person who knows a secret could use it under another name.
        if current_person and pages.has_secrets(current_person):
            raise ActionRejectedError(_("Seats cannot be changed just now."))
        question = _("May I play as {name}?").format(name=person.name)
        require_approval(ApprovalQuestion(question, ApprovalScope.PARTY, person.id), context)
        people = people.without_members(phones=[sender.phone]).with_person(
            person._replace(phone=sender.phone)
        )
        notification = _("{name} is now on another phone").format(name=person.name)
        return engine.apply_remote_transition(
            show_notification(screen, notification).with_effects(PeopleChanged(people))
        )


def generate_id() -> str:
    return secrets.token_hex(4)
