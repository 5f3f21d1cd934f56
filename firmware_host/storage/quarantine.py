"""Removes the party and an erase-on-close game from a quarantined journal."""

import logging
import mmap
from contextlib import closing, suppress
from pathlib import Path

from firmware_host.engine.game_listing import ERASE_KEY
from firmware_host.games import registry
from firmware_host.storage import attachments, database, page_recovery, rows, swap
from firmware_host.storage.database import DATABASE_FILE, READ_ERRORS, STORAGE_ERRORS
from firmware_host.storage.recovery import recover_journal
from firmware_host.util import files

log = logging.getLogger(__name__)

ERASED_MARKER_FILE = ".erased"  # `erase_private_data` has finished in this directory
# How the list of guests begins in schema versions 3 and 2.
_GUEST_LIST_PREFIXES = (b'"members":[[', b'"members": [[', b'"everyone":[{')


def erase_private_data(directory: Path, open_game: rows.StoredGame | None = None) -> None:
    """Erase the party, and an open game that is erased on close, from the journal in `directory`.

    Corrupt pages cannot be edited, so readable data is copied to a new file if necessary. A journal
    with neither is left unchanged. `open_game` is the journal's open game, if known.
    """
    if (directory / ERASED_MARKER_FILE).exists() or not swap.has_database_files(directory):
        return
    try:
        # Headers of release 0.1.0 have no `ERASE_KEY`.
        names = [{"game": game.name} for game in registry.GAMES if game.erase_on_close]
        game_keys = tuple(
            rows.encode_json(key)[1:-1].encode() for key in ({ERASE_KEY: True}, *names)
        )
        if (
            (open_game.is_erased_on_close if open_game else _is_header_unreadable(directory))
            or _contains_any(directory, game_keys)
            or not _try_delete_party(directory)
        ):
            _rebuild_without_private_data(directory)
        files.create_file(directory / ERASED_MARKER_FILE)
    except STORAGE_ERRORS as error:
        message = "%s: cannot erase the guests' terms and the open game; delete this directory (%s)"
        log.warning(message, directory, error)


def _try_delete_party(directory: Path) -> bool:
    """Delete the party in place, and return whether no file contains it any more."""
    if not _contains_any(directory, _GUEST_LIST_PREFIXES):
        return True
    with suppress(*READ_ERRORS), closing(database.open_connection(directory / DATABASE_FILE)) as db:
        db.execute("PRAGMA secure_delete = ON")
        query = "SELECT name FROM sqlite_master WHERE name IN ('party', 'fleeting_settings')"
        for (table,) in db.execute(query).fetchall():
            db.execute(f"DELETE FROM {table}")
    return not _contains_any(directory, _GUEST_LIST_PREFIXES)


def _rebuild_without_private_data(directory: Path) -> None:
    with closing(recover_journal(directory)[0]) as recovered_db:
        if (game := rows.read_open_game(recovered_db)) and game.is_erased_on_close:
            attachments.close_game_attachments(recovered_db, None)
            rows.write_open_game(recovered_db, None)
        rows.write_party(recovered_db, None)
        swap.prepare_swap(directory, recovered_db)
    for name in swap.DATABASE_FILES:
        (directory / name).unlink(missing_ok=True)
    swap.finish_swap(directory, None)


def _is_header_unreadable(directory: Path) -> bool:
    """Return whether the header is unreadable, which leaves the moves' game type unknown."""
    with (
        database.create_snapshot(directory, DATABASE_FILE) as path,
        closing(page_recovery.open_corrupt_db(path)) as db,
    ):
        try:
            db.execute("SELECT header FROM open_game").fetchall()
        except READ_ERRORS:
            return True
    return False


def _contains_any(directory: Path, patterns: tuple[bytes, ...]) -> bool:
    """Return whether a database file in `directory` contains one of `patterns`."""
    for name in swap.DATABASE_FILES:
        if files.get_file_size(directory / name):
            with (
                (directory / name).open("rb") as file,
                mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ) as content,
            ):
                if any(content.find(pattern) >= 0 for pattern in patterns):
                    return True
    return False
