"""Starting and stopping the server with the board's Phones menu item."""

import socket
import subprocess
import sys

import pytest
import zxingcpp

from firmware_host.config import parse_config
from firmware_host.web.party.address import build_invitation
from tests.board import BACK, RED, BoardHarness
from tests.web.party.harness import PartyHarness


def scan_qr_code(board):
    """Decode the QR code from the pixels that were sent to the OLED controller."""
    image = board.get_oled_image().convert("L")
    (barcode,) = zxingcpp.read_barcodes(image.resize((4 * image.width, 4 * image.height), 0))
    return barcode.text


def enable_phones(board, party):
    board.select_from_menu("Phones")
    party.wait_until_listening()
    board.advance_clock(0.5)


def test_oled_qr_code_lets_phone_join(board):
    with PartyHarness(board, switch_on=False) as party:
        assert party.server_lifecycle.server_thread is None
        enable_phones(board, party)
        address, _, code = scan_qr_code(board).rpartition("/J/")
        assert address.lower() == party.url
        assert board.is_text_displayed(code)

        ann = party.create_anonymous_client()
        assert ann.fetch_path("GET", f"/J/{code}")[0] == 200
        assert ann.fetch_path("POST", "/join", data=code)[0] == 204
        assert ann.connect_socket().take_seat("Ann", 0) == ""
        assert board.is_text_displayed("1 joined")
        assert scan_qr_code(board).endswith(code)


def test_at_start_serves_pages_before_any_button_press(tmp_path):
    config = parse_config(b"[web]\nat_start = true")
    with (
        BoardHarness(tmp_path, config) as board,
        PartyHarness(board.power_on(), switch_on=False) as party,
    ):
        board.advance_clock(0.1)
        party.wait_until_listening()
        assert party.create_guest("Ann", 0).state["identity"]["name"] == "Ann"


def test_longest_address_qr_code_is_scannable(board, party):
    longest = build_invitation("192.168.100.200", 65535, "WWWWWW")
    board.select_from_menu("Phones")
    board.daemon.engine = board.daemon.engine.with_status(
        phones=party.phones._replace(invitation=longest)
    )
    board.advance_clock(0.1)
    assert scan_qr_code(board) == "HTTP://192.168.100.200:65535/J/WWWWWW"
    assert len(longest.modules) == 25


def test_disabling_phones_closes_port_and_keeps_party(board, party):
    ann = party.create_guest("Ann", 0)
    code, port = party.code, int(party.url.rpartition(":")[2])
    board.select_from_menu("Switch phones off")
    board.press_button(RED)
    party.server_lifecycle.server_thread.join()
    ann.wait_for_close()
    with socket.create_server(("127.0.0.1", port)):
        assert len(board.daemon.engine.context.party.people.members) == 1

    enable_phones(board, party)
    assert party.code == code


def test_phones_stay_on_after_restart(board):
    with PartyHarness(board, switch_on=False) as party:
        enable_phones(board, party)
        assert party.phones.enabled
        party.server_lifecycle.server_thread.stop_future.set_result(None)
        board.cut_power()
        assert party.phones.enabled


def test_port_in_use_is_shown_on_oled_and_red_retries(board):
    other_listener = socket.create_server(("127.0.0.1", 0))
    port = other_listener.getsockname()[1]
    with other_listener, PartyHarness(board, switch_on=False, port=port) as party:
        enable_phones(board, party)
        assert board.is_text_displayed(f"Port {port} is in use.")
        other_listener.close()
        board.press_button(RED)
        party.wait_until_listening()
        assert party.url.endswith(f":{port}")
        board.press_button(BACK)
        assert board.screen_name == "HomeScreen"


@pytest.mark.parametrize("path", ["/simulator/socket", "/simulator/main.js"])
def test_board_does_not_serve_simulator(party, path):
    assert party.create_anonymous_client().fetch_path("GET", path)[0] == 404


def test_server_modules_are_not_imported_until_enabled():
    probe = (
        "import sys, firmware_host.cli.real_board, firmware_host.web.server_lifecycle;"
        "print({'aiohttp', 'asyncio', 'segno'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", probe], text=True) == "set()\n"
