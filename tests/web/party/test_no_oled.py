"""Without an OLED the TV mirrors the board's screen, and only a phone shows secrets."""

import json
from base64 import b64decode

import pytest
from PIL import Image
from playwright.sync_api import expect

from firmware_host.config import parse_config
from firmware_host.engine.pages.system import build_oled_mirror
from firmware_host.engine.screens.adult_lock import PinEntryScreen
from firmware_host.games.statues.screens.hand import HandScreen
from firmware_host.render.oled import render_oled
from firmware_host.web.party.oled_mirror import encode_oled_mirror
from tests.board import BACK, BLUE, DIAL, RED, BoardHarness, image_contains_text
from tests.games.statues.helpers import start_game_with_hands
from tests.web.party.harness import PartyHarness


@pytest.fixture
def board(tmp_path):
    with BoardHarness(tmp_path, parse_config(b"[oled]\nfitted = false")) as board:
        yield board.power_on()


@pytest.fixture
def party(board):
    with PartyHarness(board, switch_on=False) as party:
        board.advance_clock(0.1)
        party.wait_until_listening()
        yield party


def get_mirror(engine):
    return json.loads(encode_oled_mirror(build_oled_mirror(engine), engine))


def decode_image(screen):
    return Image.frombytes("1", (128, 64), b64decode(screen["pixels"]))


def get_tv_image(tv):
    tv.wait_for_sync()
    return decode_image(tv.state["oled_mirror"])


def get_mirror_pixels(board):
    return decode_image(get_mirror(board.daemon.engine)).tobytes()


def test_tv_mirrors_menu_from_boot_and_phones_cannot_be_disabled(board, party):
    tv = party.create_tv_client()
    assert get_tv_image(tv).tobytes() == render_oled(board.view).image.tobytes()
    board.press_button(BACK, hold_seconds=1.0)
    assert image_contains_text(get_tv_image(tv), "Phones")
    assert "Switch phones off" not in dict(board.view.oled_view.picture.rows)


def test_card_is_shown_on_phone_and_never_on_tv(board, party):
    tv, ann = party.create_tv_client(), party.create_guest("Ann", BLUE)
    board.start_game(positions=[1, 0])
    board.advance_clock(6)
    assert image_contains_text(get_tv_image(tv), "Look on your phone")
    ann.send_action("peek", hold=True)
    assert "".join(ann.page["card"]["secret"][0]["parts"]) == board.term.text
    for _ in ("timer not started", "timer running"):
        with board.hold_button(DIAL):
            secret = render_oled(board.view).image.crop((0, 12, 128, 44))
            assert type(board.view.oled_view.picture).__name__ == "SecretTermView"
            assert get_tv_image(tv).crop((0, 12, 128, 44)).tobytes() != secret.tobytes()
            assert image_contains_text(get_tv_image(tv), "Not on the TV.")
            assert board.term.text not in json.dumps(tv.state)
        board.press_button(RED)
    assert board.screen_name == "VerdictScreen"


def test_different_hands_produce_same_mirror(tmp_path):
    frames = []
    for number, hand in enumerate((["zeus"], ["Ares statue"])):
        with BoardHarness(tmp_path / str(number), parse_config(b"[oled]\nfitted = false")) as board:
            start_game_with_hands(board.power_on(), "Ares statue", hand, ["zeus"])
            with board.hold_button(DIAL):
                assert isinstance(board.daemon.engine.screen, HandScreen)
                frames.append((render_oled(board.view).image.tobytes(), get_mirror_pixels(board)))
    assert frames[0][0] != frames[1][0] and frames[0][1] == frames[1][1]


def test_pin_digits_are_not_mirrored(board):
    engine = board.daemon.engine
    board.daemon.engine = engine.apply_transition(
        PinEntryScreen(engine.screen, "PIN", lambda *_: engine.screen)
    )
    before = get_mirror_pixels(board)
    board.turn_dial(4)
    assert board.daemon.engine.screen.digit == 4 and get_mirror_pixels(board) == before


def test_mirror_activates_only_when_fitted_oled_fails(tmp_path):
    with BoardHarness(tmp_path) as board:
        assert build_oled_mirror(board.power_on().daemon.engine) is None
        board.hardware.oled.unplug()
        board.advance_clock(3)
        assert any(get_mirror_pixels(board))


def test_tv_page_shows_unclipped_mirror_below_game(board, party, browser):
    tv = party.open_tv(browser, {"viewport": {"width": 960, "height": 540}})
    board.start_game()
    screen = tv.locator("#board-screen")
    expect(screen).to_have_attribute("aria-label", get_mirror(board.daemon.engine)["label"])
    expect(tv.locator("#stage")).to_be_visible()  # the game's script loads after the message
    box, game = screen.bounding_box(), tv.locator("#stage").bounding_box()
    assert game["y"] + game["height"] - 1 <= box["y"] < box["y"] + box["height"] <= 540
    assert box["width"] >= 2 * 128


@pytest.mark.parametrize("term", ["हाथी", "ช้าง", "யானை"])
def test_term_in_script_that_oled_lacks_is_accepted(party, term):
    ann = party.create_guest("Ann", BLUE)
    assert ann.send_command({"type": "add_term", "text": term}) == ""
