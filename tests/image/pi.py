"""An SD card with the image, booted in QEMU's Raspberry Pi 3."""

import base64
import json
import os
import shlex
import struct
import subprocess
import zlib
from contextlib import contextmanager
from pathlib import Path

from tests.system.machine import QEMU_OPTIONS, Machine, manage_machine, wait_until

CARD_BYTES = 4 * 2**30  # QEMU requires a power of two
BOOT_PARTITION = "card.img@@4M"
SECOND_PARTITION_OFFSET = 470  # of its start and size fields in the MBR
SETTINGS_FILE = "partyboard.txt"
DEVICE_TREE = "bcm2837-rpi-3-b.dtb"
MEMORY = "480M"  # a Zero 2 W's 512, minus the GPU memory set in config.txt
PYTHON = "/opt/partyboard/current/bin/python"
KEYS = {"red": "spc", "back": "esc", "dial": "c"}
GUEST_SCRIPTS = (
    Path(__file__).parents[1] / "system/agent.py",
    Path(__file__).with_name("guests.py"),
)
AGENT_UNIT = """\
[Service]
ExecStart=/usr/bin/python3 /boot/firmware/agent.py {port}
StandardOutput=file:/dev/console
"""


class SdCard:
    def __init__(self, directory):
        self.directory = directory

    def flash_image(self, image):
        """Write `image`, and add the guest scripts to the boot partition only, as a user could."""
        subprocess.run(
            ["sh", "-c", 'xz -dcf "$0" >card.img', image], cwd=self.directory, check=True
        )
        os.truncate(self.directory / "card.img", CARD_BYTES)
        for script in GUEST_SCRIPTS:
            self.write_boot_file(script.name, script.read_bytes())

    def read_boot_file(self, name):
        command = ["mtype", "-i", BOOT_PARTITION, f"::{name}"]
        return subprocess.check_output(command, cwd=self.directory)

    def write_boot_file(self, name, data):
        command = ["mcopy", "-o", "-i", BOOT_PARTITION, "-", f"::{name}"]
        subprocess.run(command, input=data, cwd=self.directory, check=True)

    def write_notepad_config(self, extra_config=""):
        """Write a config with a BOM and CRLF, for USB buttons, a TV and a bridge."""
        text = f"[pins]\nfitted = false\n[oled]\nfitted = false\n{extra_config}"
        self.write_boot_file(SETTINGS_FILE, text.replace("\n", "\r\n").encode("utf-8-sig"))

    def delete_boot_file(self, name):
        subprocess.run(["mdel", "-i", BOOT_PARTITION, f"::{name}"], cwd=self.directory, check=True)

    def compute_root_checksum(self):
        with (self.directory / "card.img").open("rb") as card:
            start, sectors = struct.unpack_from("<II", card.read(512), SECOND_PARTITION_OFFSET)
            card.seek(start * 512)
            return zlib.crc32(card.read(sectors * 512))

    @contextmanager
    def boot(self):
        """Boot the card, yield the `Pi`, and kill QEMU on exit."""
        qemu = self.power_on()
        with manage_machine(qemu, lambda: Pi(self.directory, qemu)) as pi:
            yield pi

    def power_on(self):
        """Start QEMU. The agent uses the UART that is normally assigned to Bluetooth."""
        (self.directory / DEVICE_TREE).write_bytes(self.read_boot_file(DEVICE_TREE))
        bluetooth = "/soc/serial@7e201000/bluetooth"
        subprocess.run(
            ["fdtput", "--remove", DEVICE_TREE, bluetooth], cwd=self.directory, check=True
        )
        return self.start_qemu(
            self.load_kernel(console="ttyS1", agent_port="/dev/ttyAMA0"),
            *("-M", "raspi3b", "-dtb", DEVICE_TREE, "-drive", "file=card.img,format=raw,if=sd"),
            *("-serial", "chardev:agent", "-serial", "file:console.log"),
        )

    def load_kernel(self, console, agent_port):
        """Extract the kernel and return its options, because QEMU lacks the Pi's boot firmware."""
        for name in ("vmlinuz", "initrd"):
            (self.directory / name).write_bytes(self.read_boot_file(name))
        unit = base64.b64encode(AGENT_UNIT.format(port=agent_port).encode()).decode()
        return (
            *self.read_boot_file("kernel-options.txt").decode().replace("console=tty1", "").split(),
            *(f"console={console}", f"mem={MEMORY}", "systemd.show_status=1"),
            "systemd.wants=agent.service",
            f"systemd.set_credential_binary=systemd.extra-unit.agent.service:{unit}",
        )

    def start_qemu(self, kernel_options, *machine_options, **environment):
        (self.directory / "console.log").write_text("")
        kernel = ("-kernel", "vmlinuz", "-initrd", "initrd", "-append", " ".join(kernel_options))
        command = [
            "qemu-system-aarch64",
            *QEMU_OPTIONS,
            *kernel,
            *machine_options,
            "-device",
            "usb-kbd",
        ]
        return subprocess.Popen(command, cwd=self.directory, env=os.environ | environment)


class Pi(Machine):
    def __init__(self, directory, qemu):
        super().__init__(directory)
        self.qemu = qemu
        wait_until("the boot", lambda: "agent is listening" in self.read_console())
        self.run_shell("systemctl is-system-running --wait", expected_status=None)
        log_command = "sleep 1; journalctl -u partyboard"
        wait_until("the keyboard", lambda: "Keyboard is plugged in" in self.run_shell(log_command))

    def wait_for_network(self, mode, error_code=None):
        """Wait for `mode` and `error_code`, and return the status that the daemon reads."""

        def get_matching_status():
            status = self.run_shell(
                "sleep 2; cat /run/partyboard-network/status.json", expected_status=None
            )
            status = json.loads(status) if status.startswith("{") else {}
            return (status.get("mode"), status.get("trouble")) == (mode, error_code) and status

        return wait_until(f"the network to be {mode}", get_matching_status)

    def write_file(self, path, data):
        encoded = base64.b64encode(data if isinstance(data, bytes) else data.encode()).decode()
        self.run_shell(f"echo {encoded} | base64 -d >{path}")

    def run_client_job(self, job, *arguments, prefix=""):
        """Run `job` of guests.py, and return its JSON result."""
        command = shlex.join([PYTHON, "/boot/firmware/guests.py", job, *arguments])
        return json.loads(self.run_shell(f"{prefix} {command}").splitlines()[-1])

    # Input through the USB keyboard

    def send_key(self, line, hold_seconds=0.15):
        """Send the key for `line`, without waiting for its release."""
        key = {"type": "qcode", "data": KEYS.get(line, line.removeprefix("team"))}
        self.send_qmp("send-key", **{"keys": [key], "hold-time": round(hold_seconds * 1000)})

    def press_button(self, line, hold_seconds=0.15):
        self.send_key(line, hold_seconds)
        self.run_shell(f"sleep {hold_seconds + 0.7}")

    def turn_dial(self, clicks):
        for _ in range(abs(clicks)):
            self.press_button("right" if clicks > 0 else "left")
