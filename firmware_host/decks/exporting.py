"""Exports a deck to CSV, JSON or xlsx, such that importing the file gives the same deck."""

import csv
import io
import json
import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from itertools import repeat

lazy import openpyxl
lazy from openpyxl.cell import WriteOnlyCell

from firmware_host.decks.cards import Deck, Labels, Term
from firmware_host.util.errors import InputError

COLUMNS = ("term", "mode", "definition", "grey card", "adult")
PICTURE_COLUMN = "picture"  # optional, like the label and language columns that follow it
# A spreadsheet would evaluate these cells. The importer strips one leading apostrophe.
FORMULA_PREFIX = re.compile(r"'*[=+\-@]")
XLSX_ESCAPE = re.compile("_(?=x[0-9a-fA-F]{4}_)")  # xlsx decodes `_x0041_` as A


def export_csv(deck: Deck) -> bytes:
    text = io.StringIO()
    # Without quotes, a term such as `# 1` would be imported as a comment.
    writer = csv.writer(text, quoting=csv.QUOTE_ALL)
    for row in _iter_rows(deck):
        writer.writerow(f"'{cell}" if FORMULA_PREFIX.match(cell) else cell for cell in row)
    return text.getvalue().encode("utf-8-sig")  # Excel needs the BOM to detect UTF-8


def export_json(deck: Deck) -> bytes:
    encode = json.JSONEncoder(ensure_ascii=False).encode
    metadata = encode({"partyboard": 1, "name": deck.name, "adult": deck.adult})
    cards = ",\n".join(
        "  " + encode(_build_json_object(term, card)) for term, card in _iter_numbered_terms(deck)
    )
    return f'{metadata[:-1]}, "cards": [\n{cards}\n]}}\n'.encode()


def export_xlsx(deck: Deck) -> bytes:
    workbook = openpyxl.Workbook(write_only=True)
    sheet = workbook.create_sheet("Terms")
    sheet.freeze_panes = "A2"
    sheet.column_dimensions["A"].width = 32
    sheet.column_dimensions["C"].width = 64
    file = io.BytesIO()
    try:
        for row in _iter_rows(deck):
            texts = (XLSX_ESCAPE.sub("_x005F_", text) for text in row)
            cells = [WriteOnlyCell(sheet, text) if text else None for text in texts]
            for cell in filter(None, cells):
                cell.data_type = "s"  # never a formula
            sheet.append(cells)
        workbook.save(file)
    except OSError as error:  # openpyxl keeps the sheet in a temporary file
        with suppress(Exception):
            sheet.close()  # otherwise it fails again at exit, with a traceback
        raise InputError(f"cannot write the workbook's temporary file: {error.strerror}") from None
    return file.getvalue()


EXPORTERS: dict[str, Callable[[Deck], bytes]] = {
    "csv": export_csv,
    "json": export_json,
    "xlsx": export_xlsx,
}


def _iter_rows(deck: Deck) -> Iterator[tuple[str, ...]]:
    terms = deck.terms
    languages = list(dict.fromkeys(code for term in terms for code, _text in term.translations))
    has_pictures = any(term.picture for term in terms)
    has_labels = any(any(term.labels) for term in terms)
    yield (*COLUMNS, *[PICTURE_COLUMN] * has_pictures, *Labels._fields * has_labels, *languages)
    for term, card in _iter_numbered_terms(deck):
        texts = map(dict(term.translations).get, languages, repeat(""))
        yield (
            *_build_row(term, card),
            "yes" if deck.adult else "",
            *[term.picture] * has_pictures,
            *[str(label or "") for label in term.labels] * has_labels,
            *texts,
        )


def _build_json_object(term: Term, grey_card: str) -> dict[str, object]:
    fields: dict[str, object] = dict(zip(COLUMNS, _build_row(term, grey_card), strict=False))
    fields |= term.labels._asdict()
    fields |= {PICTURE_COLUMN: term.picture, "terms": dict(term.translations)}
    return {key: value for key, value in fields.items() if value}


def _iter_numbered_terms(deck: Deck) -> Iterator[tuple[Term, str]]:
    """Yield each term with its grey card number, or with "" for a red card."""
    yield from ((term, "") for (term,) in deck.red)
    for number, card in enumerate(deck.grey, 1):
        yield from ((term, str(number)) for term in card)


def _build_row(term: Term, grey_card: str) -> tuple[str, ...]:
    return term.marked, str(term.mode or ""), term.definition, grey_card
