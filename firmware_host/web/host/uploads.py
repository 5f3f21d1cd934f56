"""Upload of user decks on the host's page.

A word list is parsed in a child process, so that it neither increases the daemon's memory use nor
delays input handling.
"""

from collections.abc import AsyncIterable
from typing import Annotated, Any, Literal, NamedTuple

import msgspec

from firmware_host.decks.limits import TOO_MUCH
from firmware_host.locales import _
from firmware_host.rules.track import Mode
from firmware_host.storage.deck_store import DeckInfo, DeckStore, normalize_name
from firmware_host.util.errors import InputError
from firmware_host.util.worker_process import run_in_worker_async

WORKER_TARGET = "firmware_host.web.host.upload_worker:process_upload"
MAX_MEMORY_BYTES = 256 * 2**20
WORKER_TIMEOUT_SECONDS = 300  # a Pi Zero is slow
MAX_FIELD_LENGTH = 255

type FieldText = Annotated[str, msgspec.Meta(max_length=MAX_FIELD_LENGTH)]
type YesOrNo = Literal["yes", "no"]


class UploadForm(msgspec.Struct, frozen=True):
    """The query of an upload: the file's name, and the overrides of the importer's guesses."""

    file: FieldText | None = None  # None for a pasted list
    name: FieldText | None = None
    encoding: FieldText | None = None
    separator: FieldText | None = None
    column: FieldText | None = None
    sheet: FieldText | None = None
    adult: YesOrNo | None = None
    header: YesOrNo | None = None
    keys_are_terms: YesOrNo = "no"
    force: YesOrNo = "no"
    mode: Mode | None = None
    reading: int | None = None
    replace: YesOrNo = "no"


class UploadJob(NamedTuple):
    state_dir: str
    form: UploadForm
    allow_adult: bool
    should_add: bool  # False: preview only


async def process_upload(job: UploadJob, chunks: AsyncIterable[bytes]) -> dict[str, Any]:
    """Return the preview, or an empty dict if `job.should_add`. Raise `InputError` on failure."""
    try:
        result: dict[str, Any] = await run_in_worker_async(
            WORKER_TARGET,
            job,
            chunks=chunks,
            timeout=WORKER_TIMEOUT_SECONDS,
            memory_limit=MAX_MEMORY_BYTES,
        )
    except MemoryError, ChildProcessError, TimeoutError:
        raise InputError(_(TOO_MUCH)) from None
    return result


def find_visible_deck(name: str, deck_store: DeckStore, allow_adult: bool) -> DeckInfo | None:
    visible_decks = (deck for deck in deck_store.list_decks()[0] if allow_adult or not deck.adult)
    return next(
        (deck for deck in visible_decks if normalize_name(deck.name) == normalize_name(name)), None
    )
