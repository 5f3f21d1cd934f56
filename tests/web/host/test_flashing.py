"""Flashing a Nano from the board and from the host's page, with the real script and avrdude."""

import termios
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

import pytest

from firmware_host.daemon.flasher import BridgeFlasher
from firmware_host.engine.screens.selftest import StripTestScreen
from tests.board import BACK, DIAL, RED
from tests.hardware.test_flash import run_fake_bootloader
from tests.tools import require_program
from tests.web.host.helpers import HostClient

FLASH_SCRIPT = Path(__file__).parents[3] / "hardware" / "flash.sh"
PROGRAM = bytes.fromhex("0C943400")
PROGRAM_HEX = ":040000000C94340028\n:00000001FF\n"


@pytest.fixture
def nano_memory(board, tmp_path):
    """The flash memory of an emulated Nano that is attached to the board."""
    require_program("avrdude")
    with run_fake_bootloader(termios.B115200) as (port, memory):
        attach_flasher(board, port, tmp_path)
        yield memory


def attach_flasher(board, port, directory):
    (directory / "bridge.hex").write_text(PROGRAM_HEX)
    strip = replace(board.config.strip, port=str(port))
    board.flasher = BridgeFlasher(strip, FLASH_SCRIPT, directory / "bridge.hex")
    board.flasher.attach_to_daemon(board.daemon)


def confirm_prompt(board):
    board.turn_dial(1)
    board.press_button(RED)


def wait_until_flashed(board):
    while board.daemon.engine.context.status.system.flashing:
        board.advance_clock(0.01)
        board.flasher.worker.join(0.05)
    board.advance_clock(0.5)


@contextmanager
def enter_self_test(board):
    engine = board.daemon.engine
    board.daemon.engine = engine.apply_transition(StripTestScreen(engine.screen, ()))
    board.advance_clock(0.5)
    yield
    assert board.screen_name == "StripTestScreen"


def test_self_test_flashes_after_confirmation(board, nano_memory):
    with enter_self_test(board):
        assert board.is_text_displayed("Push dial: flash")
        board.press_button(DIAL)
        board.press_button(RED)  # red without a dial turn, as in random presses, declines
        assert board.flasher.worker is None
        board.press_button(DIAL)
        confirm_prompt(board)
        wait_until_flashed(board)
        assert nano_memory.startswith(PROGRAM)
        assert board.is_text_displayed("Flashed")
        board.press_button(RED)


def test_flashing_releases_serial_port_and_keeps_buttons_working(board, party, nano_memory):
    host = HostClient(party)
    assert host.request_host_role()
    assert host.send_command("request_flash") == ""
    board.advance_clock(0.5)
    assert host.approvals["outgoing"]["status"] == "pending"
    assert board.flasher.worker is None
    confirm_prompt(board)
    strip = board.daemon.hardware._strip
    while not (strip.release_request and strip.release_request.is_set()):
        board.advance_clock(0.01)
    assert strip._port is None
    assert "being flashed" in host.send_command("request_flash")
    board.press_button(BACK)
    assert board.screen_name == "HomeScreen"
    wait_until_flashed(board)
    assert board.view.notice == "The Nano is flashed"
    assert nano_memory.startswith(PROGRAM)
    assert strip._port is not None


def test_code_confirms_flash_without_red_button(board, party, nano_memory):
    host = HostClient(party)
    assert host.send_command("request_host_role", by_code=True) == ""
    assert host.enter_code(board.view.oled_view.picture.headline) == ""
    assert host.send_command("request_flash", by_code=True) == ""
    assert host.enter_code(board.view.oled_view.picture.headline) == ""
    wait_until_flashed(board)
    assert nano_memory.startswith(PROGRAM)


def test_missing_nano_is_reported(board, tmp_path):
    attach_flasher(board, tmp_path / "ttyUSB0", tmp_path)
    with enter_self_test(board):
        board.press_button(DIAL)
        confirm_prompt(board)
        wait_until_flashed(board)
        assert board.is_text_displayed("No Nano found.")
        board.press_button(RED)
