"""State shared by the stages of one import: the user's options and the preview's diagnostics."""

from dataclasses import dataclass, field
from typing import Any, NamedTuple

from firmware_host.decks.cards import Labels
from firmware_host.decks.diagnostics import AdultReason, Diagnostics
from firmware_host.decks.importing.vocabulary import has_adult_keyword
from firmware_host.rules.track import Mode


class ImportOptions(NamedTuple):
    """User options. Each overrides an automatic guess."""

    name: str | None = None
    adult: bool | None = None
    encoding: str | None = None
    separator: str | None = None  # one character, or a key of `SEPARATORS_BY_NAME`
    column: str | None = None  # a header, a JSON key, a 1-based number, a letter, or "all"
    header: bool | None = None
    sheet: str | None = None
    keys_are_terms: bool | None = None
    mode: Mode | None = None  # default for terms that have no mode in the file
    force: bool = False  # accept terms that look like code or markup
    branch: str | None = None  # the only key of a JSON object to descend into
    card_height: int | None = None  # in rows; the top row of each card holds its term
    keeps_points: bool | None = None  # whether `(3)` after a term is part of it
    reading: int | None = None  # 1-based rank among the readings that the other options leave


class NumberLiteral(str):
    """The source text of a JSON or YAML number."""


class Row(NamedTuple):
    line: int
    cells: list[str]  # stripped; the last cell is not empty

    def get_cell(self, column: int | None) -> str:
        return self.cells[column] if column is not None and column < len(self.cells) else ""

    @property
    def filled_count(self) -> int:
        return len(self.cells) - self.cells.count("")


class Entry(NamedTuple):
    """A term as parsed from the file, before normalization."""

    line: int
    text: str
    mode: Mode | None = None
    definition: str = ""
    grey_card: str = ""  # ID shared by the three terms of one grey card
    translations: tuple[tuple[str, str], ...] = ()
    picture: str = ""
    labels: Labels = Labels()


@dataclass
class ImportJob(Diagnostics):
    options: ImportOptions
    name: str
    suffix: str = ""
    guessed_encoding: str = ""
    is_export: bool = False  # a partyboard export, whose terms were already validated
    adult_reason: AdultReason | None = None
    is_markdown: bool = False
    # Whether each set of option overrides is about as plausible as this job's own reading.
    offers: dict[tuple[tuple[str, Any], ...], bool] = field(default_factory=dict)

    def offer_reading(self, is_likely: bool = False, **overrides: object) -> None:
        """Offer the reading that `overrides` gives, unless the user has set one of its options."""
        if all(getattr(self.options, name) is None for name in overrides):
            offer = tuple(overrides.items())
            self.offers[offer] = is_likely or self.offers.get(offer, False)

    def check_adult_name(self, name: str, reason: AdultReason) -> None:
        if has_adult_keyword(name):
            self.adult_reason = self.adult_reason or reason


def build_trimmed_row(line: int, cells: list[str]) -> Row:
    cells = [cell.strip() for cell in cells]
    while cells and not cells[-1]:
        cells.pop()
    return Row(line, cells)


def is_majority(count: int, total: int) -> bool:
    return total > 0 and count >= 0.6 * total
