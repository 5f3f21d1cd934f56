import os
import sqlite3
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from firmware_host.engine.journal_entries import (
    GameClosed,
    GameStarted,
    MarksAdded,
    MarksRemoved,
    MoveUndone,
    SavedGame,
    SavedState,
    SettingChanged,
    TurnProgress,
)
from firmware_host.storage import database, history, lock, rows, settings
from firmware_host.storage.journal import Journal
from firmware_host.util.errors import InputError
from tests.storage.helpers import (
    NOBODY_UID,
    RACE_HEADER,
    SAMPLE_ENTRIES,
    load_saved_state,
    make_move,
    read_files,
    write_entries,
)


def test_new_journal_has_empty_state(state_dir):
    assert load_saved_state(state_dir) == SavedState(None, {}, {})


def test_state_is_restored_after_restart(state_dir):
    write_entries(
        state_dir,
        *SAMPLE_ENTRIES,
        SettingChanged("muted", False),
        MarksRemoved("dealt", frozenset({"kite"})),
    )
    game = SavedGame(SAMPLE_ENTRIES[2].header, (SAMPLE_ENTRIES[3].line,), {"card": "top secret"})
    assert load_saved_state(state_dir) == SavedState(
        game, {"muted": False}, {"dealt": {"Gießkanne"}}
    )


def test_undo_is_stored_as_event_and_survives_restart(state_dir):
    write_entries(state_dir, GameStarted(RACE_HEADER), make_move(1), make_move(10))
    write_entries(state_dir, MoveUndone(), make_move(2))
    assert load_saved_state(state_dir).game.lines == ({"steps": 1}, {"steps": 2})
    with database.open_for_reading(state_dir) as db:
        assert rows.read_open_game(db).events == [{"steps": 1}, {"steps": 10}, None, {"steps": 2}]


@pytest.mark.parametrize("entry", [make_move(1), MoveUndone()])
def test_move_or_undo_clears_turn_progress(state_dir, entry):
    write_entries(state_dir, *SAMPLE_ENTRIES, entry)
    assert load_saved_state(state_dir).game.progress is None


def test_closed_game_is_not_resumed_and_ignores_later_moves(state_dir):
    write_entries(
        state_dir,
        GameStarted(RACE_HEADER),
        make_move(1),
        GameClosed(),
        make_move(2),
        TurnProgress({}),
        MoveUndone(),
        GameClosed(),
    )
    assert load_saved_state(state_dir).game is None
    assert history.get_record(state_dir).lines == ({"steps": 1},)


def test_any_string_is_stored_and_unserializable_entry_is_skipped(state_dir):
    special_text = 'a"\0\ud800,🎲'
    write_entries(
        state_dir,
        SettingChanged("bad", object()),
        SettingChanged("name", special_text),
        MarksAdded("dealt", frozenset({special_text})),
    )
    assert load_saved_state(state_dir) == SavedState(
        None, {"name": special_text}, {"dealt": {special_text}}
    )


@pytest.mark.parametrize(
    ("game", "closing_entry"),
    [("race", GameClosed(erase=True)), ("dare", GameClosed()), ("dare", GameStarted(RACE_HEADER))],
    ids=["erase flag", "erase_on_close", "replaced by new game"],
)
def test_erased_game_leaves_no_bytes_on_disk(state_dir, game, closing_entry):
    write_entries(
        state_dir,
        *SAMPLE_ENTRIES,
        GameStarted({"game": game, "names": ["BLUSH"]}),
        make_move(0, term="BLUSH"),
    )
    with closing(Journal(state_dir)) as journal:
        for turn in range(60):
            journal.write(
                [make_move(0, term="BLUSH" * (turn**2 % 1500)), TurnProgress({"x": "BLUSH" * turn})]
            )
        assert b"BLUSH" in b"".join(read_files(state_dir).values())
        journal.write([closing_entry])
        assert b"BLUSH" not in b"".join(read_files(state_dir).values())
    assert history.get_record(state_dir, 2).lines == (SAMPLE_ENTRIES[3].line,)


def test_active_reader_delays_wal_truncation(state_dir):
    with closing(Journal(state_dir)) as journal:
        journal.write([GameStarted({"game": "dare"}), make_move(0, term="BLUSH")])
        with database.open_for_reading(state_dir):
            journal.write([GameClosed()])
            assert (journal.has_pending_work, journal.fault) == (True, None)
        journal.retry_pending()
        assert not journal.has_pending_work
        assert b"BLUSH" not in b"".join(read_files(state_dir).values())


def test_second_daemon_is_rejected_until_first_is_killed(state_dir):
    script = (
        "import pathlib, sys; from firmware_host.storage.journal import Journal;"
        "journal = Journal(pathlib.Path(sys.argv[1])); print(flush=True); input()"
    )
    assert not lock.is_locked(state_dir)
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-c", script, state_dir], **pipes) as first_process:
        first_process.stdout.readline()
        assert lock.is_locked(state_dir)
        with pytest.raises(InputError, match="already running"):
            Journal(state_dir)
        first_process.kill()
    assert not lock.is_locked(state_dir)
    write_entries(state_dir, *SAMPLE_ENTRIES)


@pytest.mark.parametrize("subpath", ["", "deeper"])
def test_regular_file_is_rejected_as_state_directory(state_dir, subpath):
    state_dir.write_text("notes")
    with pytest.raises(InputError, match="needs a directory"):
        Journal(state_dir / subpath)


def test_journal_is_usable_from_another_thread(state_dir):
    with closing(Journal(state_dir)) as journal, ThreadPoolExecutor() as pool:
        pool.submit(journal.write, SAMPLE_ENTRIES).result()
    assert load_saved_state(state_dir).settings == {"muted": True}


def test_only_external_setting_changes_are_reported(state_dir):
    with closing(Journal(state_dir)) as journal:
        journal.write(SAMPLE_ENTRIES)
        assert journal.poll_external_settings() is None
        settings.save_setting(state_dir, "pin", "pin-hash")
        journal.write([make_move(1)])
        assert journal.poll_external_settings() == {"muted": True, "pin": "pin-hash"}
        assert journal.poll_external_settings() is None


def test_open_cost_is_independent_of_game_count(state_dir, monkeypatch):
    def count_open_steps(past_game_count):
        write_entries(
            state_dir, *[GameStarted(RACE_HEADER), make_move(10)] * past_game_count, *SAMPLE_ENTRIES
        )
        steps = []

        def connect_with_counter(*arguments, **options):
            db = connect(*arguments, **options)
            db.set_progress_handler(lambda: steps.append(1), 1)
            return db

        with monkeypatch.context() as patch:
            patch.setattr(sqlite3, "connect", connect_with_counter)
            load_saved_state(state_dir)
        return len(steps)

    connect = sqlite3.connect
    assert count_open_steps(0) == count_open_steps(1000) > 0


@pytest.mark.skipif(os.geteuid() != 0, reason="chown requires root")
def test_files_created_by_root_keep_directory_owner(state_dir):
    state_dir.mkdir()
    os.chown(state_dir, NOBODY_UID, NOBODY_UID)
    settings.save_setting(state_dir, "pin", None)
    assert {path.stat().st_uid for path in state_dir.rglob("*")} == {NOBODY_UID}
    (state_dir / database.DATABASE_FILE).write_text("corrupt")
    with closing(Journal(state_dir)) as journal:
        journal.write(SAMPLE_ENTRIES)
        assert {path.stat().st_uid for path in state_dir.rglob("*")} == {NOBODY_UID}
