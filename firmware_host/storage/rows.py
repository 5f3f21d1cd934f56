"""Games, the party, settings and marks as rows of the database. Every value is stored as JSON."""

import json
import sqlite3
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import chain
from typing import Any, NamedTuple

import msgspec

from firmware_host.engine import journal_entries
from firmware_host.engine.party.state import PartyState
from firmware_host.games import registry
from firmware_host.rules.referee import Line
from firmware_host.storage import attachments
from firmware_host.storage.schema import CorruptDataError, check_integrity, compute_checksum

MAX_START_TIMESTAMP = 253_402_000_000  # in the year 9999, the last that datetime supports
MAX_GAME_ID = 1_000_000


class StoredGame(NamedTuple):
    started: int  # Unix time, for display only: games are ordered by ID
    header: Line
    events: list[Line | None]  # None undoes the last remaining line
    moment: Line | None = None  # turn progress; named after its column and its key in backups

    @property
    def is_erased_on_close(self) -> bool:
        """Whether games of this type are deleted when they end."""
        return registry.is_erased_on_close(self.header)

    @property
    def fingerprint(self) -> int:
        """A hash of the start time, header and events, valid within this process."""
        return hash(encode_json([self.started, self.header, self.events]))

    def is_same_game(self, other: StoredGame | None) -> bool:
        """Return whether `other` has the same start time, type and seed, which never change."""
        return (
            other is not None
            and self.started == other.started
            and all(self.header.get(key) == other.header.get(key) for key in ("game", "seed"))
        )

    def starts_with(self, other: StoredGame) -> bool:
        """Return whether the events of `other` are a prefix of this game's."""
        return self.events[: len(other.events)] == other.events

    def to_saved_game(self) -> journal_entries.SavedGame:
        lines: list[Line] = []
        for event in self.events:
            if event is not None:
                lines.append(event)
            elif lines:
                lines.pop()
        return journal_entries.SavedGame(self.header, tuple(lines), self.moment)


def encode_json(value: object) -> str:
    return json.dumps(value, separators=(",", ":"), default=dict)


def decode_json(text: Any) -> Any:
    try:
        return json.loads(text)
    except ValueError, TypeError, RecursionError:
        raise CorruptDataError("a row is not JSON") from None


def validate_game(started: Any, header: Any, events: Any, progress: Any = None) -> StoredGame:
    if (
        type(started) is int
        and 0 <= started <= MAX_START_TIMESTAMP
        and isinstance(header, dict)
        and isinstance(events, list)
        and all(isinstance(line, dict | None) for line in (*events, progress))
    ):
        return StoredGame(started, header, events, progress)
    raise CorruptDataError("a game is malformed")


def verify_row(row: Sequence[Any], column_count: int) -> Sequence[Any]:
    """Return the first `column_count` columns of `row`, verified by the checksum that follows them.

    Recovery also reads rows from before schema version 3, which have no checksum.
    """
    columns = row[:column_count]
    checksum = row[column_count] if len(row) > column_count else None
    if len(columns) < column_count or checksum not in (None, compute_checksum(*columns)):
        raise CorruptDataError("a game does not match its checksum")
    return columns


def decode_past_game(row: Sequence[Any]) -> tuple[int, StoredGame]:
    """Return `(game_id, game)` for a row of `past_games`."""
    game_id, started, header, events = verify_row(row, 4)
    return game_id, validate_game(started, decode_json(header), decode_json(events))


def apply_entry(
    db: sqlite3.Connection, entry: journal_entries.JournalEntry, timestamp: int
) -> None:
    match entry:
        case journal_entries.GameStarted(header):
            _close_game(db, erase=False)
            write_open_game(db, StoredGame(timestamp, header, []))
        case journal_entries.HeaderChanged(changes):
            _change_header(db, changes)
        case journal_entries.MovePlayed(line):
            _append_event(db, line)
        case journal_entries.MoveUndone():
            _append_event(db, None)
        case journal_entries.TurnProgress(progress):
            _set_progress(db, encode_json(progress))
        case journal_entries.AttachmentSaved(name, content):
            _save_attachment(db, name, content)
        case journal_entries.GameClosed(erase):
            _close_game(db, erase)
        case journal_entries.PartySaved(party):
            write_party(db, party)
        case journal_entries.SettingChanged(key, value):
            write_settings(db, {key: value})
        case journal_entries.MarksAdded(kind, keys):
            insert_marks(db, kind, keys)
        case journal_entries.MarksRemoved(kind, keys):
            pairs = ((kind, encode_json(key)) for key in keys)
            db.executemany("DELETE FROM marks WHERE kind = ? AND key = ?", pairs)


def requires_wal_truncation(entry: journal_entries.JournalEntry) -> bool:
    """Return whether `entry` may delete data that must also be removed from the WAL."""
    if isinstance(entry, journal_entries.PartySaved):
        return not (entry.party and entry.party.people.members)
    return isinstance(entry, journal_entries.GameStarted | journal_entries.GameClosed)


def verify_database(db: sqlite3.Connection) -> None:
    """Read every page and row, and raise if any is corrupt."""
    check_integrity(db)
    read_saved_state(db)
    for _ in chain(iter_past_games(db), attachments.iter_oldest_first(db)):
        pass


def read_saved_state(db: sqlite3.Connection) -> journal_entries.SavedState:
    game = read_open_game(db)
    return journal_entries.SavedState(
        game and game.to_saved_game(), read_settings(db), read_marks(db), read_party(db)
    )


def copy_current_state(source: sqlite3.Connection, target: sqlite3.Connection) -> None:
    """Copy the open game, party, settings and marks.

    Reads come first, so a corrupt `source` copies nothing.
    """
    game, settings, marks = read_open_game(source), read_settings(source), read_marks(source)
    write_party(target, read_party(source))
    if game:
        write_open_game(target, game)
    write_settings(target, settings)
    for kind, keys in marks.items():
        insert_marks(target, kind, keys)


def _insert_row(db: sqlite3.Connection, table: str, *columns: object) -> None:
    placeholders = "?, " * len(columns)
    row = (*columns, compute_checksum(*columns))
    db.execute(f"INSERT INTO {table} VALUES ({placeholders}?)", row)


def _read_open_row(db: sqlite3.Connection) -> Sequence[Any] | None:
    """Return the open game's verified `(started, header, moment)`, or None."""
    row = db.execute("SELECT * FROM open_game").fetchone()
    return None if row is None else verify_row(row, 3)


def _update_open_row(db: sqlite3.Connection, *columns: object) -> None:
    statement = "UPDATE open_game SET started = ?, header = ?, moment = ?, checksum = ?"
    db.execute(statement, (*columns, compute_checksum(*columns)))


def _set_progress(db: sqlite3.Connection, progress_json: str | None) -> None:
    if (row := _read_open_row(db)) and row[2] != progress_json:
        _update_open_row(db, *row[:2], progress_json)


def _change_header(db: sqlite3.Connection, changes: Line) -> None:
    if row := _read_open_row(db):
        started, header, progress = row
        entries = (decode_json(header) | changes).items()
        updated = {key: value for key, value in entries if value is not None or key not in changes}
        _update_open_row(db, started, encode_json(updated), progress)


def _save_attachment(db: sqlite3.Connection, name: str, content: bytes) -> None:
    if db.execute("SELECT 1 FROM open_game").fetchone():
        attachment = attachments.Attachment(attachments.OPEN_GAME_ID, name, content)
        attachments.insert_attachment(db, attachment)


def _append_event(db: sqlite3.Connection, event: Line | None) -> None:
    if db.execute("SELECT 1 FROM open_game").fetchone():
        (number,) = db.execute("SELECT coalesce(max(number), 0) + 1 FROM open_events").fetchone()
        _insert_row(db, "open_events", number, encode_json(event))
        _set_progress(db, None)


def _close_game(db: sqlite3.Connection, erase: bool) -> None:
    game = read_open_game(db)
    past_game_id = None
    if game and not (erase or game.is_erased_on_close):
        past_game_id = insert_past_game(db, None, game)
    attachments.close_game_attachments(db, past_game_id)
    write_open_game(db, None)


def read_open_game(db: sqlite3.Connection) -> StoredGame | None:
    if (row := _read_open_row(db)) is None:
        return None
    event_rows = db.execute("SELECT * FROM open_events ORDER BY number").fetchall()
    events = [verify_row(event_row, 2) for event_row in event_rows]
    if any(number != expected for expected, (number, _) in enumerate(events, 1)):
        raise CorruptDataError("the open game has a gap")
    started, header, progress = row
    return validate_game(
        started,
        decode_json(header),
        [decode_json(event) for _, event in events],
        None if progress is None else decode_json(progress),
    )


def write_open_game(db: sqlite3.Connection, game: StoredGame | None) -> None:
    db.execute("DELETE FROM open_game")
    db.execute("DELETE FROM open_events")
    if game:
        progress = None if game.moment is None else encode_json(game.moment)
        _insert_row(db, "open_game", game.started, encode_json(game.header), progress)
        for number, event in enumerate(game.events, 1):
            _insert_row(db, "open_events", number, encode_json(event))


def read_past_game(db: sqlite3.Connection, game_id: int) -> StoredGame | None:
    row = db.execute("SELECT * FROM past_games WHERE id = ?", (game_id,)).fetchone()
    return None if row is None else decode_past_game(row)[1]


def iter_past_games(db: sqlite3.Connection) -> Iterator[tuple[int, StoredGame]]:
    """Yield `(game_id, game)` pairs, newest first."""
    return map(decode_past_game, db.execute("SELECT * FROM past_games ORDER BY id DESC"))


def get_last_closed_id(db: sqlite3.Connection) -> int:
    """Return the highest past game ID, or 0.

    The open game has the next ID and keeps it on close.
    """
    return int(db.execute("SELECT coalesce(max(id), 0) FROM past_games").fetchone()[0])


def insert_past_game(db: sqlite3.Connection, game_id: int | None, game: StoredGame) -> int:
    """Insert `game` as `game_id` (default: the next ID), and return the ID."""
    game_id = game_id or get_last_closed_id(db) + 1
    header, events = encode_json(game.header), encode_json(game.events)
    _insert_row(db, "past_games", game_id, game.started, header, events)
    return game_id


def find_absent_games(
    db: sqlite3.Connection, games: Sequence[tuple[int, StoredGame]]
) -> list[tuple[int, StoredGame]]:
    """Return the `(game_id, game)` pairs of `games` that equal no past game in `db`."""
    fingerprints = {game.fingerprint for _, game in iter_past_games(db)} if games else set()
    return [(game_id, game) for game_id, game in games if game.fingerprint not in fingerprints]


def is_diverged(db: sqlite3.Connection, game_id: int, earlier_state: StoredGame) -> bool:
    """Return whether `db` has the game `earlier_state` as `game_id`, but without all its events."""
    game = read_past_game(db, game_id) or read_open_game(db)
    return bool(game and game.is_same_game(earlier_state) and not game.starts_with(earlier_state))


def read_settings(db: sqlite3.Connection) -> dict[str, Any]:
    query = "SELECT CAST(key AS TEXT), value FROM settings"
    return {key: decode_json(value) for key, value in db.execute(query)}


def write_settings(db: sqlite3.Connection, values: Mapping[str, Any]) -> None:
    pairs = ((key, encode_json(value)) for key, value in values.items())
    db.executemany("INSERT OR REPLACE INTO settings VALUES (?, ?)", pairs)


def encode_party(party: PartyState) -> str:
    return encode_json(msgspec.to_builtins(party, enc_hook=dict))


def decode_party(text: Any) -> PartyState:
    try:
        return msgspec.convert(decode_json(text), PartyState)
    except msgspec.ValidationError as error:
        raise CorruptDataError(f"the party is malformed: {error}") from None


def read_party(db: sqlite3.Connection) -> PartyState | None:
    row = db.execute("SELECT state FROM party").fetchone()
    return None if row is None else decode_party(row[0])


def write_party(db: sqlite3.Connection, party: PartyState | None) -> None:
    db.execute("DELETE FROM party")  # overwrites whole pages
    if party:
        db.execute("INSERT INTO party VALUES (?)", (encode_party(party),))


def read_marks(db: sqlite3.Connection, source: str = "marks") -> dict[str, frozenset[str]]:
    query = (
        f"SELECT CAST(kind AS TEXT), '[' || group_concat(key) || ']' FROM {source} GROUP BY kind"
    )
    return {kind: validate_keys(decode_json(keys)) for kind, keys in db.execute(query)}


def validate_keys(keys: Any) -> frozenset[str]:
    if isinstance(keys, list) and all(isinstance(key, str) for key in keys):
        return frozenset(keys)
    raise CorruptDataError("a mark is not text")


def insert_marks(db: sqlite3.Connection, kind: str, keys: Iterable[str]) -> None:
    pairs = ((kind, encode_json(key)) for key in sorted(keys))
    db.executemany("INSERT OR IGNORE INTO marks VALUES (?, ?)", pairs)
