"""Secret terms submitted by guests.

They are stored on the author's `Person` and deleted with it.
"""

from collections.abc import Callable, Iterator, Set

from firmware_host.decks.cards import Deck, Term
from firmware_host.engine.party.names import normalize_term
from firmware_host.engine.party.people import GuestTerm, People, PeopleChanged, Person

MAX_PENDING_TERMS = 5  # per guest
MAX_TOTAL_TERMS = 30  # per guest, including dealt terms
MAX_TERM_LENGTH = 40


def iter_terms(people: People) -> Iterator[tuple[Person, GuestTerm]]:
    return ((person, term) for person in people.members for term in person.terms)


def find_term(term_id: str | None, people: People) -> tuple[Person, GuestTerm] | None:
    return next(((person, term) for person, term in iter_terms(people) if term.id == term_id), None)


def is_reserved(people: People, deck_term: Term) -> bool:
    """Return whether a guest has submitted `deck_term`, in any of its languages.

    The decks must not deal such a term, or its author could have to guess it.
    """
    guest_keys = {normalize_term(term.text) for _person, term in iter_terms(people)}
    return bool(guest_keys) and not guest_keys.isdisjoint(map(normalize_term, deck_term.texts))


def get_pending_terms(person: Person) -> list[GuestTerm]:
    return [term for term in person.terms if not term.dealt]


def get_dealable_terms(
    excluded_author_ids: Set[str], people: People, *, adult: bool
) -> list[tuple[Person, GuestTerm]]:
    """Return the undealt terms that nobody in `excluded_author_ids` submitted.

    Terms are compared by normalised text, because two guests may submit the same one.
    """
    authored_terms = list(iter_terms(people))
    excluded_keys = {
        normalize_term(term.text)
        for person, term in authored_terms
        if person.id in excluded_author_ids or term.dealt
    }
    return [
        (person, term)
        for person, term in authored_terms
        if normalize_term(term.text) not in excluded_keys and (adult or not term.adult)
    ]


def mark_dealt(term_id: str, people: People) -> PeopleChanged:
    return _map_terms(
        people, lambda term: term._replace(dealt=True) if term.id == term_id else term
    )


def mark_swapped(term_id: str, turn_id: str, viewer_ids: Set[str], people: People) -> PeopleChanged:
    """Make the term pending again, because it was not played."""

    def restore_term(term: GuestTerm) -> GuestTerm:
        seen_by = tuple(sorted({*term.seen_by, *viewer_ids}))
        return term._replace(dealt=False, swapped_turn_id=turn_id, seen_by=seen_by)

    return _map_terms(people, lambda term: restore_term(term) if term.id == term_id else term)


def remove_terms(term_ids: Set[str], people: People) -> PeopleChanged:
    return _map_terms(people, lambda term: None if term.id in term_ids else term)


def build_deck(name: str, people: People) -> Deck:
    terms = [term for _person, term in iter_terms(people)]
    cards = {normalize_term(term.text): (Term(term.text),) for term in terms}
    return Deck(name, tuple(cards.values()), adult=any(term.adult for term in terms))


def _map_terms(people: People, transform: Callable[[GuestTerm], GuestTerm | None]) -> PeopleChanged:
    members = (
        person._replace(terms=tuple(filter(None, map(transform, person.terms))))
        for person in people.members
    )
    return PeopleChanged(People(tuple(members)))
