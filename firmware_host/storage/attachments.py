"""Binary data stored with a game, such as drawings."""

import sqlite3
import zlib
from collections.abc import Iterator
from contextlib import suppress
from typing import Any, NamedTuple

from firmware_host.storage.schema import CorruptDataError

MAX_ATTACHMENT_BYTES = 256 * 1024  # per attachment
MAX_NAME_LENGTH = 100
OPEN_GAME_ID = 0  # sentinel game ID for the open game
TABLES = ("past_attachments", "open_attachments")  # oldest first

_COLUMNS = "game, name, size, checksum, content"


class Attachment(NamedTuple):
    game_id: int
    name: str
    content: bytes


def is_valid_attachment(name: object, content: object) -> bool:
    is_valid_name = (
        isinstance(name, str) and name.isprintable() and 0 < len(name) <= MAX_NAME_LENGTH
    )
    return is_valid_name and isinstance(content, bytes) and len(content) <= MAX_ATTACHMENT_BYTES


def from_row(game_id: Any, name: Any, _size: Any, checksum: Any, content: Any) -> Attachment:
    """Build an `Attachment`, verifying `checksum`: unlike JSON, a corrupt blob still parses."""
    if (
        type(game_id) is int
        and is_valid_attachment(name, content)
        and zlib.crc32(content) == checksum
    ):
        return Attachment(game_id, name, content)
    raise CorruptDataError("an attachment does not match its checksum")


def insert_attachment(db: sqlite3.Connection, attachment: Attachment) -> None:
    game_id, name, content = attachment
    row = (game_id, name, len(content), zlib.crc32(content), content)
    db.execute(f"INSERT OR REPLACE INTO {_get_table_name(game_id)} VALUES (?, ?, ?, ?, ?)", row)


def get_attachment(db: sqlite3.Connection, game_id: int, name: str) -> bytes | None:
    if not is_valid_attachment(name, b""):
        return None
    query = f"SELECT {_COLUMNS} FROM {_get_table_name(game_id)} WHERE game = ? AND name = ?"
    row = db.execute(query, (game_id, name)).fetchone()
    return None if row is None else from_row(*row).content


def list_names(db: sqlite3.Connection, game_id: int) -> list[str]:
    query = f"SELECT name FROM {_get_table_name(game_id)} WHERE game = ? ORDER BY name"
    return [name for (name,) in db.execute(query, (game_id,))]


def read_open_attachments(db: sqlite3.Connection) -> dict[str, bytes]:
    """Return the open game's attachments by name, omitting those that are corrupt."""
    contents = {}
    for name in list_names(db, OPEN_GAME_ID):
        with suppress(sqlite3.DatabaseError, CorruptDataError):
            contents[name] = get_attachment(db, OPEN_GAME_ID, name) or b""
    return contents


def iter_oldest_first(db: sqlite3.Connection) -> Iterator[Attachment]:
    for table in TABLES:
        for row in db.execute(f"SELECT {_COLUMNS} FROM {table} ORDER BY game, rowid"):
            yield from_row(*row)


def count_attachments(db: sqlite3.Connection) -> int:
    return sum(db.execute(f"SELECT count(*) FROM {table}").fetchone()[0] for table in TABLES)


def close_game_attachments(db: sqlite3.Connection, game_id: int | None) -> None:
    """Move the open game's attachments to past game `game_id`, or delete them if it is None."""
    if game_id is not None:
        db.execute(
            "INSERT OR REPLACE INTO past_attachments"
            " SELECT ?, name, size, checksum, content FROM open_attachments ORDER BY rowid",
            (game_id,),
        )
    db.execute("DELETE FROM open_attachments")


def copy_attachments(db: sqlite3.Connection, source_id: int, target_id: int) -> None:
    """Copy the attachments of past game `source_id` to past game `target_id`."""
    db.execute(
        "INSERT OR REPLACE INTO past_attachments"
        " SELECT ?, name, size, checksum, content FROM past_attachments WHERE game = ?",
        (target_id, source_id),
    )


def delete_orphans(db: sqlite3.Connection) -> None:
    """Delete attachments without a game, which a later game would inherit by reusing the ID."""
    db.execute("DELETE FROM past_attachments WHERE game NOT IN (SELECT id FROM past_games)")
    db.execute("DELETE FROM open_attachments WHERE NOT EXISTS (SELECT 1 FROM open_game)")


def _get_table_name(game_id: int) -> str:
    return "open_attachments" if game_id == OPEN_GAME_ID else "past_attachments"
