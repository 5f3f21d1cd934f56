"""Helpers that build and import word lists."""

import io
import json

import openpyxl

from firmware_host.decks.importing import ImportOptions, import_deck


def import_content(content, name="words.txt", **options):
    if isinstance(content, list | dict):
        content = json.dumps(content)
    data = content.encode() if isinstance(content, str) else content
    return import_deck(data, name, ImportOptions(**options))


def import_as_text(content, name="words.txt", **options):
    """Import `content` and return its terms as one line, such as `dog:draw / cat`."""
    terms = import_content(content, name, **options).deck.terms
    return " / ".join(f"{term.text}:{term.mode}" if term.mode else term.text for term in terms)


def get_likely_reading(content, name="words.txt"):
    """Return the overrides of the second reading, which an ambiguous file must warn about."""
    result = import_content(content, name)
    assert "is ambiguous" in result.warnings[-1]
    return result.readings[1].overrides


def build_workbook(**sheets):
    workbook = openpyxl.Workbook()
    workbook.remove(workbook.active)
    for title, rows in sheets.items():
        sheet = workbook.create_sheet(title)
        sheet.sheet_state = "hidden" if title == "Hidden" else "visible"
        for row in rows:
            sheet.append(row)
    file = io.BytesIO()
    workbook.save(file)
    return file.getvalue()
