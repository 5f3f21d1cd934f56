"""Measures button latency while the threaded daemon repairs a journal of 10,000 games.

Usage: python -m tests.soak.repair_latency

A press is timed from its contact to the end of the daemon step that handles it.
"""

import tempfile
import threading
import time
from pathlib import Path
from statistics import median

from firmware_host.config import Config
from firmware_host.daemon.loop import Daemon
from firmware_host.games.activity import LISTING
from firmware_host.storage import automatic_copy, history
from firmware_host.storage.database import DATABASE_FILE
from firmware_host.storage.faults import StorageFault
from firmware_host.virtual.board import VirtualBoard
from tests.board import RED, BoardHarness
from tests.performance_helpers import add_past_games, play_missed_turns

GAME_COUNT = 10_000
TURN_COUNT = 30
TIMEOUT_SECONDS = 300


def create_damaged_journal(state_dir):
    LISTING.load()  # registers the renderers
    with BoardHarness(state_dir) as board:
        board.power_on().start_game()
        play_missed_turns(board, TURN_COUNT)
    add_past_games(state_dir, GAME_COUNT)
    automatic_copy.update_copy(state_dir)
    content = bytearray((state_dir / DATABASE_FILE).read_bytes())
    content[content.index(b'"teams":2', len(content) // 2) + len(b'"teams":')] ^= 1
    (state_dir / DATABASE_FILE).write_bytes(content)


def measure_presses(state_dir):
    """Press red from the journal's check to the end of its repair; return latencies in seconds."""
    latencies, is_handled = [], threading.Event()
    with VirtualBoard(Config()) as hardware:
        daemon = Daemon(hardware.config, state_dir, pin_factory=hardware.pin_factory)
        dispatch_gestures, has_gesture = daemon._dispatch_gestures, threading.Event()

        def record_gestures(gestures):
            dispatch_gestures(gestures)
            if gestures:
                has_gesture.set()

        daemon._dispatch_gestures = record_gestures
        daemon.observers.append(lambda *_: is_handled.set() if has_gesture.is_set() else None)
        daemon._journal.update_copy()  # as at the start of a game
        (thread := threading.Thread(target=daemon.run)).start()
        deadline = time.monotonic() + TIMEOUT_SECONDS
        try:
            while StorageFault.RECOVERED not in daemon.engine.context.status.faults:
                assert time.monotonic() < deadline, f"no repair within {TIMEOUT_SECONDS} s"
                has_gesture.clear()
                is_handled.clear()
                pressed_at = time.monotonic()
                hardware.press_button(RED)
                assert is_handled.wait(TIMEOUT_SECONDS)
                latencies.append(time.monotonic() - pressed_at)
                time.sleep(0.05)
                hardware.release_button(RED)
                time.sleep(0.2)
        finally:
            daemon.stop()
            thread.join()
    return latencies


def main():
    with tempfile.TemporaryDirectory() as directory:
        create_damaged_journal(state_dir := Path(directory))
        size_mib = (state_dir / DATABASE_FILE).stat().st_size / 2**20
        started_at = time.monotonic()
        latencies = measure_presses(state_dir)
        print(
            f"{GAME_COUNT:,} games, {size_mib:.0f} MiB: {len(latencies)} presses in"
            f" {time.monotonic() - started_at:.0f} s, median {median(latencies) * 1000:.0f} ms,"
            f" slowest {max(latencies) * 1000:.0f} ms"
        )
        assert history.get_game(state_dir).id == GAME_COUNT + 1
        print((state_dir / "damaged-1" / "report.txt").read_text(), end="")


if __name__ == "__main__":
    main()
