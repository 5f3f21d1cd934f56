"""The journal's tables, and the migrations from every earlier version."""

import json
import sqlite3
import zlib
from collections.abc import Callable
from contextlib import suppress

APPLICATION_ID = 0x50425244  # "PBRD"


def compute_checksum(*columns: object) -> int:
    """Return the CRC-32 of a row's `columns`. Stored rows depend on it, so it must not change."""
    return zlib.crc32("\0".join(map(str, columns)).encode())


def _add_checksums(db: sqlite3.Connection) -> None:
    """Add a checksum to each row of a game. Only the automatic copy can reveal earlier damage."""
    db.create_function("compute_checksum", -1, compute_checksum)
    for table, columns in (
        ("open_game", "started, header, moment"),
        ("open_events", "number, event"),
        ("past_games", "id, started, header, events"),
    ):
        db.execute(f"ALTER TABLE {table} ADD COLUMN checksum INTEGER")
        db.execute(f"UPDATE {table} SET checksum = compute_checksum({columns})")


def _convert_party_settings(db: sqlite3.Connection) -> None:
    """Convert version 2's "people" and "evening" settings to a row of `party`.

    Malformed settings are dropped, as version 2 ignored them.
    """
    with suppress(ValueError, TypeError, LookupError):
        query = "SELECT key, value FROM fleeting_settings"
        if not (settings := {key: json.loads(value) for key, value in db.execute(query)}):
            return
        people = settings.get("people", {"everyone": [], "tvs": []})
        fields = "id", "name", "team", "phone", "language", "terms", "child", "pictures"
        members = people["everyone"]
        phones = [person["phone"] for person in members if person["phone"]]
        # Version 2 stored the list while phones were on, or to hold children added with the dial.
        is_board_only = bool(members) and all(person["id"][:6] == "child/" for person in members)
        browsers = list(dict.fromkeys([*phones, *people["tvs"]]))
        party = {
            "people": {"members": [[person[field] for field in fields] for person in members]},
            "tally": settings.get("evening", []),
            "browsers": browsers,
            "phones_enabled": bool(browsers) or ("people" in settings and not is_board_only),
        }
        db.execute("INSERT INTO party VALUES (?)", (json.dumps(party),))


# Migration n upgrades version n to n + 1. Never edit a released migration.
MIGRATIONS: tuple[tuple[str | Callable[[sqlite3.Connection], None], ...], ...] = (
    (
        # The open game has separate tables, so start-up reads no past games, and erasing it
        # overwrites whole pages; a shared page could retain stale copies of its rows.
        "CREATE TABLE open_game (started INTEGER NOT NULL, header TEXT NOT NULL, moment TEXT)",
        "CREATE TABLE open_events (number INTEGER PRIMARY KEY, event TEXT NOT NULL)",
        "CREATE TABLE past_games (id INTEGER PRIMARY KEY, started INTEGER NOT NULL,"
        " header TEXT NOT NULL, events TEXT NOT NULL)",
        "CREATE TABLE settings (key TEXT PRIMARY KEY, value TEXT NOT NULL)",
        "CREATE TABLE marks (kind TEXT NOT NULL, key TEXT NOT NULL, PRIMARY KEY (kind, key))",
        "CREATE TABLE receipt (run TEXT NOT NULL, serial INTEGER NOT NULL)",
    ),
    (
        # Data that must be securely erased has separate tables, for the same reason.
        "CREATE TABLE fleeting_settings (key TEXT NOT NULL, value TEXT NOT NULL)",
        *(
            f"CREATE TABLE {table} (game INTEGER NOT NULL, name TEXT NOT NULL,"
            " size INTEGER NOT NULL, checksum INTEGER NOT NULL, content BLOB NOT NULL,"
            " UNIQUE (game, name))"
            for table in ("open_attachments", "past_attachments")
        ),
        "CREATE INDEX attachment_sizes ON past_attachments (size)",
    ),
    (
        "CREATE TABLE party (state TEXT NOT NULL)",
        _convert_party_settings,
        "DROP TABLE fleeting_settings",
        _add_checksums,
    ),
)


class NewerSchemaError(Exception):
    """The database has a newer schema version, so this release must not modify it."""


class CorruptDataError(Exception):
    """The database contains data that the journal cannot have written."""


def is_current_version(db: sqlite3.Connection) -> bool:
    return get_version(db) == len(MIGRATIONS)


def get_version(db: sqlite3.Connection) -> int:
    """Return the schema version, which is 0 for an empty database."""
    schema_version: int = db.execute("PRAGMA user_version").fetchone()[0]
    if schema_version > len(MIGRATIONS):
        raise NewerSchemaError(
            f"it has schema version {schema_version}, and this partyboard knows {len(MIGRATIONS)}"
        )
    if schema_version < 0 or (
        schema_version == 0 and db.execute("SELECT 1 FROM sqlite_master").fetchone()
    ):
        raise CorruptDataError("it is not a partyboard journal")
    return schema_version


def check_integrity(db: sqlite3.Connection) -> None:
    (result,) = db.execute("PRAGMA quick_check(1)").fetchone()
    if result != "ok":
        raise CorruptDataError(result)


def apply_migrations(db: sqlite3.Connection) -> None:
    """Apply all pending migrations in one transaction."""
    if is_current_version(db):
        return
    with db:
        db.execute("BEGIN IMMEDIATE")
        for migration in MIGRATIONS[get_version(db) :]:
            for step in migration:
                if isinstance(step, str):
                    db.execute(step)
                else:
                    step(db)
        db.execute(f"PRAGMA application_id = {APPLICATION_ID}")
        db.execute(f"PRAGMA user_version = {len(MIGRATIONS)}")
