"""USB key handling from the daemon's queue onwards, on a board with no GPIO controls."""

import random

import pytest

from firmware_host.board.gestures import Button
from firmware_host.board.usb_keys import KeyEvent, KeyMap, UsbKey
from firmware_host.config import NO_PINS, Config, StripConfig
from tests.board import BLUE, RED, BoardHarness

SPACE, ENTER, ESCAPE, C, ONE, TWO, LEFT, RIGHT = (
    UsbKey("046d:c31c", "usb-1", f"key{code}") for code in (57, 28, 1, 46, 2, 3, 105, 106)
)
ENCODER = [UsbKey("0079:0006", "usb-2", f"key{288 + number}") for number in range(12)]
STICK = [UsbKey("0079:0006", "usb-2", f"axis0{direction}") for direction in "+-"]


@pytest.fixture
def usb_board(tmp_path):
    with BoardHarness(tmp_path, Config(pins=NO_PINS)) as board:
        yield board.power_on()


def send_key_event(board, key, down, wait_seconds=0.0):
    board.daemon.post_event(KeyEvent(key, down, board.now))
    board.advance_clock(wait_seconds)


def tap_keys(board, *keys, hold_seconds=0.06):
    for key in keys:
        send_key_event(board, key, True, wait_seconds=hold_seconds)
        send_key_event(board, key, False, wait_seconds=0.44)
        board.get_oled_image()  # fails if a text does not fit


def learn_keys(board, keys):
    tap_keys(board, keys[0], hold_seconds=2.1)
    tap_keys(board, *keys)


def get_mapped_controls(board, *keys):
    key_map = KeyMap.from_setting(board.daemon.engine.context.stored.settings.get("usb_keys"))
    return [key_map.get_control(key) for key in keys]


def test_keyboard_plays_turn_with_default_layout(usb_board):
    usb_board.start_game(positions=[3, 9])
    tap_keys(usb_board, C, SPACE, ONE, ENTER)
    assert usb_board.game.positions == (5, 9)
    tap_keys(usb_board, ESCAPE, hold_seconds=1)
    assert usb_board.screen_name == "MenuScreen"


def test_unmapped_encoder_opens_learning_and_mapping_persists(usb_board):
    tap_keys(usb_board, ENCODER[5])
    assert usb_board.screen_name == "HomeScreen" and "Hold it down" in usb_board.view.notice
    learn_keys(usb_board, ENCODER[:3])
    assert usb_board.is_text_displayed("Press the one for Blue")
    tap_keys(usb_board, *ENCODER[3:7], *STICK)
    assert usb_board.screen_name == "OledTestScreen"
    usb_board.cut_power()
    tap_keys(usb_board, STICK[0], STICK[0], STICK[1])
    assert usb_board.view.oled_view.picture.selected_index == 1
    usb_board.start_game(positions=[3, 9])
    tap_keys(
        usb_board, *(ENCODER[number]._replace(port="another socket") for number in (1, 0, 3, 0))
    )
    assert usb_board.game.positions == (5, 9)


def test_unmapped_key_is_ignored_during_game(usb_board):
    usb_board.start_game()
    initial_screen = usb_board.screen_name
    tap_keys(usb_board, ENCODER[0], hold_seconds=5)
    assert (usb_board.screen_name, usb_board.view.notice) == (initial_screen, "")


def test_key_learning_times_out_without_input(usb_board):
    tap_keys(usb_board, ENCODER[0], hold_seconds=3)
    assert usb_board.screen_name == "ButtonTestScreen"
    usb_board.advance_clock(20)
    assert usb_board.screen_name == "HomeScreen"
    assert get_mapped_controls(usb_board, ENCODER[0]) == [None]


def test_red_skips_control_and_key_is_not_mapped_twice(usb_board):
    learn_keys(usb_board, ENCODER[:2])
    tap_keys(usb_board, ENCODER[1])
    assert usb_board.is_text_displayed("That was: Dial button")
    tap_keys(usb_board, ENCODER[0], ENCODER[2])
    assert get_mapped_controls(usb_board, *ENCODER[:3]) == [RED, Button.DIAL, Button.TEAM_1]


def test_double_tap_of_newly_mapped_red_does_not_skip(usb_board):
    tap_keys(usb_board, ENCODER[0], hold_seconds=2.1)
    for down in (True, False, True, False):
        send_key_event(usb_board, ENCODER[0], down, wait_seconds=0.06)
    assert usb_board.is_text_displayed("Dial button")


def test_trigger_reporting_key_and_axis_maps_to_one_button(usb_board):
    key, axis = (UsbKey("054c:09cc", "usb-1", code) for code in ("key312", "axis2+"))
    tap_keys(usb_board, ENCODER[0], hold_seconds=2.1)
    for down in (True, False):
        send_key_event(usb_board, key, down, wait_seconds=0.05)
        send_key_event(usb_board, axis, down, wait_seconds=0.05)
    assert usb_board.is_text_displayed("Dial button")
    assert get_mapped_controls(usb_board, key, axis) == [RED, None]


def test_relearning_replaces_old_mappings(usb_board):
    learn_keys(usb_board, ENCODER[:7])
    usb_board.cut_power()
    learn_keys(usb_board, [ENCODER[7], ENCODER[2]])
    controls = get_mapped_controls(usb_board, *ENCODER[:3], ENCODER[7])
    assert controls == [None, None, Button.DIAL, RED]


def test_same_model_buzzers_are_distinguished_by_port(board):
    buzzers = [SPACE._replace(model="1234:0001", port=f"usb-{port}") for port in range(4)]
    board.select_from_menu("Self-test")
    for button in list(Button)[:3]:
        board.press_button(button)
    tap_keys(board, *buzzers)
    assert get_mapped_controls(board, *buzzers, SPACE) == [*list(Button)[3:], RED]
    board.press_button(RED)
    assert board.screen_name == "DialTestScreen"


def test_arrow_keys_are_not_counted_as_encoder_edges(board):
    board.select_from_menu("Self-test")
    for button in Button:
        board.press_button(button)
    tap_keys(board, RIGHT, LEFT)
    assert board.screen_name == "OledTestScreen"
    assert not board.daemon.engine.context.stored.settings.get("tuning")


def test_self_test_omits_absent_parts(tmp_path):
    config = Config(pins=NO_PINS, strip=StripConfig(fitted=False))
    with BoardHarness(tmp_path, config) as board:
        learn_keys(board.power_on(), [*ENCODER[:7], *STICK])
        assert board.view.oled_view.heading.corner == "Test 3/3"
        tap_keys(board, ENCODER[0])
        assert board.is_text_displayed("Every button answered")


def test_usb_key_waits_for_earlier_bouncing_press(board):
    board.start_game(positions=[3, 9])
    board.prepare_turn()
    board.press_button(RED)
    board.advance_clock(5)
    board.set_contact(BLUE, closed=True)  # confirmed after 4 ms
    board.now += 0.0002
    send_key_event(board, TWO, True)
    assert board.daemon.engine.context.controls.held_buttons == frozenset()
    board.advance_clock(0.1)
    assert board.daemon.engine.context.controls.held_buttons == {Button.TEAM_1, Button.TEAM_2}


def test_bounce_is_ignored_and_zero_length_tap_counts(usb_board):
    for down in (True, False, True, False):
        send_key_event(usb_board, RIGHT, down, wait_seconds=0.01)
    usb_board.advance_clock(0.1)
    send_key_event(usb_board, RIGHT, True)
    send_key_event(usb_board, RIGHT, False, wait_seconds=1)
    assert usb_board.view.oled_view.picture.selected_index == 2


def test_held_key_auto_repeats_for_limited_time(usb_board):
    send_key_event(usb_board, RIGHT, True, wait_seconds=0.45)
    assert usb_board.view.oled_view.picture.selected_index == 2
    usb_board.advance_clock(11)
    selected_index = usb_board.view.oled_view.picture.selected_index
    last_activity_at = usb_board.daemon.engine.last_activity_at
    usb_board.advance_clock(5)
    assert usb_board.view.oled_view.picture.selected_index == selected_index
    assert usb_board.daemon.engine.last_activity_at == last_activity_at


def test_random_input_during_learning_leaves_no_button_held(usb_board):
    rng, held_keys = random.Random(3), set()
    keys = [*ENCODER, *STICK, SPACE, ENTER, ESCAPE, C, LEFT]
    tap_keys(usb_board, ENCODER[0], hold_seconds=2.1)
    for _ in range(300):
        key = rng.choice(sorted(held_keys) if len(held_keys) > 2 else keys)
        held_keys ^= {key}
        send_key_event(
            usb_board, key, key in held_keys, wait_seconds=rng.choice((0, 0.01, 0.1, 0.5, 1.2))
        )
    for key in held_keys:
        send_key_event(usb_board, key, False, wait_seconds=0.1)
    assert not usb_board.daemon.engine.context.controls.held_buttons
    assert RED in get_mapped_controls(usb_board, *keys[:-5])


@pytest.mark.parametrize(
    "stored_value", [7, "red", {"red": 1}, [None, ["red"], ["lever", "a", "b", "c"]]]
)
def test_malformed_key_map_falls_back_to_default_layout(stored_value):
    assert KeyMap.from_setting(stored_value).get_control(SPACE) is RED
