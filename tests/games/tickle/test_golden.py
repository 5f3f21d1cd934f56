"""Golden image tests on the emulated OLED. `UPDATE_GOLDEN=1 make test` regenerates them."""

from pathlib import Path

from tests.board import BACK, RED
from tests.games.tickle.helpers import (
    BEAR,
    CAT,
    enter_throw_result,
    play_move,
    press_red_until,
    select_move,
    start_game_at_encounter,
)
from tests.golden_images import assert_matches_golden_images

GOLDEN_DIRECTORY = Path(__file__).parent / "golden"


def visit_all_screens(board):
    board.select_rows("Tickling Contest")
    yield "set-up"
    board.select_rows("Map", "Our own")
    board.turn_dial(13)
    yield "planting"
    board.press_button(BACK)
    board.select_rows("Start the game")
    board.turn_dial(2)
    yield "lesson"
    board.press_button(BACK)
    select_move(board, figure=CAT)
    yield "choose"
    start_game_at_encounter(board, die=["tickle"], eggs=["c6", "e3", "g5"])
    yield "roll"
    board.press_button(RED)
    yield "rolling"
    board.advance_clock(2)
    yield "tickle"
    board.press_button(RED)
    yield "spin"
    board.turn_dial(1)
    yield "step-away"
    board.press_button(BACK)
    yield "no"
    start_game_at_encounter(board, own_dice=True, feathers=1, eggs=["c6", "e3", "g5"])
    board.press_button(RED)
    board.turn_dial(1)
    yield "own-die"
    board.press_button(BACK)
    enter_throw_result(board, "oh dear")
    yield "oh-dear"
    board.press_button(RED)
    play_move(board, figure=BEAR)
    select_move(board, to="c6")
    yield "walk"
    board.press_button(RED)
    yield "egg"
    board.press_button(BACK)
    yield "undo"
    board.press_button(BACK)
    press_red_until(board, "TickleGameOverScreen")
    yield "won"


def test_each_screen_matches_golden_image(board, tmp_path):
    actual_images = {name: board.get_oled_image().copy() for name in visit_all_screens(board)}
    assert_matches_golden_images(actual_images, GOLDEN_DIRECTORY, tmp_path)
