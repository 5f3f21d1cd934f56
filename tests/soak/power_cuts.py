"""Simulated power loss on the journal. `python -m tests.soak.power_cuts` runs the full trial."""

import os
import random
import shutil
import signal
import tempfile
import time
from collections import Counter
from contextlib import closing
from itertools import count
from pathlib import Path

from firmware_host.engine.journal_entries import (
    GameStarted,
    MarksAdded,
    MovePlayed,
    MoveUndone,
    SavedGame,
    SavedState,
    SettingChanged,
    TurnProgress,
)
from firmware_host.storage import database, history
from firmware_host.storage.database import DATABASE_FILE, WAL_FILE, WAL_INDEX_FILE
from firmware_host.storage.journal import Journal

SECTOR_BYTES = 512
WRITES_PER_GAME = 90


def build_transaction(number):
    """Return the entries of transaction `number`. The "writes" setting counts transactions."""
    rng = random.Random(number)
    line = {"number": number, "term": "x" * rng.choice([5, 40, 5000])}
    if number % WRITES_PER_GAME == 0:
        entry = GameStarted({"game": "trial", "number": number})
    else:
        entry = rng.choice([MovePlayed(line), MovePlayed(line), TurnProgress(line), MoveUndone()])
    return [
        entry,
        SettingChanged("writes", number + 1),
        MarksAdded("seen", frozenset({str(number % 50)})),
    ]


def compute_expected_state(write_count):
    """Return the state after `write_count` transactions, without using the journal's code."""
    if write_count == 0:
        return SavedState(None, {}, {})
    first_number = (write_count - 1) // WRITES_PER_GAME * WRITES_PER_GAME
    lines, progress = [], None
    for number in range(first_number + 1, write_count):
        entry = build_transaction(number)[0]
        progress = entry.progress if isinstance(entry, TurnProgress) else None
        if isinstance(entry, MovePlayed):
            lines.append(entry.line)
        elif isinstance(entry, MoveUndone):
            del lines[-1:]
    game = SavedGame(build_transaction(first_number)[0].header, tuple(lines), progress)
    return SavedState(
        game, {"writes": write_count}, {"seen": set(map(str, range(min(write_count, 50))))}
    )


def verify_store(state_dir):
    """Check that the reopened store holds an intact prefix of the writes; return its length."""
    with closing(Journal(state_dir)) as journal:
        assert journal.fault is None, journal.fault
        write_count = journal.saved_state.settings.get("writes", 0)
        assert journal.saved_state == compute_expected_state(write_count)
    with database.open_for_reading(state_dir) as db:
        assert db.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
    assert len(history.list_games(state_dir)) == -(-write_count // WRITES_PER_GAME)
    return write_count


def run_truncation_trial(directory, cut_count, seed=0):
    """Truncate the log at random offsets, followed by nothing, zeros or random bytes."""
    rng, live_dir, copy_dir = random.Random(seed), directory / "live", directory / "copy"
    log_sizes = {}  # log size after each write returned
    with closing(Journal(live_dir)) as journal:
        for number in range(2 * WRITES_PER_GAME):
            journal.write(build_transaction(number))
            log_sizes[number + 1] = (live_dir / WAL_FILE).stat().st_size
        file_contents = {
            name: (live_dir / name).read_bytes()
            for name in (DATABASE_FILE, WAL_FILE, WAL_INDEX_FILE)
        }
    sizes_in_log = {
        write_count: end for write_count, end in log_sizes.items() if write_count > WRITES_PER_GAME
    }
    assert list(sizes_in_log.values()) == sorted(set(sizes_in_log.values())), (
        "the log size did not increase with every write"
    )
    state_counts = Counter()
    for _ in range(cut_count):
        offset = rng.randrange(len(file_contents[WAL_FILE]))
        tail = rng.choice([b"", bytes(8 * SECTOR_BYTES), rng.randbytes(8 * SECTOR_BYTES)])
        log = file_contents[WAL_FILE][:offset] + tail
        copy_dir.mkdir()
        for name, data in (file_contents | {WAL_FILE: log}).items():
            if name != WAL_INDEX_FILE or rng.random() < 0.5:
                (copy_dir / name).write_bytes(data)
        complete_writes = max(
            write_count
            for write_count, end in sizes_in_log.items()
            if log[:end] == file_contents[WAL_FILE][:end]
        )
        assert verify_store(copy_dir) == complete_writes, f"cut at byte {offset}"
        state_counts[complete_writes] += 1
        shutil.rmtree(copy_dir)
    return state_counts


def run_kill_trial(directory, kill_count, seed=0):
    """SIGKILL writers at random times while opening or writing; return the acknowledged writes."""
    rng, total = random.Random(seed), 0
    for kill_index in range(kill_count):
        # A new store every 20 kills also covers creation.
        state_dir = directory / f"killed-{kill_index // 20}"
        previous_count = verify_store(state_dir) if state_dir.exists() else 0
        reader, writer = os.pipe()
        if (child_pid := os.fork()) == 0:
            _write_until_killed(state_dir, previous_count, writer)
        os.close(writer)
        time.sleep(rng.uniform(0, 0.04))
        os.kill(child_pid, signal.SIGKILL)
        assert os.waitstatus_to_exitcode(os.waitpid(child_pid, 0)[1]) == -signal.SIGKILL
        with os.fdopen(reader, "rb") as pipe:
            acknowledged_count = len(pipe.read())
        assert verify_store(state_dir) - previous_count in (
            acknowledged_count,
            acknowledged_count + 1,
        )
        total += acknowledged_count
    return total


def _write_until_killed(state_dir, first_number, ack_fd):
    try:
        journal = Journal(state_dir)
        for number in count(first_number):
            journal.write(build_transaction(number))
            os.write(ack_fd, b".")
    finally:
        os._exit(1)


def main():
    with tempfile.TemporaryDirectory() as directory:
        state_counts = run_truncation_trial(Path(directory), 200)
        print(
            "200 truncated logs: each recovered to its last complete write "
            f"({len(state_counts)} distinct states)"
        )
        acknowledged_count = run_kill_trial(Path(directory), 1000)
        print(
            f"1,000 kills: all {acknowledged_count:,} acknowledged writes persisted, "
            "and every store passed the integrity check"
        )


if __name__ == "__main__":
    main()
