"""The daemon's journal. Entries are synced immediately, or queued until writes succeed."""

import logging
import os
import sqlite3
from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import Future, wait
from contextlib import closing, suppress
from pathlib import Path
from typing import Any

from firmware_host.engine.journal_entries import (
    AttachmentSaved,
    GameClosed,
    GameStarted,
    JournalEntry,
    MovePlayed,
    PartySaved,
    SavedState,
)
from firmware_host.storage import (
    attachments,
    database,
    directories,
    lock,
    quarantine,
    repair,
    rows,
    swap,
)
from firmware_host.storage.automatic_copy import CopyUpdater
from firmware_host.storage.database import DATABASE_FILE, STORAGE_ERRORS
from firmware_host.storage.faults import StorageFault
from firmware_host.storage.recovery import recover_journal
from firmware_host.storage.write_queue import UnsavedState, WriteQueue
from firmware_host.util import files

log = logging.getLogger(__name__)

LOG_MESSAGES = {
    StorageFault.FULL: "%s: the disk is full (%s); play goes on, and is saved once there is room",
    StorageFault.READ_ONLY: "%s: cannot write (%s); play goes on, and is saved once writing works",
    StorageFault.NEWER: (
        "%s: a newer partyboard wrote the journal (%s); upgrade, or nothing is saved"
    ),
    StorageFault.RECOVERING: "%s: the journal is damaged (%s); play goes on during the repair",
    StorageFault.RECOVERED: "%s: the journal was damaged; what could be read is recovered (%s)",
}


class _RepairPendingError(Exception):
    """Entries cannot be committed until the background repair has finished."""


class Journal:
    """Durable storage for journal entries. Only the constructor raises.

    Any thread may call it, but not concurrently. With `threaded`, copy updates and repairs run
    in the background, and call `on_retry_due` from their thread when `retry_pending` has work.
    """

    def __init__(
        self,
        state_dir: Path,
        *,
        threaded: bool = False,
        on_retry_due: Callable[[], None] = lambda: None,
    ) -> None:
        directories.check_state_dir(state_dir)
        self.fault: StorageFault | None = None
        self.unsaved_state: UnsavedState | None = None  # may be read concurrently
        self._state_dir = state_dir
        self._threaded, self._on_retry_due = threaded, on_retry_due
        self._repair: Future[str] | None = None
        self._retired_connections: list[sqlite3.Connection] = []
        self._lock_descriptor: int | None = None
        self._db: sqlite3.Connection | None = None
        self._had_file = False
        self._data_version: int | None = None
        self._write_queue = WriteQueue()
        self._wal_has_erased_data = True  # a crash may have left an erased game in the WAL
        self._recovery_message: str | None = None  # reported until the next game starts
        self._is_corrupt = False
        self._can_recover = True
        self._is_closed = False
        self._copy_updater = CopyUpdater(state_dir, on_retry_due, threaded=threaded)
        self.deck_store = self._copy_updater.deck_store
        self._copy_is_due = self._copy_is_stale = False
        with suppress(OSError):
            self._lock_directory()
            if quarantine_dir := swap.finish_restore(state_dir):
                log.warning(
                    "%s: a backup is restored; the old files are in %s", state_dir, quarantine_dir
                )
            directories.restrict_permissions(state_dir)
            swap.remove_temp_files(state_dir)
            for directory in directories.list_quarantine_directories(state_dir):
                quarantine.erase_private_data(directory)
        # In-memory mirror of the committed open game, settings and marks, for recovery.
        self._mirror = database.create_temp_db()
        self.saved_attachments: dict[str, bytes] = {}  # of the open game, by name
        self._load_mirror()
        self.saved_state: SavedState = rows.read_saved_state(self._mirror)
        self._flush_queue()

    @property
    def has_pending_work(self) -> bool:
        """Whether `retry_pending` has work to do."""
        if self._is_closed or self.fault is StorageFault.NEWER:
            return False
        return self._db is None or self._wal_has_erased_data or self.is_retry_due

    @property
    def is_retry_due(self) -> bool:
        """Whether a background task has a result that `retry_pending` should handle now."""
        if self._repair:
            return self._repair.done()
        return self._threaded and self._db is not None and self._copy_updater.found_corruption

    def write(self, entries: Sequence[JournalEntry]) -> None:
        """Write `entries` in one transaction, synced on return unless `fault` reports a failure."""
        if self._is_closed or self.fault is StorageFault.NEWER:
            return
        for entry in entries:
            try:
                self._write_queue.add_entry(entry)
            except (TypeError, ValueError, RecursionError) as error:
                log.error(
                    "a %s entry cannot be stored and is lost: %s", type(entry).__name__, error
                )
            if isinstance(entry, GameStarted):
                self._recovery_message = None
        self._flush_queue()

    def retry_pending(self) -> None:
        if self.has_pending_work:
            self._flush_queue()

    def update_copy(self) -> None:
        """Update the automatic copy after a win. Closing a game triggers this automatically."""
        if not self._is_closed and self.fault is not StorageFault.NEWER:
            self._copy_is_due = True
            self._flush_queue()

    def poll_external_settings(self) -> Mapping[str, Any] | None:
        """Return all settings if another process changed any since the last call, else None."""
        if self._db is None:
            return None
        with suppress(*STORAGE_ERRORS):  # the next write hits the same error and handles it
            (version,) = self._db.execute("PRAGMA data_version").fetchone()
            if version != self._data_version:
                settings, self._data_version = rows.read_settings(self._db), version
                if settings != rows.read_settings(self._mirror):
                    rows.write_settings(self._mirror, settings)
                    self._copy_is_stale = True
                    return settings
        return None

    def close(self) -> None:
        self._copy_updater.wait_until_idle()
        self._threaded = False  # `retry_pending` must finish any repair that it starts
        if self._repair:
            wait([self._repair])
        self.retry_pending()
        if self._copy_is_stale and self._db is not None:
            self._copy_updater.request_update()
        if self.has_pending_work and self._write_queue.pending_entries:
            log.error(
                "%s: %d entries were never saved",
                self._state_dir,
                len(self._write_queue.pending_entries),
            )
        self._is_closed = True
        self._mirror.close()
        self._retire_connection()
        self._close_retired_connections()
        if self._lock_descriptor is not None:
            os.close(self._lock_descriptor)
            self._lock_descriptor = None

    def _lock_directory(self) -> None:
        files.create_directory(self._state_dir)
        if self._lock_descriptor is None or not lock.is_lock_valid(
            self._lock_descriptor, self._state_dir
        ):
            stale_descriptor = self._lock_descriptor
            self._lock_descriptor = lock.acquire_lock(self._state_dir)
            if stale_descriptor is not None:
                os.close(stale_descriptor)
        swap.finish_interrupted_swap(self._state_dir)

    def _load_mirror(self) -> None:
        try:
            with database.open_for_reading(self._state_dir) as db:
                self._load_current_state(db)
        except STORAGE_ERRORS as error:
            self._is_corrupt = database.is_corruption(error)
        if self._is_corrupt:
            with (
                suppress(*STORAGE_ERRORS),
                closing(recover_journal(self._state_dir, needs_past_games=False)[0]) as db,
            ):
                self._load_current_state(db)

    def _load_current_state(self, db: sqlite3.Connection) -> None:
        rows.copy_current_state(db, self._mirror)
        with suppress(*STORAGE_ERRORS):
            self.saved_attachments = attachments.read_open_attachments(db)

    def _flush_queue(self) -> None:
        try:
            try:
                self._commit_entries()
            except STORAGE_ERRORS as error:
                # Back-to-back recoveries would fill the disk with quarantined files.
                if not (database.is_corruption(error) and self._can_recover):
                    raise
                self._is_corrupt = True
                self._commit_entries()
        except (*STORAGE_ERRORS, lock.DirectoryLockedError) as error:
            self._retire_connection()
            if self._copy_updater.is_idle:
                self._close_retired_connections()
            self._set_fault(database.classify_error(error, self._state_dir), error)
        except _RepairPendingError:
            if self.fault not in (StorageFault.FULL, StorageFault.READ_ONLY):
                self._set_fault(StorageFault.RECOVERING, DATABASE_FILE)
        else:
            self._can_recover = True
            self._set_fault(
                StorageFault.RECOVERED if self._recovery_message else None, self._recovery_message
            )
            if self._copy_is_due:
                self._copy_is_due = self._copy_is_stale = False
                self._copy_updater.request_update()
        self._publish_unsaved_state()

    def _publish_unsaved_state(self) -> None:
        pending_entries, previous = self._write_queue.pending_entries, self.unsaved_state
        entries = tuple(item for item in pending_entries if not isinstance(item.entry, PartySaved))
        if not (entries or previous):
            return
        unsaved_state, move_count = None, None
        if entries:
            mirror = previous.serialized_mirror if previous else self._mirror.serialize()
            unsaved_state = UnsavedState(self._write_queue.run_id, entries, mirror)
            move_count = sum(isinstance(item.entry, MovePlayed) for item in entries)
        self.unsaved_state = unsaved_state
        if self._lock_descriptor is not None:
            lock.publish_unsaved_count(self._lock_descriptor, move_count)

    def _commit_entries(self) -> None:
        if self._had_file and not files.get_file_size(self._state_dir / DATABASE_FILE):
            self._is_corrupt = True  # the file was deleted, which SQLite does not detect
        if self._repair or self._is_corrupt or self._copy_updater.found_corruption:
            self._recover_database()
        if self._db is None:
            self._lock_directory()
            self._db = database.open_for_writing(self._state_dir)
            self._had_file = True
            self._data_version = None
        if self._copy_updater.is_idle:
            self._close_retired_connections()
        for _, timestamp, entry in self._write_queue.commit_entries(self._db):
            self._wal_has_erased_data |= rows.requires_wal_truncation(entry)
            self._copy_is_stale = True
            if not isinstance(entry, AttachmentSaved):
                rows.apply_entry(self._mirror, entry, timestamp)
            if isinstance(entry, GameStarted | GameClosed):
                self._mirror.execute("DELETE FROM past_games")
                self._copy_is_due = True
        if self._wal_has_erased_data:
            self._wal_has_erased_data = not database.truncate_wal(self._db)

    def _recover_database(self) -> None:
        """Repair the journal. Raise `_RepairPendingError` while that runs in the background."""
        self._is_corrupt = True
        if self._repair is None:
            self._retire_connection()
            self._lock_directory()
            if self._threaded:
                self._repair = repair.start_repair(
                    self._state_dir, self._mirror.serialize(), self._close_retired_connections
                )
                self._repair.add_done_callback(lambda _: self._on_retry_due())
        if self._repair is None:
            self._close_retired_connections()
            report = repair.repair_journal(self._state_dir, self._mirror.serialize())
        elif self._repair.done():
            finished_repair, self._repair = self._repair, None
            self._can_recover = False  # if `result` raises, only the next flush starts a repair
            report = finished_repair.result()
        else:
            raise _RepairPendingError
        self._recovery_message = report
        self._is_corrupt = self._can_recover = self._copy_updater.found_corruption = False

    def _retire_connection(self) -> None:
        if self._db is not None:
            self._retired_connections.append(self._db)
            self._db = None

    def _close_retired_connections(self) -> None:
        # The updater reads the WAL files that these connections keep.
        self._copy_updater.wait_until_idle()
        while self._retired_connections:
            self._retired_connections.pop().close()

    def _set_fault(self, fault: StorageFault | None, detail: object) -> None:
        if fault is self.fault:
            return
        if fault is not None:
            log.warning(LOG_MESSAGES[fault], self._state_dir, detail)
        elif self.fault is not StorageFault.RECOVERED:
            log.warning("%s: writing works again, and everything is saved", self._state_dir)
        self.fault = fault
