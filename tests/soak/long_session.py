"""Hours of play on the fake clock: `python -m tests.soak.long_session [HOURS]`."""

import gc
import random
import sys
import tempfile
from pathlib import Path

from tests.board import RED, BoardHarness

MAX_GROWTH_FRACTION = 0.02


def count_allocated_blocks():
    gc.collect()
    return sys.getallocatedblocks()


def play_game(board, rng):
    while board.screen_name != "WinScreen":
        guesser = rng.choice([*board.game.guessers] * 4 + [None])
        board.play_turn(guesser, seconds=rng.uniform(3, 58))
        board.advance_clock(3)
        board.press_button(RED)
        board.beep_times.clear()
    board.press_button(RED)
    board.select_rows("Rematch")


def run_trial(hours, **header):
    """Play for `hours`; return Python's allocated block count after each game."""
    rng, block_counts = random.Random(1), []
    with tempfile.TemporaryDirectory() as directory, BoardHarness(Path(directory)) as board:
        board.power_on().start_game(**header)
        end_time = board.now + hours * 3600
        while board.now < end_time:
            play_game(board, rng)
            block_counts.append(count_allocated_blocks())
    baseline = block_counts[len(block_counts) // 3]  # the glyph and colour caches are full by then
    assert max(block_counts) <= baseline * (1 + MAX_GROWTH_FRACTION), block_counts
    return block_counts


if __name__ == "__main__":
    hours = float(sys.argv[1]) if sys.argv[1:] else 12
    block_counts = run_trial(hours)
    print(
        f"{hours:g} hours, {len(block_counts)} games; allocated blocks after each:", *block_counts
    )
