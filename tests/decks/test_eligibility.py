"""Selection of eligible cards by language, age and labels."""

from functools import partial
from random import Random

import pytest

from firmware_host.decks import packed
from firmware_host.decks.cards import Deck, Labels, Term
from firmware_host.decks.dealing import DealHistory, MixedDecks
from firmware_host.decks.eligibility import CardFilter, Reader
from firmware_host.decks.shipped import load_shipped_deck
from firmware_host.engine.party.guest_terms import is_reserved
from firmware_host.engine.party.people import GuestTerm, People, Person
from firmware_host.rules.track import Mode
from firmware_host.storage.deck_store import DeckStore

MODES = list(Mode)
ENGLISH, GERMAN, FRENCH = (Reader((language,)) for language in ("en", "de", "fr"))


def mix_shipped_decks(*names):
    return MixedDecks([load_shipped_deck(name) for name in names])


def mix_terms(*terms, adult=False):
    return MixedDecks([Deck("custom", tuple(zip(terms)), adult=adult)])


def deal_terms(decks, history=None):
    return {
        term
        for seed in range(30)
        for deal_card in (decks.deal_red, decks.deal_grey)
        for term in deal_card(MODES, history or DealHistory(), Random(seed)).card
    }


def test_german_reader_gets_no_english_card():
    decks = mix_shipped_decks("family", "family-de")
    selection = decks.select_for_readers([Reader(("en", "de")), GERMAN])
    assert selection.unserved_readers == ()
    assert deal_terms(selection.decks) <= set(load_shipped_deck("family-de").terms)


def test_earlier_reader_takes_precedence_if_no_card_serves_all():
    selection = mix_shipped_decks("family", "family-de").select_for_readers([GERMAN, ENGLISH])
    assert selection.unserved_readers == (ENGLISH,)
    assert deal_terms(selection.decks) <= set(load_shipped_deck("family-de").terms)


def test_world_serves_mixed_readers():
    selection = mix_shipped_decks("family", "world").select_for_readers([ENGLISH, FRENCH])
    assert selection.unserved_readers == ()
    assert all(term.translations for term in deal_terms(selection.decks))


@pytest.mark.parametrize(("name", "age"), [("family", 7), ("world", 5)])
def test_red_and_grey_cards_suit_youngest_reader(name, age):
    readers = [Reader(age=13), FRENCH._replace(age=age), ENGLISH]
    decks = mix_shipped_decks(name).select_for_readers(readers).decks
    assert max(term.labels.min_age for term in deal_terms(decks)) == age


def test_empty_selection_raises_lookup_error():
    decks = mix_shipped_decks("club").select_for_readers([Reader(age=17)]).decks
    with pytest.raises(LookupError, match="club"):
        decks.deal_red(MODES, DealHistory(), Random(1))


def test_filter_applies_every_field():
    card_filter = CardFilter(difficulties=(2,), themes=("animals", "food"), max_age=7)
    decks = mix_shipped_decks("world").select_by_filter(CardFilter.from_json(card_filter.to_json()))
    labels = [term.labels for term in deal_terms(decks)]
    assert {label[:2] for label in labels} == {(2, "animals"), (2, "food")}
    assert max(label.min_age for label in labels) == 7


def test_unlabelled_term_passes_filter_and_counts_as_easy():
    decks = mix_terms(Term("Plain"))
    assert decks.select_by_filter(CardFilter((3,), ("food",), 5, 1)).card_count == 1
    assert decks.select_by_reader(FRENCH._replace(age=5)).card_count == 1
    assert [decks.select_by_difficulty(level).card_count for level in (1, 2, 3)] == [1, 0, 0]


def test_unlabelled_adult_term_has_highest_spice_and_age():
    decks = mix_terms(Term("Plain"), Term("Mild", labels=Labels(spice=1)), adult=True)
    assert decks.select_by_filter(CardFilter(max_spice=2)).card_count == 1
    assert decks.select_by_filter(CardFilter(max_age=16)).card_count == 0


def test_large_deck_selection_decodes_only_sample(tmp_path, monkeypatch):
    terms = (Term(f"term {n}", labels=Labels(3 if n == 77 else 1, "food", 7)) for n in range(3000))
    DeckStore(tmp_path).add_deck(Deck("large", tuple(zip(terms))))
    decks = MixedDecks([DeckStore(tmp_path).load_for_play("large", use_worker=False)])
    decoded_cards, parse_card = [], packed.parse_card
    monkeypatch.setattr(
        packed, "parse_card", lambda card: decoded_cards.append(1) or parse_card(card)
    )
    deal_card = partial(MixedDecks.deal_red, modes=MODES, history=DealHistory(), rng=Random(1))
    assert deal_card(decks.select_by_difficulty(3)).card[0].text == "term 77"
    assert deal_card(decks.select_by_difficulty(1)).card[0].labels.difficulty == 1
    assert len(decoded_cards) < 50


@pytest.mark.parametrize("guest_text", ["hot-dog", "HOTDOG", "hót dog!", "Perrito"])
def test_guest_term_reserves_equivalent_deck_term(guest_text):
    people = People((Person("1", "Ann", terms=(GuestTerm("1", guest_text),)),))
    decks = mix_terms(Term("hot dog", translations=(("es", "perrito"),)), Term("Pear"))
    history = DealHistory(is_reserved=partial(is_reserved, people))
    dealt_cards = (decks.deal_red(MODES, history, Random(seed)).card for seed in range(20))
    assert {card[0].text for card in dealt_cards} == {"Pear"}
