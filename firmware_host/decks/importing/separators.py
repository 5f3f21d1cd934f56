"""Distinguishes a table from a plain list, and splits a table's text into rows."""

import csv
import re
from collections.abc import Iterator
from functools import partial
from itertools import islice

from firmware_host.decks import limits
from firmware_host.decks.diagnostics import quote_label
from firmware_host.decks.importing.headers import find_term_header_labels
from firmware_host.decks.importing.job import (
    ImportJob,
    ImportOptions,
    Row,
    build_trimmed_row,
    is_majority,
)
from firmware_host.decks.importing.lists import COMMENT, OTHER_COMMAS, is_plain_list
from firmware_host.decks.importing.vocabulary import (
    TERM_ROLES,
    get_label_role,
    is_number,
    parse_mode,
)
from firmware_host.locales import N_, _
from firmware_host.util.errors import InputError

# In detection order: the separator that is least likely inside a term comes first.
SEPARATORS = {"\t": "tab", ";": "semicolon", "|": "pipe", ",": "comma"}
SEPARATORS_BY_NAME = {name: mark for mark, name in SEPARATORS.items()}
SEPARATORS_BY_NAME |= {"colon": ":", "dash": "–", "space": " "}
SEPARATOR_MESSAGES = {
    "\t": N_("A tab divides the cells; to keep each line whole, use --separator none"),
    ";": N_("A semicolon divides the cells; to keep each line whole, use --separator none"),
    "|": N_("A pipe divides the cells; to keep each line whole, use --separator none"),
    ",": N_("A comma divides the cells; to keep each line whole, use --separator none"),
}
OTHER_SEPARATOR_MESSAGE = N_(
    "A “{mark}” divides the cells; to keep each line whole, use --separator none"
)
EXCEL_HINT = re.compile(r'"?sep=([^\w\n"])"?[,;\t]*(?=\n)', re.IGNORECASE)
TABLE_COMMENT = re.compile(r"\s*(#+( (?!\s*[|,;])|$)|##|//|#[^,;|\t]*$)")
TABLE_DELIMITER_ROW = re.compile(r"(?=.*(?:--|:-))[-\s|+:]*$")  # below a Markdown header
FORMULA_ESCAPE = re.compile(r"(?<!')'++[=+\-@]")
LINE = re.compile(r".+\n?|\n")  # iterates over a large text without copying it
SAMPLE_LINES = 300
SAMPLE_WIDTH = 2000


def find_separator(text: str, job: ImportJob) -> tuple[str, str | None]:
    """Return `text` without Excel's `sep=` line, and the column separator or None."""
    hint = EXCEL_HINT.match(text)
    if hint:
        text = text[hint.end() :]
    if job.options.separator:
        return text, parse_separator_name(job.options.separator)
    separator = hint[1] if hint else _detect_separator(text, job)
    if separator:
        job.add_guess(SEPARATOR_MESSAGES.get(separator, OTHER_SEPARATOR_MESSAGE), mark=separator)
    return text, separator


def split_rows(text: str, separator: str, job: ImportJob) -> list[Row]:
    if OTHER_COMMAS.match(separator):  # users mix comma variants
        text = re.sub("(?m)[,，、､،]|[。｡]$", separator, text)
    elif separator == SEPARATORS_BY_NAME["dash"]:  # a hyphen counts only between spaces
        text = re.sub(" [-—] ", separator, text)
    rows = limits.ROW_LIMIT.collect_checked(_iter_rows(text, separator, job))
    # A leading apostrophe stops a spreadsheet from evaluating a cell.
    if FORMULA_ESCAPE.search(text):
        for row in rows:
            row.cells[:] = [cell[1:] if FORMULA_ESCAPE.match(cell) else cell for cell in row.cells]
    return rows


def parse_separator_name(name: str) -> str | None:
    separator = SEPARATORS_BY_NAME.get(name.lower(), name.replace(r"\t", "\t"))
    if name.lower() == "none":
        return None
    if len(separator) != 1 or name in '"\r\n ':
        cause = _("--separator takes {names}, none or one character, not {given}")
        raise InputError(cause.format(names=", ".join(SEPARATORS_BY_NAME), given=quote_label(name)))
    return separator


def _detect_separator(text: str, job: ImportJob) -> str | None:
    all_lines = (match[0] for match in LINE.finditer(text))
    content_lines = (line for line in all_lines if line.strip() and not TABLE_COMMENT.match(line))
    lines = [line.rstrip("\n")[:SAMPLE_WIDTH] for line in islice(content_lines, SAMPLE_LINES)]
    if is_majority(sum(line[0] == line.rstrip()[-1:] == "|" for line in lines), len(lines)):
        return "|"  # a Markdown table, even of one column
    if is_plain_list(lines):
        return None
    tables = {
        separator: [
            build_trimmed_row(
                index, next(csv.reader([line], delimiter=separator, skipinitialspace=True))
            )
            for index, line in enumerate(lines)
        ]
        for separator in SEPARATORS
        if any(separator in line for line in lines)
    }
    for separator, rows in tables.items():
        if find_term_header_labels(rows, ImportOptions())[1:]:
            return separator
    if lines and lines[0].strip('" ').isalpha() and get_label_role(lines[0]) in TERM_ROLES:
        return None  # the header of a single column
    for separator, rows in sorted(tables.items(), key=lambda table: not _has_modes(table[1])):
        is_separator = _is_column_separator(lines, rows, separator)
        if is_separator and not (separator == "|" and _has_split_marks(lines, rows, job)):
            return separator
    commas = [match[0] for match in map(OTHER_COMMAS.search, lines) if match]
    if is_majority(len(commas), len(lines)):
        return commas[0]
    # A spreadsheet pads a single column with separators if any other cell was ever edited.
    padding_separators = (
        separator for separator in tables if all(separator in line for line in lines)
    )
    return next(padding_separators, None) if job.suffix in (".csv", ".tsv") else None


def _is_column_separator(lines: list[str], rows: list[Row], separator: str) -> bool:
    multi_cell_rows = [row for row in rows if row.filled_count > 1]
    is_padded = len(multi_cell_rows) > 1 and all(separator in line for line in lines)
    if (is_padded or _has_modes(rows)) and len(multi_cell_rows) >= 0.2 * len(rows):
        return True
    if separator == "\t":
        return len(multi_cell_rows) >= 0.3 * len(rows)
    return is_majority(len(multi_cell_rows), len(rows))


def _has_modes(rows: list[Row]) -> bool:
    multi_cell_rows = [row for row in rows if row.filled_count > 1]
    return is_majority(
        sum(any(map(parse_mode, row.cells[:20])) for row in multi_cell_rows), len(multi_cell_rows)
    )


def _has_split_marks(lines: list[str], rows: list[Row], job: ImportJob) -> bool:
    """Return whether the pipes are split marks (`light|house`), not separators (`apple|fruit`)."""
    if any(line.count("|") > 1 or " | " in line for line in lines):
        return False
    cells = [cell for row in rows if row.filled_count > 1 for cell in row.cells]
    if is_majority(
        2 * sum("," in c or is_number(c) or bool(parse_mode(c)) for c in cells), len(cells)
    ):
        return False
    if any(" |" in line for line in lines) or any(row.filled_count == 1 for row in rows[1:]):
        return True
    job.offer_reading(is_likely=len(set(cells)) > 0.8 * len(cells), separator="none")
    return False


def _iter_rows(text: str, separator: str, job: ImportJob) -> Iterator[Row]:
    record_lines: list[str] = []  # more than one while a quote is open
    first_line_number = 0
    read_csv = partial(csv.reader, delimiter=separator, skipinitialspace=True)

    def iter_lines() -> Iterator[str]:
        nonlocal first_line_number
        for line_number, line in enumerate((match[0] for match in LINE.finditer(text)), 1):
            if not record_lines:
                first_line_number = line_number
                if COMMENT.match(line) and TABLE_COMMENT.match(line):
                    job.add_guess(N_("Left out comments"), line_number)
                    continue
            record_lines.append(line)
            yield line
        if record_lines:
            raise csv.Error

    try:
        for cells in read_csv(iter_lines()):
            # An unmatched quote must not consume rows up to the next quote.
            if record_lines[1:]:
                next(read_csv(record_lines, strict=True))
            row = build_trimmed_row(first_line_number, cells)
            if row.cells and not TABLE_DELIMITER_ROW.match(record_lines[0]):
                yield row
            record_lines.clear()
    except csv.Error:
        if '"' in record_lines[0]:
            raise InputError(
                _('a quote (") opens here and is not closed'), line=first_line_number
            ) from None
        raise limits.CELL_LENGTH_LIMIT.build_error(first_line_number) from None
