"""Initial state directories, created by playing on the fake clock."""

import shutil
from contextlib import contextmanager
from functools import cache
from unittest.mock import patch

from firmware_host.engine.journal_entries import SettingChanged
from firmware_host.games.activity.settings import LESSON_SHOWN_KEY
from firmware_host.rules.activity import DEFAULT_TRACK, Space
from tests.bench.process import SCRATCH_DIR
from tests.board import RED, BoardHarness
from tests.performance_helpers import add_past_games, play_missed_turns


@cache
def create_without_game():
    """Return a state with the lesson marked as shown, so that a game starts with a turn."""
    with _open_board("no-game") as board:
        engine = board.daemon.engine
        board.daemon.engine = engine.apply_transition(
            engine.screen.with_effects(SettingChanged(LESSON_SHOWN_KEY, True))
        )
        board.advance_clock(0.1)
        return board.state_dir


@cache
def create_with_card_seen():
    """Return a state in Blue's closed round, with the card seen and the timer not started."""
    with _open_board("card-seen") as board:
        board.start_game()
        board.prepare_turn()
        return board.state_dir


@cache
def create_with_turns(count):
    with _open_board(f"turns-{count}") as board:
        board.start_game()
        play_missed_turns(board, count)
        return board.state_dir


@cache
def create_with_drawing_turn(*, is_card_seen=True):
    """Return a state in which Blue is to draw, with a timer longer than any benchmark."""
    with _open_board(f"about-to-draw-{is_card_seen}") as board:
        board.start_game(timer=600, positions=[1 + DEFAULT_TRACK.index(Space.GREY_DRAW), 0])
        if is_card_seen:
            board.prepare_turn()
        return board.state_dir


@cache
def count_clicks_to_phones(state_dir):
    """Return the dial clicks to the "Phones" menu row, after resuming any stored game."""
    with BoardHarness(shutil.copytree(state_dir, SCRATCH_DIR / f"menu-{state_dir.name}")) as board:
        board.power_on()
        if state_dir != create_without_game():
            board.press_button(RED)
        with patch.object(board, "turn_dial", wraps=board.turn_dial) as turn_dial:
            board.select_from_menu("Phones")
        return sum(call.args[0] for call in turn_dial.call_args_list)


@cache
def create_with_history(state_dir, game_count):
    """Copy `state_dir`, and add `game_count` past games as long as its open game."""
    copy = shutil.copytree(state_dir, SCRATCH_DIR / f"history-{game_count}")
    add_past_games(copy, game_count)
    return copy


@contextmanager
def _open_board(name):
    with BoardHarness(SCRATCH_DIR / name, bouncing=False) as board:
        yield board.power_on()
