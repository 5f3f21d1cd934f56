"""Tests for the shipped decks. Failures give file and line, never the term, which may be adult."""

import re
from collections import Counter, defaultdict
from typing import NamedTuple

import pytest

from firmware_host.decks.cards import SPLIT_MARK, Term
from firmware_host.decks.shipped import CLUB, DATA_DIR, FAMILY, SHIPPED_DECKS, load_shipped_deck
from firmware_host.rules.activity import Mode

CARDS_PER_MODE = 110
MAX_TERM_LENGTH = 26
MAX_WORD_LENGTH = 18
MAX_DEFINITION_LENGTH = 60
MIN_SPLIT_RATIO = 0.85
MAX_USES_PER_PART = 5
THEMES = {
    *("animals", "nature", "food", "home", "clothes", "body", "people", "work", "travel"),
    *("sport", "leisure", "arts", "science", "fantasy", "ideas", "romance", "nightlife"),
}
LETTERS = "A-Za-zÄÖÜäöüßéè"

STOP_WORDS = {
    "a",
    "an",
    "and",
    "at",
    "for",
    "in",
    "it",
    "of",
    "on",
    "s",
    "the",
    "to",
    "with",
    "your",
}
ENGLISH_SUFFIX = re.compile(r"(?<=...)(ies|ied|ing|ers|er|ed|es|ly|s|y|e)$")
GERMAN_SUFFIX = re.compile(r"(?<=...)(erin|ern|en|er|es|e|n|s)$")
UMLAUTS = str.maketrans({"ä": "a", "ö": "o", "ü": "u", "ß": "ss", "é": "e", "è": "e"})

WORD_DECKS = (FAMILY, CLUB, "family-de", "club-de")
parametrize_deck = pytest.mark.parametrize("name", WORD_DECKS)
parametrize_stack = pytest.mark.parametrize("stack", ["red", "grey"])


class Row(NamedTuple):
    location: str
    term: Term

    @property
    def suffix_pattern(self):
        return GERMAN_SUFFIX if "-de/" in self.location else ENGLISH_SUFFIX


def load_rows(name, stack):
    lines = (DATA_DIR / name / f"{stack}.tsv").read_text(encoding="utf-8").splitlines()
    line_numbers = [number for number, line in enumerate(lines, 1) if line][1:]
    terms = [term for card in getattr(load_shipped_deck(name), stack) for term in card]
    return [
        Row(f"{name}/{stack}.tsv:{n}", term) for n, term in zip(line_numbers, terms, strict=True)
    ]


def load_all_rows():
    return [
        row for name in WORD_DECKS for stack in ("red", "grey") for row in load_rows(name, stack)
    ]


def find_locations(predicate):
    return [row.location for row in load_all_rows() if predicate(row.term)]


def tokenize_text(text):
    folded = text.lower().translate(UMLAUTS)
    return [word for word in re.findall(r"[a-z]+", folded) if word not in STOP_WORDS]


def stem_word(word, suffix_pattern):
    """Return an approximate stem, equal for `hug`, `hugs`, `hugger` and `hugging`."""
    return re.sub(r"(.)\1$", r"\1", suffix_pattern.sub("", word))


def get_part_stems(row):
    return [stem_word(word, row.suffix_pattern) for word in tokenize_text(row.term.marked)]


def is_term_in_definition(row):
    """Return whether the definition contains a word of the term, inflected or in a compound."""
    term_stems = {
        *get_part_stems(row),
        *(stem_word(word, row.suffix_pattern) for word in tokenize_text(row.term.text)),
    }
    long_stems = tuple(part for part in term_stems if len(part) >= 4)
    return any(
        stem_word(word, row.suffix_pattern) in term_stems
        or word.startswith(long_stems)
        or stem_word(word, row.suffix_pattern).endswith(long_stems)
        for word in tokenize_text(row.term.definition)
    )


def find_duplicate_locations(get_key):
    locations = defaultdict(list)
    for row in load_all_rows():
        locations[get_key(row)].append(row.location)
    return [group for group in locations.values() if len(group) > 1]


def test_only_club_decks_are_adult():
    assert [name for name in SHIPPED_DECKS if load_shipped_deck(name).adult] == [CLUB, "club-de"]


@pytest.mark.parametrize("name", SHIPPED_DECKS)
def test_every_term_has_valid_labels(name):
    deck = load_shipped_deck(name)
    difficulties, themes, ages, spice_levels = map(
        set, zip(*(term.labels for term in deck.terms), strict=True)
    )
    assert {1, 2} <= difficulties <= {1, 2, 3}
    assert themes <= THEMES
    assert ages <= ({18} if deck.adult else {5, 7, 10, 13, 16})
    assert spice_levels == ({1, 2, 3} if deck.adult else {None})


@parametrize_deck
def test_red_stack_has_equal_card_count_per_mode(name):
    modes = Counter(term.mode for (term,) in load_shipped_deck(name).red)
    assert modes == dict.fromkeys(Mode, CARDS_PER_MODE)


@parametrize_deck
def test_each_grey_card_has_one_term_per_mode(name):
    modes = [[term.mode for term in card] for card in load_shipped_deck(name).grey]
    assert modes == [list(Mode)] * CARDS_PER_MODE


@parametrize_deck
@parametrize_stack
def test_file_starts_with_header(name, stack):
    header = (DATA_DIR / name / f"{stack}.tsv").read_text(encoding="utf-8").splitlines()[0]
    label_columns = "\tdifficulty\ttheme\tmin_age" + "\tspice" * name.startswith(CLUB)
    assert header == "mode\tterm\tdefinition" + label_columns


@parametrize_deck
def test_blank_lines_separate_grey_cards(name):
    body = (DATA_DIR / name / "grey.tsv").read_text(encoding="utf-8").partition("\n")[2]
    sizes = {len(card.splitlines()) for card in body.split("\n\n")}
    assert sizes == {len(Mode)}


@parametrize_deck
@parametrize_stack
@pytest.mark.parametrize("mode", Mode)
def test_most_terms_have_two_parts(name, stack, mode):
    splits = [row.term.split is not None for row in load_rows(name, stack) if row.term.mode == mode]
    assert sum(splits) / len(splits) >= MIN_SPLIT_RATIO


def test_terms_are_capitalised_with_valid_split_position():
    pattern = re.compile(
        rf"[A-ZÄÖÜ][{LETTERS}', -]*({re.escape(SPLIT_MARK)}[{LETTERS}][{LETTERS}' -]*)?"
    )
    assert find_locations(lambda term: not pattern.fullmatch(term.marked)) == []
    assert find_locations(lambda term: term.text != " ".join(term.text.split())) == []


def test_terms_are_within_length_limits():
    assert find_locations(lambda term: len(term.text) > MAX_TERM_LENGTH) == []
    assert find_locations(lambda term: max(map(len, term.text.split())) > MAX_WORD_LENGTH) == []


def test_definitions_have_valid_length_and_characters():
    pattern = re.compile(rf"[A-ZÄÖÜ][ -~{LETTERS}]{{9,{MAX_DEFINITION_LENGTH - 1}}}")
    assert find_locations(lambda term: not pattern.fullmatch(term.definition)) == []


def test_no_definition_contains_words_of_its_term():
    assert [row.location for row in load_all_rows() if is_term_in_definition(row)] == []


@pytest.mark.parametrize(
    ("marked", "definition", "expected"),
    [
        ("Light|house", "A house by the sea", True),
        ("Light|house", "It lights the way", True),
        ("Light|house", "A tall flashlight", True),
        ("Tree |hugger", "Is fond of hugging", True),
        ("Ice |skating", "Done on skates", True),
        ("Tug of |war", "A test of strength", False),
        ("Cat |flap", "Hard to catch a pet in", False),
    ],
)
def test_term_words_are_detected_in_inflected_forms(marked, definition, expected):
    assert (
        is_term_in_definition(Row("", Term.from_marked(marked, definition=definition))) == expected
    )


def test_terms_are_unique_ignoring_spacing():
    assert (
        find_duplicate_locations(
            lambda row: (row.suffix_pattern, *"".join(tokenize_text(row.term.text)))
        )
        == []
    )


def test_terms_are_unique_ignoring_word_order_and_suffixes():
    assert (
        find_duplicate_locations(lambda row: (row.suffix_pattern, *sorted(get_part_stems(row))))
        == []
    )


def test_definitions_are_unique():
    assert find_duplicate_locations(lambda row: row.term.definition.lower()) == []


@parametrize_deck
@parametrize_stack
def test_no_part_exceeds_usage_limit(name, stack):
    locations = defaultdict(list)
    for row in load_rows(name, stack):
        for part in set(get_part_stems(row)):
            locations[part].append(row.location)
    overused = [group for group in locations.values() if len(group) > MAX_USES_PER_PART]
    assert overused == []
