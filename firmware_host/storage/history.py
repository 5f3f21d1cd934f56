"""Read-only queries on stored games. They work during play and on a read-only disk.

They omit any game that `access.is_in_history` rejects. No file is created.
Every failure raises `InputError`.
"""

import logging
import sqlite3
from collections.abc import Callable, Iterator
from itertools import islice
from pathlib import Path
from typing import Any, NamedTuple

from firmware_host.engine import access
from firmware_host.engine.journal_entries import SavedGame
from firmware_host.games import registry
from firmware_host.rules.referee import RuleError
from firmware_host.storage import attachments, database, records, recovery, rows
from firmware_host.storage.rows import StoredGame
from firmware_host.util.errors import InputError

log = logging.getLogger(__name__)


class PastGame(NamedTuple):
    id: int
    game: str
    started: int  # Unix time; the system clock may have been wrong
    moves: int
    adult: bool
    # From the referee; None if this version cannot score the game.
    summary: dict[str, Any] | None
    standing: str  # such as "Orange won"
    is_closed: bool


def list_games(state_dir: Path, limit: int | None = None) -> list[PastGame]:
    """Return up to `limit` games, newest first, starting with the open game."""
    games, corruption_message = recovery.query_with_recovery(
        state_dir, lambda db: _list_newest_games(db, limit)
    )
    if corruption_message and not games:
        cause = "the journal is damaged and no game is left; restore a backup, or start the board"
        raise InputError(cause, state_dir / database.DATABASE_FILE)
    _log_corruption(corruption_message, state_dir)
    return games


def get_game(state_dir: Path, game_id: int | None = None) -> PastGame:
    """Return game `game_id`, or the newest game if it is None."""
    resolved_id, game, is_closed = _find_game(state_dir, game_id)
    return _summarize_game(resolved_id, game, is_closed=is_closed)


def get_record(state_dir: Path, game_id: int | None = None) -> SavedGame:
    """Return the record of `game_id` (default: newest). Omit `progress`: it may hold the card."""
    return _find_game(state_dir, game_id)[1].to_saved_game()._replace(progress=None)


def list_attachment_names(state_dir: Path, game_id: int | None = None) -> list[str]:
    """Return the sorted attachment names of `game_id` (default: the open game)."""
    return _run_query(
        state_dir, lambda db: attachments.list_names(db, _get_attachment_game_id(db, game_id))
    )


def get_attachment(state_dir: Path, game_id: int | None, name: str) -> bytes | None:
    return _run_query(
        state_dir,
        lambda db: attachments.get_attachment(db, _get_attachment_game_id(db, game_id), name),
    )


def read_settings(state_dir: Path) -> dict[str, Any]:
    """Return the settings without attempting recovery: a lost PIN must not be read as no PIN."""
    with database.open_for_command(state_dir) as db:
        return rows.read_settings(db)


def iter_newest_first(db: sqlite3.Connection) -> Iterator[tuple[int, StoredGame]]:
    """Yield `(game_id, game)` pairs, starting with the open game."""
    if game := rows.read_open_game(db):
        yield rows.get_last_closed_id(db) + 1, game
    yield from rows.iter_past_games(db)


def _find_game(state_dir: Path, game_id: int | None) -> tuple[int, StoredGame, bool]:
    """Return `(game_id, game, is_closed)`."""

    def query_game(db: sqlite3.Connection) -> tuple[int, StoredGame | None, bool]:
        last_closed_id = rows.get_last_closed_id(db)
        if game_id in (None, last_closed_id + 1) and (game := _read_listed_open_game(db)):
            return last_closed_id + 1, game, False
        target_id = last_closed_id if game_id is None else game_id
        return (
            target_id,
            rows.read_past_game(db, target_id) if 0 < target_id <= last_closed_id else None,
            True,
        )

    resolved_id, game, is_closed = _run_query(state_dir, query_game)
    if game is None and game_id is None:
        raise InputError("no game has been played here yet", state_dir)
    if game is None:
        raise InputError(f"there is no game {game_id}; see `partyboard history list`", state_dir)
    return resolved_id, game, is_closed


def _read_listed_open_game(db: sqlite3.Connection) -> StoredGame | None:
    game = rows.read_open_game(db)
    return game if game and _is_listed(game) else None


def _is_listed(game: StoredGame) -> bool:
    return access.is_in_history(is_erased_on_close=game.is_erased_on_close)


def _run_query[Result](state_dir: Path, query: Callable[[sqlite3.Connection], Result]) -> Result:
    result, corruption_message = recovery.query_with_recovery(state_dir, query)
    _log_corruption(corruption_message, state_dir)
    return result


def _log_corruption(corruption_message: str | None, state_dir: Path) -> None:
    if corruption_message:
        log.warning("%s: %s", state_dir / database.DATABASE_FILE, corruption_message)


def _list_newest_games(db: sqlite3.Connection, limit: int | None) -> list[PastGame]:
    last_closed_id = rows.get_last_closed_id(db)
    games = islice((entry for entry in iter_newest_first(db) if _is_listed(entry[1])), limit)
    return [
        _summarize_game(game_id, game, is_closed=game_id <= last_closed_id)
        for game_id, game in games
    ]


def _get_attachment_game_id(db: sqlite3.Connection, game_id: int | None) -> int:
    """Map `game_id` to the ID in the attachment tables, or to -1 if there is no such game."""
    last_closed_id = rows.get_last_closed_id(db)
    if game_id is None or game_id == last_closed_id + 1:
        return attachments.OPEN_GAME_ID
    return game_id if 0 < game_id <= last_closed_id else -1


def _summarize_game(game_id: int, game: StoredGame, *, is_closed: bool) -> PastGame:
    header, lines, _ = game.to_saved_game()
    try:
        result = records.score_record(header, lines)
        summary, standing = result.summary, result.standing
        if is_closed and summary["turn"] is not None:
            standing = "unfinished"
    except RuleError:
        summary, standing = None, "cannot be scored"
    name, is_adult = str(header.get("game")), registry.is_adult(header)
    return PastGame(game_id, name, game.started, len(lines), is_adult, summary, standing, is_closed)
