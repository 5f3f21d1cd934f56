import shutil
from random import Random
from unittest.mock import patch

import pytest

from firmware_host.decks import packed
from firmware_host.decks.cards import Deck, Term
from firmware_host.decks.dealing import DealHistory, MixedDecks, get_term_keys
from firmware_host.decks.shipped import load_shipped_deck
from firmware_host.rules.activity import Mode
from firmware_host.storage.deck_store import DeckStore
from firmware_host.util.errors import InputError

MODES = list(Mode)


def build_deck(*texts, mode=None):
    return Deck("custom", tuple((Term(text, mode),) for text in texts))


@pytest.mark.parametrize(
    ("deal_card", "size"), [(MixedDecks.deal_red, 330), (MixedDecks.deal_grey, 110)]
)
def test_stack_is_exhausted_before_reshuffle(deal_card, size):
    decks, rng, dealt = MixedDecks([load_shipped_deck("family")]), Random(1), set()
    for _ in range(size):
        card, reshuffled = deal_card(decks, MODES, DealHistory(dealt), rng)
        assert not reshuffled and dealt.isdisjoint(get_term_keys(card))
        dealt |= get_term_keys(card)
    assert deal_card(decks, MODES, DealHistory(dealt), rng).reshuffled == dealt


@pytest.mark.parametrize("dealt", [set(), {"a", "b"}])
def test_card_is_not_dealt_twice_in_succession(dealt):
    decks, history = MixedDecks([build_deck("A", "B")]), DealHistory(dealt, just_played={"a"})
    assert {decks.deal_red(MODES, history, Random(seed)).card[0].text for seed in range(20)} == {
        "B"
    }


def test_duplicate_term_across_decks_is_one_card():
    decks = MixedDecks([build_deck("Apple"), build_deck("APPLE", "Pear")])
    assert decks.deal_red(MODES, DealHistory({"apple"}), Random(1)).card[0].text == "Pear"


def test_deal_assigns_mode_only_to_term_without_mode():
    preferred_modes = [Mode.MIME, Mode.DRAW, Mode.EXPLAIN]
    assert (
        MixedDecks([build_deck("A")])
        .deal_red(preferred_modes, DealHistory(), Random(1))
        .card[0]
        .mode
        is Mode.MIME
    )
    draw_decks = MixedDecks([build_deck("A", mode=Mode.DRAW)])
    assert draw_decks.deal_red(preferred_modes, DealHistory(), Random(1)).card[0].mode is Mode.DRAW


def test_grey_card_is_built_from_red_cards_without_grey_stack():
    card = (
        MixedDecks([build_deck("A", "B", "C", mode=Mode.DRAW)])
        .deal_grey(MODES, DealHistory(), Random(1))
        .card
    )
    assert [term.mode for term in card] == MODES and get_term_keys(card) == {"a", "b", "c"}
    assert len(MixedDecks([build_deck("A")]).deal_grey(MODES, DealHistory(), Random(1)).card) == 1


def test_red_card_is_built_from_grey_cards_without_red_stack():
    grey = tuple(Term(mode.value, mode) for mode in Mode)
    assert (
        MixedDecks([Deck("custom", (), (grey,))])
        .deal_red([Mode.MIME], DealHistory(), Random(1))
        .card
        == grey[2:]
    )


@pytest.fixture
def large_deck(tmp_path):
    """A `LargeDeck` with 1,500 draw terms and one mime term."""
    terms = [Term(f'Möwe "{n}"', Mode.DRAW, 2, "a bird") for n in range(1500)]
    cards = tuple((term,) for term in (*terms, Term("hiccup", Mode.MIME)))
    DeckStore(tmp_path).add_deck(Deck("large", cards))
    return DeckStore(tmp_path).load_for_play("large")


def test_large_deck_deal_decodes_only_sample_and_finds_rare_mode(large_deck, monkeypatch):
    decoded, decode = [], packed.parse_card
    monkeypatch.setattr(packed, "parse_card", lambda card: decoded.append(1) or decode(card))
    deal = MixedDecks([large_deck]).deal_red([Mode.MIME, Mode.DRAW], DealHistory(), Random(1))
    assert deal.card == (Term("hiccup", Mode.MIME),)
    assert len(decoded) < 40


def test_large_deck_is_exhausted_before_reshuffle(large_deck):
    decks, all_keys = MixedDecks([large_deck]), {card[0].key for card in large_deck.red}
    last = decks.deal_red(MODES, DealHistory(all_keys - {'möwe "77"'}), Random(1))
    assert last == ((Term('Möwe "77"', Mode.DRAW, 2, "a bird"),), frozenset())
    assert decks.deal_red(MODES, DealHistory(all_keys), Random(1)).reshuffled == all_keys


def test_find_term_searches_large_deck(large_deck):
    decks = MixedDecks([load_shipped_deck("family"), large_deck])
    assert decks.find_term('Möwe "1499"') == Term('Möwe "1499"', Mode.DRAW, 2, "a bird")
    assert decks.find_term("a bird") is decks.find_term("draw") is None


def test_large_grey_deck_supplies_both_stacks(tmp_path):
    grey = tuple(tuple(Term(f"{mode} {n}", mode) for mode in Mode) for n in range(1100))
    DeckStore(tmp_path).add_deck(Deck("grey", (), grey))
    decks = MixedDecks([DeckStore(tmp_path).load_for_play("grey")])
    assert decks.deal_grey(MODES, DealHistory(), Random(1)).card in grey
    assert decks.deal_red([Mode.MIME], DealHistory(), Random(1)).card[0].text.startswith("mime ")


def test_truncated_large_deck_is_reported_as_corrupt(large_deck, tmp_path):
    shutil.rmtree(tmp_path / "deck-copies")
    (file,) = (tmp_path / "decks").iterdir()
    file.write_bytes(b"".join(file.read_bytes().splitlines(keepends=True)[:900]))
    with pytest.raises(InputError, match="damaged"):
        DeckStore(tmp_path).load_for_play("large")


def test_large_deck_is_validated_in_child_process(large_deck, tmp_path):
    with patch.object(packed, "parse_card", wraps=packed.parse_card) as decode:
        assert len(DeckStore(tmp_path).load_for_play("large").red) == 1501
    decode.assert_not_called()


def test_corrupt_card_in_large_deck_is_detected_on_load(large_deck, tmp_path):
    shutil.rmtree(tmp_path / "deck-copies")
    (file,) = (tmp_path / "decks").iterdir()
    file.write_bytes(file.read_bytes().replace(b'"mime"', b'"m\0me"'))
    with pytest.raises(InputError, match="damaged"):
        DeckStore(tmp_path).load_for_play("large")


def test_large_deck_load_reports_out_of_memory(large_deck, tmp_path):
    with (
        patch("firmware_host.storage.deck_store.run_in_worker", side_effect=MemoryError),
        pytest.raises(InputError, match=r"cannot read it: .*memory"),
    ):
        DeckStore(tmp_path).load_for_play("large")
