"""Extracts the readable rows of a corrupt database.

It modifies the file, so pass a temporary copy.
"""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, suppress
from pathlib import Path
from typing import Any

from firmware_host.storage import database
from firmware_host.storage.database import READ_ERRORS

PAGE_BYTES = 4096
TABLE_LEAF_PAGE_TYPE = b"\x0d"  # first byte of a table b-tree leaf page


def open_corrupt_db(path: Path) -> sqlite3.Connection:
    if not _has_readable_schema(path):
        _replace_first_page(path)
    db = _open_lenient(path)
    with suppress(*READ_ERRORS):
        db.execute("PRAGMA synchronous = OFF")
        # This checkpoints the WAL into the file.
        db.execute("PRAGMA journal_mode = OFF")
    return db


def iter_leaf_rows(db: sqlite3.Connection, path: Path) -> Iterator[tuple[Any, ...]]:
    """Yield the rowid and five columns of every row on a leaf page, even an unreachable one.

    A temporary table's root is set to each page in turn, so SQLite does all the parsing. Deleted
    rows do not reappear, since `secure_delete` has overwritten them.
    """
    with path.open("rb") as file:
        pages = enumerate(iter(lambda: file.read(PAGE_BYTES), b""), 1)
        leaf_page_numbers = [
            page_number for page_number, page in pages if page.startswith(TABLE_LEAF_PAGE_TYPE)
        ]
    for page in leaf_page_numbers:
        with suppress(*READ_ERRORS):
            db.execute("DELETE FROM sqlite_master WHERE name = 'leaf'")
            db.execute(
                "INSERT INTO sqlite_master VALUES ('table', 'leaf', 'leaf', ?, ?)",
                (page, "CREATE TABLE leaf (a, b, c, d, e)"),
            )
            db.execute("PRAGMA writable_schema = RESET")
            db.execute("PRAGMA writable_schema = ON")
            for rowid in db.execute("SELECT rowid FROM leaf").fetchall():
                with suppress(*READ_ERRORS):
                    yield from db.execute("SELECT rowid, * FROM leaf WHERE rowid = ?", rowid)


def _open_lenient(path: Path) -> sqlite3.Connection:
    db = database.open_connection(path)
    db.execute("PRAGMA writable_schema = ON")  # allows opening a truncated file
    return db


def _has_readable_schema(path: Path) -> bool:
    if path.stat().st_size == 0:
        return False  # SQLite would delete the WAL
    try:
        with closing(_open_lenient(path)) as db:
            for table in ("open_game", "open_events", "settings", "marks"):
                db.execute(f"EXPLAIN SELECT * FROM {table}")
            db.execute("UPDATE sqlite_master SET name = name")
    except READ_ERRORS:
        return False
    return True


def _replace_first_page(path: Path) -> None:
    """Overwrite the schema page with that of an empty journal: version 1 root pages are fixed."""
    with closing(database.create_temp_db()) as empty_db:
        page = bytearray(empty_db.serialize()[:PAGE_BYTES])
    page[28:32] = bytes(4)  # page count: 0 makes SQLite derive it from the file size
    with path.open("r+b") as file:
        file.write(page)
