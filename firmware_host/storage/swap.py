"""Replaces the database in a way that survives power loss, and keeps the old files."""

import os
import shutil
import sqlite3
from contextlib import closing, suppress
from pathlib import Path

from firmware_host.storage import database, directories
from firmware_host.storage.database import (
    COPY_FILE,
    COPY_FILES,
    DATABASE_FILE,
    WAL_FILE,
    WAL_INDEX_FILE,
)
from firmware_host.storage.directories import DECK_COPIES_DIR, DECKS_DIR, LABELS_DIR
from firmware_host.util import files

READY_FILE = "journal.ready"  # complete and synced; the next start finishes the swap
RESTORE_STAGING_DIR = "restore.draft"
RESTORE_READY_DIR = "restore.ready"  # likewise, a directory with a backup's contents
LEGACY_UPLOAD_FILE = "upload.zip"  # left by release 0.1 if it was killed during a restore
DATABASE_FILES = (WAL_FILE, WAL_INDEX_FILE, f"{DATABASE_FILE}-journal", DATABASE_FILE)


def prepare_swap(state_dir: Path, source_db: sqlite3.Connection) -> None:
    with (
        files.replace_atomically(state_dir / READY_FILE, files.PRIVATE_FILE_MODE) as temp_path,
        closing(database.open_connection(temp_path)) as db,
    ):
        db.execute("PRAGMA journal_mode = OFF")
        source_db.backup(db)


def finish_swap(state_dir: Path, quarantine_dir: Path | None) -> None:
    """Install `READY_FILE` as the database, moving any old files to `quarantine_dir`."""
    if quarantine_dir:
        for name in DATABASE_FILES:
            with suppress(FileNotFoundError):
                (state_dir / name).rename(quarantine_dir / name)
        files.fsync_path(quarantine_dir)
        files.fsync_path(state_dir)
    (state_dir / READY_FILE).replace(state_dir / DATABASE_FILE)
    files.fsync_path(state_dir)


def has_database_files(state_dir: Path) -> bool:
    return any((state_dir / name).exists() for name in DATABASE_FILES)


def finish_interrupted_swap(state_dir: Path) -> None:
    if (state_dir / READY_FILE).exists():
        needs_quarantine = has_database_files(state_dir)
        finish_swap(
            state_dir,
            directories.create_numbered_directory(state_dir, "replaced")
            if needs_quarantine
            else None,
        )


def remove_temp_files(state_dir: Path) -> None:
    """Delete partial files left by a kill or a power loss.

    They may be large, or contain a game to be erased.
    """
    shutil.rmtree(state_dir / RESTORE_STAGING_DIR, ignore_errors=True)
    for directory in (
        *(state_dir / name for name in ("", DECKS_DIR, DECK_COPIES_DIR, LABELS_DIR)),
        *directories.list_quarantine_directories(state_dir),
    ):
        for temp_path in directory.glob(files.TEMP_FILE_GLOB):
            temp_path.unlink(missing_ok=True)
    (state_dir / LEGACY_UPLOAD_FILE).unlink(missing_ok=True)


def finish_restore(state_dir: Path) -> Path | None:
    """Install a staged backup and return the directory of the replaced files. Idempotent."""
    staging_dir, quarantine_dir = state_dir / RESTORE_READY_DIR, None
    if not staging_dir.is_dir():
        return None
    replacements = {
        DECK_COPIES_DIR: [DECK_COPIES_DIR],
        DECKS_DIR: [DECKS_DIR],
        LABELS_DIR: [LABELS_DIR],
        COPY_FILE: COPY_FILES,
        DATABASE_FILE: [READY_FILE, *DATABASE_FILES],
    }
    for new_name, old_names in replacements.items():
        if not (staging_dir / new_name).exists():
            continue
        for name in old_names:
            if os.path.lexists(state_dir / name):
                quarantine_dir = quarantine_dir or directories.create_numbered_directory(
                    state_dir, "replaced"
                )
                (state_dir / name).rename(quarantine_dir / name)
                files.fsync_path(quarantine_dir)
        (staging_dir / new_name).rename(state_dir / new_name)
        files.fsync_path(state_dir)
    shutil.rmtree(staging_dir)
    return quarantine_dir
