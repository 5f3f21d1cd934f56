import sqlite3
import threading
from contextlib import closing

import pytest

from firmware_host.engine.journal_entries import (
    AttachmentSaved,
    GameClosed,
    GameStarted,
    PartySaved,
    SettingChanged,
)
from firmware_host.engine.party.people import People, Person
from firmware_host.engine.party.state import PartyState
from firmware_host.storage import automatic_copy, history, rows
from firmware_host.storage.backup import create_backup, restore_backup
from firmware_host.storage.database import COPY_FILE, DATABASE_FILE
from firmware_host.storage.faults import StorageFault
from firmware_host.storage.journal import Journal
from tests.board import BLUE, RED, BoardHarness
from tests.storage.helpers import (
    RACE_HEADER,
    SAMPLE_ENTRIES,
    limit_file_size,
    load_saved_state,
    make_move,
    overwrite_bytes,
    read_all_bytes,
    read_files,
    write_entries,
)

PAGE_BYTES = 4096
MANY_GAMES = [GameStarted(RACE_HEADER), make_move(10, term="x" * 900)] * 30


def count_copied_events(state_dir):
    """Return the event count of each game in the copy, newest first."""
    with closing(sqlite3.connect(state_dir / COPY_FILE)) as db:
        rows.verify_database(db)
        return [len(game.events) for _, game in history.iter_newest_first(db)]


@pytest.mark.parametrize(
    "file_content", [None, b"", b"corrupt" * 999], ids=["deleted", "empty", "corrupt"]
)
def test_lost_journal_is_recovered_from_copy(state_dir, file_content):
    write_entries(state_dir, *MANY_GAMES, *SAMPLE_ENTRIES)
    games, saved = history.list_games(state_dir), load_saved_state(state_dir)
    (state_dir / DATABASE_FILE).unlink()
    if file_content is not None:
        (state_dir / DATABASE_FILE).write_bytes(file_content)
    assert history.list_games(state_dir) == games
    with closing(Journal(state_dir)) as journal:
        assert journal.fault is StorageFault.RECOVERED
        assert journal.saved_state == saved._replace(game=saved.game._replace(progress=None))
    assert history.list_games(state_dir) == games


def test_copy_is_updated_when_winner_is_displayed(tmp_path):
    with BoardHarness(tmp_path) as board:
        board.power_on().start_game(positions=[31, 5])
        assert count_copied_events(tmp_path) == [0]
        board.play_turn(BLUE)
        board.press_button(RED)
        assert board.screen_name == "WinScreen"
        assert count_copied_events(tmp_path) == [1]


def test_threaded_copy_does_not_block_writes(state_dir, monkeypatch):
    released, threads, original_update = threading.Event(), [], automatic_copy.update_copy

    def update_after_release(state_dir):
        threads.append(threading.current_thread())
        assert released.wait(30)
        original_update(state_dir)

    monkeypatch.setattr(automatic_copy, "update_copy", update_after_release)
    with closing(Journal(state_dir, threaded=True)) as journal:
        for entry in SAMPLE_ENTRIES:
            journal.write([entry])
        assert not (state_dir / COPY_FILE).exists()
        released.set()
    assert threading.current_thread() not in threads
    assert count_copied_events(state_dir) == [1, 1]


def test_copy_excludes_erase_on_close_game(state_dir):
    dare = GameStarted({"game": "dare", "names": ["BLUSH"]})
    write_entries(
        state_dir,
        *SAMPLE_ENTRIES,
        dare,
        make_move(0, term="BLUSH"),
        AttachmentSaved("BLUSH", b"BLUSH"),
    )
    assert count_copied_events(state_dir) == [1, 1]
    assert b"BLUSH" not in (state_dir / COPY_FILE).read_bytes()


def make_party(member_count):
    return PartyState(people=People((Person("id", "ZORA"),) * member_count))


def test_party_is_never_copied_and_is_securely_deleted(state_dir, tmp_path):
    write_entries(state_dir, PartySaved(make_party(1)), *SAMPLE_ENTRIES)
    assert b"ZORA" not in (state_dir / COPY_FILE).read_bytes()
    create_backup(state_dir, tmp_path / "party.zip")
    restore_backup(tmp_path / "target", tmp_path / "party.zip")
    assert b"ZORA" not in read_all_bytes(tmp_path / "target")
    with closing(Journal(state_dir)) as journal:
        assert journal.saved_state.party == make_party(1)
        for count in (900, 3, 2000, 40):
            journal.write([PartySaved(make_party(count)), SettingChanged("n", count)])
        journal.write([PartySaved(PartyState(phones_enabled=True))])
        assert b"ZORA" not in read_all_bytes(state_dir)
    assert load_saved_state(state_dir).settings == {"muted": True, "n": 40}


def test_past_game_corruption_is_detected_on_close_and_repaired(state_dir):
    write_entries(state_dir, *MANY_GAMES, *SAMPLE_ENTRIES)
    overwrite_bytes(state_dir / DATABASE_FILE, 18 * PAGE_BYTES, bytes(PAGE_BYTES))
    before = (state_dir / COPY_FILE).read_bytes()
    with closing(Journal(state_dir)) as journal:
        journal.write([GameStarted(RACE_HEADER)])
        assert (journal.fault, (state_dir / COPY_FILE).read_bytes()) == (None, before)
        journal.write([make_move(1)])
        assert journal.fault is StorageFault.RECOVERED
    assert count_copied_events(state_dir) == [1] * 33


@pytest.mark.parametrize("page", [0, 1, 3, 18])
def test_corrupt_copy_is_recreated(state_dir, page):
    write_entries(state_dir, *MANY_GAMES, *SAMPLE_ENTRIES)
    overwrite_bytes(state_dir / COPY_FILE, page * PAGE_BYTES, bytes(PAGE_BYTES))
    write_entries(state_dir, GameClosed())
    assert count_copied_events(state_dir) == [1] * 32
    assert set(read_files(state_dir)) == {DATABASE_FILE, COPY_FILE}


def test_failed_copy_update_keeps_copy_valid_and_is_retried(state_dir, caplog):
    write_entries(state_dir, *MANY_GAMES)
    with closing(Journal(state_dir)) as journal:
        journal.write([make_move(1, term="x" * 20_000)])
        with limit_file_size(PAGE_BYTES):
            journal.update_copy()
        assert "cannot update the journal's copy" in caplog.text
        assert (journal.fault, count_copied_events(state_dir)) == (None, [1] * 30)
        journal.write([GameClosed()])
        assert count_copied_events(state_dir)[0] == 2
