"""Performance regression tests. They count operations; `make bench` measures time."""

import cProfile
import subprocess
import sys
from collections import Counter
from pathlib import Path
from statistics import mean

import pytest

from firmware_host.config import Config, OledConfig
from firmware_host.config.sections import OLED_DRIVERS
from firmware_host.devices.hardware import Hardware
from firmware_host.devices.health import ReconnectingDevice
from firmware_host.engine import idle
from firmware_host.engine.engine import Engine
from firmware_host.storage import database
from tests.board import RED, BoardHarness
from tests.performance_helpers import (
    MISSED_TURN_INPUTS,
    add_past_games,
    measure_luma_frame_bytes,
    play_missed_turns,
)

REPO_ROOT = Path(__file__).parent.parent
OTHER_GAMES = ("fishbowl", "tickle", "statues", "polka")
LAZY_MODULES = (
    *("aiohttp", "asyncio", "charset_normalizer", "openpyxl", "reportlab", "segno"),
    *("paho", "firmware_host.daemon.mqtt_publisher"),
    *("chardet", "firmware_host.util.worker_process"),
    *("hashlib", "secrets"),  # they load OpenSSL
    *("firmware_host.decks.importing", "firmware_host.web.party"),
    *("firmware_host.doctor", "firmware_host.printing"),
    # Of these games, only the package is imported, which holds the listing and no code.
    *(f"firmware_host.games.{game}." for game in OTHER_GAMES),
    *(f"firmware_host.rules.{game}" for game in OTHER_GAMES),
)

# Runs `partyboard run` for one step, then prints the loaded modules.
STARTUP_SCRIPT = """
import sys
from firmware_host import cli
from firmware_host.cli import real_board
def start_for_one_step(*arguments, start_daemon=real_board.start_daemon):
    daemon = start_daemon(*arguments)
    daemon.run = lambda: (daemon.run_step(), daemon.close(), print(*sys.modules))
    return daemon
real_board.start_daemon = start_for_one_step
sys.exit(cli.main(["run", "--config", sys.argv[1], "--state-dir", sys.argv[2]]))
"""


@pytest.mark.parametrize("driver", OLED_DRIVERS)
def test_countdown_update_sends_at_most_fifth_of_full_frame(driver, tmp_path):
    full_frame_bytes = measure_luma_frame_bytes()
    with BoardHarness(tmp_path, Config(oled=OledConfig(driver=driver))) as board:
        board.power_on().start_game()
        board.prepare_turn()
        board.press_button(RED)
        bytes_per_second = []
        for _ in range(59):
            bytes_before = board.hardware.oled.bytes_received
            board.advance_clock(1)
            bytes_per_second.append(board.hardware.oled.bytes_received - bytes_before)
    assert min(bytes_per_second) > 0
    assert mean(bytes_per_second) <= 0.1 * full_frame_bytes
    assert max(bytes_per_second) <= 0.2 * full_frame_bytes


@pytest.mark.parametrize("resuming", [False, True])
def test_startup_imports_no_web_modules_and_only_saved_game(resuming, tmp_path):
    with BoardHarness(tmp_path / "state") as board:
        board.power_on()
        if resuming:
            board.start_game()
    config = tmp_path / "config.toml"
    config.write_text('[strip]\nport = "loop://"\n[oled]\nbus = 255\n')
    loaded_modules = subprocess.run(
        [sys.executable, "-c", STARTUP_SCRIPT, config, tmp_path / "state"],
        cwd=REPO_ROOT,
        env={"GPIOZERO_PIN_FACTORY": "mock"},
        stdout=subprocess.PIPE,
        text=True,
        check=True,
    ).stdout.split()
    assert not [name for name in loaded_modules if name.startswith(LAZY_MODULES)]
    for module in ("rules.activity.game", "games.activity.flow"):
        assert (f"firmware_host.{module}" in loaded_modules) == resuming


def test_strip_updates_before_oled_view_is_built(board, monkeypatch):
    calls = record_calls(monkeypatch, (Hardware, "set_led_colours"), (Engine, "get_view"))
    board.hardware.turn_dial(1)
    board.advance_clock(0)
    assert calls == ["set_led_colours", "get_view"]


def test_home_screen_wakes_only_for_device_keepalives(board, monkeypatch):
    assert count_wakeups(board, 42, monkeypatch) == {"strip": 40, "oled": 21}


def test_waiting_game_also_wakes_for_alternating_pieces(board, monkeypatch):
    board.start_game()
    # Each of the two pieces on the start is shown once a second, which replaces the keepalives.
    assert count_wakeups(board, 42, monkeypatch) == {"daemon": 84, "oled": 21}


def test_sleeping_board_does_not_wake_daemon(board, monkeypatch):
    board.start_game()
    board.now += idle.SLEEP_AFTER_SECONDS
    assert count_wakeups(board, 42, monkeypatch) == {"strip": 40, "oled": 21}


def test_turn_200_costs_no_more_than_turn_1(board):
    board.start_game()
    measure_turn_cost(board)  # loads the code
    board.start_game()
    first = measure_turn_cost(board)  # also sorts the deck
    second = measure_turn_cost(board)
    play_missed_turns(board, 197)
    late = measure_turn_cost(board)
    assert len(board.load_record().lines) == 200
    for kind in ("calls", "sql"):
        assert late[kind] <= 1.02 * min(first[kind], second[kind])


def test_resume_does_not_read_past_games(board, monkeypatch):
    steps, connect = [], database.open_connection

    def connect_with_counter(*arguments):
        db = connect(*arguments)
        db.set_progress_handler(lambda: steps.append(1), 1)
        return db

    def count_resume_steps():
        steps.clear()
        board.cut_power()
        assert board.screen_name == "ResumeScreen"
        return len(steps)

    board.start_game()
    add_past_games(board.state_dir, 1)
    monkeypatch.setattr(database, "open_connection", connect_with_counter)
    board.cut_power()
    baseline_steps = count_resume_steps()
    add_past_games(board.state_dir, 10_000)
    assert 0 < count_resume_steps() <= baseline_steps


def record_calls(monkeypatch, *methods):
    """Patch `methods`, and return a list to which each call appends the method's name."""
    calls = []
    for owner, name in methods:

        def record_call(*arguments, name=name, method=getattr(owner, name)):  # noqa: B008
            calls.append(name)
            return method(*arguments)

        monkeypatch.setattr(owner, name, record_call)
    return calls


def count_wakeups(board, seconds, monkeypatch):
    """Return how many timed wakeups each thread would have in `seconds`."""
    board.advance_clock(3.3)
    deadlines, poll_device, poll_hardware = {}, ReconnectingDevice.poll, Hardware.poll

    def poll_and_record(device, now):
        deadlines[device.name] = poll_device(device, now)
        return deadlines[device.name]

    monkeypatch.setattr(ReconnectingDevice, "poll", poll_and_record)
    monkeypatch.setattr(Hardware, "poll", lambda *args: poll_hardware(*args) and None)
    wakeup_counts, end = Counter(), board.now + seconds
    deadlines["daemon"] = board.daemon.run_step()
    while (deadline := min(filter(None, deadlines.values()))) <= end:
        board.now = deadline
        wakeup_counts.update(
            thread for thread, timestamp in deadlines.items() if timestamp == deadline
        )
        deadlines["daemon"] = board.daemon.run_step()
    return wakeup_counts


def measure_turn_cost(board):
    """Count one turn's function calls, excluding emulation and rendering, and SQLite VM steps."""
    steps, db = [], board.daemon._journal._db
    db.set_progress_handler(lambda: steps.append(1), 1)
    with cProfile.Profile() as profile:
        for button in MISSED_TURN_INPUTS:
            board.press_button(button) if button else board.turn_dial(1)
    db.set_progress_handler(None, 0)
    files = [
        (getattr(entry.code, "co_filename", ""), entry.callcount) for entry in profile.getstats()
    ]
    layers = (
        "/rules/",
        "/engine/",
        "/storage/",
        "/decks/",
        "/daemon/",
        "/screens/",
        "/activity/match.py",
    )
    calls = sum(count for file, count in files if any(layer in file for layer in layers))
    return {"calls": calls, "sql": len(steps)}


def test_web_app_does_not_import_word_list_parsers():
    code = "import sys, firmware_host.web.app; print(*sys.modules)"
    loaded_modules = subprocess.run(
        [sys.executable, "-c", code], capture_output=True, text=True
    ).stdout.split()
    assert "aiohttp" in loaded_modules
    assert not {"firmware_host.decks.importing", "chardet", "reportlab"} & set(loaded_modules)
