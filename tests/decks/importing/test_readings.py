"""Ranked readings, the report of omitted text, and the detection of adult lists."""

from pathlib import Path

import pytest

from firmware_host.decks import importing
from firmware_host.decks.shipped import ADULT_DECKS, load_shipped_deck
from firmware_host.util.errors import InputError
from tests.decks.importing.helpers import import_as_text, import_content

FIXTURE_DIRECTORY = Path(__file__).parent / "fixtures"
GARDEN_TERMS = "Spaten / Gießkanne / Rechen / Hecke / Kompost"
CARD_TERMS = (
    "Lantern / Anchor / Pillow / Ladder / Kettle / Saddle / Compass / Violin / Igloo / Wallet / "
    "Trumpet / Glacier / Helmet / Parrot / Oven"
)


def import_fixture(name, **options):
    return import_content((FIXTURE_DIRECTORY / name).read_bytes(), name, **options)


def join_terms(result):
    return " / ".join(term.text for term in result.deck.terms)


@pytest.mark.parametrize(
    ("name", "expected_terms"),
    [
        ("anki-guid.txt", GARDEN_TERMS),
        ("anki-guid-no-equals.txt", GARDEN_TERMS),
        ("cards-and-range.json", "Lighthouse / A Snowplough / Teapot / The Postman"),
        ("mature_cards.json", "hangover / strip poker / one-night stand / lap dance"),
        ("numbered-columns.csv", "lighthouse / hiccup / rush hour"),
        ("colon-hyphens.txt", "lantern / anchor / pillow / ladder / kettle"),
    ],
)
def test_first_reading_has_expected_terms(name, expected_terms):
    result = import_fixture(name)
    assert (join_terms(result), result.warnings) == (expected_terms, ())


@pytest.mark.parametrize("name", ["term-to-forbidden.json", "card-grid.xlsx"])
def test_ambiguous_file_warns_and_each_reading_matches_its_summary(name):
    first_result = import_fixture(name)
    assert "is ambiguous" in first_result.warnings[0]
    results = [import_fixture(name, reading=n + 1) for n in range(len(first_result.readings))]
    assert CARD_TERMS in map(join_terms, results)
    for reading, result in zip(first_result.readings, results, strict=True):
        assert (result.readings, result.warnings) == (first_result.readings, ())
        assert reading.term_count == len(result.deck.terms)
        assert reading.samples[-1] == result.deck.terms[-1].text


@pytest.mark.parametrize("number", [0, 2])
def test_unknown_reading_is_rejected(number):
    with pytest.raises(InputError, match=f"no reading {number}; the last one is 1"):
        import_content("dog\ncat\n", reading=number)


def test_explicit_option_is_not_overridden_by_reading():
    readings = import_content("dog,Hund\ncat,Katze\n", column="2").readings
    assert not any("column" in reading.overrides for reading in readings)


def test_large_file_offers_only_likely_readings(monkeypatch):
    monkeypatch.setattr(importing, "LARGE_FILE_BYTES", 10)
    readings = import_content("dog,Hund\ncat,Katze\n").readings
    assert [reading.overrides for reading in readings] == [{}, {"column": "2"}]


def test_headings_above_sentences_are_terms_with_definitions():
    terms = import_fixture("heading-cards.md").deck.terms
    assert len(terms) == 6
    assert (terms[2].text, terms[2].definition) == ("TEAPOT", "Short, stout and often hot.")
    assert import_as_text("# Mine\n## dog\nIt barks.\n## cat\nIt purrs.\n", "a.md") == "dog / cat"


def test_anki_markup_is_stripped():
    text = "#separator:Semicolon\n#html:true\n<b>dog</b> [sound:a.mp3];Hund\ncat;Katze\n"
    assert import_as_text(text) == import_as_text(f"```\n{text}```\n") == "dog / cat"


def test_several_terms_per_line_produce_warning():
    assert "cuts are ambiguous" in import_fixture("three-a-line.txt").warnings[0]
    assert not import_content("spill the beans\nbreak a leg\nonce in a blue moon\n").warnings


def test_all_terms_of_card_are_imported_with_difficulty():
    terms = import_fixture("six-a-card.json").deck.terms
    assert len(terms) == 18
    difficulties = {term.text: term.labels.difficulty for term in terms[:3]}
    assert difficulties == {"sandcastle": 1, "doorbell": 2, "moonlight": 3}


@pytest.mark.parametrize(
    ("text", "expected_difficulties"),
    [
        ("a (1)\nb (2)\nc (3)", [1, 2, 3]),
        ("a [4 points]\nb [5 points]\nc", [2, 3, None]),
        ("a (1)\nb (5)\nc (10)", [1, 2, 3]),
        ("Rocky (2)\nJaws\nUp", [None] * 3),
    ],
)
def test_points_are_scaled_to_difficulty(text, expected_difficulties):
    terms = import_content(text).deck.terms
    assert [term.labels.difficulty for term in terms] == expected_difficulties


@pytest.mark.parametrize(
    ("content", "expected_guess"),
    [
        ("Word,Taboo\ndog,bark\n", 'Left out "Taboo".'),
        ("Word,Word de,Word (German)\ndog,Hund,Köter\n", 'Left out "Word (German)".'),
        ("Word,Note\na,\nb,rare\n" + "c,\n" * 600, 'Left out "Note".'),
        ([{"word": "dog", "taboo": ["bark"]}], 'Left out "taboo".'),
        ([["dog", ["bark"]], ["cat", ["purr"]]], "Left out column 2."),
        ({"title": "Mine", "words": ["dog"], "range": {"end": 1}}, 'Left out "title", "range".'),
    ],
    ids=range(6),
)
def test_omitted_text_is_reported(content, expected_guess):
    assert expected_guess in import_content(content).guesses


@pytest.mark.parametrize(
    ("text", "flags", "options"),
    [
        ("dog: barks\ncat: purrs\n", "--separator colon --column 1", {"separator": "colon"}),
        ("Word\tId\ndog\t1\nreturn ('x\t2\n", "--separator tab", {"separator": "tab"}),
        ("#separator:tab\n#guid column:1\nk1;dog\n", "--separator semicolon", {"separator": ";"}),
        ("Word\n", "--no-header", {"header": False}),
    ],
)
def test_refusal_advises_working_flags(text, flags, options):
    with pytest.raises(InputError, match=f"With {flags} the file gives"):
        import_content(text)
    assert import_content(text, **options).deck.terms


@pytest.mark.parametrize("name", ["mature_cards", "explicitWords", "after-dark", "party 18+"])
def test_adult_vocabulary_applies_to_every_name(name):
    assert import_content("dog\n", f"{name}.txt").deck.adult
    assert import_content(f"# {name}\ndog\n").deck.adult
    assert import_content({name: ["dog"]}).deck.adult
    assert import_content(f"Category,Word\n{name},dog\n").deck.adult


@pytest.mark.parametrize("text", ["dog\nstrip poker\n", "dog\nhangover\none-night stand\n"])
def test_adult_terms_lock_deck_until_owner_answers(text):
    result = import_content(text)
    assert result.deck.adult and result.is_audience_uncertain
    assert "--no-adult" in result.warnings[0]
    assert "dog" not in str(result.format_preview() + result.format_readings())
    for is_adult in (True, False):
        answered_result = import_content(text, adult=is_adult)
        assert answered_result.deck.adult == is_adult
        assert not (answered_result.is_audience_uncertain or answered_result.warnings)


def test_innocent_terms_do_not_lock_deck():
    assert not import_content("Moby Dick\nSussex\ncocktail\npoker\n", "essex.txt").deck.adult


@pytest.mark.parametrize("name", ["family", "family-de", "club", "club-de"])
def test_audience_of_shipped_deck_is_detected_from_terms(name):
    text = "\n".join(term.text for term in load_shipped_deck(name).terms)
    assert import_content(text).deck.adult == (name in ADULT_DECKS)
