from dataclasses import replace

import pytest

from firmware_host.board.gestures import Button
from firmware_host.config import Config, DialConfig, OledConfig
from firmware_host.engine.screens.selftest import SelfTestReportScreen
from firmware_host.locales import use_language
from firmware_host.render.oled import render_oled
from tests.board import BACK, RED, BoardHarness


def create_misconfigured_board(tmp_path, **parts):
    """Return a board in the dial test, whose hardware `parts` differ from the daemon's config."""
    board = BoardHarness(tmp_path, Config(**parts))
    hardware_config = board.hardware.config
    board.config = replace(hardware_config, dial=DialConfig(), oled=OledConfig())
    board.set_contact(RED, closed=True)
    board.power_on().set_contact(RED, closed=False)
    board.advance_clock(0.5)
    for button in Button:
        board.press_button(button)
    return board


def test_red_held_past_boot_timeout_is_reported_stuck(tmp_path):
    with BoardHarness(tmp_path) as board:
        board.set_contact(RED, closed=True)
        assert board.power_on().is_text_displayed("Let go of red")
        board.advance_clock(9)
        assert board.screen_name == "HomeScreen" and board.view.has_warning
        board.set_contact(RED, closed=False)
        board.advance_clock(1)
        assert board.screen_name == "HomeScreen" and not board.view.has_warning


def test_wrong_button_is_named_and_missing_button_can_be_skipped(board):
    board.select_from_menu("Self-test")
    board.press_button(RED)
    board.press_button(BACK)
    assert board.is_text_displayed("That was: Back button")
    assert board.is_text_displayed("Dial button")
    board.press_button(RED)
    assert board.is_text_displayed("Back button")


@pytest.mark.parametrize("dial", [DialConfig(4, True), DialConfig(2, False), DialConfig(1, True)])
def test_dial_calibration_is_learned_and_persisted(tmp_path, dial):
    with create_misconfigured_board(tmp_path, dial=dial) as board:
        for clicks in (10, 3):
            board.turn_dial(clicks)
            board.press_button(RED)
        board.cut_power()
        board.select_rows("Activity")
        board.turn_dial(3)
        assert board.view.oled_view.picture.selected_index == 3


def test_failed_dial_calibration_is_not_saved(tmp_path):
    with create_misconfigured_board(tmp_path) as board:
        for clicks in (5, 3):  # five clicks of four edges look like ten of two
            board.turn_dial(clicks)
            board.press_button(RED)
        assert board.is_text_displayed("did not add up")
        assert not board.daemon.engine.context.stored.settings.get("tuning")


def test_selected_oled_driver_is_persisted(tmp_path):
    with create_misconfigured_board(tmp_path, oled=OledConfig(driver="sh1106")) as board:
        board.press_button(RED)
        board.advance_clock(3)
        assert board.hardware.oled.get_pixels() != render_oled(board.view).image.tobytes()
        board.turn_dial(3)
        board.press_button(RED)
        board.cut_power()
        assert board.hardware.oled.get_pixels() == render_oled(board.view).image.tobytes()


def test_self_test_lights_each_colour_and_led_and_sounds_buzzer(tmp_path):
    with create_misconfigured_board(tmp_path) as board:
        board.press_button(RED)
        for channel in range(3):
            board.press_button(RED)
            assert all(led[channel] == sum(led) > 0 for led in board.hardware.strip.leds)
        board.press_button(RED)
        for position in range(34):
            lit_indices = [index for index, led in enumerate(board.hardware.strip.leds) if any(led)]
            assert lit_indices == [position]
            board.turn_dial(1)
        board.beep_times.clear()
        board.press_button(RED)
        assert len(board.beep_times) > 5
        board.press_button(RED)
        assert board.is_text_displayed("Every button answered")
        board.press_button(RED)
        assert board.screen_name == "HomeScreen"


def test_report_names_skipped_buttons_in_board_language(board):
    skipped_buttons = (Button.BACK, Button.TEAM_1, Button.TEAM_3)
    screen = SelfTestReportScreen(board.daemon.engine.screen, skipped_buttons)
    with use_language("de"):
        detail = screen.get_oled_view(board.daemon.engine.context).picture.detail
    assert detail.endswith(": Zurück-Taste, Teamtaste 1/3")
