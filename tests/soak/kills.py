"""SIGKILL at random times during play: `python -m tests.soak.kills [KILLS]`.

A child process plays on the real daemon. Before a frame is sent to a driver, the child reports the
score in that frame to the parent. After the kill, a new daemon must restore that score.
"""

import json
import os
import random
import signal
import sys
import tempfile
import time
import traceback
from pathlib import Path

from tests.board import RED, BoardHarness


def get_score(match):
    return [match.header["seed"], match.line_count, list(match.game.positions)]


def play_until_killed(state_dir, seed, pipe):
    board = BoardHarness(state_dir, seed=seed).power_on()
    reported_match = None

    def wrap_with_reporting(send):
        def report_and_send(frame):
            nonlocal reported_match
            led_view = board.daemon._view.led_view
            match = getattr(board.daemon.engine.screen.base_screen, "match", None)
            if match and match is not reported_match and _is_match_displayed(led_view, match):
                reported_match = match
                os.write(pipe, json.dumps(get_score(match)).encode() + b"\n")
            send(frame)

        return report_and_send

    hardware = board.daemon.hardware
    hardware.set_led_colours = wrap_with_reporting(hardware.set_led_colours)
    hardware.show_image = wrap_with_reporting(hardware.show_image)
    rng = random.Random(seed)
    while True:
        if board.screen_name in ("ReadyScreen", "TermSelectionScreen"):
            board.prepare_turn()
        if board.screen_name in ("RunningScreen", "VerdictScreen"):
            board.press_button(rng.choice(board.game.guessers))
        if board.screen_name == "ChoiceScreen":  # after a win
            board.select_rows("Rematch")
        else:
            board.press_button(RED)


def _is_match_displayed(led_view, match):
    """Return False while the press is acknowledged on the old view, before the disk write."""
    return [position for _, position in getattr(led_view, "pieces", ())] == get_score(match)[2]


def run_and_kill(state_dir, seed, delay):
    """Kill a playing child after `delay` seconds; return the last score that it displayed."""
    reader, writer = os.pipe()
    if not (child_pid := os.fork()):
        try:
            play_until_killed(state_dir, seed, writer)
        except BaseException:
            traceback.print_exc()
        finally:
            os._exit(1)
    os.close(writer)
    with os.fdopen(reader) as pipe:
        first_line = pipe.readline()
        time.sleep(delay)
        os.kill(child_pid, signal.SIGKILL)
        assert os.waitpid(child_pid, 0)[1] == signal.SIGKILL, "the daemon exited before SIGKILL"
        return json.loads([first_line, *pipe][-1])


def run_trial(kill_count, seed=1):
    rng, game_seeds = random.Random(seed), set()
    with tempfile.TemporaryDirectory() as directory:
        for number in range(kill_count):
            game_seed, line_count, positions = run_and_kill(
                Path(directory), 1000 * number, rng.uniform(0, 0.15)
            )
            with BoardHarness(Path(directory)) as board:
                engine = board.power_on().daemon.engine
                assert not engine.context.status.faults, (
                    f"kill {number}: {engine.context.status.faults}"
                )
                match = engine.screen.resume_transition.screen.match
            if match.header["seed"] == game_seed:
                while match.line_count > line_count:  # written to disk but not yet displayed
                    match = match.previous
                assert get_score(match) == [game_seed, line_count, positions], (
                    f"kill {number} lost a score"
                )
            else:
                assert match.header["seed"] > game_seed and 33 in positions, (
                    f"kill {number} lost a game"
                )
            game_seeds.add(game_seed)
    return len(game_seeds)


if __name__ == "__main__":
    kill_count = int(sys.argv[1]) if sys.argv[1:] else 1000
    game_count = run_trial(kill_count)
    print(f"{kill_count:,} kills in {game_count} games: no displayed score lost, no corrupt store")
