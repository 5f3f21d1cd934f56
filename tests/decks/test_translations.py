"""Import, storage, backup and export of decks with one column per language."""

import json

import pytest

from firmware_host.decks.cards import Term
from firmware_host.decks.dealing import LARGE_STACK_THRESHOLD, MixedDecks
from firmware_host.decks.exporting import EXPORTERS
from firmware_host.storage.deck_store import FORMAT_VERSION, DeckStore
from tests.decks.importing.helpers import import_content

WORDS = [("dog", "Hund", "пес"), ("light|house", "Leucht|turm", "маяк"), ("cat", "Katze", "кіт")]
CODES = ("en", "de", "uk")
OBJECTS = [dict(zip(CODES, row, strict=True)) for row in WORDS]
EXPECTED = [
    Term.from_marked(item["en"])._replace(translations=tuple(sorted(item.items())))
    for item in OBJECTS
]


def build_table(header, separator=","):
    return "\n".join([header, *map(separator.join, WORDS)]) + "\n"


INPUTS = [
    build_table("en,de,uk"),
    build_table("EN;DE;UA", ";"),
    build_table("English\tDeutsch\tУкраїнська", "\t"),
    build_table("Englisch,Deutsch,Ukrainisch"),
    build_table("word_en,word_de,word_uk"),
    build_table("Term (English),Term (German),Term (Ukrainian)"),
    build_table("en-GB,de-AT,uk-UA"),
    "Our party words\n\n" + build_table("en,de,uk"),
    OBJECTS,
    [{"word": item} for item in OBJECTS],
    {"cards": [{"terms": item} for item in OBJECTS]},
    {"cards": [{"term": item["en"], "terms": item} for item in OBJECTS]},
]


@pytest.mark.parametrize("content", INPUTS)
def test_all_languages_are_imported(content):
    result = import_content(content)
    assert (result.deck.terms, result.warnings) == (EXPECTED, ())


@pytest.mark.parametrize("content", INPUTS)
def test_column_option_imports_one_language(content):
    assert import_content(content, column="de").deck.terms == [
        Term.from_marked(item[1]) for item in WORDS
    ]


def test_other_columns_keep_roles_and_missing_translation_keeps_card():
    text = "id,de,en,mode,Definition en\n1,Hund,dog,mime,Barks\n2,,cat,draw,\n3,Kuh,,draw,\n"
    dog, cat, cow = import_content(text).deck.terms
    assert (dog.texts, dog.mode, dog.definition) == (["Hund", "dog"], "mime", "Barks")
    assert [term.to_language("de").text for term in (dog, cat, cow)] == ["Hund", "cat", "Kuh"]
    assert [term.to_language("en").text for term in (dog, cat, cow)] == ["dog", "cat", "Kuh"]


def test_missing_translation_falls_back_to_original():
    (term,) = import_content("Word,Deutsch\nlight|house,Leucht|turm\n").deck.terms
    german = term.to_language("de")
    assert (german.marked, german.to_language("pl").marked) == ("Leucht|turm", "light|house")


def test_list_of_language_names_is_imported_as_terms():
    assert len(import_content("English\nGerman\nFrench\n").deck.terms) == 3


def test_file_name_is_not_imported_as_picture():
    dog, cat = import_content("word,picture\ndog,dog.png\ncat,🐈\n").deck.terms
    assert (dog.picture, cat.picture) == ("", "🐈")


@pytest.mark.parametrize("file_format", EXPORTERS)
def test_multilingual_export_round_trips(file_format):
    deck = import_content(
        "de,en,mode\nHund,dog,mime\n,=cat,\na | b,,draw\nLeucht|turm,tower,\n"
    ).deck
    assert import_content(EXPORTERS[file_format](deck)).deck == deck


@pytest.mark.parametrize("size", [3, LARGE_STACK_THRESHOLD + 1])
def test_deck_store_preserves_translations(tmp_path, size):
    deck = import_content("en,de\n" + "".join(f"dog {n},Hund {n}\n" for n in range(size))).deck
    deck_store = DeckStore(tmp_path)
    deck_store.add_deck(deck)
    assert deck_store.load_deck(deck.name) == deck
    term = MixedDecks([deck_store.load_for_play(deck.name)]).find_term("dog 2")
    assert term.to_language("de").text == "Hund 2"


def test_single_language_deck_is_stored_in_current_format(tmp_path):
    DeckStore(tmp_path).add_deck(import_content("dog\ncat\n").deck)
    stored = json.loads(next((tmp_path / "decks").iterdir()).read_bytes())
    assert (stored["format"], stored["red"][0]) == (FORMAT_VERSION, [["dog", None, None, ""]])
