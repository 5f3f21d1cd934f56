"""A virtual machine with a board: simulated GPIO input, and a capture of the I²C bus."""

import subprocess

from firmware_host.config import Config
from firmware_host.virtual.controller import OledController
from tests.system.machine import QEMU_OPTIONS, Machine

PINS = Config().pins.get_input_pins()


def power_on(directory):
    return subprocess.Popen(
        [
            *("qemu-system-x86_64", "-accel", "tcg", "-smp", "1", "-m", "768"),
            *("-cpu", "Nehalem"),  # lgpio's wheel crashes on the default CPU model
            *QEMU_OPTIONS,
            *("-kernel", "kernel/vmlinuz", "-initrd", "kernel/initrd"),
            *("-append", "console=ttyS0 quiet panic=-1 mitigations=off systemd.show_status=1"),
            *("-drive", "file=disk.img,format=raw,if=virtio,cache=unsafe"),
            *("-serial", "file:console.log"),
            *("-device", "virtio-serial", "-device", "virtserialport,chardev=agent,name=agent"),
            *("-device", "qemu-xhci"),
        ],
        cwd=directory,
    )


class Guest(Machine):
    def __init__(self, directory):
        super().__init__(directory)
        self._oled, self._capture_offset = OledController("ssd1306", 0), 0

    def print_diagnostics(self):
        super().print_diagnostics()
        self.read_oled().render_image().save(self.directory / "oled.png")

    def run_as_owner(self, command, expected_status=0):
        return self.run_shell(f"runuser -l owner -c '{command}'", expected_status)

    # Input

    def press_button(self, line, hold_seconds=0.15):
        """Press and release `line`, with one bounce as the contact closes."""
        down, up = _build_pull_command(line, "down"), _build_pull_command(line, "up")
        self.run_shell(f"{down}; {up}; {down}; sleep {hold_seconds}; {up}; sleep 0.6")

    def turn_dial(self, clicks):
        lines = ("dial_a", "dial_b") if clicks > 0 else ("dial_b", "dial_a")
        click = [
            f"{_build_pull_command(line, pull)}; sleep 0.02"
            for pull in ("down", "up")
            for line in lines
        ]
        self.run_shell("; ".join([*click * abs(clicks), "sleep 0.3"]))

    # Output

    def read_oled(self):
        """Feed newly captured I²C traffic to the OLED model, and return the model."""
        capture = self.read_binary_output(
            f"tail -c +{self._capture_offset + 1} /sys/kernel/debug/panel_bus"
        )
        self._capture_offset += len(capture)
        while capture:
            end = 2 + int.from_bytes(capture[:2])
            message, capture = capture[2:end], capture[end:]
            (self._oled.write_data if message[0] & 0x40 else self._oled.write_commands)(message[1:])
        return self._oled


def _build_pull_command(line, pull):
    return f"echo pull-{pull} >/sys/devices/platform/gpio-sim.1/gpiochip1/sim_gpio{PINS[line]}/pull"
