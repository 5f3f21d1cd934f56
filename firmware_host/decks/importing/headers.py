"""Finds a table's header below an optional title, without misclassifying a row of terms."""

import unicodedata
from collections import Counter

from firmware_host.decks.importing import vocabulary
from firmware_host.decks.importing.job import ImportJob, ImportOptions, Row, is_majority
from firmware_host.decks.importing.vocabulary import (
    KNOWN_NAMES,
    Role,
    get_label_role,
    is_label_in,
    parse_mode,
    tokenize_label,
)
from firmware_host.locales import N_, _
from firmware_host.util.errors import InputError

MAX_TITLE_ROWS = 15
SAMPLE_ROWS = 50


def find_header(rows: list[Row], options: ImportOptions) -> int | None:
    """Return the index of the header in `rows`, or None."""
    if options.header is False or not rows:
        return None
    top_rows, sample_rows = rows[:MAX_TITLE_ROWS], rows[:SAMPLE_ROWS]
    if [row.get_cell(0) for row in top_rows[:3]] in (["", "0", "1"], ["", "1", "2"]):
        return 0  # pandas and R do not label their index column
    wide_index = next((index for index, row in enumerate(top_rows) if row.filled_count > 1), 0)
    scores = [
        _score_header(row, sample_rows, options, _is_header_position(rows, index))
        for index, row in enumerate(top_rows)
    ]
    if max(scores):
        return scores.index(max(scores))
    is_header = options.header or _is_distinct_row(rows[wide_index], rows[wide_index + 1 :])
    return wide_index if is_header else None


def find_term_header_labels(rows: list[Row], options: ImportOptions) -> list[str]:
    """Return the header's labels if one of them names a term column, else []."""
    index = find_header(rows, options)
    labels = [] if index is None else list(filter(None, rows[index].cells))
    has_term_label = any(
        get_label_role(label) in vocabulary.TERM_ROLES or parse_mode(label) for label in labels
    )
    return labels if has_term_label else []


def count_header_rows(rows: list[Row], job: ImportJob) -> int:
    """Return the number of title and header rows in a one-column list.

    In such a list, `name` and `card` are more likely to be terms than labels.
    """
    options = job.options
    start = 0
    if options.header is not False:
        candidates = (
            index + 1
            for index in range(min(len(rows), 6))
            if _is_column_header(rows, index, options)
        )
        start = next(candidates, int(bool(options.header) or _has_title(rows)))
    is_selected = start and rows and _matches_column_option(rows[start - 1].cells[-1], options)
    if not is_selected and (options.column or "1").casefold() not in ("1", "a", "all"):
        raise InputError(_("this list has only one column, so --column has nothing to choose"))
    start = min(start, len(rows))
    if start:
        lines = (row.line for row in rows[:start])
        job.add_guess(N_("Left out a title or header; to keep it, use --no-header"), *lines)
        job.offer_reading(header=False)
    elif len(rows) > 3:
        first_cell, *other_cells = (row.cells[-1] for row in rows[:SAMPLE_ROWS])
        if _has_gap_after_first_row(rows) or _has_different_style(first_cell, other_cells):
            job.offer_reading(is_likely=True, header=True)
    return start


def _is_column_header(rows: list[Row], index: int, options: ImportOptions) -> bool:
    label = rows[index].cells[-1].strip('",;')
    is_term_label = get_label_role(label) is Role.TERM and len(tokenize_label(label)) == 1
    is_known = is_term_label or is_label_in(KNOWN_NAMES.single_headers, label)
    if not (is_known or _matches_column_option(label, options)):
        return False
    if _is_series_start(label, [row.cells[-1] for row in rows[index + 1 : index + 2]]):
        return False
    return index == 0 or rows[index].line > rows[index - 1].line + 1 or _has_title(rows, gap=1)


def _has_title(rows: list[Row], gap: int = 2) -> bool:
    if len(rows) < 2 or rows[1].line < rows[0].line + gap:
        return False
    return vocabulary.is_title_like(rows[0].cells[-1]) and (
        gap == 1 or _has_gap_after_first_row(rows)
    )


def _has_gap_after_first_row(rows: list[Row]) -> bool:
    return len(rows) > 2 and rows[1].line - rows[0].line > rows[2].line - rows[1].line


def _matches_column_option(label: str, options: ImportOptions) -> bool:
    return options.column is not None and label.casefold() == options.column.strip().casefold()


def _is_header_position(rows: list[Row], index: int) -> bool:
    """Return whether the rows above `index` could only be a title."""
    is_widest_so_far = all(row.filled_count < rows[index].filled_count for row in rows[:index])
    previous_row = rows[index - 1]
    return (
        index == 0
        or (is_widest_so_far and previous_row.filled_count == 1)
        or rows[index].line > previous_row.line + 1
    )


def _score_header(
    row: Row, sample_rows: list[Row], options: ImportOptions, is_header_position: bool
) -> int:
    """Return a score based on the number of known labels in `row`, or 0 if it is not a header."""
    cells = [(index, cell) for index, cell in enumerate(row.cells[:50]) if cell]
    other_rows = [other for other in sample_rows if other.cells != row.cells]
    known_labels = [
        cell
        for index, cell in cells
        if (get_label_role(cell) or parse_mode(cell) or is_label_in(KNOWN_NAMES.group_names, cell))
        and not _is_recurring_value(cell, [other.get_cell(index) for other in other_rows])
    ]
    if any(
        _matches_column_option(cell, options) and not cell.isdigit() and cell[1:]
        for _, cell in cells
    ):
        return len(known_labels) + 100
    languages = {vocabulary.get_label_language(cell) for _, cell in cells} - {None}
    if is_header_position and len(languages) > 1:
        return len(cells) + 1
    exact_labels = [cell for cell in known_labels if len(tokenize_label(cell)) <= 1]
    has_term = any(
        get_label_role(cell) is Role.TERM
        for cell in (exact_labels if cells[1:] == [] else known_labels)
    )
    if len(cells) == 1:
        return int(has_term and is_header_position)
    if any(vocabulary.is_number(cell) for _, cell in cells) and len(known_labels) < 2:
        return 0
    # A row such as `word,draw` is a term with its mode.
    has_mode = any(parse_mode(cell) and cell not in known_labels for _, cell in cells)
    if is_header_position and has_term and (exact_labels or len(known_labels) > 1) and not has_mode:
        return len(known_labels) + 1
    if len(known_labels) < 2:
        return 0
    has_enough_labels = len(known_labels) >= (0.6 if is_header_position else 0.75) * len(cells)
    has_mode_labels = len(set(map(parse_mode, known_labels)) - {None}) > 1
    return len(known_labels) + has_term if has_enough_labels or has_mode_labels else 0


def _is_recurring_value(cell: str, column: list[str]) -> bool:
    """Return whether `cell` recurs in `column`, as a category or mode does and a label does not."""
    if _is_series_start(cell, column):
        return True
    if parse_mode(cell):
        return is_majority(sum(bool(parse_mode(other)) for other in column), sum(map(bool, column)))
    return cell in column and get_label_role(cell) not in vocabulary.TERM_ROLES


def _is_series_start(cell: str, cells_below: list[str]) -> bool:
    """Return whether `cell` starts a series, as `Word 1` does above `Word 2` but not `dog`."""
    similar_count = sum(tokenize_label(other) == tokenize_label(cell) for other in cells_below)
    return vocabulary.has_digit(cell) and is_majority(similar_count, len(cells_below))


def _is_distinct_row(row: Row, rows_below: list[Row]) -> bool:
    """Detect a header in any language by how `row` differs from `rows_below`."""
    if any(vocabulary.is_number(cell) or parse_mode(cell) for cell in row.cells[:50]):
        return False
    columns = [
        (cell, list(filter(None, (other.get_cell(index) for other in rows_below[:SAMPLE_ROWS]))))
        for index, cell in enumerate(row.cells[:50])
        if cell
    ]
    if any(cell in column and not vocabulary.has_digit(cell) for cell, column in columns):
        return False
    stems = [tokenize_label(cell) for cell, column in columns if not _is_series_start(cell, column)]
    if len(set(stems)) < len(stems) and any(map(vocabulary.has_digit, row.cells)):
        return True  # `Kielletty 1`, `Kielletty 2`
    if any(_has_different_type(cell, column) for cell, column in columns):
        return True
    return len(rows_below) > 2 and all(
        _has_different_style(cell, column) for cell, column in columns
    )


def _has_different_type(cell: str, column: list[str]) -> bool:
    """Return whether `cell` is a word above numbers, modes, sentences or a few repeated values."""
    if len(column) < 2:
        return False
    if all(map(vocabulary.is_number, column)) or all(map(parse_mode, column)):
        return True
    if all(len(value) > 2 * len(cell) + 5 and value.count(" ") > 1 for value in column):
        return len(column) > 2 and " " not in cell
    unique_count = sum(count == 1 for count in Counter(column).values())
    is_label = get_label_role(cell) in (Role.CATEGORY, Role.DETAIL)
    return unique_count < len(column) if is_label else 3 * unique_count <= len(column)


def _has_different_style(cell: str, column: list[str]) -> bool:
    styles = Counter(map(_get_text_style, column))
    return any(s != _get_text_style(cell) and n >= 0.9 * len(column) for s, n in styles.items())


def _get_text_style(cell: str) -> tuple[str, bool, bool]:
    """Return the script of `cell`, whether it is capitalized, and whether it is all uppercase."""
    letter = next(filter(str.isalpha, cell), " ")
    return unicodedata.name(letter, "").partition(" ")[0], letter.isupper(), cell.isupper()
