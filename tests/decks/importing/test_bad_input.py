import io
import json
import random
import zipfile

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from firmware_host.decks import limits
from firmware_host.decks.importing.deck_builder import normalize_text
from firmware_host.util.errors import InputError
from tests.decks.importing.helpers import build_workbook, import_content

WORKBOOK = build_workbook(Sheet1=[["Word", "Mode"], ["dog", "draw"]])
SHEET_MEMBER = "xl/worksheets/sheet1.xml"


def build_zip(members):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return file.getvalue()


def modify_workbook(transform):
    with zipfile.ZipFile(io.BytesIO(WORKBOOK)) as archive:
        members = {name: archive.read(name) for name in archive.namelist()}
    return build_zip(members | {SHEET_MEMBER: transform(members[SHEET_MEMBER])})


def get_import_error(content, **options):
    with pytest.raises(InputError) as raised:
        import_content(content, "list.csv", **options)
    assert raised.value.file == "list.csv"
    return raised.value


INVALID_INPUTS = {
    "empty file": (b"", "empty", None),
    "whitespace only": (b"\xef\xbb\xbf \r\n\t\n", "empty", None),
    "comments": ("# nothing yet\n", "no terms", None),
    "header": ("Word,Mode\n", "no terms", None),
    "metadata": ({"name": "Mine", "version": 1}, "no terms", None),
    "numbers": ([1, 2, 3], "no terms", None),
    "empty array": ("[]", "no terms", None),
    "overlong term": ("x" * 5000, "over 200 characters", None),
    "nul": (b"dog\ncat\x00\n", "binary", 2),
    "random bytes": (random.Random(1).randbytes(4000), "binary", 1),
    "png": (b"\x89PNG\r\n\x1a\n", "binary", 1),
    "xls": (b"\xd0\xcf\x11\xe0", "Office", None),
    "html": ("<!DOCTYPE html>\n<p>dog", "web page", 1),
    "utf-8": ("Möwe\nBär\nT".encode() + b"\xfcr\n", "mixes UTF-8", 1),
    "utf-16": ("dog\ncat".encode("utf-16")[:-1], "utf-16", 2),
    "unclosed quote": ('term,mode\ndog,draw\n"cat,mime\ncow,draw\n', "not closed", 3),
    "unclosed quote before quoted cell": (
        'term,mode\n"cat,mime\ncow,draw\n"pig",draw\n',
        "not closed",
        2,
    ),
    "truncated json": ('{"words": [\n"dog",\n"cat"\n', "not closed", 1),
    "json missing comma": ('// mine\n[\n"dog"\n"cat"]', "JSON is broken", 4),
    "json unclosed string": ('[\n"dog,\n"cat"]', "JSON is broken", 2),
    "json unquoted strings": ("[dog, cat]", "JSON is broken", 1),
    "zip": (build_zip({"word/document.xml": "dog"}), "not an xlsx", None),
    "truncated workbook": (WORKBOOK[:2000], "damaged", None),
    "truncated sheet": (modify_workbook(lambda xml: xml[: xml.index(b"draw")]), "damaged", None),
}


@pytest.mark.parametrize(("content", "cause", "line"), INVALID_INPUTS.values(), ids=INVALID_INPUTS)
def test_import_error_has_cause_and_line(content, cause, line):
    error = get_import_error(content)
    assert cause in error.cause
    assert error.line == line


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"column": "Begriff"}, 'the file has "Word", "Mode"'),
        ({"encoding": "klingon"}, "not an encoding"),
        ({"encoding": "hex"}, "not an encoding"),
        ({"separator": "dots"}, "--separator takes"),
        ({"sheet": "1"}, "--sheet is for xlsx"),
    ],
)
def test_invalid_option_reports_cause(options, cause):
    assert cause in get_import_error("Word,Mode\ndog,draw\n", **options).cause


SHEET_DATA_END = b"</sheetData>"
FILLED_ROW = b"<row><c><v>1</v></c></row>"
OVERSIZED_INPUTS = {
    "25 MB": lambda: b"x" * (limits.MAX_FILE_BYTES + 1),
    "100,000 terms": lambda: "dog\n" * (limits.MAX_TERMS + 1),
    "500,000 lines": lambda: "dog" + "\n" * (limits.MAX_LINES + 1),
    "1,000,000 cells": lambda: "," * (limits.MAX_CELLS + 1),
    "200 columns": lambda: "Word" + ",x" * 200 + "\ndog" + ",y" * 200,
    "20 levels": lambda: "[" * 21 + '"dog"' + "]" * 21,
    "levels of nesting": lambda: '{"a":' * 100_000,
    "120 MB when unpacked": lambda: modify_workbook(
        lambda xml: xml + b" " * limits.MAX_UNPACKED_BYTES
    ),
    "110,000 rows": lambda: modify_workbook(
        lambda xml: xml.replace(SHEET_DATA_END, FILLED_ROW * limits.MAX_ROWS + SHEET_DATA_END)
    ),
    "16 MB of terms": lambda: (
        "Word,Meaning\n" + "".join(f"t{n},{'猫' * 500}\n" for n in range(11_000))
    ),
}


@pytest.mark.parametrize("limit", OVERSIZED_INPUTS)
def test_error_names_exceeded_limit(limit):
    assert limit in get_import_error(OVERSIZED_INPUTS[limit]()).cause


@pytest.mark.parametrize("cell_reference", [b"XFD1048576", b"CA1000000", b"Z200000"])
def test_distant_cell_is_rejected_by_cell_limit(cell_reference):
    row = b'<row><c r="%s"><v>1</v></c></row>' % cell_reference
    assert (
        "cells"
        in get_import_error(
            modify_workbook(lambda xml: xml.replace(SHEET_DATA_END, row + SHEET_DATA_END))
        ).cause
    )


def test_input_at_limit_is_accepted():
    assert len(import_content("[" * 20 + '"dog"' + "]" * 20).deck.red) == 1
    text = "Word\n" + "\n".join(f"term {number}" for number in range(limits.MAX_TERMS))
    assert len(import_content(text).deck.red) == limits.MAX_TERMS


WORDS = ["word", "Words", "mode", "draw", "mime", "name", "taboo", "easy", "grey card", "dog", "1"]
SYNTAX_TOKENS = [
    *",;|\t\n\n\n\r\"'#[]{}:-=* ",
    "//",
    "---",
    "```",
    "sep=",
    "é",
    "\u0301",
    "\ufeff",
    "1. ",
]
SYNTAX_TOKENS += [
    ": ",
    "- ",
    "\n  ",
    " = ",
    "&a ",
    "*a",
    "<<",
    "<div>",
    "<!--",
    "(",
    ")",
    "，",
    "、",
    "DOG",
]
TEXTS = st.lists(st.sampled_from(WORDS + SYNTAX_TOKENS), max_size=40).map("".join)
DOCUMENTS = st.recursive(
    st.none() | st.booleans() | st.floats() | st.sampled_from(WORDS) | st.text(max_size=4),
    lambda children: (
        st.lists(children, max_size=4) | st.dictionaries(st.sampled_from(WORDS), children)
    ),
).map(json.dumps)
OPTIONS = st.fixed_dictionaries(
    {},
    optional={
        "column": st.sampled_from(["1", "2", "all", "word"]),
        "header": st.booleans(),
        "separator": st.sampled_from(["none", ",", "|"]),
        "keys_are_terms": st.booleans(),
        "force": st.booleans(),
    },
)


def assert_imported_or_rejected(content, name="a", **options):
    try:
        result = import_content(content, name, **options)
    except InputError as error:
        assert error.file and error.cause
        return
    terms = result.deck.terms
    assert len({term.key for term in terms}) == len(terms) > 0
    assert all(term.text and term.text == normalize_text(term.text) for term in terms)
    assert "\n".join(result.format_preview()).encode()


@settings(max_examples=600)
@given(TEXTS | DOCUMENTS | st.binary(), st.sampled_from(["a", "a.md", "a.yml"]), OPTIONS)
def test_arbitrary_input_is_imported_or_rejected(content, name, options):
    assert_imported_or_rejected(content, name, **options)


@given(st.integers(0, 1000), st.binary(min_size=1, max_size=3), st.booleans())
def test_corrupt_workbook_is_imported_or_rejected(position, noise, is_inside_sheet):
    def corrupt_bytes(data):
        offset = position * len(data) // 1001
        return data[:offset] + noise + data[offset + len(noise) :]

    assert_imported_or_rejected(
        modify_workbook(corrupt_bytes) if is_inside_sheet else corrupt_bytes(WORKBOOK)
    )
