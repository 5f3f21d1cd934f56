"""Rebuilds a valid journal from a corrupt one and its automatic copy."""

import sqlite3
from collections.abc import Callable, Iterable
from contextlib import closing, suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from firmware_host.engine.party.state import PartyState
from firmware_host.storage import attachments, database, page_recovery, rows
from firmware_host.storage.attachments import Attachment
from firmware_host.storage.database import COPY_FILE, DATABASE_FILE, READ_ERRORS
from firmware_host.storage.rows import StoredGame


@dataclass
class _RecoveredData:
    """Data read from one database, except past games, which go directly into the new journal."""

    game: StoredGame | None = None  # the open game; only its header unless it is intact
    events: dict[int, Any] = field(default_factory=dict)
    open_attachments: list[Attachment] = field(default_factory=list)
    intact_parts: set[str] = field(default_factory=set)  # parts read without error
    settings: dict[str, Any] = field(default_factory=dict)
    marks: dict[str, frozenset[str]] = field(default_factory=dict)
    party: PartyState | None = None
    past_game_ids: set[int] = field(default_factory=set)
    # Intact games that another database had under the same ID, with different content.
    displaced_games: list[tuple[int, StoredGame]] = field(default_factory=list)
    last_closed_id: int = 0
    attachment_count: int = 0


def query_with_recovery[Result](
    state_dir: Path, query: Callable[[sqlite3.Connection], Result]
) -> tuple[Result, str | None]:
    """Call `query` with the journal and, if that hits corruption, again with a recovered journal.

    Return the result and a description of any lost data. No file is created in `state_dir`, and
    every failure raises `InputError`.
    """
    with database.convert_errors(state_dir, "read"):
        try:
            with database.open_without_lock(state_dir) as db:
                return query(db), None
        except READ_ERRORS as error:
            if not database.is_corruption(error):
                raise
        db, loss_summary = recover_journal(state_dir)
        with closing(db):
            return query(db), f"the journal is damaged; {loss_summary}"


def recover_journal(
    state_dir: Path, *, needs_past_games: bool = True, needs_party: bool = False
) -> tuple[sqlite3.Connection, str]:
    """Return a temporary recovered journal and a description of the lost data.

    Without `needs_past_games` it is much faster, and only the current state is complete.
    With `needs_party`, the description also names an unreadable party, which has no copy.
    """
    recovered_db = database.create_temp_db(spill_to_disk=True)
    with recovered_db:
        recovered_db.execute("BEGIN")
        copy_data = _scan_database(state_dir, COPY_FILE, recovered_db, needs_past_games)
        journal_data = _scan_database(state_dir, DATABASE_FILE, recovered_db, needs_past_games)
        _recover_open_game(journal_data, copy_data, recovered_db)
        settings_source = journal_data if "settings" in journal_data.intact_parts else copy_data
        rows.write_settings(recovered_db, settings_source.settings)
        marks_source = journal_data if "marks" in journal_data.intact_parts else copy_data
        for kind, keys in marks_source.marks.items():
            rows.insert_marks(recovered_db, kind, keys)
        attachments.delete_orphans(recovered_db)
        rows.write_party(recovered_db, journal_data.party)
        summary = _describe_losses(journal_data, copy_data, recovered_db)
        notes = _keep_differing_games(journal_data, copy_data, recovered_db)
    if needs_party and "party" not in journal_data.intact_parts:
        notes.append("any guests, their unplayed terms and the tally are lost")
        summary = summary.replace("nothing seems", "nothing else seems")
    return recovered_db, "; ".join([*notes, summary])


def _keep_differing_games(
    journal_data: _RecoveredData, copy_data: _RecoveredData, recovered_db: sqlite3.Connection
) -> list[str]:
    """Append the copy's version of each game that has two intact versions, and describe them."""
    games, notes = list(journal_data.displaced_games), []
    open_game_id = copy_data.last_closed_id + 1
    if copy_data.game and rows.is_diverged(recovered_db, open_game_id, copy_data.game):
        games.append((open_game_id, copy_data.game))
    if not (games := rows.find_absent_games(recovered_db, games)):
        return []
    open_game_id = rows.get_last_closed_id(recovered_db) + 1
    for game_id, game in games:
        new_id = rows.insert_past_game(recovered_db, None, game)
        attachments.copy_attachments(recovered_db, game_id, new_id)
        name = "the open game" if game_id == open_game_id else f"game {game_id}"
        notes.append(
            f"{name} differs from its automatic copy, so the copy's version is kept too,"
            f" as game {new_id}"
        )
    return notes


def _scan_database(
    state_dir: Path, name: str, recovered_db: sqlite3.Connection, needs_past_games: bool
) -> _RecoveredData:
    data = _RecoveredData()
    with (
        database.create_snapshot(state_dir, name) as path,
        closing(page_recovery.open_corrupt_db(path)) as db,
    ):
        with suppress(*READ_ERRORS):
            data.game = rows.read_open_game(db)
            data.intact_parts.add("open game")
        with suppress(*READ_ERRORS):
            data.settings = rows.read_settings(db)
            data.intact_parts.add("settings")
        for source in ("marks NOT INDEXED", "marks INDEXED BY sqlite_autoindex_marks_1"):
            with suppress(*READ_ERRORS):
                data.marks = rows.read_marks(db, source)
                data.intact_parts.add("marks")
                break
        with suppress(*READ_ERRORS):
            data.last_closed_id = rows.get_last_closed_id(db)
            data.intact_parts.add("last id")
        with suppress(*READ_ERRORS):
            data.attachment_count = attachments.count_attachments(db)
        with suppress(*READ_ERRORS):
            data.party = rows.read_party(db)
            data.intact_parts.add("party")
        leaf_rows: Iterable[tuple[Any, ...]] = page_recovery.iter_leaf_rows(db, path)
        if not needs_past_games and "last id" in data.intact_parts:
            with suppress(*READ_ERRORS):
                leaf_rows = _select_open_game_rows(db)
        for row in leaf_rows:
            with suppress(*READ_ERRORS):
                _recover_row(row, data, recovered_db)
    return data


def _select_open_game_rows(db: sqlite3.Connection) -> list[tuple[Any, ...]]:
    """Return the open game's rows as `iter_leaf_rows` would, without scanning every page."""
    return [
        *db.execute("SELECT rowid, started, header, moment, checksum, NULL FROM open_game"),
        *db.execute("SELECT number, NULL, event, checksum, NULL, NULL FROM open_events"),
        *db.execute("SELECT rowid, * FROM open_attachments"),
    ]


def _recover_row(
    row: tuple[Any, ...], data: _RecoveredData, recovered_db: sqlite3.Connection
) -> None:
    """Store `row` in `data` or `recovered_db`, inferring its table from the column types."""
    match row:
        case (game_id, None, int(), str(), str(), _) if 0 < game_id <= rows.MAX_GAME_ID:
            _, game = rows.decode_past_game((game_id, *row[2:]))
            data.past_game_ids.add(game_id)
            if (other_game := rows.read_past_game(recovered_db, game_id)) == game:
                return
            if other_game:
                data.displaced_games.append((game_id, other_game))
                recovered_db.execute("DELETE FROM past_games WHERE id = ?", (game_id,))
            rows.insert_past_game(recovered_db, game_id, game)
        case (_, int(), str(), str() | None, _, None) if not data.game:
            started, header, _progress = rows.verify_row(row[1:], 3)
            data.game = rows.validate_game(started, rows.decode_json(header), [])
        case (number, None, str(text), checksum, None, None):
            rows.verify_row((number, text, checksum), 2)
            if isinstance(event := rows.decode_json(text), dict | None):
                data.events[number] = event
        case (_, attachments.OPEN_GAME_ID, str(), int(), int(), bytes()):
            data.open_attachments.append(attachments.from_row(*row[1:]))
        case (_, int(), str(), int(), int(), bytes()):
            attachments.insert_attachment(recovered_db, attachments.from_row(*row[1:]))


def _recover_open_game(
    journal_data: _RecoveredData, copy_data: _RecoveredData, recovered_db: sqlite3.Connection
) -> None:
    last_closed_id = max(rows.get_last_closed_id(recovered_db), journal_data.last_closed_id)
    is_copy_outdated = last_closed_id > copy_data.last_closed_id
    copied_game = (
        copy_data.game if "open game" in copy_data.intact_parts and not is_copy_outdated else None
    )
    if "open game" in journal_data.intact_parts:
        game = journal_data.game
    elif game := journal_data.game or copied_game:
        # Stop at the first lost event: events after a gap would be scored for the wrong team.
        events = list(copied_game.events) if copied_game and copied_game.is_same_game(game) else []
        if all(journal_data.events.get(n, event) == event for n, event in enumerate(events, 1)):
            while len(events) + 1 in journal_data.events:
                events.append(journal_data.events[len(events) + 1])
        game = game._replace(events=events)
    rows.write_open_game(recovered_db, game)
    copied_attachments = (
        copy_data.open_attachments if copied_game and copied_game.is_same_game(game) else []
    )
    for attachment in copied_attachments + journal_data.open_attachments:
        attachments.insert_attachment(recovered_db, attachment)


def _describe_losses(
    journal_data: _RecoveredData, copy_data: _RecoveredData, recovered_db: sqlite3.Connection
) -> str:
    (game_count,) = recovered_db.execute("SELECT count(*) FROM past_games").fetchone()
    lost_parts, copied_parts = [], []
    last_recovered_id = rows.get_last_closed_id(recovered_db)
    expected_count = max(journal_data.last_closed_id, copy_data.last_closed_id, last_recovered_id)
    if (missing_count := expected_count - game_count) > 0:
        lost_parts.append("1 past game" if missing_count == 1 else f"{missing_count} past games")
    attachment_count = attachments.count_attachments(recovered_db)
    if (missing_count := journal_data.attachment_count - attachment_count) > 0:
        lost_parts.append("1 attachment" if missing_count == 1 else f"{missing_count} attachments")
    for part, copied_text, lost_text in (
        ("last id", "the list of games", "any past games on the damaged pages"),
        ("open game", "the open game", "the open game's last moves, or all of it"),
        ("settings", "the settings", "the settings, with the PIN"),
        ("marks", "the dealt terms", "which terms were dealt"),
    ):
        if part not in journal_data.intact_parts:
            if part in copy_data.intact_parts:
                copied_parts.append(copied_text)
            else:
                lost_parts.append(lost_text)
    sentences = [f"lost: {'; '.join(lost_parts)}"] if lost_parts else []
    if restored_ids := sorted(copy_data.past_game_ids - journal_data.past_game_ids):
        names = (
            f"game {restored_ids[0]}" if len(restored_ids) == 1 else f"{len(restored_ids)} games"
        )
        sentences.append(f"restored from its automatic copy: {names}")
    if copied_parts:
        sentences.append(
            f"taken from its automatic copy, which may be older: {', '.join(copied_parts)}"
        )
    return "; ".join(sentences) or "nothing seems to be lost"
