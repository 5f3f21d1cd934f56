"""Detects printable card layouts, in which each term is above its forbidden words."""

from collections.abc import Sequence
from itertools import pairwise

from firmware_host.decks.importing.job import Entry, ImportJob, Row, is_majority
from firmware_host.locales import N_

CARD_HEIGHTS = range(3, 11)
MAX_FORBIDDEN_WORDS = 7


def extract_card_terms(rows: list[Row], job: ImportJob) -> list[Entry]:
    """Return the top term of each card, or [] if `rows` are not a printable card layout."""
    if job.options.column or not (top_rows := _find_top_rows(rows, job)):
        return []
    job.offer_reading(is_likely=not job.options.keys_are_terms, column="all")
    job.add_guess(
        N_("These are cards to cut out, and the top of each is its term; else use --column")
    )
    return [
        Entry(rows[index].line, cell.partition("\n")[0])
        for index in top_rows
        for cell in rows[index].cells
        if cell
    ]


def offer_keys_as_terms(sizes: list[int], job: ImportJob) -> None:
    """Offer the keys of groups of `sizes`. Categories are few, large and vary in size."""
    has_many_groups = len(sizes) >= (15 if len(set(sizes)) > 1 else 5)
    if sizes[1:]:
        is_card_sized = sum(sizes) <= MAX_FORBIDDEN_WORDS * len(sizes)
        job.offer_reading(is_likely=has_many_groups and is_card_sized, keys_are_terms=True)


def _find_top_rows(rows: list[Row], job: ImportJob) -> Sequence[int]:
    indexes = range(len(rows))
    cells = [cell for row in rows[:50] for cell in row.cells if cell]
    if job.options.card_height or is_majority(sum(c.count("\n") > 2 for c in cells), len(cells)):
        return indexes[:: job.options.card_height]  # without a height, each cell is a whole card
    columns = {index for row in rows for index, cell in enumerate(row.cells) if cell}
    has_spacer_columns = len(columns) > 1 and not any(index + 1 in columns for index in columns)
    top_rows = [i for i in indexes if "".join(rows[i].cells).replace("ß", "").isupper()]
    if _has_uniform_heights(top_rows, len(rows)) and (top_rows[1:] or has_spacer_columns):
        return top_rows
    top_rows = [i for i in indexes if _get_start_style(rows[i]) == _get_start_style(rows[0])]
    if _has_uniform_heights(top_rows, len(rows), tolerance=0) and top_rows[3:]:
        return top_rows
    top_rows = [i for i in indexes if i == 0 or rows[i].line > rows[i - 1].line + 1]
    if _has_uniform_heights(top_rows, len(rows)) and top_rows[1:]:
        if has_spacer_columns or job.options.keys_are_terms:
            return top_rows
        offer_keys_as_terms([end - top - 1 for top, end in pairwise([*top_rows, len(rows)])], job)
    return []


def _get_start_style(row: Row) -> tuple[bool, bool]:
    first_character = next(filter(None, row.cells))[0]
    return first_character.isspace(), first_character.isupper()


def _has_uniform_heights(top_rows: list[int], row_count: int, tolerance: int = 2) -> bool:
    """Return whether the card heights differ by at most `tolerance`, below an optional title."""
    heights = {next_top - top for top, next_top in pairwise([*top_rows, row_count])}
    are_heights_valid = bool(heights) and heights.issubset(CARD_HEIGHTS)
    return are_heights_valid and top_rows[0] <= 2 and max(heights) - min(heights) <= tolerance
