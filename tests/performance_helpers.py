"""Helpers shared by the benchmarks and the performance tests."""

import atexit
import warnings
from contextlib import closing
from unittest.mock import patch

from luma.core.interface.serial import i2c
from luma.oled.device import ssd1306
from PIL import Image

from firmware_host.board.gestures import DialTurn, Press, Release
from firmware_host.config import Config
from firmware_host.storage import database, rows
from firmware_host.virtual.board import VirtualBoard
from tests.board import DIAL, RED

MISSED_TURN_INPUTS = (RED, DIAL, RED, RED, None, RED, RED)
"""Select the stack, view the card, start, stop, dial to "nobody" (None), confirm, continue."""


def measure_luma_frame_bytes():
    """Return the bus bytes that luma's `display` sends per frame, including address bytes."""
    with VirtualBoard(Config()) as hardware, patch.object(atexit, "register"):
        with warnings.catch_warnings(action="ignore"):  # luma uses a deprecated part of Pillow
            panel = ssd1306(i2c())
            bytes_before = hardware.oled.bytes_received
            with patch.object(hardware.oled, "write", wraps=hardware.oled.write) as writes:
                panel.display(Image.new("1", panel.size))
        return hardware.oled.bytes_received - bytes_before + writes.call_count


def play_missed_turns(board, count):
    """Play `count` turns in which no piece moves, bypassing the drivers for speed."""
    engine = board.daemon.engine
    for button in MISSED_TURN_INPUTS * count:
        timestamp = board.now = board.now + 0.5
        for gesture in (
            (Press(button, timestamp), Release(button, timestamp))
            if button
            else (DialTurn(1, timestamp),)
        ):
            engine = engine.handle_gesture(gesture)
    board.daemon.engine = engine
    board.advance_clock(1.5)


def add_past_games(state_dir, count):
    """Insert `count` copies of the open game as past games."""
    with closing(database.open_for_writing(state_dir)) as db:
        game = rows.read_open_game(db)
        db.execute("BEGIN")
        for _ in range(count):
            rows.insert_past_game(db, None, game)
        db.execute("COMMIT")
