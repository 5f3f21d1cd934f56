import random
import re
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest

from firmware_host.engine.journal_entries import (
    GameClosed,
    GameStarted,
    MoveUndone,
    SettingChanged,
    TurnProgress,
)
from firmware_host.storage import database, history, schema, swap
from firmware_host.storage.database import COPY_FILE, DATABASE_FILE, WAL_FILE
from firmware_host.storage.faults import StorageFault
from firmware_host.storage.journal import Journal
from firmware_host.util.errors import InputError
from tests import tools
from tests.storage.helpers import (
    RACE_HEADER,
    SAMPLE_ENTRIES,
    limit_file_size,
    load_saved_state,
    make_move,
    make_read_only,
    overwrite_bytes,
    read_files,
    write_entries,
)

SCHEMA_1 = Path(__file__).parent / "fixtures" / "journal-1.sql"
PAGE_BYTES = 4096
SCRIPT_PREAMBLE = """
import os, pathlib, subprocess, sys
from firmware_host.engine.journal_entries import GameStarted
from firmware_host.storage import history
from firmware_host.storage.journal import Journal
from tests.storage.helpers import RACE_HEADER, SAMPLE_ENTRIES, make_move, write_entries
state_dir = pathlib.Path(sys.argv[1])
"""


def get_steps(game):
    return [line["steps"] for line in game.lines]


def run_script(wrapper, state_dir, script):
    command = [*wrapper, sys.executable, "-c", SCRIPT_PREAMBLE + script, state_dir]
    result = subprocess.run(command, capture_output=True, text=True, timeout=60)
    assert result.returncode == 0, result.stderr
    return result.stdout.split()


def test_read_only_disk_queues_writes_until_writable(state_dir, caplog):
    write_entries(state_dir, *SAMPLE_ENTRIES)
    with make_read_only(state_dir):
        journal = Journal(state_dir)
        assert get_steps(journal.saved_state.game) == [3]
        for entry in (
            make_move(1),
            make_move(2),
            MoveUndone(),
            TurnProgress({"n": 1}),
            TurnProgress({"n": 2}),
        ):
            journal.write([entry])
            journal.retry_pending()
        assert (journal.fault, journal.has_pending_work) == (StorageFault.READ_ONLY, True)
        with pytest.raises(InputError, match="already running"):
            Journal(state_dir)
    journal.retry_pending()
    assert (journal.fault, journal.has_pending_work) == (None, False)
    journal.close()
    assert load_saved_state(state_dir).game[1:] == (
        (SAMPLE_ENTRIES[3].line, {"steps": 1}),
        {"n": 2},
    )
    assert len(caplog.records) == 2


def test_uncreatable_state_directory_queues_writes(state_dir):
    with make_read_only(state_dir.parent):
        journal = Journal(state_dir)
        journal.write(SAMPLE_ENTRIES)
        assert journal.fault is StorageFault.READ_ONLY
    journal.close()
    assert [game.moves for game in history.list_games(state_dir)] == [1, 1]


def test_partial_write_is_completed_on_retry(state_dir):
    with closing(Journal(state_dir)) as journal:
        journal.write([GameStarted(RACE_HEADER)])
        with limit_file_size(10 * PAGE_BYTES):
            for turn in range(40):
                journal.write([make_move(turn, term="x" * 2000)])
            assert journal.has_pending_work
        journal.retry_pending()
    assert get_steps(load_saved_state(state_dir).game) == list(range(40))


def get_unshare_command(state_dir):
    """Create `state_dir`, and return a command prefix under which a tmpfs can be mounted there."""
    unshare_command = [tools.require_program("unshare"), "--map-root-user", "--mount"]
    state_dir.mkdir()
    if subprocess.run([*unshare_command, "mount", "-t", "tmpfs", "disk", state_dir]).returncode:
        tools.skip_or_fail("this user cannot mount a tmpfs in a private namespace")
    return unshare_command


def test_writes_survive_full_then_read_only_tmpfs(state_dir):
    script = """
subprocess.run(["mount", "-t", "tmpfs", "-o", "size=1m", "disk", state_dir], check=True)
def fill_disk():
    subprocess.run(["dd", "if=/dev/zero", f"of={state_dir}/filler", "bs=4k"])
def print_status(journal):
    stored_lines = history.get_record(state_dir).lines
    print(journal.fault, len(journal.saved_state.game.lines), len(stored_lines))
write_entries(state_dir, *SAMPLE_ENTRIES)
journal = Journal(state_dir)
fill_disk()
journal.write([make_move(1)])
print_status(journal)
(state_dir / "filler").unlink()
journal.retry_pending()
print_status(journal)
journal.close()
fill_disk()
for _ in range(2):
    journal = Journal(state_dir)
    print_status(journal)
    journal.close()
(state_dir / "filler").unlink()
if not os.fork():
    child_journal = Journal(state_dir)
    child_journal.write([make_move(2)])
    os._exit(0)
os.wait()
subprocess.run(["mount", "-o", "remount,bind,ro", state_dir], check=True)
journal = Journal(state_dir)
journal.write([make_move(3)])
print_status(journal)
subprocess.run(["mount", "-o", "remount,bind,rw", state_dir], check=True)
journal.retry_pending()
print_status(journal)
"""
    assert " ".join(run_script(get_unshare_command(state_dir), state_dir, script)) == (
        "full 1 1 None 1 2 full 2 2 full 2 2 read-only 3 3 None 3 4"
    )


def test_full_tmpfs_is_backed_up_and_freed_by_deleting_drawings(state_dir):
    script = """
from firmware_host.engine.journal_entries import AttachmentSaved
from firmware_host.storage import backup, pruning
subprocess.run(["mount", "-t", "tmpfs", "-o", "size=4m", "disk", state_dir], check=True)
drawings = [AttachmentSaved(str(number), os.urandom(5000)) for number in range(150)]
write_entries(state_dir, GameStarted(RACE_HEADER), *drawings, GameStarted(RACE_HEADER))
journal = Journal(state_dir)
subprocess.run(["dd", "if=/dev/zero", f"of={state_dir}/filler", "bs=4k"])
journal.write([make_move(1)])
target = state_dir.parent / "party.zip"
backup.create_backup(state_dir, target, unsaved_state=journal.unsaved_state)
backup.restore_backup(state_dir.parent / "target", target)
print(journal.fault, len(history.get_record(state_dir.parent / "target").lines))
pruning.delete_drawings(state_dir, 1)
journal.retry_pending()
print(journal.fault, len(history.get_record(state_dir).lines))
"""
    assert run_script(get_unshare_command(state_dir), state_dir, script) == [
        "full",
        "1",
        "None",
        "1",
    ]


def test_move_is_synced_before_write_returns(state_dir, tmp_path):
    trace = tmp_path / "trace"
    strace = [
        tools.require_program("strace"),
        "-yo",
        trace,
        "-e",
        "trace=pwrite64,write,fsync,fdatasync",
    ]
    script = """
journal = Journal(state_dir)
for entry in (GameStarted(RACE_HEADER), make_move(1), make_move(2)):
    journal.write([entry])
    os.write(1, b"written ")
"""
    run_script(strace, state_dir, script)
    *calls_per_write, _ = trace.read_text().split('"written "')
    assert len(calls_per_write) == 3
    for calls in calls_per_write:
        wal_calls = re.findall(rf"(?m)^(\w+)\(\d+<.*{WAL_FILE}>", calls)
        assert "pwrite64" in wal_calls
        assert wal_calls[-1] in ("fsync", "fdatasync")


def test_commit_that_falsely_reports_failure_is_applied_once(state_dir, monkeypatch):
    class FlakyConnection(sqlite3.Connection):
        is_failing = False

        def __exit__(self, *exc_info):
            super().__exit__(*exc_info)
            if FlakyConnection.is_failing:
                raise OSError("simulated I/O error after commit")

    connect = sqlite3.connect
    monkeypatch.setattr(
        sqlite3, "connect", lambda *a, **k: connect(*a, **k, factory=FlakyConnection)
    )
    with closing(Journal(state_dir)) as journal:
        journal.write([GameStarted(RACE_HEADER)])
        FlakyConnection.is_failing = True
        journal.write([make_move(1)])
        assert journal.has_pending_work
        FlakyConnection.is_failing = False
        journal.write([make_move(2)])
    assert get_steps(load_saved_state(state_dir).game) == [1, 2]


@pytest.fixture
def large_journal(state_dir):
    """A multi-page journal with 100 past games plus `SAMPLE_ENTRIES`, and no automatic copy."""
    write_entries(
        state_dir, *[GameStarted(RACE_HEADER), make_move(10, term="x" * 900)] * 100, *SAMPLE_ENTRIES
    )
    (state_dir / COPY_FILE).unlink()
    return state_dir / DATABASE_FILE


@pytest.mark.parametrize("corrupt_byte_count", [16, 100, PAGE_BYTES])
def test_corrupt_first_page_loses_no_data(state_dir, large_journal, corrupt_byte_count):
    before = load_saved_state(state_dir)
    overwrite_bytes(large_journal, 0, b"\xff" * corrupt_byte_count)
    corrupt_content = large_journal.read_bytes()
    with closing(Journal(state_dir)) as journal:
        assert (journal.fault, journal.has_pending_work, journal.saved_state) == (
            StorageFault.RECOVERED,
            False,
            before,
        )
        journal.write([GameStarted(RACE_HEADER)])
        assert journal.fault is None
    assert (state_dir / "damaged-1" / DATABASE_FILE).read_bytes() == corrupt_content
    assert len(history.list_games(state_dir)) == 103


def test_truncated_journal_keeps_open_game_and_early_history(state_dir, large_journal):
    before = load_saved_state(state_dir)
    large_journal.write_bytes(large_journal.read_bytes()[: 31 * PAGE_BYTES])
    assert load_saved_state(state_dir) == before
    assert 50 < len(history.list_games(state_dir)) < 102


def test_corrupt_page_loses_only_its_games(state_dir, large_journal, caplog):
    overwrite_bytes(large_journal, 20 * PAGE_BYTES, bytes(PAGE_BYTES))
    assert len(history.list_games(state_dir)) == 98
    assert "lost: 4 past games" in caplog.text
    overwrite_bytes(large_journal, 0, b"force a recovery")
    load_saved_state(state_dir)
    assert len(history.list_games(state_dir)) == 98


def test_open_game_is_recovered_up_to_first_lost_move(state_dir):
    write_entries(
        state_dir, GameStarted(RACE_HEADER), *map(make_move, (1, 2, 3)), TurnProgress({"turn": 4})
    )
    (state_dir / COPY_FILE).unlink()
    path = state_dir / DATABASE_FILE
    path.write_bytes(path.read_bytes().replace(b'{"steps":2}', b"\xff" * 11))
    assert load_saved_state(state_dir).game == (RACE_HEADER, ({"steps": 1},), None)


@pytest.mark.parametrize("seed", range(40))
def test_next_game_is_saved_after_random_corruption(state_dir, large_journal, seed):
    rng = random.Random(seed)
    for _ in range(rng.randint(1, 6)):
        noise = rng.randbytes(rng.choice([1, 8, 512, PAGE_BYTES]))
        overwrite_bytes(
            large_journal, rng.randrange(12) * PAGE_BYTES + rng.choice([0, 3, 8, 3900, 4080]), noise
        )
    with closing(Journal(state_dir)) as journal:
        journal.write([GameStarted(RACE_HEADER), make_move(7), SettingChanged("muted", seed)])
        assert not journal.has_pending_work
    saved = load_saved_state(state_dir)
    assert (get_steps(saved.game), saved.settings["muted"]) == ([7], seed)


@pytest.mark.parametrize("failure", ["overwritten", "deleted"])
def test_open_game_survives_loss_of_database_file(state_dir, large_journal, failure):
    with closing(Journal(state_dir)) as journal:
        journal.write([make_move(1)])
        if failure == "deleted":
            shutil.rmtree(state_dir)
        else:
            with closing(database.open_connection(large_journal)) as db:
                db.execute("PRAGMA wal_checkpoint(TRUNCATE)")
            overwrite_bytes(large_journal, 0, bytes(large_journal.stat().st_size))
        journal.write([make_move(2)])
        assert (journal.fault, journal.has_pending_work) == (StorageFault.RECOVERED, False)
    saved = load_saved_state(state_dir)
    assert get_steps(saved.game) == [3, 1, 2]
    assert (saved.settings, saved.marks) == ({"muted": True}, {"dealt": {"Gießkanne", "kite"}})


def test_corruption_on_read_only_disk_is_repaired_once_writable(state_dir, large_journal):
    # Import now: the user `nobody` may lack read access to the checkout.
    from firmware_host.storage import recovery  # noqa: F401

    overwrite_bytes(large_journal, 0, bytes(100))
    with make_read_only(state_dir):
        journal = Journal(state_dir)
        journal.write([make_move(1)])
        assert (journal.fault, get_steps(journal.saved_state.game)) == (StorageFault.READ_ONLY, [3])
    journal.close()
    assert get_steps(load_saved_state(state_dir).game) == [3, 1]


def test_interrupted_swap_is_finished_on_start(state_dir, large_journal):
    large_journal.rename(state_dir / swap.READY_FILE)
    assert get_steps(load_saved_state(state_dir).game) == [3]


@pytest.mark.parametrize("is_in_wal", [False, True])
def test_newer_schema_journal_is_not_modified(
    state_dir, large_journal, tmp_path, run_partyboard, is_in_wal
):
    assert run_partyboard("backup", tmp_path / "old.zip", "--state-dir", state_dir).status == 0
    newer_dir = state_dir.parent / "newer"
    with closing(database.open_connection(large_journal)) as db:
        db.execute("PRAGMA user_version = 99")
        if not is_in_wal:
            db.close()
        shutil.copytree(state_dir, newer_dir, ignore=shutil.ignore_patterns("*-shm"))
    before = read_files(newer_dir)
    with closing(Journal(newer_dir)) as journal:
        journal.write([*SAMPLE_ENTRIES, GameClosed()])
        assert (journal.fault, journal.has_pending_work, journal.saved_state.game) == (
            StorageFault.NEWER,
            False,
            None,
        )
    for args in (
        ("history", "list"),
        ("history", "export"),
        ("pin", "set"),
        ("backup", tmp_path / "new.zip"),
        ("restore", tmp_path / "old.zip"),
    ):
        result = run_partyboard(*args, "--state-dir", newer_dir, stdin_text="1234\n")
        assert result.status == 2
        assert "a newer partyboard" in result.err
    assert read_files(newer_dir) == before


@pytest.fixture
def schema_1_journal(state_dir):
    state_dir.mkdir()
    with closing(sqlite3.connect(state_dir / DATABASE_FILE)) as db:
        db.executescript(SCHEMA_1.read_text())


def test_schema_1_journal_is_readable(state_dir, schema_1_journal):
    saved = load_saved_state(state_dir)
    assert (get_steps(saved.game), saved.game.progress) == ([3], {"phase": "ready"})
    assert (saved.settings, saved.marks) == ({"muted": True}, {"dealt": {"kite"}})
    assert get_steps(history.get_record(state_dir, 1)) == [10]


def test_readers_migrate_in_memory_and_daemon_on_disk(state_dir, schema_1_journal, monkeypatch):
    migration = ("UPDATE settings SET key = 'silent' WHERE key = 'muted'",)
    monkeypatch.setattr(schema, "MIGRATIONS", (*schema.MIGRATIONS, migration))
    before = read_files(state_dir)
    assert history.read_settings(state_dir) == {"silent": True}
    assert read_files(state_dir) == before
    assert load_saved_state(state_dir).settings == {"silent": True}
    with closing(database.open_connection(state_dir / DATABASE_FILE)) as db:
        assert schema.is_current_version(db)


def test_failed_migration_is_rolled_back(state_dir, schema_1_journal, monkeypatch):
    monkeypatch.setattr(schema, "MIGRATIONS", (*schema.MIGRATIONS, ("DELETE FROM marks", "FAIL")))
    with closing(database.open_connection(state_dir / DATABASE_FILE)) as db:
        with pytest.raises(sqlite3.OperationalError):
            schema.apply_migrations(db)
        assert (schema.get_version(db), db.execute("SELECT count(*) FROM marks").fetchone()) == (
            1,
            (1,),
        )
