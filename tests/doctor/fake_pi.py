"""A fake healthy Pi with a stopped daemon. /dev, /proc and /sys are temporary directories."""

import os
from contextlib import ExitStack
from types import SimpleNamespace

import gpiod

from firmware_host.config import Config
from firmware_host.devices import backends, probes, strip
from firmware_host.doctor import machine
from firmware_host.doctor.findings import Level
from firmware_host.doctor.machine import Machine, get_current_account
from firmware_host.doctor.runner import run_checks
from firmware_host.storage import lock
from firmware_host.storage.journal import Journal
from firmware_host.virtual.board import VirtualBoard
from tests.devices.fake_gpiod import FakeChip, FakeGpioKernel

I2C_SPEED_PATH = "sys/bus/i2c/devices/i2c-1/of_node/clock-frequency"


class FakePi:
    def __init__(self, root, monkeypatch):
        self.root, self.state_dir = root, root / machine.SERVICE_STATE_DIR
        self.exit_stack = ExitStack()
        self.virtual_board = self.exit_stack.enter_context(VirtualBoard(Config()))
        self.account = get_current_account()
        self.pin_consumers = {}
        self.command_outputs = {"is-active": "inactive", "is-enabled": "enabled"}
        self.command_outputs["get_throttled"] = "throttled=0x0"
        for path in (machine.UNIT_PATH, "dev/i2c-1"):
            self.write_file(path, "")
        self.write_file(I2C_SPEED_PATH, (400_000).to_bytes(4))
        self.write_config("")
        Journal(self.state_dir).close()
        self.kernel = FakeGpioKernel(root / "dev")
        self.kernel.add_chip(4, "pinctrl-rp1")

        def get_line_info(_, pin):
            return SimpleNamespace(
                offset=pin, used=pin in self.pin_consumers, consumer=self.pin_consumers.get(pin)
            )

        info = SimpleNamespace(label="pinctrl-rp1", num_lines=54)
        monkeypatch.setattr(FakeChip, "get_info", lambda _: info)
        monkeypatch.setattr(FakeChip, "get_line_info", get_line_info, raising=False)
        monkeypatch.setattr(gpiod, "Chip", self.kernel.open_chip)
        monkeypatch.setattr(
            Machine, "run_command", lambda _, program, verb, *arguments: self.command_outputs[verb]
        )
        monkeypatch.setattr(backends, "DEVICE_DIRECTORY", root / "dev")
        monkeypatch.setattr(strip, "DEVICE_DIRECTORY", root / "dev")
        monkeypatch.setattr(probes, "GREETING_TIMEOUT_SECONDS", 0.05)
        monkeypatch.setenv("HOME", str(root / "home"))
        monkeypatch.delenv("SUDO_USER", raising=False)
        monkeypatch.delenv("GPIOZERO_PIN_FACTORY", raising=False)

    def write_file(self, path, content):
        (self.root / path).parent.mkdir(parents=True, exist_ok=True)
        (self.root / path).write_bytes(content.encode() if isinstance(content, str) else content)

    def write_config(self, text, port=None):
        port = self.virtual_board.config.strip.port if port is None else port
        self.write_file("config.toml", "[strip]\n" + f'port = "{port}"\n' * bool(port) + text)

    def add_serial_adapter(self, name="ttyUSB0"):
        """Add an adapter backed by a pseudo-terminal, the only serial port a test can create."""
        pty_fds = os.openpty()
        for fd in pty_fds:
            self.exit_stack.callback(os.close, fd)
        (self.root / "dev" / name).symlink_to(os.ttyname(pty_fds[1]))
        self.write_config("", port="")
        return os.ttyname(pty_fds[1])

    def add_process(self, pid, name, *open_files):
        self.write_file(f"proc/{pid}/comm", f"{name}\n")
        (self.root / f"proc/{pid}/fd").mkdir()
        for number, path in enumerate(open_files):
            (self.root / f"proc/{pid}/fd/{number}").symlink_to(path)

    def start_daemon(self, *open_files):
        self.exit_stack.callback(os.close, lock.acquire_lock(self.state_dir))
        self.add_process(4_999_999, "partyboard", self.state_dir, *open_files)
        self.pin_consumers = dict.fromkeys(Config().pins.get_used_pins().values(), "partyboard")

    def run_checks(self):
        return list(
            run_checks(Machine(self.account, self.root), self.root / "config.toml", self.state_dir)
        )

    def get_messages(self, component, level):
        findings = self.run_checks()
        assert all(
            finding.fix for _, finding in findings if finding.level in (Level.WARN, Level.FAIL)
        )
        return " | ".join(
            f"{finding.text}: {finding.fix}"
            for finding_component, finding in findings
            if (finding_component, finding.level) == (component, level)
        )
