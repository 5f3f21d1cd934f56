"""Backups of state that is corrupt, very large or in use."""

import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path
from types import SimpleNamespace

import pytest

from firmware_host.decks import limits
from firmware_host.decks.cards import Deck, Term
from firmware_host.engine.journal_entries import (
    AttachmentSaved,
    GameStarted,
    MarksAdded,
    SettingChanged,
)
from firmware_host.storage import archive, database, history, rows, swap
from firmware_host.storage.backup import create_backup, restore_backup, stage_restore
from firmware_host.storage.database import COPY_FILE, DATABASE_FILE, WAL_FILE
from firmware_host.storage.deck_store import DeckStore, get_deck_file_name
from firmware_host.storage.journal import Journal
from firmware_host.util.errors import InputError
from tests.storage.helpers import (
    RACE_HEADER,
    SAMPLE_ENTRIES,
    limit_file_size,
    load_saved_state,
    make_move,
    overwrite_bytes,
    read_files,
    write_entries,
)

PAGE_BYTES = 4096
GARDEN = Deck("Garden", red=((Term("rake"),),))
SCHEMA_1 = Path(__file__).parent / "fixtures" / "journal-1.sql"


@pytest.fixture
def large_journal(state_dir):
    """A journal of 22 games that uses every page type."""
    entries = []
    for game in range(20):
        moves = [make_move(1, term="x" * (9000 if game == 7 else 900)), make_move(10)]
        entries += [GameStarted(RACE_HEADER | {"seed": game}), *moves]
    write_entries(
        state_dir,
        *entries,
        AttachmentSaved("kite", b"kite" * 2000),
        *SAMPLE_ENTRIES,
        AttachmentSaved("rake", b"rake"),
    )
    DeckStore(state_dir).add_deck(GARDEN)
    return state_dir / DATABASE_FILE


@pytest.fixture
def valid_backup(state_dir, large_journal, tmp_path):
    create_backup(state_dir, tmp_path / "valid.zip")
    return tmp_path / "valid.zip"


def read_backup(backup_path):
    with closing(database.create_temp_db()) as db:
        archive.extract_archive(backup_path, db)
        games = {
            game.header.get("seed", -n): game.events for n, game in history.iter_newest_first(db)
        }
        query = "SELECT content FROM past_attachments UNION SELECT content FROM open_attachments"
        return games, rows.read_settings(db), rows.read_marks(db), set(db.execute(query))


def iter_zeroed_pages(journal_path):
    original = journal_path.read_bytes()
    for page in range(len(original) // PAGE_BYTES):
        if any(original[page * PAGE_BYTES :][:PAGE_BYTES]):
            overwrite_bytes(journal_path, page * PAGE_BYTES, bytes(PAGE_BYTES))
            yield page, original[page * PAGE_BYTES :][:PAGE_BYTES]
            journal_path.write_bytes(original)


def test_zeroed_page_loses_no_data_with_automatic_copy(
    state_dir, large_journal, valid_backup, run_partyboard
):
    expected = read_backup(valid_backup)
    for page, _ in iter_zeroed_pages(large_journal):
        result = run_partyboard("backup", valid_backup, "--state-dir", state_dir)
        assert (result.status, "the journal is damaged" in result.err) == (0, True), page
        assert read_backup(valid_backup) == expected, page


def test_zeroed_page_loses_only_its_rows_without_automatic_copy(
    state_dir, large_journal, valid_backup
):
    games, settings, marks, _ = read_backup(valid_backup)
    (state_dir / COPY_FILE).unlink()
    for page, page_content in iter_zeroed_pages(large_journal):
        (warning,) = create_backup(state_dir, valid_backup, force=True).warnings
        actual = read_backup(valid_backup)
        lost_seeds = [seed for seed in range(20) if actual[0].get(seed) != games[seed]]
        seeds_on_page = [seed for seed in range(20) if f'"seed":{seed}}}'.encode() in page_content]
        assert set(lost_seeds) <= {*seeds_on_page, 7}, page  # game 7 spans several pages
        assert ("past game" in warning) >= bool(lost_seeds), page
        assert actual[1] == settings or (
            b"muted" in page_content and "lost: the settings" in warning
        )
        assert actual[2] == marks, page


def test_schema_1_journal_survives_loss_of_past_games_root_page(state_dir, tmp_path):
    state_dir.mkdir()
    with closing(sqlite3.connect(state_dir / DATABASE_FILE)) as db, db:
        db.executescript(SCHEMA_1.read_text())
        for _ in range(50):
            row = rows.encode_json(RACE_HEADER), rows.encode_json([{"term": "x" * 900}])
            db.execute("INSERT INTO past_games VALUES (NULL, 0, ?, ?)", row)
        (root,) = db.execute("SELECT rootpage FROM sqlite_master WHERE name = 'past_games'")
    overwrite_bytes(state_dir / DATABASE_FILE, (root[0] - 1) * PAGE_BYTES, bytes(PAGE_BYTES))
    assert create_backup(state_dir, tmp_path / "party.zip").game_count == 52
    with closing(Journal(state_dir)) as journal:
        journal.write([GameStarted(RACE_HEADER)])
    assert (state_dir / "damaged-1").exists()
    assert len(history.list_games(state_dir)) == 53


@pytest.mark.parametrize("truncated_size", [0, 100, 20 * PAGE_BYTES])
def test_valid_backup_is_not_replaced_by_incomplete_backup(
    state_dir, large_journal, valid_backup, run_partyboard, truncated_size
):
    before = read_files(valid_backup.parent)
    (state_dir / COPY_FILE).unlink()
    large_journal.write_bytes(large_journal.read_bytes()[:truncated_size])
    result = run_partyboard("backup", valid_backup, "--state-dir", state_dir)
    assert (result.status, read_files(valid_backup.parent)) == (2, before)
    assert all(fragment in result.err for fragment in (" games", "--force", "lost"))
    result = run_partyboard("backup", valid_backup, "--force", "--state-dir", state_dir)
    assert (result.status, "warning" in result.err) == (0, True)
    assert len(read_backup(valid_backup)[0]) < 22


def test_backup_is_not_replaced_when_game_is_shorter_or_different(state_dir, tmp_path, monkeypatch):
    monkeypatch.setattr("firmware_host.storage.write_queue.time", SimpleNamespace(time=lambda: 5))
    write_entries(state_dir, GameStarted(RACE_HEADER), make_move(1), make_move(2))
    create_backup(state_dir, tmp_path / "party.zip")
    write_entries(tmp_path / "shorter", GameStarted(RACE_HEADER), make_move(1))
    write_entries(
        tmp_path / "other",
        GameStarted(RACE_HEADER | {"seed": 1}),
        make_move(1),
        make_move(2),
        make_move(3),
    )
    for directory_name in ("shorter", "other"):
        with pytest.raises(InputError, match="holds 1 game that a new one would lack"):
            create_backup(tmp_path / directory_name, tmp_path / "party.zip")


def test_corrupt_deck_counts_as_lost_but_removed_deck_does_not(state_dir, valid_backup):
    for directory in ("decks", "deck-copies"):
        (state_dir / directory / get_deck_file_name("Garden")).write_text("{")
    with pytest.raises(InputError, match="holds 1 deck that"):
        create_backup(state_dir, valid_backup)
    DeckStore(state_dir).remove_deck("Garden")
    assert create_backup(state_dir, valid_backup).deck_count == 0


def test_missing_decks_directory_counts_as_lost_decks(state_dir, valid_backup):
    (state_dir / "decks").rename(state_dir / "elsewhere")
    with pytest.raises(InputError, match="holds 1 deck that"):
        create_backup(state_dir, valid_backup)


def test_failed_backup_write_keeps_previous_backup(state_dir, valid_backup):
    before = read_files(valid_backup.parent)
    with limit_file_size(500), pytest.raises(InputError, match="File too large"):
        create_backup(state_dir, valid_backup)
    assert read_files(valid_backup.parent) == before


def test_maximum_size_deck_and_marks_are_restored(state_dir, tmp_path):
    definition = "d" * limits.MAX_DEFINITION_LENGTH
    terms = [Term(f"term {number}", definition=definition) for number in range(limits.MAX_TERMS)]
    DeckStore(state_dir).add_deck(Deck("Lexicon", tuple((term,) for term in terms)))
    write_entries(state_dir, MarksAdded("dealt", frozenset(term.key for term in terms)))
    (state_dir / "labels").mkdir()
    (state_dir / "labels" / "polka.toml").write_text("# mine")
    assert create_backup(state_dir, tmp_path / "party.zip").warnings == ()
    restore_backup(tmp_path / "target", tmp_path / "party.zip")
    for directory in ("decks", "labels"):
        assert read_files(tmp_path / "target" / directory) == read_files(state_dir / directory)
    assert load_saved_state(tmp_path / "target") == load_saved_state(state_dir)


def test_restore_is_rejected_without_enough_disk_space(valid_backup, tmp_path, monkeypatch):
    monkeypatch.setattr(shutil, "disk_usage", lambda _: SimpleNamespace(free=1000))
    with pytest.raises(InputError, match=r"and the disk has 0\.0 MiB free"):
        restore_backup(tmp_path / "target", valid_backup)


def test_recovery_in_daemon_process_keeps_sqlite_locks(state_dir, large_journal, tmp_path):
    """Without the locks, the next command to close the journal would delete the daemon's WAL."""
    overwrite_bytes(large_journal, 18 * PAGE_BYTES, bytes(PAGE_BYTES))
    with closing(Journal(state_dir)) as journal:
        journal.write([make_move(1)])
        assert create_backup(state_dir, tmp_path / "party.zip").warnings
        script = "import sqlite3, sys; db = sqlite3.connect(sys.argv[1]); "
        script += "db.execute('SELECT * FROM settings').fetchall(); db.close()"
        subprocess.run([sys.executable, "-c", script, large_journal], check=True)
        assert (state_dir / WAL_FILE).exists()


def test_staged_restore_is_applied_at_next_start(state_dir, valid_backup, tmp_path):
    target_dir = tmp_path / "target"
    with closing(Journal(target_dir)) as journal:
        journal.write([SettingChanged("old", 1), GameStarted(RACE_HEADER)])
        for _ in range(2):
            assert stage_restore(target_dir, valid_backup).game_count == 22
        journal.write([make_move(5)])
        assert history.get_record(target_dir).lines == ({"steps": 5},)
    assert load_saved_state(target_dir) == load_saved_state(state_dir)
    assert history.get_record(target_dir / "replaced-1").lines == ({"steps": 5},)
    (target_dir / DATABASE_FILE).unlink()  # the automatic copy was restored too
    assert history.list_games(target_dir) == history.list_games(state_dir)


@pytest.mark.parametrize("rename_count", range(6))
def test_interrupted_restore_is_finished_on_start(
    state_dir, valid_backup, tmp_path, monkeypatch, rename_count
):
    target_dir = tmp_path / "target"
    rename, remaining_renames = Path.rename, list(range(rename_count))
    write_entries(target_dir, SettingChanged("old", 1))
    DeckStore(target_dir).add_deck(GARDEN._replace(name="Kitchen"))
    stage_restore(target_dir, valid_backup)
    with monkeypatch.context() as patch, pytest.raises(IndexError):
        patch.setattr(Path, "rename", lambda *paths: (remaining_renames.pop(), rename(*paths)))
        swap.finish_restore(target_dir)
    assert load_saved_state(target_dir) == load_saved_state(state_dir)
    assert read_files(target_dir / "decks") == read_files(state_dir / "decks")
