"""Collects and formats the guesses and warnings of an import."""

from dataclasses import dataclass, field
from enum import Enum, StrEnum, auto

from firmware_host.locales import N_, _, ngettext

MAX_LOCATIONS_SHOWN = 5
MAX_LABEL_LENGTH = 40  # characters

LinesByMessage = dict[tuple[str, tuple[tuple[str, object], ...]], list[int]]
"""Line numbers, keyed by message template and format arguments."""


class LocationUnit(Enum):
    LINE = auto()
    ROW = auto()
    ITEM = auto()


class AdultReason(StrEnum):
    FIELD = N_("The deck is for adults, as the file says so; if not, use --no-adult")
    FILE = N_("The deck is for adults, as the file's name suggests it; if not, use --no-adult")
    SHEET = N_("The deck is for adults, as a sheet's name suggests it; if not, use --no-adult")
    CATEGORY = N_("The deck is for adults, as a category suggests it; if not, use --no-adult")
    HEADING = N_("The deck is for adults, as a heading suggests it; if not, use --no-adult")
    TERMS = N_(
        "Some terms may be for adults only, so the deck goes behind the adult lock. "
        "To confirm that, use --adult; if it suits children, use --no-adult"
    )


@dataclass(kw_only=True)
class Diagnostics:
    """Collects guesses and warnings.

    A message may be added for every term, so it is marked with `N_` and translated on output.
    """

    unit: LocationUnit = LocationUnit.LINE  # what the line numbers refer to
    _guesses: LinesByMessage = field(default_factory=dict)
    _warnings: LinesByMessage = field(default_factory=dict)

    def add_guess(self, message: str, *lines: int, **values: object) -> None:
        """Record a guess. `message` cites `lines` and quotes no term: it may be adult content."""
        self._guesses.setdefault((message, tuple(values.items())), []).extend(lines)

    def add_warning(self, message: str, *lines: int, **values: object) -> None:
        self._warnings.setdefault((message, tuple(values.items())), []).extend(lines)

    @property
    def guesses(self) -> tuple[str, ...]:
        return self._format_messages(self._guesses)

    @property
    def warnings(self) -> tuple[str, ...]:
        return self._format_messages(self._warnings)

    def _format_messages(self, lines_by_message: LinesByMessage) -> tuple[str, ...]:
        return tuple(
            self._append_locations(_(message).format(**dict(values)), sorted(set(lines)))
            for (message, values), lines in lines_by_message.items()
        )

    def _append_locations(self, message: str, lines: list[int]) -> str:
        if not lines:
            return f"{message}."
        shown_count = min(len(lines), MAX_LOCATIONS_SHOWN)
        numbers = ", ".join(map(str, lines[:shown_count]))
        if omitted_count := len(lines) - shown_count:
            # Translators: Line numbers, as in "2, 3, 5, 8, 9 and 14 more".
            template = ngettext(
                "{numbers} and {count:,} more", "{numbers} and {count:,} more", omitted_count
            )
            numbers = template.format(numbers=numbers, count=omitted_count)
        templates = {
            LocationUnit.LINE: ngettext(
                "{note} (line {numbers}).", "{note} (lines {numbers}).", shown_count
            ),
            LocationUnit.ROW: ngettext(
                "{note} (row {numbers}).", "{note} (rows {numbers}).", shown_count
            ),
            LocationUnit.ITEM: ngettext(
                "{note} (item {numbers}).", "{note} (items {numbers}).", shown_count
            ),
        }
        return templates[self.unit].format(note=message, numbers=numbers)


def sanitize_label(label: str) -> str:
    """Return a header or key with unprintable characters replaced, truncated for a message."""
    printable = "".join(
        letter if letter.isprintable() else " " for letter in label[:MAX_LABEL_LENGTH]
    )
    return f"{printable}…" if label[MAX_LABEL_LENGTH:] else printable


def quote_label(label: str) -> str:
    # Translators: A column's or a sheet's name, in your quotation marks.
    return _('"{label}"').format(label=sanitize_label(label))


def format_code_like_error(count: int, total: int, example: str | None) -> str:
    """Return the error message for code-like terms. `example` is None for an adult list."""
    if example is None:
        return _(
            "{count:,} of the {total:,} terms look like code, markup or `key: value`. "
            "Keep only the terms; or, if these are meant, use --force"
        ).format(count=count, total=total)
    return _(
        "{count:,} of the {total:,} terms look like code, markup or `key: value`, such as "
        "{example}. Keep only the terms; or, if these are meant, use --force"
    ).format(count=count, total=total, example=quote_label(example))
