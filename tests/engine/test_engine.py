"""Behaviour common to all screens: the long press, faults and idle stages."""

import itertools
import sqlite3

import pytest

from firmware_host.engine import idle
from firmware_host.games.activity.screens.ready import ReadyScreen
from tests.board import BACK, BLUE, DIAL, ORANGE, RED, WHITE, BoardHarness


def wait_for_text(board, text):
    """Return whether `text` appears within 10 s, because warnings alternate with the hint."""
    for _ in range(10):
        if board.is_text_displayed(text):
            return True
        board.advance_clock(1)
    return False


@pytest.mark.parametrize(
    ("hold_seconds", "expected_screen"), [(2.0, "MenuScreen"), (0.1, "HomeScreen")]
)
def test_long_and_short_back_press_trigger_only_own_action(board, hold_seconds, expected_screen):
    board.select_rows("Activity")
    board.press_button(BACK, hold_seconds=hold_seconds)
    assert board.screen_name == expected_screen


def test_button_stuck_at_boot_is_reported_and_others_work(tmp_path):
    with BoardHarness(tmp_path) as board:
        board.set_contact(DIAL, closed=True)
        board.power_on()
        assert wait_for_text(board, "Dial button is stuck")
        board.select_rows("Activity", "Bonus", "+1")
        board.set_contact(DIAL, closed=False)
        board.advance_clock(0.1)
        assert not wait_for_text(board, "stuck")


def test_oled_shows_positions_while_strip_is_unplugged(board):
    board.start_game(positions=[3, 12])
    board.hardware.strip.unplug()
    board.play_turn(BLUE)
    assert wait_for_text(board, "No strip  ●5 ▲12")
    board.hardware.strip.plug_in()
    board.advance_clock(3)
    assert board.get_piece_positions() == {BLUE: 5, ORANGE: 12}
    assert not wait_for_text(board, "No strip")


def test_strip_ends_blink_yellow_while_oled_is_unplugged(board):
    def sample_end_colours():
        colours = set()
        for _ in range(2):
            board.advance_clock(1)
            colours.add(board.hardware.strip.leds[-1])
        return colours

    board.start_game(positions=[3, 12])
    board.hardware.oled.unplug()
    board.play_turn(BLUE)
    end_colours = sorted(sample_end_colours())
    assert [(red == green > 0, blue) for red, green, blue in end_colours] == [(0, 0), (1, 0)]
    board.hardware.oled.plug_in()
    board.advance_clock(3)
    assert board.is_text_displayed("Blue +2") and len(sample_end_colours()) == 1


@pytest.mark.parametrize("plug_order", [("oled", "strip"), ("strip", "oled")])
def test_devices_missing_at_boot_connect_in_any_order(tmp_path, plug_order):
    with BoardHarness(tmp_path) as board:
        board.hardware.oled.unplug()
        board.hardware.strip.unplug()
        board.power_on().start_game(positions=[3, 5])
        for part in plug_order:
            getattr(board.hardware, part).plug_in()
            board.advance_clock(3)
        assert board.is_text_displayed("Blue")
        assert board.get_piece_positions() == {BLUE: 3, ORANGE: 5}


def test_full_disk_shows_warning_and_saves_moves_later(board, monkeypatch):
    def raise_disk_full(*_):
        error = sqlite3.OperationalError("database or disk is full")
        error.sqlite_errorcode = sqlite3.SQLITE_FULL
        raise error

    board.start_game()
    with monkeypatch.context() as patch:
        patch.setattr("firmware_host.storage.journal.Journal._commit_entries", raise_disk_full)
        board.play_turn(BLUE)
        assert wait_for_text(board, "disk is full") and board.get_piece_positions()[BLUE] == 2
        assert not board.load_record().lines
    board.advance_clock(6)
    assert len(board.load_record().lines) == 1 and not wait_for_text(board, "disk is full")


def test_damaged_journal_shows_notification(board):
    board.daemon.close()
    (board.state_dir / "journal.db").write_bytes(b"noise" * 999)
    assert board.power_on().is_text_displayed("Storage was damaged")


def test_screen_exception_rejects_gesture_and_game_continues(board, monkeypatch, caplog):
    board.start_game(positions=[1, 0])
    board.suppress_errors = True
    monkeypatch.setattr(ReadyScreen, "on_dial_turn", lambda *_: 1 / 0)
    board.turn_dial(1)
    board.play_turn(BLUE)
    assert board.get_piece_positions()[BLUE] == 3 and "ZeroDivisionError" in caplog.text


def test_idle_board_dims_then_animates_then_sleeps(board):
    board.start_game(positions=[3, 5])
    contrast, piece_level = board.hardware.oled.contrast, max(board.hardware.strip.leds[5])
    board.advance_clock(idle.DIM_AFTER_SECONDS)
    assert 0 < board.hardware.oled.contrast < contrast
    assert 0 < max(board.hardware.strip.leds[5]) < piece_level
    board.now += idle.ATTRACT_AFTER_SECONDS - idle.DIM_AFTER_SECONDS
    board.advance_clock(1)
    pattern = list(board.hardware.strip.leds)
    board.advance_clock(3)
    assert board.is_text_displayed("Resting") and board.hardware.strip.leds != pattern
    board.now += idle.SLEEP_AFTER_SECONDS
    board.advance_clock(1)
    assert not any(board.hardware.oled.get_pixels())
    assert not any(map(any, board.hardware.strip.leds))


@pytest.mark.parametrize("idle_seconds", idle.IDLE_STAGE_SECONDS)
@pytest.mark.parametrize("button", [RED, BACK, DIAL, WHITE])
def test_waking_press_has_no_other_effect(board, idle_seconds, button):
    board.start_game()
    board.play_turn(BLUE)
    pixels, expected_screen = board.hardware.oled.get_pixels(), board.daemon.engine.screen
    board.now += idle_seconds
    board.press_button(button)
    assert board.daemon.engine.screen is expected_screen
    assert board.hardware.oled.get_pixels() == pixels


def test_rapid_presses_never_flash_strip_above_3_hz(board):
    board.start_game(positions=[3, 5])
    samples = []
    board.step_callbacks.append(lambda: samples.append(board.hardware.strip.leds[20]))
    for _ in range(50):
        board.press_button(WHITE, hold_seconds=0.03, wait_seconds=0.03)
    change_count = sum(before != after for before, after in itertools.pairwise(samples))
    assert 0 < change_count / 2 <= 3 * 3


def test_power_off_requires_confirmation(board):
    board.select_from_menu("Power off")
    assert not board.daemon.powering_off
    board.press_button(RED)
    assert board.daemon.powering_off and board.is_text_displayed("Good night")


def test_each_game_gets_independent_seed(tmp_path, monkeypatch):
    monkeypatch.setattr("firmware_host.daemon.loop._generate_seed", iter([500, 77, 3]).__next__)
    with BoardHarness(tmp_path, bouncing=False, seed=None) as board:
        board.power_on()
        for seed in (500, 77):
            board.start_game()
            assert board.load_record().header["seed"] == seed
