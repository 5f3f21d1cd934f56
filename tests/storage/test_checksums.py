"""A flipped bit in a game or a deck is detected, restored from the copy and reported."""

import shutil
import sqlite3
import threading
from contextlib import closing
from pathlib import Path

import pytest

from firmware_host.decks.cards import Deck, Term
from firmware_host.engine.journal_entries import GameClosed, GameStarted, TurnProgress
from firmware_host.storage import history, repair
from firmware_host.storage.backup import create_backup, restore_backup
from firmware_host.storage.database import COPY_FILE, DATABASE_FILE
from firmware_host.storage.deck_store import DeckStore, get_deck_file_name
from firmware_host.storage.faults import StorageFault
from firmware_host.storage.journal import Journal
from firmware_host.util.errors import InputError
from tests.board import BoardHarness
from tests.storage.helpers import RACE_HEADER, load_saved_state, make_move, write_entries

FIXTURES_DIR = Path(__file__).parent / "fixtures"
PETS = Deck("Pets", ((Term("hamster"),),))


def flip_bit(path, text):
    """Flip the lowest bit of the last character of `text`, wherever `text` occurs in `path`."""
    content = path.read_bytes()
    assert text in content
    path.write_bytes(content.replace(text, text[:-1] + bytes([text[-1] ^ 1])))


def list_steps(state_dir):
    """Return the steps of each game, oldest first."""
    return [
        [line["steps"] for line in history.get_record(state_dir, game.id).lines]
        for game in reversed(history.list_games(state_dir))
    ]


@pytest.fixture
def journal_path(state_dir):
    write_entries(
        state_dir,
        *(GameStarted(RACE_HEADER), make_move(8), make_move(10)),
        *(GameStarted(RACE_HEADER | {"seed": 6}), make_move(4), make_move(2)),
        TurnProgress({"card": 6}),
    )
    return state_dir / DATABASE_FILE


@pytest.fixture
def schema_2_dir(state_dir):
    """A journal from before the checksums with an identical copy: one past and one open game."""
    state_dir.mkdir()
    with closing(sqlite3.connect(state_dir / DATABASE_FILE)) as db, db:
        db.executescript((FIXTURES_DIR / "journal-2.sql").read_text("utf-8"))
        for table in ("past_games", "open_game", "open_events", "fleeting_settings"):
            db.execute(f"DELETE FROM {table}")
        header = '{"game":"race"}'
        db.execute("INSERT INTO past_games VALUES (1, 1, ?, ?)", (header, '[{"steps":8}]'))
        db.execute("INSERT INTO open_game VALUES (2, ?, NULL)", (header,))
        db.execute("INSERT INTO open_events VALUES (1, ?)", ('{"steps":4}',))
    shutil.copy(state_dir / DATABASE_FILE, state_dir / COPY_FILE)
    return state_dir


def test_past_game_is_restored_from_copy_and_reported(state_dir, journal_path, caplog):
    flip_bit(journal_path, b'"steps":8')
    assert list_steps(state_dir) == [[8, 10], [4, 2]]
    with closing(Journal(state_dir)) as journal:
        journal.write([GameStarted(RACE_HEADER)])
        assert b'"steps":8' in (state_dir / COPY_FILE).read_bytes()
        journal.write([make_move(1)])
        assert journal.fault is StorageFault.RECOVERED
    assert "automatic copy: game 1" in (state_dir / "damaged-1" / "report.txt").read_text()
    caplog.clear()
    assert (list_steps(state_dir), caplog.text) == ([[8, 10], [4, 2], [1]], "")


@pytest.mark.parametrize("text", [b'"steps":4', b'"steps":2', b'"seed":6', b'"card":6'])
def test_open_game_is_restored_from_copy(state_dir, journal_path, text):
    expected = load_saved_state(state_dir).game._replace(progress=None)
    flip_bit(journal_path, text)
    with closing(Journal(state_dir)) as journal:
        assert (journal.saved_state.game, journal.fault) == (expected, StorageFault.RECOVERED)
    assert list_steps(state_dir) == [[8, 10], [4, 2]]


def test_damaged_copy_is_rewritten_from_journal(state_dir, journal_path):
    flip_bit(state_dir / COPY_FILE, b'"steps":8')
    write_entries(state_dir, GameClosed())
    journal_path.unlink()
    assert list_steps(state_dir) == [[8, 10], [4, 2]]


def test_damaged_game_never_replaces_good_backup(state_dir, journal_path, tmp_path):
    create_backup(state_dir, backup_path := tmp_path / "party.zip")
    flip_bit(journal_path, b'"steps":8')
    assert "game 1" in create_backup(state_dir, backup_path).warnings[0]
    (state_dir / COPY_FILE).unlink()
    with pytest.raises(InputError, match="holds 1 game that"):
        create_backup(state_dir, backup_path)
    restore_backup(tmp_path / "target", backup_path)
    assert list_steps(tmp_path / "target") == [[8, 10], [4, 2]]


@pytest.mark.parametrize(
    ("text", "expected_steps"),
    [(b'"steps":8', [[9], [4], [8], []]), (b'"steps":4', [[8], [5], [4], []])],
    ids=["past game", "open game"],
)
def test_both_versions_of_game_without_checksum_are_kept(
    schema_2_dir, tmp_path, caplog, text, expected_steps
):
    flip_bit(schema_2_dir / DATABASE_FILE, text)
    contents = create_backup(schema_2_dir, tmp_path / "party.zip")
    assert (contents.game_count, "differs" in contents.warnings[0]) == (3, True)
    with closing(Journal(schema_2_dir)) as journal:
        for entry in (GameStarted(RACE_HEADER), GameClosed()):
            journal.write([entry])
        journal.retry_pending()
    assert "the copy's version is kept too, as game 3" in caplog.text
    assert list_steps(schema_2_dir) == expected_steps
    write_entries(schema_2_dir, GameStarted(RACE_HEADER), GameClosed())
    assert [path.name for path in schema_2_dir.glob("damaged-*")] == ["damaged-1"]


@pytest.mark.parametrize("text", [b'"steps":8', b'"steps":4'])
def test_altered_game_without_checksum_or_copy_keeps_backup(schema_2_dir, tmp_path, text):
    create_backup(schema_2_dir, tmp_path / "party.zip")
    (schema_2_dir / COPY_FILE).unlink()
    flip_bit(schema_2_dir / DATABASE_FILE, text)
    with pytest.raises(InputError, match="holds 1 game that"):
        create_backup(schema_2_dir, tmp_path / "party.zip")


def test_writes_are_queued_during_background_repair(state_dir, journal_path, monkeypatch):
    released, retry_due, run_in_worker = threading.Event(), threading.Event(), repair.run_in_worker
    monkeypatch.setattr(
        repair, "run_in_worker", lambda *a, **k: released.wait(30) and run_in_worker(*a, **k)
    )
    flip_bit(journal_path, b'"steps":4')
    with closing(Journal(state_dir, threaded=True, on_retry_due=retry_due.set)) as journal:
        journal.write([make_move(1)])
        assert (journal.fault, journal.is_retry_due) == (StorageFault.RECOVERING, False)
        released.set()
        assert retry_due.wait(60)
        assert journal.is_retry_due
        journal.retry_pending()
        assert (journal.fault, journal.unsaved_state) == (StorageFault.RECOVERED, None)
    assert list_steps(state_dir) == [[8, 10], [4, 2, 1]]


def test_any_flipped_bit_in_deck_is_restored_from_copy(tmp_path):
    DeckStore(tmp_path).add_deck(PETS)
    path = tmp_path / "decks" / get_deck_file_name("Pets")
    original = path.read_bytes()
    for offset, byte in enumerate(original):
        for mask in (1, 4):
            path.write_bytes(original[:offset] + bytes([byte ^ mask]) + original[offset + 1 :])
            assert DeckStore(tmp_path).load_for_play("Pets") == PETS, offset
            assert path.read_bytes() == original, offset
            shutil.rmtree(tmp_path / "damaged-1")


def test_damaged_deck_replaces_neither_copy_nor_backup(state_dir, journal_path, tmp_path):
    DeckStore(state_dir).add_deck(PETS)
    path = state_dir / "decks" / get_deck_file_name("Pets")
    flip_bit(path, b"hamster")
    assert '"Pets" was damaged' in create_backup(state_dir, tmp_path / "party.zip").warnings[0]
    flip_bit(path, b"hamster")
    write_entries(state_dir, GameClosed())
    restore_backup(tmp_path / "target", tmp_path / "party.zip")
    for directory in ("decks", "deck-copies"):
        for root in (state_dir, tmp_path / "target"):
            assert b"hamster" in (root / directory / path.name).read_bytes()


def test_board_reports_restored_deck(tmp_path):
    DeckStore(tmp_path).add_deck(PETS)
    flip_bit(tmp_path / "decks" / get_deck_file_name("Pets"), b"hamster")
    with BoardHarness(tmp_path) as board:
        board.power_on().select_rows("Activity", "Cards", "Pets")
        board.daemon.run_step()
        assert "Storage was damaged" in board.view.notice


def test_deck_without_checksum_gains_checksum_and_copy(tmp_path):
    shutil.copytree(FIXTURES_DIR / "deck-store-2", tmp_path / "decks")
    deck_store = DeckStore(tmp_path)
    expected = deck_store.load_deck("Pets")
    deck_store.update_copies()
    flip_bit(tmp_path / "decks" / get_deck_file_name("Pets"), b"goldfish")
    assert deck_store.load_deck("Pets") == expected


def test_lost_deck_is_restored_but_removed_deck_is_not(tmp_path):
    deck_store = DeckStore(tmp_path)
    deck_store.add_deck(PETS)
    shutil.rmtree(tmp_path / "decks")
    deck_store.update_copies()
    deck_store.remove_deck("Pets")
    deck_store.update_copies()
    assert list(tmp_path.rglob("*.json")) == []
