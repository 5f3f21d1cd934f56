import pytest

from tests.decks.importing.helpers import get_likely_reading, import_as_text, import_content

TERMS = ["dog", "ice cream", "cat"]
TABOO = ["not", "these"]


@pytest.mark.parametrize(
    "document",
    [
        TERMS,
        ["dog", None, "", {"word": "ice cream"}, "cat"],
        [{"id": index, "word": term, "forbidden": TABOO} for index, term in enumerate(TERMS)],
        [{"category": "Home", "mainWord": term, "tabooWords": TABOO} for term in TERMS],
        [{"name": term, "taboo": TABOO, "hint": "no"} for term in TERMS],
        [{"word": term, "words": TABOO} for term in TERMS],
        [{"word": term, "clues": TABOO, "categories": TABOO} for term in TERMS],
        [{"title": term, "year": 1999, "cast": TABOO} for term in TERMS],
        [{"Begriff": term, "Tabuwörter": TABOO} for term in TERMS],
        [{"sana": term, "kielletyt": TABOO} for term in TERMS],
        [{"id": f"c{index}", "text": term} for index, term in enumerate(TERMS)],
        [{"word": {"en": term, "de": "nein"}} for term in TERMS],
        [{"word": "dog"}, {"Word": "ice cream"}, {"term": "cat"}],
        [[term, TABOO] for term in TERMS],
        [[term, 3] for term in TERMS],
        [["dog", "ice cream"], ["cat"]],
        [["Word", "Hint"], *([term, "no"] for term in TERMS)],
        {"words": TERMS},
        {"name": "Mine", "version": 2, "tags": TABOO, "authors": TABOO, "words": TERMS},
        {"name": "Mine", "changes": TABOO, "categories": TABOO, "cards": TERMS},
        {"meta": {"title": "Mine", "languages": TABOO}, "data": {"items": TERMS}},
        {"categories": [{"id": 1, "name": "Home"}], "words": [{"word": t} for t in TERMS]},
        {"words": TERMS, "forbidden": TABOO},
        {"category": "Home", "stuff": TERMS},
        {"Animals": ["dog"], "Words": ["ice cream"], "Authors": ["cat"]},
        {"Animals": ["dog"], "Taboo topics": ["ice cream"], "Info desk": ["cat"], "_note": TABOO},
        {"title": "Mine", "easy": ["dog"], "level 2": ["ice cream"], "Colors": ["cat"]},
        {"3": ["dog"], "4": ["ice cream"], "5": ["cat"]},
        {"categories": {"Home": {"icon": "x", "words": ["dog"]}, "Out": {"words": TERMS[1:]}}},
        {"decks": [{"name": "A", "cards": ["dog"]}, {"name": "B", "cards": TERMS[1:]}]},
        [{"category": "A", "things": ["dog"]}, {"category": "B", "things": TERMS[1:]}],
        [{"points": 3, "words": ["dog"]}, {"points": 4, "words": TERMS[1:]}],
        {"en": {"Home": {"easy": ["dog"], "hard": TERMS[1:]}}},
        {f"id{index}": {"word": term, "taboo": TABOO} for index, term in enumerate(TERMS)},
        {term: {"taboo": TABOO, "points": 1} for term in TERMS},
        {"1": "dog", "2": "ice cream", "3": "cat"},
        {"dog": "It barks", "ice cream": "It melts", "cat": "It purrs"},
        '{"word": "dog"}\n{"word": "ice cream"}\n{"word": "cat"}\n',
        '// mine\n["dog", /* cold */ "ice cream", "cat",\n]',
        "export const WORDS = [{word: 'dog'}, {word: 'ice cream'}, {word: \"cat\"},];",
        '{"Home": ["dog"], "Home": ["ice cream", "cat"]}',
        '```json\n["dog", "ice cream", "cat"]\n```',
    ],
)
def test_document_structures_yield_same_terms(document):
    assert import_as_text(document) == "dog / ice cream / cat"


@pytest.mark.parametrize(
    "document",
    [
        [{"term": "dog", "mode": "draw"}, {"term": "cat", "mode": "MIME"}],
        [{"name": "dog", "type": "Zeichnen"}, {"name": "cat", "type": "Pantomime"}],
        [["dog", "draw"], ["cat", "mime"]],
        [{"id": 1, "draw": "dog", "mime": "cat"}],
        [{"draw": {"word": "dog", "points": 3}, "mime": {"word": "cat", "points": 4}}],
        {"draw": ["dog"], "act": ["cat"]},
        {"name": "Mine", "modes": {"malen": {"3": ["dog"]}, "Pantomime": {"4": ["cat"]}}},
        {"3": {"sketch": ["dog"]}, "4": {"charades": [{"word": "cat"}]}},
        [{"mode": "draw", "words": ["dog"]}, {"name": "Mime", "words": ["cat"]}],
        {"dog": "draw", "cat": "mime"},
        {"dog": {"mode": "draw"}, "cat": {"mode": "mime"}},
    ],
)
def test_modes_are_read_from_fields_and_keys(document):
    assert import_as_text(document) == "dog:draw / cat:mime"


def test_deck_name_does_not_set_mode():
    assert import_as_text({"name": "Charades", "words": ["dog"]}) == "dog"


def test_number_in_term_list_is_term():
    assert import_as_text(["dog", 1984, True]) == "dog / 1984"


def test_keys_are_categories_unless_keys_are_terms_is_set():
    document = {"dog": ["bark", "bone"], "cat": ["purr"]}
    assert import_as_text(document) == "bark / bone / purr"
    assert "--keys-are-terms" in import_content(document).guesses[0]
    assert import_as_text(document, keys_are_terms=True) == "dog / cat"
    assert import_as_text({"name": "Mine", "cards": document}, keys_are_terms=True) == "dog / cat"


def test_many_keys_with_short_lists_produce_warning():
    document = {f"term {letter}": TABOO for letter in "abcdefghijklmnopq"}
    assert get_likely_reading(document) == {"keys_are_terms": True}


def test_column_option_selects_key():
    assert import_as_text([{"en": "dog", "de": "Hund"}], column="de") == "Hund"


@pytest.mark.parametrize(
    "document",
    [{"adult": True, "words": TERMS}, [{"word": "dog", "nsfw": True}], {"NSFW": TERMS}],
)
def test_adult_flag_is_read_from_document(document):
    assert import_content(document).deck.adult
    assert not import_content(document, adult=False).deck.adult


def test_repeated_key_is_reported():
    result = import_content('[{"term": "cat", "term": "dog"}, {"term": "owl"}]', "list.json")
    assert "A key is repeated, so only its last value was kept." in result.warnings
