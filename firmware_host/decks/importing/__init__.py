"""Imports word lists in many formats, detected by content; the extension is only a hint.

The stages are: bytes -> text or sheets -> lines, rows or a document -> entries -> deck. A stage
that has to guess offers the options for its other choices, and each offer is parsed as a reading.
"""

import zlib
from collections.abc import Iterator
from contextlib import suppress
from pathlib import PurePath

from firmware_host.decks import limits
from firmware_host.decks.diagnostics import AdultReason
from firmware_host.decks.import_result import ImportResult
from firmware_host.decks.importing import anki, documents, lists, workbooks
from firmware_host.decks.importing.deck_builder import build_deck
from firmware_host.decks.importing.job import Entry, ImportJob, ImportOptions
from firmware_host.decks.importing.json_shapes import parse_document_entries
from firmware_host.decks.importing.plain_text import extract_text, strip_markdown
from firmware_host.decks.importing.separators import find_separator, split_rows
from firmware_host.decks.importing.tables import parse_table_entries
from firmware_host.decks.readings import Reading, append_flag_advice
from firmware_host.locales import _
from firmware_host.util.errors import InputError

__all__ = ["ImportOptions", "ImportResult", "import_deck"]

DEFAULT_OPTIONS = ImportOptions()
MAX_OFFERS = 16
# Each offer takes a full pass, so a large file gets only a few, and only likely ones.
LARGE_FILE_BYTES = 200_000
MAX_LARGE_FILE_OFFERS = 2


def import_deck(
    data: bytes, file_name: str, options: ImportOptions = DEFAULT_OPTIONS
) -> ImportResult:
    """Return the reading of `data` that `options.reading` selects, with a summary of all readings.

    Raise `InputError` with `file_name`, the cause and any line number.
    """
    if len(data) > limits.MAX_FILE_BYTES:
        raise InputError(limits.FILE_SIZE_LIMIT.build_error().cause, file_name)
    path = PurePath(file_name)
    job = ImportJob(options, name=path.stem, suffix=path.suffix.lower())
    job.check_adult_name(path.stem, AdultReason.FILE)
    is_large = len(data) > LARGE_FILE_BYTES
    # Lazy, so it sees all offers. It keeps the file compressed, to lower the peak memory use.
    offered = _parse_offers(zlib.compress(data, level=1), job, is_large)
    try:
        entries = _parse_entries(data, job)
        del data
        result = build_deck(entries, job)
    except InputError as error:
        candidates = () if is_large else offered
        advice = next((r for r, other in candidates if r.has_flags and not other.warnings), None)
        raise InputError(append_flag_advice(error.cause, advice), file_name, error.line) from None
    readings = [Reading.from_deck(result.deck, {})]
    for reading, other in offered:
        if all(reading.terms_hash != known.terms_hash for known in readings):
            readings.append(reading)
            result = other if len(readings) == options.reading else result
    if options.reading is not None and not 1 <= options.reading <= len(readings):
        cause = _("there is no reading {number}; the last one is {count}")
        raise InputError(cause.format(number=options.reading, count=len(readings)), file_name)
    return result.add_readings(tuple(readings), options.reading)


def _parse_offers(
    compressed_data: bytes, job: ImportJob, is_large: bool
) -> Iterator[tuple[Reading, ImportResult]]:
    """Yield the result of each offer of `job` that can be imported, the likely ones first."""
    offers = sorted(job.offers.items(), key=lambda item: not item[1])[:MAX_OFFERS]
    if is_large:
        offers = [item for item in offers[:MAX_LARGE_FILE_OFFERS] if item[1]]
    for offer, is_likely in offers:
        other_job = ImportJob(job.options._replace(**dict(offer)), job.name, job.suffix)
        other_job.adult_reason = job.adult_reason
        with suppress(InputError):
            entries = _parse_entries(zlib.decompress(compressed_data), other_job)
            result = build_deck(entries, other_job)
            yield Reading.from_deck(result.deck, dict(offer), is_likely), result


def _parse_entries(data: bytes, job: ImportJob) -> Iterator[Entry]:
    if data.startswith(workbooks.SIGNATURES):
        return workbooks.parse_workbook_entries(data, job)
    if job.options.sheet:
        raise InputError(_("--sheet is for xlsx, xls and ods workbooks, and this is not one"))
    text = extract_text(data, job)
    is_anki = anki.HEADER.match(text)
    may_be_document = not (is_anki or job.options.separator)
    if may_be_document and (document := documents.parse_document(text, job)) is not None:
        return parse_document_entries(document, job)
    limits.check_text(text)
    if is_anki:
        return anki.parse_note_entries(text, job)
    text = strip_markdown(text, job)
    if entries := lists.parse_heading_entries(text, job):
        return iter(entries)
    text, separator = find_separator(text, job)
    if separator:
        return parse_table_entries(split_rows(text, separator, job), job, separator=separator)
    return lists.parse_list_entries(text, job)
