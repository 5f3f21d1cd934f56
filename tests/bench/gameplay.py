"""OLED bus traffic and timing accuracy during a turn. MPF has no counterpart."""

import random
from statistics import mean
from unittest.mock import patch

from firmware_host.board.gestures import Button
from firmware_host.storage import history
from tests.bench import state_dirs
from tests.bench.partyboard_runner import PartyboardRunner
from tests.bench.process import SCRATCH_DIR, MeasurementError
from tests.bench.results import build_limit_row, build_ratio_row
from tests.board import BoardHarness
from tests.performance_helpers import measure_luma_frame_bytes

STALL_COUNT = 3


def measure_oled_traffic():
    """OLED bytes per second of a countdown."""
    with BoardHarness(SCRATCH_DIR / "countdown") as board:
        byte_counts = _measure_countdown_bytes(board.power_on())
    metric, luma_bytes = "OLED bytes for one countdown second", [measure_luma_frame_bytes()]
    return [
        build_ratio_row(
            metric, "bytes", byte_counts, luma_bytes, 0.1, baseline_name="luma", statistic=mean
        )
    ]


def _measure_countdown_bytes(board):
    """Return the OLED bus bytes for each second of a turn, including address bytes."""
    board.start_game()
    board.prepare_turn()
    board.press_button(Button.RED)
    oled, byte_counts = board.hardware.oled, []
    for _ in range(59):
        before = oled.bytes_received
        with patch.object(oled, "write", wraps=oled.write) as writes:
            board.advance_clock(1)
        byte_counts.append(oled.bytes_received - before + writes.call_count)
    return byte_counts


def measure_timing_error():
    """Error of the recorded turn time, with the OLED bus and the journal stalled."""
    rng, errors = random.Random(1), []
    for _ in range(STALL_COUNT):
        with PartyboardRunner(state_dirs.create_with_card_seen()) as board:
            board.resume_game()
            with board.stall_io():
                start_time = board.press_button(Button.RED, wait_seconds=rng.uniform(0.4, 1.2))
                stop_time = board.press_button(Button.TEAM_1, wait_seconds=0.3)
                frames = {
                    frame
                    for _, frame in board.get_reports("frame", start_time + 0.1, start_time + 0.4)
                }
                if board.get_reports("oled", start_time + 0.1) or len(frames) > 1:
                    raise MeasurementError("the daemon kept producing output during the I/O stall")
            board.wait_and_collect(0.4)
            board.press_button(Button.RED)
            (verdict,) = history.get_record(board.state_dir, None).lines
        errors.append(abs(verdict["seconds"] - (stop_time - start_time)) * 1e3)
    metric = "Error of the judged time, bus and disk stalled"
    return [build_limit_row(metric, "ms", max(errors), 1)]
