"""Decides which columns of a table, or keys of JSON objects, hold the terms and their modes."""

from collections.abc import Iterator
from itertools import chain, islice, product
from typing import NamedTuple

from firmware_host.decks.diagnostics import AdultReason, quote_label
from firmware_host.decks.exporting import PICTURE_COLUMN
from firmware_host.decks.importing import vocabulary
from firmware_host.decks.importing.job import Entry, ImportJob, Row, is_majority
from firmware_host.decks.importing.labels import POINTS, find_label_field, parse_labels
from firmware_host.decks.importing.vocabulary import (
    KNOWN_NAMES,
    Role,
    has_digit,
    is_label_in,
    is_number,
    parse_mode,
)
from firmware_host.locales import N_, _
from firmware_host.rules.track import Mode
from firmware_host.util.errors import InputError

SAMPLE_ROWS = 500
PARAGRAPH_LENGTH = 80  # characters
MAX_COLUMNS_OFFERED = 6
ALL_COLUMNS = "all"


class Column(NamedTuple):
    column_index: int
    label: str  # empty without a header
    values: list[str]  # a sample of the non-empty values

    @property
    def role(self) -> Role | None:
        return vocabulary.get_label_role(self.label)

    @property
    def language(self) -> str | None:
        return vocabulary.get_label_language(self.label)

    @property
    def has_modes(self) -> bool:
        modes = [value for value in self.values if parse_mode(value)]
        if self.role in (Role.MODE, Role.CATEGORY):
            return bool(modes)
        # "drawing 1" etc. are terms.
        numbered_modes = set(filter(has_digit, modes))
        is_series = len(numbered_modes) > max(len(Mode), len(modes) / 2)
        return 2 * len(modes) > len(self.values) and not is_series

    @property
    def has_words(self) -> bool:
        detail_values = KNOWN_NAMES.yes | KNOWN_NAMES.no | KNOWN_NAMES.difficulties
        non_word_count = sum(
            is_number(value) or value.casefold() in detail_values or "://" in value
            for value in self.values
        )
        return bool(self.values) and 2 * non_word_count <= len(self.values)

    @property
    def is_term_candidate(self) -> bool:
        return self.has_words and not self.has_modes

    @property
    def option_value(self) -> str:
        return self.label or str(self.column_index + 1)

    def __str__(self) -> str:
        unlabelled_name = _("column {number}").format(number=self.column_index + 1)
        return quote_label(self.label) if self.label else unlabelled_name


class ColumnLayout(NamedTuple):
    term_columns: dict[int, Mode | None]  # the mode named by each term column's header
    mode_column: int | None
    definition_column: int | None
    grey_card_column: int | None
    adult_column: int | None
    picture_column: int | None
    checkbox_columns: dict[int, Mode]  # columns in which an x selects the mode
    language_columns: dict[int, str]  # language code by column index
    label_columns: dict[str, int]  # column index by field of `Labels`

    def iter_entries(
        self, row: Row, job: ImportJob, default_mode: Mode | None = None
    ) -> Iterator[Entry]:
        if self.adult_column is not None and vocabulary.is_yes(row.get_cell(self.adult_column)):
            job.adult_reason = AdultReason.FIELD
        mode = self._parse_row_mode(row, job) or default_mode
        definition, card = row.get_cell(self.definition_column), row.get_cell(self.grey_card_column)
        translations = tuple(
            (code, row.get_cell(column_index))
            for column_index, code in self.language_columns.items()
            if row.get_cell(column_index)
        )
        labels, invalid_fields = parse_labels(
            {field: row.get_cell(index) for field, index in self.label_columns.items()}
        )
        for field in invalid_fields:
            job.add_warning(N_("Left out an invalid value for {label}"), row.line, label=field)
        picture, has_term = row.get_cell(self.picture_column), False
        for column_index, column_mode in self.term_columns.items():
            if text := row.get_cell(column_index) or (translations[0][1] if translations else ""):
                has_term = True
                details = (definition, card, translations, picture, labels)
                yield Entry(row.line, text, column_mode or mode, *details)
        if not has_term:
            job.add_warning(N_("Left out what has no term"), row.line)

    def _parse_row_mode(self, row: Row, job: ImportJob) -> Mode | None:
        if mode_text := row.get_cell(self.mode_column):
            mode = parse_mode(mode_text)
            if mode is None and not is_label_in(KNOWN_NAMES.any_mode, mode_text):
                job.add_warning(
                    N_("Modes other than draw, explain or mime are left to the deal"), row.line
                )
            return mode
        checked_modes = [
            mode
            for column_index, mode in self.checkbox_columns.items()
            if vocabulary.is_yes(row.get_cell(column_index))
        ]
        return checked_modes[0] if len(checked_modes) == 1 else None


def build_columns(labels: list[str], rows: list[Row]) -> list[Column]:
    sample = rows[:: len(rows) // SAMPLE_ROWS + 1]
    width = max([len(labels), *(len(row.cells) for row in rows)])
    columns = [Column(index, Row(0, labels).get_cell(index), []) for index in range(width)]
    for index, _label, values in columns:
        values += filter(None, (row.get_cell(index) for row in sample))
        if not values:  # the sample can miss every value of a sparse column
            values += islice(filter(None, (row.get_cell(index) for row in rows)), SAMPLE_ROWS)
    return columns


def choose_layout(
    columns: list[Column], job: ImportJob, use_all_columns: bool = False
) -> ColumnLayout:
    """Assign a role to each column. With `use_all_columns`, every column of words holds terms."""
    column_option, languages = job.options.column, dict[int, str]()
    if column_option and column_option.casefold() != ALL_COLUMNS:
        term_columns = [_resolve_column_option(columns, column_option.strip())]
    elif column_option or use_all_columns:
        term_columns = [c for c in columns if (c.has_words or not c.values) and not c.has_modes]
    elif (multilingual := _find_language_columns(columns, job)) is not None:
        term_columns, languages = multilingual
    else:
        term_columns = _select_by_label(columns) or _select_by_content(columns, job)
        if where := ", ".join(map(str, term_columns)):
            message = N_("The terms are in {where}; to choose otherwise, use --column")
            job.add_guess(message, where=where)
    term_indexes = {column.column_index for column in term_columns}
    other_columns = [column for column in columns if column.column_index not in term_indexes]
    by_role = {column.role: column.column_index for column in reversed(other_columns)}
    mode_columns = sorted(
        (c for c in other_columns if c.has_modes), key=lambda c: c.role is not Role.MODE
    )
    if mode_columns:
        job.add_guess(N_("The modes are in {where}"), where=str(mode_columns[0]))
    label_columns = {
        field: c.column_index
        for c in reversed(other_columns)
        if (field := find_label_field(c.label)) and not c.has_modes
    }
    by_label = {column.label.casefold(): column.column_index for column in other_columns}
    layout = ColumnLayout(
        {column.column_index: parse_mode(column.label) for column in term_columns},
        mode_columns[0].column_index if mode_columns else by_role.get(Role.MODE),
        None if term_columns[1:] else _find_definition_column(other_columns),
        by_role.get(Role.GREY_CARD),
        by_role.get(Role.ADULT),
        by_label.get(PICTURE_COLUMN, by_label.get("emoji")),
        {c.column_index: mode for c in other_columns if (mode := parse_mode(c.label))},
        languages,
        label_columns,
    )
    used_indexes = {*layout[1:6], *layout.checkbox_columns, *languages, *label_columns.values()}
    if unused := [str(c) for c in other_columns if c.values and c.column_index not in used_indexes]:
        job.add_guess(N_("Left out {where}"), where=", ".join(unused))
    if not job.is_export:
        for category in {v for c in columns if c.role is Role.CATEGORY for v in c.values}:
            job.check_adult_name(category, AdultReason.CATEGORY)
        _offer_columns([c for c in columns if c.column_index not in languages], job)
    return layout


def _offer_columns(columns: list[Column], job: ImportJob) -> None:
    word_columns = [column for column in columns if column.is_term_candidate]
    roles = (None, Role.DEFINITION, *vocabulary.TERM_ROLES)
    candidates = [c for c in word_columns if c.role in roles and not _is_prose(c)]
    if word_columns[1:]:
        for column in candidates[:MAX_COLUMNS_OFFERED]:
            job.offer_reading(column=column.option_value)
        if candidates == word_columns:
            job.offer_reading(column=ALL_COLUMNS)


def _find_language_columns(
    columns: list[Column], job: ImportJob
) -> tuple[list[Column], dict[int, str]] | None:
    """Return the primary term column and each column's language, or None unless multilingual."""
    columns_by_language: dict[str, Column] = {}
    for column in columns:
        if column.language:
            columns_by_language.setdefault(column.language, column)
    untagged_columns = [c for c in columns if c.role is Role.TERM and not c.language]
    if not columns_by_language or len(columns_by_language) + len(untagged_columns[:1]) < 2:
        return None
    message = N_("Each term comes in {languages}; to take one language only, use --column")
    job.add_guess(message, languages=", ".join(columns_by_language))
    primary_columns = _select_shortest_labels(untagged_columns) or [*columns_by_language.values()]
    return primary_columns[:1], {c.column_index: code for code, c in columns_by_language.items()}


def _find_definition_column(columns: list[Column]) -> int | None:
    """Return the definition column's index. Next to a term column, "Explanation" is not a mode."""
    for column in columns:
        is_explanation = parse_mode(column.label) is Mode.EXPLAIN and column.has_words
        if (column.role is Role.DEFINITION or is_explanation) and not column.has_modes:
            return column.column_index
    return None


def _resolve_column_option(columns: list[Column], column_option: str) -> Column:
    language = vocabulary.get_label_language(column_option)
    matches = chain(
        (c for c in columns if c.label.casefold() == column_option.casefold()),
        (c for c in columns if column_option == str(c.column_index + 1)),
        (c for c in columns if column_option.upper() == chr(ord("A") + c.column_index)),
        (c for c in columns if language and c.language == language),
    )
    if column := next(matches, None):
        return column
    cause = _("there is no column {name}; the file has {columns}")
    raise InputError(
        cause.format(name=quote_label(column_option), columns=", ".join(map(str, columns[:20])))
    )


def _select_by_label(columns: list[Column]) -> list[Column]:
    by_mode = [c for c in columns if parse_mode(c.label) and c.has_words]
    if len({parse_mode(column.label) for column in by_mode}) > 1:
        return by_mode
    group_columns = [
        c for c in columns if is_label_in(KNOWN_NAMES.group_names, c.label) and c.has_words
    ]
    # Beside an unnumbered term column, `Word 1` and `Word 2` are its forbidden words.
    for is_numbered, role in product((False, True), vocabulary.TERM_ROLES):
        candidates = [c for c in columns if (c.role, has_digit(c.label)) == (role, is_numbered)]
        if role is not Role.TERM:  # "Card" may label card numbers, and "Text" a description
            candidates = [c for c in candidates if c.is_term_candidate and not group_columns[1:]]
            candidates = [c for c in candidates if not _has_paragraphs(c)]
        if candidates:
            return _select_shortest_labels(candidates)
    if group_columns[1:]:
        return [c for c in columns if c.has_words and c.role in (None, Role.NAME)]
    return by_mode


def _has_paragraphs(column: Column) -> bool:
    return is_majority(sum(len(v) > PARAGRAPH_LENGTH for v in column.values), len(column.values))


def _select_shortest_labels(candidates: list[Column]) -> list[Column]:
    """Break a tie: `Word 1` and `Word 2` are both selected; of `Word` and `Key word`, the first."""
    candidates = [column for column in candidates if column.values] or candidates
    labels = [vocabulary.tokenize_label(column.label) for column in candidates]
    return [c for c, label in zip(candidates, labels, strict=True) if label == min(labels, key=len)]


def _select_by_content(columns: list[Column], job: ImportJob) -> list[Column]:
    """Select the column whose values are words, rarely repeat, and are not prose or word lists."""
    candidates = [c for c in columns if c.role in (None, Role.NAME) and c.is_term_candidate]
    scores = {c.column_index: len(set(c.values)) * (0.5 if _is_prose(c) else 1) for c in candidates}
    best = [c for c in candidates if scores[c.column_index] >= 0.8 * max(scores.values())]
    if all(len(c.label) == 1 or all(map(POINTS.search, c.values)) for c in best):
        return best  # several terms a card, labelled A, B, C or each with its points
    for column in best[1:MAX_COLUMNS_OFFERED]:
        job.offer_reading(is_likely=True, column=column.option_value)
    return best[:1]


def _is_prose(column: Column) -> bool:
    prose_count = sum(value.count(",") > 1 or value.count(" ") > 4 for value in column.values)
    return is_majority(prose_count, len(column.values))
