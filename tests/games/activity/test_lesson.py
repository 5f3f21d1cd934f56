"""Tests for the lesson, first-visit space hints and scoring reasons."""

import pytest

from firmware_host.engine.context import MAX_NAME_LENGTH
from firmware_host.engine.lesson import SECONDS_PER_PAGE
from firmware_host.rules.activity import DEFAULT_TRACK, Space
from tests.board import BLUE, DIAL, ORANGE, RED, BoardHarness

OPEN_POSITION = 1 + DEFAULT_TRACK.index(Space.RED_OPEN)


@pytest.fixture
def new_board(tmp_path):
    with BoardHarness(tmp_path / "state", skip_lesson=False) as board:
        yield board.power_on()


def collect_lesson_text(board):
    """Page through the lesson, check that each page fits, and return the joined details."""
    details = []
    for _ in board.daemon.engine.screen.get_pages(board.daemon.engine.context):
        board.get_oled_image()
        details.append(getattr(board.view.oled_view.picture, "detail", ""))
        board.turn_dial(1)
    return " ".join(details)


def test_lesson_advances_automatically_and_stops_on_last_page(new_board):
    new_board.select_rows("Activity", "Start the game")
    assert new_board.is_text_displayed("1/7") and new_board.is_text_displayed("Red: skip")
    new_board.advance_clock(50)
    assert new_board.is_text_displayed("6/7")
    new_board.advance_clock(60)
    assert new_board.is_text_displayed("7/7") and new_board.is_text_displayed("Red: play")
    new_board.press_button(RED)
    assert new_board.screen_name == "StackSelectionScreen"


def test_red_skips_lesson_and_later_games_omit_it(new_board):
    new_board.select_rows("Activity", "Start the game")
    new_board.press_button(RED)
    assert new_board.screen_name == "StackSelectionScreen"
    new_board.cut_power()
    new_board.select_rows("Go on with the game")
    new_board.select_from_menu("End the game")
    new_board.press_button(RED)
    new_board.select_rows("Activity", "Start the game")
    assert new_board.screen_name == "StackSelectionScreen"


def test_manual_page_turn_disables_auto_advance(board):
    board.select_rows("Activity", "How to play")
    board.turn_dial(1)
    board.advance_clock(3 * SECONDS_PER_PAGE)
    assert board.is_text_displayed("2/7")
    board.press_button(RED)
    assert board.screen_name == "ActivitySetupScreen"


@pytest.mark.parametrize(
    ("header", "expected_text"),
    [
        ({}, "Within 30 s: +2. Later: +1. All guess. Your team: +3. Another team: +2, and you +1."),
        ({"bonus": 2, "timer": 90}, "Within 45 s: +4. Later: +3."),
        ({"teams": 3, "three_players": True}, "The guesser and the presenter each get +1."),
        ({"printed": True}, "Take a card."),
    ],
)
def test_lesson_reflects_game_settings(board, header, expected_text):
    board.start_game(**header)
    board.select_from_menu("How to play")
    assert expected_text in collect_lesson_text(board)


def test_space_hint_is_shown_until_turn_is_played_on_space_type(board):
    board.start_game(positions=[1, 3])
    assert board.view.oled_view.picture.detail.startswith("Red space: the card")
    board.cut_power()
    board.select_rows("Go on with the game")
    assert board.is_text_displayed("Red space")
    board.press_button(DIAL)
    assert not board.is_text_displayed("Red space")
    board.play_turn(BLUE, seconds=40)
    board.press_button(RED)
    assert not board.is_text_displayed("Red space")
    board.play_turn(None)
    board.press_button(RED)
    assert board.is_text_displayed("Grey space")


@pytest.mark.parametrize("printed", [False, True])
def test_every_space_hint_fits(board, printed):
    engine = board.daemon.engine
    board.daemon.engine = engine.with_stored(settings={"team_names": ["W" * MAX_NAME_LENGTH]})
    for space in set(DEFAULT_TRACK):
        board.start_game(positions=[1 + DEFAULT_TRACK.index(space), 0], printed=printed)
        if board.screen_name == "ModeSelectionScreen":
            board.press_button(RED)
        board.get_oled_image()
        assert "space: " in board.view.oled_view.picture.detail


@pytest.mark.parametrize(
    ("header", "guesser", "seconds", "expected_reason"),
    [
        ({}, BLUE, 29, "+2: within 30 s"),
        ({}, BLUE, 31, "+1: after 30 s"),
        ({"timer": 90, "bonus": 1}, BLUE, 40, "+2: within 45 s. Bonus: +1"),
        ({"positions": [OPEN_POSITION, 0]}, BLUE, 5, "+3: own team, open round"),
        ({"positions": [OPEN_POSITION, 0]}, ORANGE, 5, "+2 guessed, +1 presented"),
        ({"teams": 3, "three_players": True}, ORANGE, 5, "+1 each: guesser, presenter"),
    ],
)
def test_result_shows_scoring_reason(board, header, guesser, seconds, expected_reason):
    board.start_game(**header)
    board.play_turn(guesser, seconds)
    assert board.is_text_displayed(expected_reason)
