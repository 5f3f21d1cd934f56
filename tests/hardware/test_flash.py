"""`make flash` and the real avrdude, against a model of the bootloader on a pseudo-terminal."""

import os
import termios
import threading
import tty
from contextlib import contextmanager, suppress

import pytest

from tests.hardware.nano import run_make
from tests.tools import require_program

# STK500 version 1: commands, and how many bytes follow each before the closing space.
GET_PARAMETER, SET_DEVICE, SET_DEVICE_EXT, LOAD_ADDRESS, UNIVERSAL = 0x41, 0x42, 0x45, 0x55, 0x56
WRITE_PAGE, READ_PAGE, SIGNATURE = 0x64, 0x74, 0x75
ARGUMENT_COUNTS = {
    GET_PARAMETER: 1,
    SET_DEVICE: 20,
    SET_DEVICE_EXT: 5,
    LOAD_ADDRESS: 2,
    UNIVERSAL: 4,
}
ARGUMENT_COUNTS |= {WRITE_PAGE: 3, READ_PAGE: 3}
REPLIES = {GET_PARAMETER: b"\x04", UNIVERSAL: b"\x00", SIGNATURE: b"\x1e\x95\x0f"}


def serve_stk500(master_fd, speed, flash):
    address = 0
    with suppress(OSError), open(master_fd, "rb", closefd=False) as incoming:
        while command := incoming.read(1):
            arguments = incoming.read(ARGUMENT_COUNTS.get(command[0], 0))
            reply = REPLIES.get(command[0], b"")
            page = slice(address, address + int.from_bytes(arguments[:2], "big"))
            if command[0] == LOAD_ADDRESS:
                address = 2 * int.from_bytes(arguments, "little")
            elif command[0] == WRITE_PAGE:
                flash[page] = incoming.read(page.stop - page.start)
            elif command[0] == READ_PAGE:
                reply = flash[page]
            incoming.read(1)
            is_baud_correct = termios.tcgetattr(master_fd)[5] == speed
            os.write(master_fd, b"\x14" + reply + b"\x10" if is_baud_correct else b"\x00")


@contextmanager
def run_fake_bootloader(speed):
    flash = bytearray(b"\xff" * 32768)
    master_fd, slave_fd = os.openpty()
    tty.setraw(slave_fd)
    thread = threading.Thread(target=serve_stk500, args=(master_fd, speed, flash))
    thread.start()
    try:
        yield os.ttyname(slave_fd), flash
    finally:
        os.close(slave_fd)
        thread.join()
        os.close(master_fd)


@pytest.fixture(autouse=True)
def required_tools():
    require_program("avr-gcc")
    require_program("avrdude")


@pytest.mark.parametrize("speed", [termios.B115200, termios.B57600], ids=["new", "old"])
def test_flash_detects_bootloader_baud_and_uploads(tmp_path, speed):
    with run_fake_bootloader(speed) as (port, flash):
        result = run_make("flash", f"BUILD={tmp_path}", f"PORT={port}")
    assert result.returncode == 0, result.stderr
    records = [bytes.fromhex(line[1:]) for line in (tmp_path / "bridge.hex").read_text().split()]
    program = b"".join(record[4:-1] for record in records if record[3] == 0)
    assert len(program) > 1000
    assert flash.startswith(program)


def test_failed_upload_prints_hint(tmp_path):
    with run_fake_bootloader(termios.B57600) as (port, _):
        result = run_make("flash", f"BUILD={tmp_path}", f"PORT={port}", "BOOTLOADER=new")
    assert result.returncode != 0
    assert "systemctl stop partyboard" in result.stderr


@pytest.mark.parametrize(
    ("bootloader_name", "expected_error"), [("", "does not exist"), ("ancient", "new or old")]
)
def test_invalid_setting_is_reported(tmp_path, bootloader_name, expected_error):
    result = run_make(
        "flash", f"BUILD={tmp_path}", f"PORT={tmp_path}/nano", f"BOOTLOADER={bootloader_name}"
    )
    assert result.returncode != 0
    assert expected_error in result.stderr
