"""Converts rows of cells, from a text file or a sheet, to entries."""

from collections import Counter
from collections.abc import Iterator

from firmware_host.decks import limits
from firmware_host.decks.exporting import COLUMNS
from firmware_host.decks.importing import vocabulary
from firmware_host.decks.importing.columns import ALL_COLUMNS, build_columns, choose_layout
from firmware_host.decks.importing.headers import count_header_rows, find_header
from firmware_host.decks.importing.job import Entry, ImportJob, Row
from firmware_host.decks.importing.printable_cards import extract_card_terms
from firmware_host.decks.importing.vocabulary import Role, get_label_role, is_number, parse_mode
from firmware_host.locales import N_
from firmware_host.rules.track import Mode

CARD_SIZES = range(3, 9)  # in cells: a term with its forbidden words
MAX_CARD_WIDTH = 12  # a term with its forbidden words and a few details


def parse_table_entries(
    rows: list[Row], job: ImportJob, mode: Mode | None = None, separator: str = ""
) -> Iterator[Entry]:
    if not rows:
        return
    job.is_export |= tuple(rows[0].cells[: len(COLUMNS)]) == COLUMNS
    if not job.is_export and (card_terms := extract_card_terms(rows, job)):
        yield from (card_term._replace(mode=mode) for card_term in card_terms)
        return
    if len({len(row.cells) for row in rows}) == 1 and all(row.filled_count == 1 for row in rows):
        rows = rows[count_header_rows(rows, job) :]
        yield from (Entry(row.line, row.cells[-1], mode) for row in rows)
        return
    header_index = find_header(rows, job.options)
    if header_index is not None and len(rows) == 1 and not _has_only_labels(rows[0]):
        header_index = None
    is_labelled = header_index is not None and (
        header_index > 0 or any(map(_is_label, rows[0].cells))
    )
    if separator == "," and not is_labelled:
        job.offer_reading(separator="none")
    if header_index is None:
        rows = _skip_title(rows, job)
        if _is_single_list(rows, separator, job):
            job.add_guess(N_("Every cell is a term; to take one column only, use --column"))
            job.offer_reading(column="1" if rows[1:] else ALL_COLUMNS)
            yield from (Entry(row.line, cell, mode) for row in rows for cell in row.cells if cell)
            return
    has_parallel_lists = not (is_labelled or job.options.column) and _has_parallel_lists(rows)
    if has_parallel_lists:
        header_index = None if job.options.header is False else 0
    labels, rows = _cut_header(rows, header_index, job)
    yield from parse_column_entries(rows, labels, job, mode, has_parallel_lists)


def _cut_header(rows: list[Row], index: int | None, job: ImportJob) -> tuple[list[str], list[Row]]:
    """Return the labels in row `index` and the rows of terms."""
    if index is None:
        if not any(is_number(cell) or parse_mode(cell) for cell in rows[0].cells):
            job.offer_reading(header=True)
        is_grid = not _has_detail_columns(rows) and "," not in "".join(rows[0].cells)
        for height in CARD_SIZES:
            if is_grid and len(rows) % height == 0 and len(rows) > height:  # printable cards
                job.offer_reading(card_height=height)
        return [], rows
    line, labels = rows[index]
    job.add_guess(N_("Found a header; if it is a row of terms, use --no-header"), line)
    if index:
        job.add_guess(N_("Left out what stands above the header"), *(r.line for r in rows[:index]))
    if not all(map(_is_label, filter(None, labels))) or len(rows) == 1:
        job.offer_reading(is_likely=not any(map(_is_label, labels)), header=False)
    return labels, [row for row in _drop_totals_row(rows[index + 1 :], job) if row.cells != labels]


def parse_column_entries(
    rows: list[Row],
    labels: list[str],
    job: ImportJob,
    mode: Mode | None = None,
    use_all_columns: bool = False,
) -> Iterator[Entry]:
    for row in (Row(1, labels), *rows):
        if len(row.cells) > limits.MAX_COLUMNS:
            raise limits.COLUMN_LIMIT.build_error(row.line)
    if len(rows) > limits.MAX_TERMS:
        raise limits.TERM_LIMIT.build_error()
    layout = choose_layout(build_columns(labels, rows), job, use_all_columns)
    overlong_lines = [row.line for row in rows if labels and len(row.cells) > len(labels)]
    if overlong_lines and get_label_role(labels[-1]) is not Role.FORBIDDEN:
        job.add_warning(
            N_("More cells than the header has: does a term need quotes around it?"),
            *overlong_lines,
        )
    for row in rows:
        yield from layout.iter_entries(row, job, mode)


def _is_label(cell: str) -> bool:
    return bool(get_label_role(cell) or parse_mode(cell) or vocabulary.get_label_language(cell))


def _has_only_labels(row: Row) -> bool:
    cells = list(filter(None, row.cells))
    return all(map(_is_label, cells)) and not all(map(vocabulary.has_digit, cells))


def _skip_title(rows: list[Row], job: ImportJob) -> list[Row]:
    start = next((index for index, row in enumerate(rows[:5]) if row.filled_count > 1), 0)
    if not start or job.options.header is False:
        return rows
    has_gap = rows[start].line > rows[start - 1].line + 1
    if not (has_gap or vocabulary.is_title_like(rows[0].cells[-1])):
        return rows
    job.add_guess(
        N_("Left out a title; to keep it, use --no-header"), *(row.line for row in rows[:start])
    )
    job.offer_reading(header=False)
    return rows[start:]


def _drop_totals_row(rows: list[Row], job: ImportJob) -> list[Row]:
    label, *other_cells = [cell for cell in rows[-1].cells if cell] if rows else [""]
    is_total = vocabulary.is_label_in(vocabulary.KNOWN_NAMES.totals, label)
    if is_total and other_cells and all(map(is_number, other_cells)):
        job.add_guess(N_("Left out a row of totals"), rows[-1].line)
        return rows[:-1]
    return rows


def _is_single_list(rows: list[Row], separator: str, job: ImportJob) -> bool:
    if job.options.column:
        return job.options.column.casefold() == ALL_COLUMNS and not _has_detail_columns(rows)
    if len(rows) == 1:
        return not (rows[0].filled_count == 2 and any(map(parse_mode, rows[0].cells)))
    if _has_detail_columns(rows):
        return False
    if separator and separator in "，、､،":  # typed manually: no spreadsheet writes these
        return True
    widths = Counter(len(row.cells) for row in rows)
    width, count = widths.most_common(1)[0]
    has_gaps = any(row.filled_count < len(row.cells) for row in rows)
    is_uneven = separator == "," and not has_gaps and count < 0.7 * len(rows)
    if is_uneven and not _has_parallel_lists(rows):
        job.offer_reading(is_likely=True, column="1")
        job.offer_reading(is_likely=True, column=ALL_COLUMNS)
        return not all(width in CARD_SIZES for width in widths)
    return width > MAX_CARD_WIDTH and not has_gaps


def _has_detail_columns(rows: list[Row]) -> bool:
    """Return whether modes, numbers or repeated categories show that columns differ in role."""
    return any(
        not column.is_term_candidate or 3 < len(column.values) >= 2 * len(set(column.values))
        for column in build_columns(
            [], [Row(row.line, row.cells[:MAX_CARD_WIDTH]) for row in rows[:200]]
        )
        if column.values[1:]
    )


def _has_parallel_lists(rows: list[Row]) -> bool:
    """Return whether all columns start in the first row and end independently, without gaps."""
    if rows[0].filled_count == rows[-1].filled_count:
        return False
    previous_columns = {index for index, cell in enumerate(rows[0].cells) if cell}
    for row in rows[1:]:
        filled_columns = {index for index, cell in enumerate(row.cells) if cell}
        if not filled_columns <= previous_columns:
            return False
        previous_columns = filled_columns
    full_row_count = sum(row.filled_count == rows[0].filled_count for row in rows)
    return 1 < full_row_count < len(rows) - 1 and not _has_detail_columns(rows)
