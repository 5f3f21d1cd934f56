"""Selects and stores the terms in the bowl.

A term is secret until it is guessed, so the bowl is an attachment and not part of the record.
Backups include attachments, so a guest's term is stored by its id.
"""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import replace
from functools import partial
from itertools import chain, zip_longest
from random import Random

import msgspec

from firmware_host.api import ActionRejectedError, AttachmentSaved, Context, Effect, Notify, _
from firmware_host.api.cards import (
    BANNED_MARK,
    DEALT_MARK,
    PICTURES,
    DealHistory,
    MarksAdded,
    MarksRemoved,
    MixedDecks,
    Reader,
    Term,
    apply_header_filter,
    find_guest_term,
    get_dealable_guest_terms,
    is_reserved_by_guest,
    load_shipped_deck,
    mark_guest_term_dealt,
    parse_card,
)
from firmware_host.api.party import Participants, normalize_term
from firmware_host.games.fishbowl.match import BowlTerm, FishbowlMatch
from firmware_host.rules.referee import Line
from firmware_host.rules.track import Mode

ATTACHMENT_NAME = "bowl"


def list_readers(header: Line, context: Context) -> list[Reader]:
    """Return the players. Each of them may have to present any term."""
    seated = (entry for entry in Participants.from_header(header) if entry.seat is not None)
    return [context.get_reader(entry.id) for entry in seated]


def select_decks(header: Line, context: Context) -> MixedDecks:
    """Return the cards of the game's decks that suit all of its players."""
    if header.get("pictures"):
        return MixedDecks([load_shipped_deck(PICTURES)])
    loaded_decks = (context.library.loaded.get(name) for name in header.get("decks", ()))
    decks = [deck for deck in loaded_decks if deck and (header.get("adult") or not deck.adult)]
    filtered_decks = apply_header_filter(MixedDecks(decks), header)
    return filtered_decks.select_for_readers(list_readers(header, context)).decks


def list_guest_terms(header: Line, context: Context) -> list[BowlTerm]:
    """Return the guests' distinct terms, alternating between authors so that all get some in."""
    if not context.board_settings.guest_terms:
        return []
    terms_by_author: dict[str, list[BowlTerm]] = {}
    is_adult = header.get("adult") is True
    for author, term in get_dealable_guest_terms(frozenset(), context.party.people, adult=is_adult):
        terms_by_author.setdefault(author.id, []).append(
            BowlTerm(Term(term.text), author.name, term.id)
        )
    terms = filter(None, chain(*zip_longest(*terms_by_author.values())))
    return list({normalize_term(entry.term.text): entry for entry in terms}.values())


def fill_bowl(match: FishbowlMatch, context: Context) -> tuple[FishbowlMatch, list[Effect]]:
    """Deal a new game's terms. Raises `ActionRejectedError` if there are too few."""
    term_count = match.game.setup.terms
    guest_terms = dict(enumerate(list_guest_terms(match.header, context)[:term_count]))
    terms, effects = _deal_missing_terms(
        match, guest_terms, select_decks(match.header, context), context
    )
    if len(terms) < term_count:
        raise ActionRejectedError(_("Too few terms"))
    return _store_terms(match, terms, effects)


def restore_bowl(match: FishbowlMatch, context: Context) -> tuple[FishbowlMatch, list[Effect]]:
    """Load the terms if necessary, and replace each one that is lost or was withdrawn."""
    entries = dict(enumerate(match.terms)) or dict(_iter_stored_terms(context))
    terms = {
        index: entry
        for index, entry in entries.items()
        if not entry.guest_term_id or find_guest_term(entry.guest_term_id, context.party.people)
    }
    term_count = match.game.setup.terms
    if len(terms) < term_count:  # a term that has been guessed is public, so it stays
        terms = {
            index: card for run in match.iter_runs() for index, card in run.cards.items()
        } | terms
    if len(terms) == term_count:
        return replace(match, terms=tuple(terms[index] for index in range(term_count))), []
    effects: list[Effect] = [Notify(_("A missing term was replaced"))]
    for header in (match.header, {"pictures": True}):  # the game's decks may be deleted or used up
        terms, deal_effects = _deal_missing_terms(
            match, terms, select_decks(header, context), context
        )
        effects += deal_effects
    return _store_terms(match, terms, effects)


def mark_term_shown(entry: BowlTerm, context: Context) -> list[Effect]:
    """Return the effects that keep `entry` out of later games."""
    if entry.guest_term_id:
        return [mark_guest_term_dealt(entry.guest_term_id, context.party.people)]
    is_marked = entry.author or entry.term.key in context.get_marks(DEALT_MARK)
    return [] if is_marked else [MarksAdded(DEALT_MARK, frozenset([entry.term.key]))]


def _deal_missing_terms(
    match: FishbowlMatch, known_terms: Mapping[int, BowlTerm], decks: MixedDecks, context: Context
) -> tuple[dict[int, BowlTerm], list[Effect]]:
    """Return `known_terms` with a term for each other index, as far as `decks` has any."""
    terms, effects = dict(known_terms), list[Effect]()
    rng = Random(f"{match.game.setup.seed}/{match.line_count}")
    is_reserved = partial(is_reserved_by_guest, context.party.people)
    banned = context.get_marks(BANNED_MARK).union(entry.term.key for entry in terms.values())
    history = DealHistory(context.get_marks(DEALT_MARK), banned, is_reserved=is_reserved)
    missing_indices = [index for index in range(match.game.setup.terms) if index not in terms]
    for index in missing_indices if decks.card_count else ():
        # Later rounds mime every term, so terms meant for explaining come last.
        modes = [*rng.sample([Mode.MIME, Mode.DRAW], 2), Mode.EXPLAIN]
        deals = (deal_card(modes, history, rng) for deal_card in (decks.deal_red, decks.deal_grey))
        candidates = (
            (term, deal.reshuffled)
            for deal in deals
            for term in deal.card
            if term.key not in history.banned and not is_reserved(term)
        )
        if (candidate := next(candidates, None)) is None:
            break
        term, reshuffled = candidate
        terms[index] = BowlTerm(term)
        history = history._replace(
            dealt=history.dealt - reshuffled, banned={*history.banned, term.key}
        )
        if reshuffled:
            effects += [
                MarksRemoved(DEALT_MARK, reshuffled),
                Notify(_("All cards used: reshuffled")),
            ]
    return terms, effects


def _store_terms(
    match: FishbowlMatch, terms: Mapping[int, BowlTerm], effects: list[Effect]
) -> tuple[FishbowlMatch, list[Effect]]:
    entries = tuple(terms[index] for index in range(match.game.setup.terms))
    content = msgspec.json.encode(
        [entry.guest_term_id or entry.term.to_json() for entry in entries]
    )
    return replace(match, terms=entries), [AttachmentSaved(ATTACHMENT_NAME, content), *effects]


def _iter_stored_terms(context: Context) -> Iterator[tuple[int, BowlTerm]]:
    """Yield the stored terms that still exist. A corrupt attachment ends the iteration."""
    with suppress(ValueError, TypeError):
        content = context.attachments.get(ATTACHMENT_NAME, b"[]")
        for index, entry in enumerate(msgspec.json.decode(content, type=list[str | list[object]])):
            if isinstance(entry, list):
                yield index, BowlTerm(parse_card([entry])[0])
            elif guest_entry := find_guest_term(entry, context.party.people):
                author, term = guest_entry
                yield index, BowlTerm(Term(term.text), author.name, term.id)
