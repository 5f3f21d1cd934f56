"""`partyboard run` on virtual hardware. Each line on standard input is a command."""

import os
import sys
import threading
import time

from gpiozero import Device

from firmware_host.board.gestures import Button
from firmware_host.cli import main
from firmware_host.config import Config
from firmware_host.virtual.board import VirtualBoard


def execute_stdin_commands(board):
    for line in open(0):  # noqa: SIM115 (a forked child would wait for sys.stdin's lock)
        match line.split():
            case ["press", button]:
                board.press_button(Button(button))
                time.sleep(0.1)
                board.release_button(Button(button))
                time.sleep(0.45)  # longer than the double-tap filter
            case ["turn", clicks]:
                board.turn_dial(int(clicks))
                time.sleep(0.1)
            case ["oled", method_name]:
                getattr(board.oled, method_name)()
        print(format_output_state(board), flush=True)


def format_output_state(board):
    is_strip_lit = any(map(any, board.strip.leds))
    return f"oled {'on' if board.oled.is_lit else 'off'}, strip {'on' if is_strip_lit else 'off'}"


if __name__ == "__main__":
    with VirtualBoard(Config()) as board:
        Device.pin_factory = board.pin_factory
        threading.excepthook = lambda hook_arguments: os._exit(99)  # or the test would hang
        threading.Thread(target=execute_stdin_commands, args=[board], daemon=True).start()
        exit_code = main(sys.argv[1:])
        print(format_output_state(board), flush=True)
    sys.exit(exit_code)
