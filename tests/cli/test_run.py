"""`partyboard run` as a process."""

import os
import signal
import subprocess
import sys
from contextlib import ExitStack, suppress
from pathlib import Path

import pytest

from firmware_host.storage.journal import Journal
from tests.appliance.notify_socket import TIMEOUT_SECONDS, open_notify_socket
from tests.board import BoardHarness

MAIN_MODULE, VIRTUAL_MODULE = "firmware_host", "tests.appliance.virtual_run"
OUTPUTS_ON, OUTPUTS_OFF = "oled on, strip on", "oled off, strip off"


class DaemonProcess:
    def __init__(self, directory):
        self.exit_stack = ExitStack()
        self.state_dir, self.config = directory / "state", directory / "config.toml"
        # Tests must not open the host's real serial ports.
        self.config.write_text('[game]\nlanguage = "en"\n[strip]\nport = "virtual://strip1"\n')
        self.notify_socket, address = self.exit_stack.enter_context(open_notify_socket())
        self.environment = {
            **os.environ,
            "PYTHONPATH": str(Path(__file__).parents[2]),
            "GPIOZERO_PIN_FACTORY": "mock",
            "NOTIFY_SOCKET": address,
        }

    def spawn_process(self, module, cwd=None, **environment):
        flags = ("--state-dir", self.state_dir, "--config", self.config)
        pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
        self.process = subprocess.Popen(
            [sys.executable, "-m", module, "run", *flags],
            env={**self.environment, **environment},
            cwd=cwd,
            text=True,
            **pipes,
        )
        self.exit_stack.enter_context(self.process)
        self.exit_stack.callback(self.process.kill)

    def spawn_and_wait_ready(self, module, **options):
        self.spawn_process(module, **options)
        assert self.notify_socket.recv(100) == b"READY=1"

    def send_command(self, command):
        print(command, file=self.process.stdin, flush=True)
        return self.process.stdout.readline().strip()

    def wait_for_exit(self):
        output_state, log = self.process.communicate(timeout=TIMEOUT_SECONDS)
        assert "Traceback" not in log
        return self.process.returncode, output_state.strip(), log


@pytest.fixture
def daemon(tmp_path):
    daemon = DaemonProcess(tmp_path)
    with daemon.exit_stack:
        yield daemon


def configure_missing_devices(daemon):
    daemon.config.write_text('[oled]\nbus = 250\n[strip]\nport = "/no/such/port"\n')


@pytest.mark.skipif(any(Path("/dev").glob("gpiochip*")), reason="this machine has GPIO")
def test_missing_gpio_prints_single_error(daemon):
    daemon.spawn_process(MAIN_MODULE, GPIOZERO_PIN_FACTORY="")
    status, _, log = daemon.wait_for_exit()
    assert status == 2
    [message] = log.splitlines()
    assert "no GPIO" in message and "partyboard sim" in message


def test_invalid_config_reports_line_and_creates_no_state(daemon):
    daemon.config.write_text("[pins]\nrde = 4\n")
    daemon.spawn_process(MAIN_MODULE)
    message = (
        f'partyboard: {daemon.config}, line 2: unknown key "rde" in [pins]; did you mean "red"?'
    )
    assert daemon.wait_for_exit() == (2, "", f"{message}\n")
    assert not daemon.state_dir.exists()


@pytest.mark.parametrize("signal_number", [signal.SIGTERM, signal.SIGINT])
def test_runs_on_mock_pins_from_read_only_directory(daemon, signal_number):
    configure_missing_devices(daemon)
    daemon.spawn_and_wait_ready(MAIN_MODULE, cwd="/proc", WATCHDOG_USEC="300000")
    assert daemon.notify_socket.recv(100) == b"WATCHDOG=1"
    daemon.process.send_signal(signal_number)
    status, _, log = daemon.wait_for_exit()
    assert status == 0
    assert "strip: not connected" in log


def test_daemon_has_no_child_process(daemon):
    configure_missing_devices(daemon)
    daemon.spawn_and_wait_ready(MAIN_MODULE)
    parent_line = f"PPid:\t{daemon.process.pid}\n"
    for status_file in Path("/proc").glob("[0-9]*/status"):
        with suppress(OSError):  # an unrelated process exited
            assert parent_line not in status_file.read_text()


@pytest.mark.parametrize("oled_action", ["resume_transfers", "unplug", "block_transfers"])
def test_sigterm_during_turn_saves_timer_and_turns_outputs_off(daemon, oled_action):
    with BoardHarness(daemon.state_dir) as board:
        board.power_on().start_game()
        board.prepare_turn()
    daemon.spawn_and_wait_ready(VIRTUAL_MODULE)
    assert daemon.send_command("press red") == OUTPUTS_ON  # resumes the game
    daemon.send_command(f"oled {oled_action}")
    daemon.send_command("press dial")
    daemon.send_command("press red")
    daemon.process.terminate()
    status, output_state, _ = daemon.wait_for_exit()
    assert status == 0
    is_oled_blocked = oled_action == "block_transfers"
    assert output_state == ("oled on, strip off" if is_oled_blocked else OUTPUTS_OFF)
    journal = Journal(daemon.state_dir)
    journal.close()
    assert journal.saved_state.game.progress["ran"] > 0.4


@pytest.mark.parametrize(
    ("configured_status", "status", "expected_log"),
    [("10", 10, "powering off"), ("", 0, "run `sudo poweroff`")],
)
def test_menu_power_off_delegates_to_systemd_or_user(
    daemon, configured_status, status, expected_log
):
    daemon.spawn_and_wait_ready(VIRTUAL_MODULE, PARTYBOARD_POWER_OFF_STATUS=configured_status)
    for command in ("turn -1", "press red", "turn -1", "press red", "press red"):
        daemon.send_command(command)
    exit_code, output_state, log = daemon.wait_for_exit()
    assert (exit_code, output_state) == (status, OUTPUTS_OFF)
    assert expected_log in log
