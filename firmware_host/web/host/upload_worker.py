"""The short-lived worker process that parses an uploaded word list for `uploads.py`."""

import os
import re
from contextlib import suppress
from pathlib import Path
from typing import Any

from firmware_host.decks.diagnostics import sanitize_label
from firmware_host.decks.importing import ImportOptions, ImportResult, import_deck
from firmware_host.decks.importing.separators import SEPARATORS_BY_NAME
from firmware_host.locales import N_, PAGE_CONTEXT, _, get_language, load_catalogue, pgettext
from firmware_host.render.fonts import find_unsupported_characters
from firmware_host.storage.deck_store import DeckStore, validate_name
from firmware_host.util.errors import InputError
from firmware_host.web.host.uploads import UploadForm, UploadJob, find_visible_deck

# The importer's hints name command-line flags. This maps each to a form field and value.
_FIELDS_BY_FLAG = {
    "--adult": ("Audience", "adults"),
    "--no-adult": ("Audience", "everyone"),
    "--no-header": ("First row", "terms"),
    "--header": ("First row", "a header"),
    "--keys-are-terms": ("Keys and headings", "terms"),
    **{f"--separator {name}": ("Separator", name) for name in ("none", *SEPARATORS_BY_NAME)},
    "--separator": ("Separator", ""),
    "--column all": ("Column", "all"),
    "--column 1": ("Column", "1"),
    "--column": ("Column", ""),
    "--encoding": ("Encoding", ""),
    "--sheet": ("Sheet", ""),
    "--force": ("Terms that look like code", "take them"),
}
_FLAG_PATTERN = re.compile("|".join(_FIELDS_BY_FLAG))


def parse_upload(data: bytes, form: UploadForm) -> ImportResult:
    """Parse `data` as a word list. `form` holds the file name and the import overrides."""
    options = _build_import_options(form)
    # A plain `str`, because pathlib rejects `Text`.
    default_name = load_catalogue(get_language()).gettext(N_("Pasted list"))
    try:
        import_result = import_deck(data, form.file or default_name, options)
    except InputError as error:
        raise InputError(_replace_flags_with_fields(error.cause), error.file, error.line) from None
    return import_result.add_display_warnings(find_unsupported_characters)


def build_preview(
    import_result: ImportResult, deck_store: DeckStore, *, allow_adult: bool
) -> dict[str, Any]:
    is_replacement = find_visible_deck(import_result.deck.name, deck_store, allow_adult) is not None
    _require_available_name(
        import_result.deck.name, deck_store, allow_adult=allow_adult, replace=is_replacement
    )
    page_result = import_result._replace(
        guesses=tuple(map(_replace_flags_with_fields, import_result.guesses)),
        warnings=tuple(map(_replace_flags_with_fields, import_result.warnings)),
    )
    return {
        "name": import_result.deck.name,
        "lines": page_result.format_preview(show_adult=allow_adult),
        # The number of trailing lines that are warnings.
        "warnings": len(page_result.warnings),
        "adult": import_result.deck.adult,
        "locked": import_result.deck.adult and not allow_adult,
        "replaces": is_replacement,
        "is_audience_uncertain": import_result.is_audience_uncertain,
        "reading_number": import_result.reading_number,
        "readings": [
            {
                "description": reading.description,
                "count_text": reading.format_count(),
                "samples": [*map(sanitize_label, reading.get_visible_samples(allow_adult))],
            }
            for reading in import_result.readings
        ],
    }


def add_deck(
    import_result: ImportResult, deck_store: DeckStore, *, allow_adult: bool, replace: bool
) -> None:
    _require_available_name(
        import_result.deck.name, deck_store, allow_adult=allow_adult, replace=replace
    )
    deck_store.add_deck(import_result.deck, replace=replace)


def process_upload(job: UploadJob, data: bytes) -> dict[str, Any]:
    """Run in the worker. Return the preview, or an empty dict if `job.should_add`."""
    with suppress(AttributeError, OSError):  # Windows has no `nice`, and the service may not renice
        os.nice(19)
    import_result, deck_store = parse_upload(data, job.form), DeckStore(Path(job.state_dir))
    if not job.should_add:
        return build_preview(import_result, deck_store, allow_adult=job.allow_adult)
    add_deck(
        import_result,
        deck_store,
        allow_adult=job.allow_adult,
        replace=job.form.replace == "yes",
    )
    return {}


def _require_available_name(
    name: str, deck_store: DeckStore, *, allow_adult: bool, replace: bool
) -> None:
    """Raise `InputError` if `name` is unavailable. A locked deck is never overwritten."""
    if name in deck_store and not (replace and find_visible_deck(name, deck_store, allow_adult)):
        cause = _('the name "{name}" is taken; choose another')
        raise InputError(cause.format(name=validate_name(name)))
    deck_store.validate_new_name(name, replace=replace)


def _build_import_options(form: UploadForm) -> ImportOptions:
    return ImportOptions(
        name=form.name,
        encoding=form.encoding,
        separator=form.separator,
        column=form.column,
        sheet=form.sheet,
        adult=None if form.adult is None else form.adult == "yes",
        header=None if form.header is None else form.header == "yes",
        keys_are_terms=form.keys_are_terms == "yes" or None,
        force=form.force == "yes",
        mode=form.mode,
        reading=form.reading,
    )


def _replace_flags_with_fields(hint: str) -> str:
    return _FLAG_PATTERN.sub(lambda flag: _format_field(*_FIELDS_BY_FLAG[flag[0]]), hint)


def _format_field(label: str, value: str) -> str:
    """Format a field with the page's translated labels. Free-text values are not translated."""
    field = pgettext(PAGE_CONTEXT, label)
    if not value:
        return _("“{field}”").format(field=field)
    display_value = value if label == "Column" else pgettext(PAGE_CONTEXT, value)
    # Translators: Stands in advice for a --flag, which you leave as it is.
    return _("“{field}: {value}”").format(field=field, value=display_value)
