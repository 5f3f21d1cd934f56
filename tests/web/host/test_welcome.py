"""Welcome screens of an installed board: the Wi-Fi QR code, the join QR code and errors."""

import io
from dataclasses import replace

import pytest
import zxingcpp
from PIL import Image

from firmware_host.appliance.client import SettingsIssue, SystemStatus
from firmware_host.engine.faults import WARNING_ROTATION_SECONDS
from firmware_host.engine.idle import SLEEP_AFTER_SECONDS
from firmware_host.engine.screens.welcome import HOTSPOT_ADVICE, SECONDS_PER_PAGE
from firmware_host.web import ALL_INTERFACES
from firmware_host.web.party import address
from tests.board import BACK, BLUE, RED
from tests.web.host.installed import HOTSPOT
from tests.web.party.test_server_lifecycle import scan_qr_code

WIFI_CODE = "WIFI:T:WPA;S:partyboard-mwmw;P:k7mwq2xw9m;;"
CONFIG_TYPO = SettingsIssue("partyboard.txt", 12, 'unknown key "brightnes" in [strip]')
WRONG_PASSWORD_STATUS = replace(HOTSPOT, wanted="Home", trouble="wrong_password")


def test_oled_shows_wifi_code_then_join_code(installed):
    board = installed.board
    installed.set_system_status(HOTSPOT)
    assert scan_qr_code(board) == WIFI_CODE
    assert board.is_text_displayed("k7mwq2xw9m")
    board.press_button(RED)
    assert board.view.oled_view.picture.text == HOTSPOT_ADVICE
    board.press_button(RED)
    assert scan_qr_code(board).endswith(f"/J/{installed.party.code}")
    board.press_button(RED)
    assert board.is_text_displayed("Pick a game")

    board.select_from_menu("Phones")
    assert scan_qr_code(board) == WIFI_CODE


def test_wifi_code_screen_says_how_to_answer_pending_request(installed):
    board, party = installed.board, installed.party
    installed.set_system_status(HOTSPOT)
    party.create_guest("Ann", BLUE)
    new_phone = party.create_anonymous_client().join_party().connect_socket()
    assert new_phone.send_command({"type": "assume_identity", "name": "Ann"})
    board.advance_clock(3)
    assert scan_qr_code(board) == WIFI_CODE
    assert board.is_text_displayed("A guest asks")
    assert board.is_text_displayed("Hold back")


def test_missing_strip_warning_does_not_cover_qr_code(installed):
    board = installed.board
    installed.set_system_status(HOTSPOT)
    expected = board.get_oled_image().tobytes()
    board.hardware.strip.unplug()
    board.turn_dial(3)  # wraps to the same page, and stops automatic paging
    board.advance_clock(10)
    assert board.view.has_warning
    for _ in range(3):
        board.advance_clock(WARNING_ROTATION_SECONDS)
        assert board.get_oled_image().tobytes() == expected


def test_codes_alternate_without_input_and_board_still_sleeps(installed):
    board = installed.board
    installed.set_system_status(WRONG_PASSWORD_STATUS)
    assert "password for Home is wrong" in board.view.oled_view.picture.text
    board.advance_clock(SECONDS_PER_PAGE + 3)
    assert scan_qr_code(board) == WIFI_CODE
    board.advance_clock(SECONDS_PER_PAGE)
    assert board.view.oled_view.picture.text == HOTSPOT_ADVICE
    board.advance_clock(SECONDS_PER_PAGE)
    assert scan_qr_code(board).endswith(installed.party.code)
    board.advance_clock(SLEEP_AFTER_SECONDS)
    assert not board.hardware.oled.is_lit


def test_wifi_retry_does_not_reopen_welcome_screen(installed):
    not_found_status = replace(HOTSPOT, wanted="Home", trouble="not_found")
    installed.set_system_status(not_found_status)
    installed.board.press_button(BACK)
    installed.board.advance_clock(10)
    installed.set_system_status(SystemStatus("connecting", wanted="Home"))
    installed.set_system_status(not_found_status)
    assert installed.board.screen_name == "HomeScreen"


def test_config_error_is_shown_before_wifi_is_up(installed):
    installed.set_system_status(SystemStatus(mistakes=(CONFIG_TYPO,)))
    assert installed.board.is_text_displayed("partyboard.txt, line 12")
    assert installed.party.create_tv_client().state["system"]["problems"] == [
        {"where": "partyboard.txt, line 12", "text": 'Unknown key "brightnes" in [strip]'}
    ]


def test_long_error_is_paged_without_truncation(installed):
    cause = "A cause that goes on, " * 9 + "and ends."
    installed.set_system_status(SystemStatus(mistakes=(SettingsIssue("partyboard.txt", 3, cause),)))
    page_texts = []
    while installed.board.is_text_displayed("line 3"):
        page_texts.append(installed.board.view.oled_view.picture.text)
        installed.board.press_button(RED)
    assert " ".join(page_texts) == cause


def test_network_error_does_not_interrupt_turn_and_appears_in_menu(installed):
    board = installed.board
    board.start_game()
    board.prepare_turn()
    board.press_button(RED)
    running = board.screen_name
    installed.set_system_status(WRONG_PASSWORD_STATUS)
    assert board.screen_name == running
    board.press_button(BLUE)
    board.press_button(RED)
    assert board.get_piece_positions()[BLUE] > 0
    board.select_from_menu("What is wrong")
    assert "password for Home" in board.view.oled_view.picture.text


def test_invitation_omits_port_when_port_80_is_forwarded(installed, monkeypatch):
    monkeypatch.setattr(address, "get_lan_address", lambda: "10.42.0.1")
    party = installed.party.server_lifecycle.server_thread.party
    # For the invitation only; the server stays on loopback.
    party._bind_address = ALL_INTERFACES, 8080
    installed.set_system_status(HOTSPOT)
    installed.board.turn_dial(-1)  # the invitation is the last page
    assert scan_qr_code(installed.board) == f"HTTP://10.42.0.1/J/{installed.party.code}"


@pytest.mark.parametrize(
    ("name", "status"),
    [("partyboard.local", 204), ("partyboard-2.local", 204), ("partyboard.example", 403)],
)
def test_server_accepts_board_hostname_without_port(monkeypatch, request, name, status):
    monkeypatch.setattr(address.socket, "gethostname", lambda: "partyboard")
    party = request.getfixturevalue("party")
    headers = {"Host": name, "Origin": f"http://{name}"}
    assert (
        party.create_anonymous_client().fetch_path(
            "POST", "/join", data=party.code, headers=headers
        )[0]
        == status
    )


def test_tv_shows_both_qr_codes_and_errors(installed, browser):
    installed.set_system_status(
        replace(WRONG_PASSWORD_STATUS, mistakes=(replace(CONFIG_TYPO, cause="<b>not markup</b>"),))
    )
    tv = installed.party.open_tv(browser)
    barcodes = zxingcpp.read_barcodes(Image.open(io.BytesIO(tv.screenshot())))
    party_code = f"{installed.party.url}/J/{installed.party.code}".upper()
    assert {code.text for code in barcodes} == {WIFI_CODE, party_code}
    assert tv.get_by_text("line 12 <b>not markup</b>").is_visible()
    assert tv.get_by_text("The password for Home is wrong").is_visible()
    assert installed.party.console_errors == []
