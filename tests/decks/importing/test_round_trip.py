import csv
import io

import openpyxl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from firmware_host.decks.exporting import EXPORTERS
from firmware_host.decks.shipped import SHIPPED_DECKS, load_shipped_deck
from tests.decks.importing.helpers import import_content

EDGE_CASE_TERMS = [
    *("=1+1", "'=x", "+49", "-ish", "@home", "# 1", "#N/A", "// no", "1984", "007", "TRUE", "---"),
    *("term", "mode", "draw", "Total", "a,b", "a;b", 'say "hi"', '"all"', "Note:", "[x]", "```"),
    *("x = ['y']", "key: value", "<div>", "- a", "猫、狗", "DOG", "BMW", "MÃ¶we", "<!--"),
    *(
        "light|house",
        "traffic |jam",
        "a | b",
        "a|b|c",
        "|",
        "sep=;",
        "_x0041_",
        "<b>",
        "}",
        "قطة",
        "🐶 dog",
    ),
]
TEXTS = st.sampled_from(EDGE_CASE_TERMS) | st.text(min_size=1, max_size=8)
CARDS = st.fixed_dictionaries(
    {"term": TEXTS},
    optional={"mode": st.sampled_from(["draw", "explain", "mime"]), "definition": TEXTS},
)
GREY_CARDS = st.lists(st.tuples(TEXTS, TEXTS, TEXTS), max_size=2).map(
    lambda cards: [
        {"term": term, "mode": mode, "grey card": f"{number}"}
        for number, card in enumerate(cards)
        for term, mode in zip(card, ["draw", "explain", "mime"], strict=True)
    ]
)


@pytest.mark.parametrize("file_format", EXPORTERS)
@pytest.mark.parametrize("name", SHIPPED_DECKS)
def test_shipped_deck_round_trips(name, file_format):
    deck = load_shipped_deck(name)
    result = import_content(EXPORTERS[file_format](deck), f"{name}.{file_format}")
    assert result.deck == deck
    assert result.warnings == ()


@pytest.mark.parametrize("file_format", EXPORTERS)
@settings(max_examples=60)
@given(st.lists(CARDS, max_size=6), GREY_CARDS, st.booleans())
def test_arbitrary_deck_round_trips(file_format, cards, grey, adult):
    deck = import_content([*cards, *grey, {"term": "dog"}], adult=adult, force=True).deck
    assert import_content(EXPORTERS[file_format](deck)).deck == deck


@pytest.mark.parametrize("file_format", EXPORTERS)
@pytest.mark.parametrize("term", EDGE_CASE_TERMS)
def test_edge_case_term_round_trips(file_format, term):
    deck = import_content([term]).deck
    assert import_content(EXPORTERS[file_format](deck)).deck == deck


def test_formula_is_exported_as_text():
    deck = import_content(["=1+1"]).deck
    rows = list(csv.reader(io.StringIO(EXPORTERS["csv"](deck).decode("utf-8-sig"))))
    assert rows[1][0] == "'=1+1"
    cell = openpyxl.load_workbook(io.BytesIO(EXPORTERS["xlsx"](deck))).active["A2"]
    assert (cell.value, cell.data_type) == ("=1+1", "s")
