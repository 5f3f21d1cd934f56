"""A replica of the journal database, used as a fallback when the journal is corrupt.

It is copied by row, never by page, so it never contains the party or a game that is erased on
close. Only changed rows are written, to reduce SD card wear.
"""

import logging
import sqlite3
import threading
from collections.abc import Callable
from contextlib import closing, suppress
from pathlib import Path

from firmware_host.storage import attachments, database, rows, schema
from firmware_host.storage.database import COPY_FILE, COPY_FILES, READ_ERRORS, STORAGE_ERRORS
from firmware_host.storage.deck_store import DeckStore
from firmware_host.storage.rows import StoredGame
from firmware_host.util import files

log = logging.getLogger(__name__)

_REPLICATED_TABLES = ("past_games", "past_attachments", "settings", "marks")


class CopyUpdater:
    """Updates the journal's and the decks' copies on a thread if `threaded`, else synchronously."""

    def __init__(self, state_dir: Path, on_damage: Callable[[], None], *, threaded: bool) -> None:
        self.deck_store = DeckStore(state_dir)
        self._on_damage = on_damage
        self.found_corruption = False  # in the journal; the copy was left unchanged
        self._state_dir = state_dir
        self._threaded = threaded
        self._lock = threading.Lock()
        self._update_requested = False
        self._thread: threading.Thread | None = None
        self._is_failing = False

    @property
    def is_idle(self) -> bool:
        return self._thread is None

    def request_update(self) -> None:
        if not self._threaded:
            self._try_update()
            return
        with self._lock:
            self._update_requested = True
            if self._thread is None:
                self._thread = threading.Thread(target=self._run_worker, name="copy", daemon=True)
                self._thread.start()

    def wait_until_idle(self) -> None:
        if thread := self._thread:
            thread.join()

    def _run_worker(self) -> None:
        while True:
            with self._lock:
                if not self._update_requested:
                    self._thread = None
                    return
                self._update_requested = False
            self._try_update()

    def _try_update(self) -> None:
        try:
            update_copy(self._state_dir)
        except STORAGE_ERRORS as error:
            if database.is_corruption(error):
                self.found_corruption = True
            elif not self._is_failing:
                log.warning("%s: cannot update the journal's copy (%s)", self._state_dir, error)
            self._is_failing = True
        else:
            self._is_failing = False
        self.deck_store.update_copies()
        if self.found_corruption or self.deck_store.warnings:
            self._on_damage()


def verify_journal(journal: sqlite3.Connection, state_dir: Path) -> None:
    """Raise if `journal` is corrupt, or lacks a game that is intact in the copy.

    Games are append-only, so a difference is damage even if both checksums match, as they do
    when the damage is older than the checksums.
    """
    differing_games = _find_differing_games(journal, state_dir)
    rows.verify_database(journal)
    for game_id, _game in rows.find_absent_games(journal, differing_games):
        raise schema.CorruptDataError(f"game {game_id} differs from its automatic copy")


def _find_differing_games(
    journal: sqlite3.Connection, state_dir: Path
) -> list[tuple[int, StoredGame]]:
    """Return the intact games in the copy that `journal` does not have under the same ID."""
    games = []
    query = "SELECT id, started, header, events FROM past_games WHERE id = ?"
    with suppress(*READ_ERRORS), database.open_copy(state_dir / COPY_FILE) as copy:
        copy.execute("BEGIN")
        with suppress(*READ_ERRORS):
            open_game, open_game_id = rows.read_open_game(copy), rows.get_last_closed_id(copy) + 1
            if open_game and rows.is_diverged(journal, open_game_id, open_game):
                games.append((open_game_id, open_game))
        for row in copy.execute("SELECT * FROM past_games"):
            if row[:4] != journal.execute(query, row[:1]).fetchone():
                with suppress(*READ_ERRORS):
                    games.append(rows.decode_past_game(row))
    return games


def update_copy(state_dir: Path) -> None:
    """Update the copy. If any part of the journal is corrupt, raise and leave it unchanged."""
    with database.open_for_reading(state_dir) as journal:
        verify_journal(journal, state_dir)
        try:
            _write_copy(journal, state_dir / COPY_FILE)
        except STORAGE_ERRORS as error:
            if not database.is_corruption(error):
                raise
            for name in COPY_FILES:
                (state_dir / name).unlink(missing_ok=True)
            _write_copy(journal, state_dir / COPY_FILE)


def _write_copy(journal: sqlite3.Connection, path: Path) -> None:
    with suppress(FileExistsError):
        files.create_file(path)
    with closing(database.open_connection(path)) as copy:
        copy.execute("PRAGMA secure_delete = ON")
        schema.apply_migrations(copy)
        schema.check_integrity(copy)
        with copy:
            copy.execute("BEGIN IMMEDIATE")
            for table in _REPLICATED_TABLES:
                _sync_table(journal, copy, table)
            game = rows.read_open_game(journal)
            game = game._replace(moment=None) if game and not game.is_erased_on_close else None
            if game != rows.read_open_game(copy):
                rows.write_open_game(copy, game)
            if game and attachments.list_names(journal, attachments.OPEN_GAME_ID):
                _sync_table(journal, copy, "open_attachments")
            else:
                attachments.close_game_attachments(copy, None)


def _sync_table(journal: sqlite3.Connection, copy: sqlite3.Connection, table: str) -> None:
    rowid_query = f"SELECT rowid FROM {table}"
    deleted_rowids = set(copy.execute(rowid_query)) - set(journal.execute(rowid_query))
    copy.executemany(f"DELETE FROM {table} WHERE rowid = ?", deleted_rowids)
    columns = ["rowid", *(column[1] for column in copy.execute(f"PRAGMA table_info({table})"))]
    select_sql = f"SELECT {', '.join(columns)} FROM {table}"
    insert_sql = (
        f"REPLACE INTO {table} ({', '.join(columns)}) VALUES ({', '.join('?' * len(columns))})"
    )
    for row in journal.execute(select_sql):
        if row != copy.execute(f"{select_sql} WHERE rowid = ?", row[:1]).fetchone():
            copy.execute(insert_sql, row)
