"""Tests for the duration estimate and the automatic last round."""

import pytest

from firmware_host.games.activity.pace import Pace, get_planned_minutes
from tests.board import BACK, RED
from tests.soak.pace import TARGET_ON_TIME_RATE, compute_on_time_rate, simulate_planned_games


def play_two_minute_turns(board, count):
    for _ in range(count):
        board.advance_clock(110)
        board.play_turn(board.game.turn, seconds=7)
        board.press_button(RED)


def test_setup_estimates_duration_from_settings(board):
    board.select_rows("Activity")
    assert board.is_text_displayed("about 50 min")
    board.select_rows("Line-up", "3 teams")
    assert board.is_text_displayed("about 75 min")
    board.select_rows("Finish in", "about 30 min")
    assert board.view.oled_view.heading.corner == "about 30 min"
    board.select_rows("Start the game")
    assert board.load_record().header["minutes"] == 30


def test_no_planned_duration_means_no_last_round_or_elapsed_field(board):
    board.start_game()
    play_two_minute_turns(board, 2)
    assert board.game.last_round is None
    assert all("elapsed" not in line for line in board.load_record().lines)


def test_last_round_is_called_between_rounds_and_ends_near_planned_duration(board):
    board.start_game(minutes=13, positions=[6, 0])
    started_at = board.now
    play_two_minute_turns(board, 3)
    assert board.game.last_round is None
    play_two_minute_turns(board, 1)
    assert board.is_text_displayed("Time for the last round")
    assert board.load_record().lines[-1] == {"last_round": True}
    play_two_minute_turns(board, 2)
    assert board.screen_name == "WinScreen"
    assert board.now - started_at == pytest.approx(13 * 60, rel=0.15)


def test_elapsed_time_survives_power_loss_on_result_screen(board):
    board.start_game(minutes=13)
    play_two_minute_turns(board, 3)
    board.advance_clock(110)
    board.play_turn(board.game.turn, seconds=7)
    board.cut_power()
    board.select_rows("Go on with the game")
    assert board.load_record().lines[-1] == {"last_round": True}


def test_undoing_last_round_call_adds_one_round(board):
    board.start_game(minutes=5)
    play_two_minute_turns(board, 2)
    board.press_button(BACK)
    board.press_button(RED)
    play_two_minute_turns(board, 1)
    assert board.game.last_round is None
    play_two_minute_turns(board, 1)
    assert board.game.last_round == {0, 1}


def test_break_is_excluded_from_pace():
    assert Pace(45, [100, 200, 1400, 1500]).seconds_per_turn == 100


@pytest.mark.parametrize("minutes", ["45", True, -5, 1.5, 10**9, None])
def test_invalid_minutes_in_header_mean_no_planned_duration(minutes):
    assert get_planned_minutes({"minutes": minutes}) == 0


def test_most_simulated_games_end_within_tolerance():
    assert compute_on_time_rate(simulate_planned_games(90)) >= TARGET_ON_TIME_RATE
