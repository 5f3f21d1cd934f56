"""Deal guest-submitted terms as red cards."""

from collections.abc import Iterable
from random import Random
from typing import NamedTuple

from firmware_host.api import Context
from firmware_host.api.cards import (
    GuestTerm,
    find_guest_term,
    get_dealable_guest_terms,
    iter_guest_terms,
    mark_guest_term_swapped,
)
from firmware_host.api.party import PeopleChanged, Person, normalize_term
from firmware_host.games.activity.match import ActivityMatch
from firmware_host.rules.referee import Line

GUEST_CARD_PROBABILITY = 0.5  # per red card; a uniform shuffle among hundreds would rarely deal one


class Authorship(NamedTuple):
    name: str
    term_id: str | None = None  # None: the term was played and is no longer secret


def draw_card(match: ActivityMatch, context: Context) -> tuple[str, Authorship] | None:
    """Return a guest term and its author, or None to deal from the decks.

    Each author has the same probability.
    """
    dealt_count = sum(term.dealt for _person, term in iter_guest_terms(context.party.people))
    rng = Random(f"{match.header.get('seed')}/{match.line_count}/guests/{dealt_count}")
    candidates = _get_dealable_terms(match, context)
    if not candidates or rng.random() >= GUEST_CARD_PROBABILITY:
        return None
    author = rng.choice(list(dict.fromkeys(person for person, _term in candidates)))
    term = rng.choice([term for person, term in candidates if person == author])
    return term.text, Authorship(author.name, term.id)


def is_still_dealable(term_id: str, match: ActivityMatch, context: Context) -> bool:
    """Return whether the term `term_id` may still be dealt.

    Between the deal and the first peek, its author may change teams or withdraw it.
    """
    return any(term.id == term_id for _person, term in _get_dealable_terms(match, context))


def return_swapped_term(
    term_id: str,
    viewer_ids: Iterable[str],
    match: ActivityMatch,
    context: Context,
    *,
    is_seen: bool,
) -> PeopleChanged:
    """Make the term pending again. Nobody who has seen it will have to guess it."""
    presenter_ids = [_get_player_id(match.game.turn, match.presenter_number, context)] * is_seen
    return mark_guest_term_swapped(
        term_id, _get_turn_id(match), {*viewer_ids, *presenter_ids}, context.party.people
    )


def restore_term_text(progress: Line | None, context: Context) -> Line | None:
    """Return `progress` with the guest term's text filled in.

    Progress is included in backups, so it stores only the term id. If the term no longer exists,
    the turn restarts.
    """
    match progress:
        case {"author": [_, str(term_id)], "card": [["", *other_fields]]}:
            entry = find_guest_term(term_id, context.party.people)
            card = [[entry[1].text, *other_fields]] if entry else None
            return {**(progress or {}), "card": card}
    return progress


def _get_dealable_terms(match: ActivityMatch, context: Context) -> list[tuple[Person, GuestTerm]]:
    """Return the guest terms whose authors are not guessing in this turn.

    The presenter of a guessing team counts as a guesser, because a teammate may take over the card.
    A swapped term is withheld in the same turn, and whenever a guesser has seen it.
    """

    if not context.board_settings.guest_terms:
        return []

    def get_team(person: Person) -> int | None:
        seat = context.participants.get_seat(person.id)
        return person.team if seat is None else seat

    guesser_ids = {
        person.id
        for person in context.party.people.members
        if get_team(person) in match.game.guessers
    }
    terms = get_dealable_guest_terms(
        guesser_ids, context.party.people, adult=bool(match.header.get("adult"))
    )
    guessing_ids = guesser_ids | {
        _get_player_id(team, number, context)
        for team in match.game.guessers
        for number in match.get_player_numbers(team, context)
    }
    guessing_ids.discard(_get_player_id(match.game.turn, match.presenter_number, context))
    withheld_keys = {
        normalize_term(term.text)
        for _person, term in iter_guest_terms(context.party.people)
        if guessing_ids.intersection(term.seen_by)
        or (term.swapped_turn_id and term.swapped_turn_id == _get_turn_id(match))
    }
    return [entry for entry in terms if normalize_term(entry[1].text) not in withheld_keys]


def _get_turn_id(match: ActivityMatch) -> str:
    return f"{match.header.get('seed')}/{sum(1 for _turn in match.iter_turns())}"


def _get_player_id(team: int, number: int, context: Context) -> str:
    """Return the person's id, or an id derived from the seat for an unregistered player."""
    participant = context.participants.find_occupant(team, number)
    return participant.id if participant else f"seat/{team}/{number}"
