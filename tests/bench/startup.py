"""Start-up time and idle resource use."""

import random
from functools import partial

from firmware_host.board.gestures import Button
from tests.bench import state_dirs
from tests.bench.mpf_runner import MpfRunner
from tests.bench.partyboard_runner import DriverImportRunner, PartyboardRunner
from tests.bench.results import build_limit_row, build_ratio_row, format_number

START_COUNT = 12
IDLE_SECONDS = 21


def measure_startup():
    """Process start to ready."""
    game_state_dir = state_dirs.create_with_turns(20)
    programs = {
        "fresh": partial(PartyboardRunner, state_dirs.create_without_game()),
        "mpf": MpfRunner,
        "drivers": partial(DriverImportRunner, state_dirs.create_without_game()),
        "resumed": partial(PartyboardRunner, game_state_dir),
        "history": partial(
            PartyboardRunner, state_dirs.create_with_history(game_state_dir, 10_000)
        ),
    }
    samples = {name: [] for name in programs}
    for round_index in range(1 + START_COUNT):
        for name in random.Random(round_index).sample(list(programs), len(programs)):
            with programs[name]() as program:
                if round_index:  # the first round fills the disk cache
                    samples[name].append(program.startup_seconds * 1e3)
    fresh, mpf, drivers, resumed, history = samples.values()
    return [
        build_ratio_row("Start to ready", "ms", fresh, mpf, 0.9),
        build_ratio_row("… with a game to resume", "ms", resumed, mpf, 1),
        build_ratio_row(
            "… and 10,000 games stored", "ms", history, resumed, 1.1, baseline_name="none stored"
        ),
        build_ratio_row("… of the drivers' libraries alone", "ms", drivers, mpf),
    ]


def measure_idle():
    """Memory and wake-ups while idle, and memory during a game."""
    with (
        PartyboardRunner(state_dirs.create_without_game()) as idle_board,
        PartyboardRunner(state_dirs.create_without_game()) as playing_board,
        MpfRunner() as mpf,
        DriverImportRunner(state_dirs.create_without_game()) as drivers,
    ):
        playing_board.set_up_game()
        # Pick a stack, peek, start.
        for button in (Button.RED, Button.DIAL, Button.RED):
            playing_board.press_button(button)
        before = idle_board.wakeup_count, mpf.wakeup_count
        playing_board.wait_and_collect(IDLE_SECONDS)
        wakeup_rate = (idle_board.wakeup_count - before[0]) / IDLE_SECONDS
        mpf_wakeup_rate = (mpf.wakeup_count - before[1]) / IDLE_SECONDS

        def build_memory_row(metric, program, max_ratio=None):
            return build_ratio_row(
                metric, "MiB", [program.resident_mib], [mpf.resident_mib], max_ratio
            )

        return [
            build_memory_row("Idle memory, pages off", idle_board, 0.9),
            build_memory_row("… in a game begun from the set-up", playing_board, 0.9),
            build_memory_row("… of the drivers' libraries alone", drivers),
            build_limit_row(
                "Idle wake-ups, all threads",
                "a second",
                wakeup_rate,
                2,
                f"{format_number(mpf_wakeup_rate)} a second",
            ),
        ]
