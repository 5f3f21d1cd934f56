"""Plays Nim on the emulated board. The pytest plug-in adds the conformance test."""

import pytest

from firmware_host.api import ActionRejectedError
from firmware_host.api.testing import BACK, BLUE, ORANGE, RED, BoardHarness


def take_lights(board, count):
    board.turn_dial(count - 1)
    board.press_button(RED)


def test_nim_plays_to_win_and_rematch(board):
    board.select_rows("Nim")
    assert board.is_text_displayed("Blue to play")
    assert board.get_lit_pieces() == dict.fromkeys(range(9), BLUE)
    take_lights(board, 3)
    assert board.get_lit_pieces() == dict.fromkeys(range(6), ORANGE)
    image = board.get_oled_image()
    is_tile_filled = [image.getpixel((14 + 12 * index, 34)) > 0 for index in range(7)]
    assert is_tile_filled == [True] * 5 + [False] * 2
    take_lights(board, 3)
    take_lights(board, 3)
    assert board.is_text_displayed("Blue wins!")
    assert board.replay_record().summary == {"turn": None, "winner": BLUE}
    board.press_button(RED)
    board.select_rows("Rematch")
    assert board.game.lights == 9


def test_nim_supports_undo_and_resume(board):
    board.select_rows("Nim")
    take_lights(board, 2)
    take_lights(board, 3)
    board.press_button(BACK)
    board.press_button(RED)
    board.cut_power()
    board.select_rows("Go on with the game")
    assert board.is_text_displayed("Orange to play")
    assert board.get_lit_pieces() == dict.fromkeys(range(7), ORANGE)


def test_only_phone_whose_turn_it_is_can_move(board):
    board.select_rows("Nim")
    board.join_phone("Ann", BLUE)
    board.tap_action("Ann", "take:3")
    assert board.get_page()["lights"] == 6
    assert board.get_page("Ann")["actions"] == []
    with pytest.raises(ActionRejectedError):
        board.tap_action("Ann", "take:1")


def test_nim_is_translated(tmp_path):
    with BoardHarness(tmp_path, language="de") as board:
        board.power_on().select_rows("Nim-Spiel")
        assert board.is_text_displayed("Rot: nehmen")
