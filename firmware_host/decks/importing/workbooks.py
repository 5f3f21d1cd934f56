"""Imports xlsx, xls and ods workbooks, reading every visible sheet that contains terms."""

import io
import json
import re
import zipfile
from collections.abc import Iterator
from functools import lru_cache

from python_calamine import CalamineSheet, CalamineWorkbook, SheetVisibleEnum

from firmware_host.decks import limits
from firmware_host.decks.diagnostics import AdultReason, LocationUnit, quote_label
from firmware_host.decks.importing.headers import find_term_header_labels
from firmware_host.decks.importing.job import Entry, ImportJob, Row, build_trimmed_row
from firmware_host.decks.importing.tables import parse_table_entries
from firmware_host.decks.importing.vocabulary import KNOWN_NAMES, is_label_in, parse_mode
from firmware_host.locales import N_, _
from firmware_host.util.errors import InputError
from firmware_host.util.worker_process import run_in_worker

SIGNATURES = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
# calamine returns these cells as empty.
VALUELESS_CELL = re.compile(rb'</f>(<v ?/>|<v></v>)?</c>| t="e"')
MAX_CACHED_ROWS = 10_000

# The serialized rows by sheet title, the hidden sheets' titles, and whether a cell lacks its value.
type WorkbookContent = tuple[dict[str, list[str]], list[str], bool]


def parse_workbook_entries(data: bytes, job: ImportJob) -> Iterator[Entry]:
    job.unit = LocationUnit.ROW
    serialized_sheets, hidden_titles, has_missing_values = _load_workbook(data, job.options.sheet)
    sheets = {t: [Row(*json.loads(row)) for row in rows] for t, rows in serialized_sheets.items()}
    if sum(map(len, sheets.values())) > MAX_CACHED_ROWS:
        _load_workbook.cache_clear()
    del serialized_sheets
    for title in hidden_titles:
        job.add_guess(N_("Left out the hidden sheet {sheet}"), sheet=quote_label(title))
    if has_missing_values:
        job.add_warning(
            N_("Left out errors, and formulas with no saved result; open the file and save it")
        )
    for title in _select_term_sheets(sheets, job):
        if mode := parse_mode(title):
            job.add_guess(N_("The name of sheet {sheet} gives its mode"), sheet=quote_label(title))
        job.check_adult_name(title, AdultReason.SHEET)
        yield from parse_table_entries(sheets[title], job, mode)


@lru_cache(maxsize=1)  # so that the readings of a workbook share one worker process
def _load_workbook(data: bytes, sheet_option: str | None) -> WorkbookContent:
    try:
        # A small file can declare gigabytes of cells, so the reader runs with a memory limit.
        return run_in_worker(_read_workbook, data, sheet_option, discard_stderr=True)
    except MemoryError, ChildProcessError:  # calamine aborts, with a message on stderr
        raise limits.CELL_LIMIT.build_error() from None
    except TimeoutError:
        raise InputError(_(limits.TOO_MUCH)) from None


def _read_workbook(data: bytes, sheet_option: str | None) -> WorkbookContent:
    try:
        has_missing_values = data.startswith(b"PK") and _check_archive(data)
        workbook = CalamineWorkbook.from_filelike(io.BytesIO(data))
        titles = limits.SHEET_LIMIT.collect_checked(workbook.sheet_names)
        hidden_titles = [
            s.name for s in workbook.sheets_metadata if s.visible != SheetVisibleEnum.Visible
        ]
        if sheet_option:
            titles, hidden_titles = [_resolve_sheet_option(titles, sheet_option)], []
        visible_titles = (title for title in titles if title not in hidden_titles)
        sheets = {t: _serialize_rows(workbook.get_sheet_by_name(t)) for t in visible_titles}
    except InputError, MemoryError:
        raise
    # `zipfile` and calamine raise many types, including a Rust panic.
    except BaseException as error:
        if "limit exceeded" in str(error):
            raise MemoryError from None
        cause = _(
            "this is a damaged or password-protected workbook, or another Office file; "
            "save the list as plain text, CSV, JSON or xlsx"
        )
        raise InputError(cause) from None
    return {t: rows for t, rows in sheets.items() if rows}, hidden_titles, has_missing_values


def _check_archive(data: bytes) -> bool:
    """Validate the zip's type and size, and return whether any cell lacks a value."""
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        names = archive.namelist()
        if not any(name.startswith(("xl/", "content.xml")) for name in names):
            cause = _(
                "this is a zip archive or a document, not an xlsx workbook; "
                "save the list as plain text, CSV, JSON or xlsx"
            )
            raise InputError(cause)
        if sum(member.file_size for member in archive.infolist()) > limits.MAX_UNPACKED_BYTES:
            raise limits.UNPACKED_SIZE_LIMIT.build_error()
        sheets = (archive.open(name) for name in names if name.startswith("xl/worksheets/"))
        return any(VALUELESS_CELL.search(xml.read()) for xml in sheets)


def _resolve_sheet_option(titles: list[str], sheet_option: str) -> str:
    for number, title in enumerate(titles, 1):
        if sheet_option.casefold() in (title.casefold(), str(number)):
            return title
    cause = _("there is no sheet {name}; the workbook has {sheets}")
    raise InputError(
        cause.format(name=quote_label(sheet_option), sheets=", ".join(map(quote_label, titles)))
    )


def _serialize_rows(sheet: CalamineSheet) -> list[str]:
    """Return the rows as JSON, which needs a third of the memory to send to the parent process."""
    if sheet.height * sheet.width > 5 * limits.MAX_CELLS:  # including empty cells
        raise MemoryError
    margin = [""] * (sheet.start[1] if sheet.start else 0)  # so that --column C is column C
    values = enumerate(sheet.iter_rows() if sheet.start else (), 1)
    rows = (
        build_trimmed_row(number, [*margin, *map(_format_cell, cells)]) for number, cells in values
    )
    return limits.ROW_LIMIT.collect_checked(json.dumps(row) for row in rows if row.cells)


def _format_cell(value: object) -> str:
    return str(value).removesuffix(".0") if isinstance(value, float) else str(value)


def _select_term_sheets(sheets: dict[str, list[Row]], job: ImportJob) -> list[str]:
    """Return the sheets to import. If some declare terms, the others are treated as notes."""
    titles = [title for title in sheets if not is_label_in(KNOWN_NAMES.note_sheets, title)]
    titles = titles or list(sheets)
    declared_titles = [
        title
        for title in titles
        if parse_mode(title) or find_term_header_labels(sheets[title], job.options)
    ]
    selected_titles = declared_titles or titles
    for title in sheets:
        if title not in selected_titles:
            message = N_("Left out sheet {sheet} as notes; to read it, use --sheet")
            job.add_guess(message, sheet=quote_label(title))
            job.offer_reading(is_likely=title in titles, sheet=title)
    if selected_titles[1:]:
        names = ", ".join(map(quote_label, selected_titles))
        job.add_guess(N_("Read the sheets {sheets}; for one only, use --sheet"), sheets=names)
    return selected_titles
