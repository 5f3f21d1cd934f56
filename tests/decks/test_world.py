"""Tests for the `world` deck: counts, labels, uniqueness, and legibility in every language."""

import re
from collections import Counter

import pytest

from firmware_host.decks.cards import SPLIT_MARK
from firmware_host.decks.shipped import DATA_DIR, WORLD, load_shipped_deck
from firmware_host.games.activity.views import GreyCardView, SecretTermView
from firmware_host.locales import LANGUAGES
from firmware_host.render.fonts import find_unsupported_characters
from firmware_host.rules.track import Mode
from tests.render.test_terms import fits_in_body, render_picture

MAX_TERM_LENGTH = 24
MAX_CHILD_AGE = 7

parametrize_language = pytest.mark.parametrize("language", LANGUAGES)


@pytest.fixture
def deck():
    return load_shipped_deck(WORLD)


def translate_terms(terms, language):
    return tuple(term.to_language(language) for term in terms)


def test_deck_has_minimum_term_counts(deck):
    red_counts = Counter(term.mode for (term,) in deck.red)
    assert len(deck.terms) >= 1800
    assert min(red_counts[mode] for mode in Mode) >= 500
    assert len(deck.grey) >= 50


def test_each_grey_card_has_one_term_per_mode(deck):
    assert {tuple(term.mode for term in card) for card in deck.grey} == {tuple(Mode)}
    body = (DATA_DIR / WORLD / "grey.tsv").read_text("utf-8").partition("\n")[2]
    assert {len(card.splitlines()) for card in body.split("\n\n")} == {len(Mode)}


def test_every_term_has_every_language(deck):
    assert {frozenset(dict(term.translations)) for term in deck.terms} == {frozenset(LANGUAGES)}


@pytest.mark.parametrize("mode", Mode)
def test_each_mode_has_terms_of_every_difficulty_and_for_children(deck, mode):
    labels = [term.labels for term in deck.terms if term.mode == mode]
    assert all(sum(label.difficulty == level for label in labels) >= 75 for level in (1, 2, 3))
    assert sum(label.min_age <= MAX_CHILD_AGE for label in labels) >= 120


def test_some_grey_cards_suit_children(deck):
    card_ages = [max(term.labels.min_age for term in card) for card in deck.grey]
    assert sum(age <= MAX_CHILD_AGE for age in card_ages) >= 8


@parametrize_language
def test_terms_are_unique_ignoring_case_and_punctuation(deck, language):
    counts = Counter(re.sub(r"\W", "", term.key) for term in translate_terms(deck.terms, language))
    assert [key for key, count in counts.items() if count > 1] == []


@parametrize_language
def test_terms_are_capitalized_and_within_length_limit(deck, language):
    assert [
        text
        for text, *_fields in translate_terms(deck.terms, language)
        if not text[:1].isupper()
        or len(text) > MAX_TERM_LENGTH
        or SPLIT_MARK in text
        or text != " ".join(text.split())
    ] == []


@parametrize_language
def test_every_term_fits_oled(deck, language):
    assert [
        term.text
        for term in translate_terms(deck.terms, language)
        if not fits_in_body(SecretTermView(term)) or find_unsupported_characters(term.text)
    ] == []


@parametrize_language
def test_every_grey_card_fits_oled(deck, language):
    assert [
        text
        for card in deck.grey
        for text in render_picture(GreyCardView(translate_terms(card, language))).truncated_texts
    ] == []
