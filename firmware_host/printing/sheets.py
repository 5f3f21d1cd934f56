"""Split the board across overlapping sheets of paper."""

from dataclasses import dataclass
from math import ceil
from string import ascii_uppercase

from firmware_host.printing.plan import Rect
from firmware_host.util.errors import InputError

PAPER_SIZES = {"a4": (210.0, 297.0), "letter": (215.9, 279.4)}
POSTER = "poster"  # one sheet as large as the board, for a print shop

MARGIN = 10.0  # the unprintable border of office printers
FOOTER_HEIGHT = 12.0  # for the ruler
OVERLAP = 10.0  # for glue
MAX_SHEETS = 100
MAX_PAGE_LENGTH = 5000.0  # PDF readers support at most 200 inches


@dataclass(frozen=True)
class Sheet:
    row: int
    column: int
    window: Rect  # the region of the board on this sheet, including overlap

    @property
    def name(self) -> str:
        repeat_count, letter_index = divmod(self.row, len(ascii_uppercase))
        return f"{ascii_uppercase[letter_index] * (repeat_count + 1)}{self.column + 1}"


@dataclass(frozen=True)
class Tiling:
    page_size: tuple[float, float]
    row_count: int
    column_count: int
    sheets: tuple[Sheet, ...]


def tile_board(board: Rect, paper: str) -> Tiling:
    """Tile `board` on `paper`, in the orientation that needs fewer sheets."""
    if paper == POSTER:
        page_sizes = [(board.width + 2 * MARGIN, board.height + 2 * MARGIN + FOOTER_HEIGHT)]
    else:
        page_sizes = [PAPER_SIZES[paper][::-1], PAPER_SIZES[paper]]
    best = min(
        (_tile_with_page_size(board, page_size) for page_size in page_sizes),
        key=lambda tiling: len(tiling.sheets),
    )
    if len(best.sheets) > MAX_SHEETS or max(best.page_size) > MAX_PAGE_LENGTH:
        raise InputError(
            f"this board would be {board.width / 1000:.1f} by {board.height / 1000:.1f} m, and the "
            f"limit is {MAX_SHEETS} sheets or a poster of {MAX_PAGE_LENGTH / 1000:.0f} m. "
            "Check --leds-per-metre, and leds_per_space and skip in the config."
        )
    return best


def _tile_with_page_size(board: Rect, page_size: tuple[float, float]) -> Tiling:
    column_count, x_step = _split_length(board.width, page_size[0] - 2 * MARGIN)
    row_count, y_step = _split_length(board.height, page_size[1] - 2 * MARGIN - FOOTER_HEIGHT)
    width, height = x_step + OVERLAP, y_step + OVERLAP
    sheets = tuple(
        Sheet(row, column, Rect(board.left + column * x_step, top - height, width, height))
        for row, top in enumerate(board.top - n * y_step for n in range(row_count))
        for column in range(column_count)
    )
    return Tiling(page_size, row_count, column_count, sheets)


def _split_length(length: float, printable: float) -> tuple[int, float]:
    """Return the sheet count for `length` and their step. Equal steps avoid a narrow last sheet."""
    count = ceil(round((length - OVERLAP) / (printable - OVERLAP), 6))
    return count, (length - OVERLAP) / count
