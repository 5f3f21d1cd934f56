"""Commands that add and remove a guest's secret terms.

Term text is only ever sent to the board, never back: a person who takes over a name or picks up a
phone must not be able to read it.
"""

from firmware_host.decks.cards import Deck
from firmware_host.engine import faults
from firmware_host.engine.access import is_game_in_progress
from firmware_host.engine.commands.base import Command
from firmware_host.engine.commands.phone import generate_id
from firmware_host.engine.context import Context
from firmware_host.engine.engine import Engine
from firmware_host.engine.party import guest_terms
from firmware_host.engine.party.guest_terms import (
    MAX_PENDING_TERMS,
    MAX_TERM_LENGTH,
    MAX_TOTAL_TERMS,
    get_pending_terms,
)
from firmware_host.engine.party.names import is_displayable, normalize_term, sanitize_text
from firmware_host.engine.party.people import GuestTerm, PeopleChanged, Person
from firmware_host.engine.screen import ActionRejectedError
from firmware_host.engine.sender import Sender
from firmware_host.locales import _


class AddTerm(Command, tag="add_term", frozen=True):
    text: str

    def apply_to_engine(self, engine: Engine, sender: Sender) -> Engine:
        context = engine.context
        effect = _add_term(_get_author(sender.phone, context), generate_id(), self.text, context)
        characters = context.status.find_unsupported_characters(sanitize_text(self.text))
        if characters and faults.OLED not in context.status.absent_parts:
            raise ActionRejectedError(
                _("The board's display cannot show: {signs}").format(signs=characters)
            )
        return engine.apply_transition(engine.screen.with_effects(effect))


class RemoveTerm(Command, tag="remove_term", frozen=True):
    term_id: str

    def apply_to_engine(self, engine: Engine, sender: Sender) -> Engine:
        own_term_ids = {
            term.id for term in get_pending_terms(_get_author(sender.phone, engine.context))
        }
        effect = guest_terms.remove_terms(
            own_term_ids & {self.term_id}, engine.context.party.people
        )
        return engine.apply_transition(engine.screen.with_effects(effect))


def _get_author(phone: str, context: Context) -> Person:
    person = context.party.people.find_by_phone(phone)
    if person is None:
        raise ActionRejectedError(_("Type your name first."))
    return person


class RemoveTerms(Command, frozen=True):
    term_ids: frozenset[str]

    def apply_to_engine(self, engine: Engine, sender: Sender) -> Engine:
        return engine.apply_transition(
            engine.screen.with_effects(
                guest_terms.remove_terms(self.term_ids, engine.context.party.people)
            )
        )


def _add_term(person: Person, term_id: str, raw_text: str, context: Context) -> PeopleChanged:
    """Validate and add a term. Other guests' terms are not checked, so no rejection leaks them."""
    text = sanitize_text(raw_text)
    if not (normalize_term(text) and len(text) <= MAX_TERM_LENGTH and is_displayable(text)):
        raise ActionRejectedError(_("A term has 1 to {most} letters.").format(most=MAX_TERM_LENGTH))
    if len(get_pending_terms(person)) >= MAX_PENDING_TERMS:
        raise ActionRejectedError(
            _("You have {most} terms waiting already.").format(most=MAX_PENDING_TERMS)
        )
    if len(person.terms) >= MAX_TOTAL_TERMS:
        raise ActionRejectedError(
            _("You have added {most} terms. That is all.").format(most=MAX_TOTAL_TERMS)
        )
    if any(normalize_term(term.text) == normalize_term(text) for term in person.terms):
        raise ActionRejectedError(_("You have added that one already."))
    terms = (*person.terms, GuestTerm(term_id, text, adult=context.unlocked))
    return PeopleChanged(context.party.people.with_person(person._replace(terms=terms)))


def prepare_guest_deck(name: str, engine: Engine) -> tuple[Deck, RemoveTerms]:
    """Return the guests' terms as the deck `name`, and the command to send once it is stored.

    A deck is public, so the terms must then leave the guests' secret lists.
    """
    people = engine.context.party.people
    term_ids = frozenset(term.id for _person, term in guest_terms.iter_terms(people))
    if not term_ids:
        raise ActionRejectedError(_("The guests have added no terms."))
    if is_game_in_progress(engine):
        raise ActionRejectedError(_("A game is on the table. Keep the terms when it is over."))
    return guest_terms.build_deck(name, people), RemoveTerms(term_ids)
