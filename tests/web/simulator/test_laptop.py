"""The laptop build: any operating system, and a real LED strip alongside the page."""

import os
import subprocess
import sys
from pathlib import Path
from urllib.request import urlopen

import pytest

from firmware_host.cli import main
from firmware_host.storage import lock
from firmware_host.virtual.strip import VirtualStrip
from tests.devices.fake_wled import FakeWled
from tests.web.simulator.harness import TIMEOUT_SECONDS
from tests.web.simulator.process import Simulator

FAKE_WINDOWS_COMMAND = (sys.executable, "-I", Path(__file__).with_name("fake_windows.py"))
WLED_PORT_OVERRIDE_SCRIPT = """
import sys
from firmware_host import cli
from firmware_host.devices import wled
wled.HTTP_PORT = {}
sys.exit(cli.main())
"""


def test_sim_serves_saves_and_locks_without_posix_modules(tmp_path):
    simulator = Simulator(tmp_path, FAKE_WINDOWS_COMMAND)
    with simulator.run_server() as url:
        for page in ("", "tv", "join", "host"):
            with urlopen(url + page, timeout=TIMEOUT_SECONDS) as response:
                assert b"<html" in response.read()
        command = [*FAKE_WINDOWS_COMMAND, "sim", "--port=0", "--no-open", "--state-dir=state"]
        second_instance = subprocess.run(
            command, cwd=tmp_path, capture_output=True, text=True, timeout=TIMEOUT_SECONDS
        )
        assert second_instance.returncode == 2 and "already running" in second_instance.stderr
    backup = [*FAKE_WINDOWS_COMMAND, "backup", "saved.zip", "--state-dir=state"]
    subprocess.run(backup, cwd=tmp_path, check=True, capture_output=True)
    assert (tmp_path / "saved.zip").stat().st_size > 0
    assert list((tmp_path / "state").glob("journal*"))
    assert not lock.is_locked(tmp_path / "state")


@pytest.mark.parametrize("command", ["run", "doctor"])
def test_pi_only_commands_suggest_sim_on_windows(command, monkeypatch, capsys):
    monkeypatch.setattr(sys, "platform", "win32")
    assert main([command]) == 2
    assert "use `partyboard sim`" in capsys.readouterr().err


def test_strip_flag_drives_wled_and_clears_it_on_exit(tmp_path, monkeypatch):
    with FakeWled(monkeypatch) as device:
        command = (sys.executable, "-c", WLED_PORT_OVERRIDE_SCRIPT.format(device.http_port))
        with Simulator(tmp_path, command).run_server("--strip", device.target):
            device.wait_for_frame(lambda pixels: len(set(pixels)) > 5)  # the rainbow
        assert device.receive_latest_frame() == bytes(102)


def test_strip_flag_drives_bridge_when_config_disables_pins_and_strip(tmp_path):
    (tmp_path / "bare.toml").write_text("[pins]\nfitted = false\n[strip]\nfitted = false\n")
    strip = VirtualStrip(34, lambda: None, lambda: 0.0, simulate_timing=False)
    master_fd, slave_fd = os.openpty()
    with Simulator(tmp_path).run_server("--strip", os.ttyname(slave_fd), "--config=bare.toml"):
        while not any(strip.get_pixels()):
            strip.write(os.read(master_fd, 1000), 500_000)
    assert len(set(strip.leds)) > 20
    os.close(master_fd)
    os.close(slave_fd)
