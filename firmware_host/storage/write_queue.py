"""An ordered queue of journal entries that are not yet committed."""

import os
import sqlite3
import time
from collections.abc import Sequence
from contextlib import closing
from typing import NamedTuple

from firmware_host.engine.journal_entries import (
    AttachmentSaved,
    GameStarted,
    HeaderChanged,
    JournalEntry,
    MovePlayed,
    PartySaved,
    SettingChanged,
    TurnProgress,
)
from firmware_host.storage import attachments, database, rows


class PendingEntry(NamedTuple):
    serial: int
    timestamp: int  # Unix time
    entry: JournalEntry


class UnsavedState(NamedTuple):
    """A snapshot of what the daemon holds only in memory. It can be sent to a worker process."""

    run_id: str
    entries: tuple[PendingEntry, ...]
    serialized_mirror: bytes  # the committed state that `entries` apply to

    def apply_to(self, db: sqlite3.Connection) -> None:
        """Bring `db`, a temporary copy of the journal, up to date."""
        if not _get_last_written_serial(db, self.run_id):  # a recovered `db` may lack moves
            with closing(database.deserialize_db(self.serialized_mirror)) as mirror:
                rows.copy_current_state(mirror, db)
        _apply_unwritten_entries(db, self.run_id, self.entries)


class WriteQueue:
    """Queues entries and commits each exactly once.

    A commit that reports failure may still have reached the disk, so each commit stores its last
    serial number and a retry skips entries up to that number.
    """

    def __init__(self) -> None:
        self.pending_entries: list[PendingEntry] = []
        self.run_id = os.urandom(8).hex()
        self._serial = 0

    def add_entry(self, entry: JournalEntry) -> None:
        entry = _normalize_entry(entry)
        if self.pending_entries and _supersedes_entry(entry, self.pending_entries[-1].entry):
            self.pending_entries.pop()
        self._serial += 1
        self.pending_entries.append(PendingEntry(self._serial, max(0, int(time.time())), entry))

    def commit_entries(self, db: sqlite3.Connection) -> list[PendingEntry]:
        """Write all pending entries in one transaction and return them."""
        if self.pending_entries:
            with db:
                db.execute("BEGIN IMMEDIATE")
                _apply_unwritten_entries(db, self.run_id, self.pending_entries)
                db.execute("DELETE FROM receipt")
                db.execute("INSERT INTO receipt VALUES (?, ?)", (self.run_id, self._serial))
        committed, self.pending_entries = self.pending_entries, []
        return committed


def _get_last_written_serial(db: sqlite3.Connection, run_id: str) -> int:
    query = "SELECT coalesce(max(serial), 0) FROM receipt WHERE run = ?"
    return int(db.execute(query, (run_id,)).fetchone()[0])


def _apply_unwritten_entries(
    db: sqlite3.Connection, run_id: str, entries: Sequence[PendingEntry]
) -> None:
    last_written_serial = _get_last_written_serial(db, run_id)
    for serial, timestamp, entry in entries:
        if serial > last_written_serial:
            rows.apply_entry(db, entry, timestamp)


def _supersedes_entry(entry: JournalEntry, previous: JournalEntry) -> bool:
    """Return whether `entry` overwrites all that `previous` writes."""
    match entry, previous:
        case TurnProgress(), TurnProgress():
            return True
        case AttachmentSaved(name), AttachmentSaved(previous_name):
            return name == previous_name
        case PartySaved(), PartySaved():
            return not rows.requires_wal_truncation(previous)
    return False


def _normalize_entry(entry: JournalEntry) -> JournalEntry:
    """Return `entry` after a JSON round trip.

    Raise if it is invalid, so it cannot block the queue.
    """
    match entry:
        case GameStarted(line) | HeaderChanged(line) | MovePlayed(line) | TurnProgress(line):
            return type(entry)(dict(rows.decode_json(rows.encode_json(line))))
        case SettingChanged(key, value):
            return SettingChanged(key, rows.decode_json(rows.encode_json(value)))
        case AttachmentSaved(name, content) if not attachments.is_valid_attachment(name, content):
            raise ValueError(
                f"attachment {name!r} is invalid: content must be at most "
                f"{attachments.MAX_ATTACHMENT_BYTES} bytes, and the name 1 to "
                f"{attachments.MAX_NAME_LENGTH} printable characters"
            )
    return entry
