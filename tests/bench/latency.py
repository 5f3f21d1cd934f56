"""Latency from the last edge of an input to the serial write of the frame that shows it."""

import random

from firmware_host.board.debounce import PRESS_CONFIRM_SECONDS
from firmware_host.board.gestures import Button
from tests.bench import state_dirs
from tests.bench.mpf_runner import SWEEP_STEPS, MpfRunner
from tests.bench.partyboard_runner import PartyboardRunner
from tests.bench.process import MeasurementError
from tests.bench.results import build_ratio_row, compute_p99

REVERSAL_PAUSE_SECONDS = 0.05  # before the dial changes direction
PRESS_COUNT = 100  # flashes are limited to 3 Hz, so each press takes almost 0.5 s


def measure_dial():
    """Dial click to frame, with clicks 30 to 60 ms apart."""
    delays, mpf_delays = _measure_interleaved(0.030, 0.060, round_count=3, sweep_count=8)
    return [
        build_ratio_row("A dial's click to the frame, p50", "ms", delays, mpf_delays, 1),
        build_ratio_row("… p99", "ms", delays, mpf_delays, 1, statistic=compute_p99),
    ]


def measure_fast_dial():
    """Dial click to frame, with clicks 2 to 8 ms apart."""
    delays, mpf_delays = _measure_interleaved(0.002, 0.008, round_count=3, sweep_count=12)
    return [
        build_ratio_row("A spun dial, p99", "ms", delays, mpf_delays, 0.2, statistic=compute_p99)
    ]


def measure_button():
    """Team button to frame. Each press is also saved."""
    delays, mpf_delays = [], []
    with (
        PartyboardRunner(state_dirs.create_with_card_seen()) as board,
        MpfRunner(use_switches=True) as mpf,
    ):
        board.resume_game()
        board.press_button(Button.RED, wait_seconds=1)
        board.press_button(Button.TEAM_1, wait_seconds=0.5)  # stops the timer
        for _ in range(PRESS_COUNT):
            delays.append(measure_press_latency(board, Button.TEAM_1, wait_seconds=0.2))
            edge_time = mpf.send_step(1, 0)
            mpf.wait_and_collect(0.2)
            mpf_delays.append(_measure_delay(mpf, edge_time, lambda frame: True))
    metric = (
        f"A button to the frame, less its {PRESS_CONFIRM_SECONDS * 1e3:g} ms glitch filter, p50"
    )
    return [build_ratio_row(metric, "ms", delays, mpf_delays, 1.2)]


def measure_press_latency(board, button, wait_seconds):
    """Return the latency from press to flash in ms, excluding the glitch filter.

    A flash changes many LEDs, whereas a blinking piece changes only a few.
    """
    first_edge_time = board.press_button(button, wait_seconds)
    _, previous_frame = board.get_reports("frame", 0, first_edge_time)[-1]

    def is_flash(frame):
        return sum(a != b for a, b in zip(frame, previous_frame, strict=True)) > len(frame) / 6

    delay, bounce = (
        _measure_delay(board, first_edge_time, is_flash),
        (board.settled_at - first_edge_time) * 1e3,
    )
    # If this process was preempted mid-bounce, the first edge counted as the press.
    return (
        delay
        - PRESS_CONFIRM_SECONDS * 1e3
        - (bounce if delay > bounce + PRESS_CONFIRM_SECONDS * 1e3 else 0)
    )


def _measure_interleaved(min_gap, max_gap, round_count, sweep_count):
    """Alternate sweeps between both programs, with equal gaps. Each round uses new processes."""
    rng, delays = random.Random(1), ([], [])
    for _ in range(round_count):
        with (
            PartyboardRunner(state_dirs.create_with_card_seen()) as board,
            MpfRunner(use_switches=True) as mpf,
        ):
            board.resume_game()
            for sweep in range(sweep_count):
                gaps = [rng.uniform(min_gap, max_gap) for _ in range(SWEEP_STEPS)]
                for program, samples in zip((board, mpf), delays, strict=True):
                    samples.extend(_measure_sweep(program, -1 if sweep % 2 else 1, gaps))
            board.require_no_lost_bytes()
    return delays


def _measure_sweep(program, direction, gaps):
    """Return each step's latency to the first frame that shows that step or a later one."""
    edge_times = [program.send_step(direction, gap) for gap in gaps]
    program.wait_and_collect(REVERSAL_PAUSE_SECONDS)
    return [
        _measure_delay(
            program,
            edge_time,
            lambda frame, step=step: program.decode_step_count(frame, direction) >= step,
        )
        for step, edge_time in enumerate(edge_times, 1)
    ]


def _measure_delay(program, edge_time, predicate):
    """Return the ms from `edge_time` to the first frame that satisfies `predicate`."""
    for _ in range(20):
        for timestamp, frame in program.get_reports("frame", edge_time):
            if predicate(frame):
                return (timestamp - edge_time) * 1e3
        program.wait_and_collect(0.05)
    raise MeasurementError(
        f"{type(program).__name__} sent no frame for an input; log: {program.log}"
    )
