"""Deletes the drawings of old games on request. Every failure raises `InputError`."""

import sqlite3
import time
from contextlib import closing, suppress
from pathlib import Path
from typing import NamedTuple

from firmware_host.storage import automatic_copy, database, rows
from firmware_host.storage.database import COPY_FILE, COPY_FILES, STORAGE_ERRORS
from firmware_host.storage.faults import StorageFault

DEFAULT_KEPT_GAME_COUNT = 20
BATCH_SIZE = 50  # rows per transaction, which the daemon's next write may have to wait for
BATCH_PAUSE_SECONDS = 0.02


class OldDrawings(NamedTuple):
    """The drawings of the past games up to and including `last_game_id`."""

    last_game_id: int
    drawing_count: int
    size_bytes: int


def find_old_drawings(
    state_dir: Path, kept_game_count: int = DEFAULT_KEPT_GAME_COUNT
) -> OldDrawings:
    """Describe the drawings of all but the open game and the newest `kept_game_count` past ones."""
    with database.open_for_command(state_dir) as db:
        last_game_id = max(0, rows.get_last_closed_id(db) - kept_game_count)
        query = "SELECT count(*), total(length(content)) FROM past_attachments WHERE game <= ?"
        drawing_count, size_bytes = db.execute(query, (last_game_id,)).fetchone()
    return OldDrawings(last_game_id, drawing_count, int(size_bytes))


def delete_drawings(state_dir: Path, last_game_id: int) -> None:
    """Delete the drawings of the past games up to `last_game_id`. Safe during play."""
    with database.convert_errors(state_dir, "write"):
        with database.open_without_lock(state_dir) as db:
            automatic_copy.verify_journal(db, state_dir)
        try:
            _delete_rows(state_dir, last_game_id)
        except STORAGE_ERRORS as error:
            if database.classify_error(error, state_dir) is not StorageFault.FULL:
                raise
            # Deleting needs space for the WAL. The journal is verified, so the copy is redundant.
            for name in COPY_FILES:
                (state_dir / name).unlink(missing_ok=True)
            _delete_rows(state_dir, last_game_id)
        with suppress(*STORAGE_ERRORS):  # the daemon's next copy update retries
            automatic_copy.update_copy(state_dir)
            with closing(database.open_connection(state_dir / COPY_FILE)) as copy:
                copy.execute("VACUUM")


def _delete_rows(state_dir: Path, last_game_id: int) -> None:
    with closing(database.open_for_writing(state_dir)) as db:
        while _delete_batch(db, last_game_id):
            db.execute("PRAGMA wal_checkpoint(PASSIVE)")  # keeps the WAL at the size of one batch
            time.sleep(BATCH_PAUSE_SECONDS)


def _delete_batch(db: sqlite3.Connection, last_game_id: int) -> int:
    statement = (
        "DELETE FROM past_attachments WHERE rowid IN"
        " (SELECT rowid FROM past_attachments WHERE game <= ? LIMIT ?)"
    )
    return db.execute(statement, (last_game_id, BATCH_SIZE)).rowcount
