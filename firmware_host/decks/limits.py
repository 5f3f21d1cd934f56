"""Size limits for word lists. Each is checked before the work that it bounds."""

import csv
from collections.abc import Iterable, Iterator
from itertools import chain
from typing import Any, NamedTuple

from firmware_host.locales import N_, _
from firmware_host.util.errors import InputError

MB = 1_000_000
MAX_TEXT_BYTES = 16 * MB  # of all terms and definitions, as JSON
MAX_FILE_BYTES = 25 * MB  # so that every export fits
MAX_UNPACKED_BYTES = 120 * MB
MAX_TERMS = 100_000
MAX_ROWS = 110_000  # MAX_TERMS plus titles and headings
MAX_LINES = 500_000
MAX_CELLS = 1_000_000
MAX_COLUMNS = 200
MAX_SHEETS = 200
MAX_NESTING_DEPTH = 20
MAX_VALUES = 1_500_000
MAX_TERM_LENGTH = 200
MAX_DEFINITION_LENGTH = 500

TOO_MUCH = N_("this list takes more memory or time than the board has; split it, or save it as CSV")


class Limit(NamedTuple):
    maximum: int
    message: str

    def build_error(self, line: int | None = None) -> InputError:
        return InputError(_(self.message).format(most=self.maximum), line=line)

    def iter_checked[Item](self, items: Iterable[Item]) -> Iterator[Item]:
        for index, item in enumerate(items):
            if index == self.maximum:
                raise self.build_error()
            yield item

    def collect_checked[Item](self, items: Iterable[Item]) -> list[Item]:
        return list(self.iter_checked(items))


FILE_SIZE_LIMIT = Limit(
    MAX_FILE_BYTES // MB, N_("more than {most:,} MB, which is the limit for a word list")
)
UNPACKED_SIZE_LIMIT = Limit(
    MAX_UNPACKED_BYTES // MB,
    N_("more than {most:,} MB when unpacked, which is the limit for a word list"),
)
TEXT_SIZE_LIMIT = Limit(
    MAX_TEXT_BYTES // MB,
    N_("more than {most:,} MB of terms and definitions, which is the limit for a word list"),
)
TERM_LIMIT = Limit(MAX_TERMS, N_("more than {most:,} terms, which is the limit for a word list"))
ROW_LIMIT = Limit(
    MAX_ROWS, N_("more than {most:,} rows of terms, which is the limit for a word list")
)
NON_EMPTY_LINE_LIMIT = Limit(
    MAX_ROWS, N_("more than {most:,} lines of terms, which is the limit for a word list")
)
LINE_LIMIT = Limit(MAX_LINES, N_("more than {most:,} lines, which is the limit for a word list"))
CELL_LIMIT = Limit(MAX_CELLS, N_("more than {most:,} cells, which is the limit for a word list"))
CELL_LENGTH_LIMIT = Limit(
    csv.field_size_limit(),
    N_("more than {most:,} characters in a cell, which is the limit for a word list"),
)
COLUMN_LIMIT = Limit(
    MAX_COLUMNS, N_("more than {most:,} columns, which is the limit for a word list")
)
KEY_LIMIT = Limit(
    MAX_COLUMNS,
    N_(
        "more than {most:,} different keys in a list of objects, which is the limit for a word list"
    ),
)
SHEET_LIMIT = Limit(MAX_SHEETS, N_("more than {most:,} sheets, which is the limit for a word list"))
NESTING_LIMIT = Limit(
    MAX_NESTING_DEPTH,
    N_("more than {most:,} levels of nesting, which is the limit for a word list"),
)
VALUE_LIMIT = Limit(MAX_VALUES, N_("more than {most:,} values, which is the limit for a word list"))


def check_document(document: Any) -> None:
    """Check depth and value count breadth-first. Each YAML alias expansion is counted again."""
    level, remaining = [document] if isinstance(document, list | dict) else [], MAX_VALUES
    for _depth in range(MAX_NESTING_DEPTH):
        if (remaining := remaining - sum(map(len, level))) < 0:
            raise VALUE_LIMIT.build_error()
        children = chain.from_iterable(v.values() if isinstance(v, dict) else v for v in level)
        level = [value for value in children if isinstance(value, list | dict)]
    if level:
        raise NESTING_LIMIT.build_error()


def check_text(text: str) -> None:
    if text.count("\n") > MAX_LINES:
        raise LINE_LIMIT.build_error()
    if max(map(text.count, ",;|\t，、،")) > MAX_CELLS:
        raise CELL_LIMIT.build_error()
