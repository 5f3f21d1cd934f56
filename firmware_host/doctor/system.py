"""Checks the systemd service and the Pi's power supply."""

import re

from firmware_host.doctor.findings import Findings, make_failure, make_note, make_ok, make_warning
from firmware_host.doctor.machine import INSTALL_COMMAND, Installation

MIN_UNPRIVILEGED_PORT = 1024
UNDERVOLTAGE_NOW = 1 << 0
UNDERVOLTAGE_SINCE_BOOT = 1 << 16


def check_service(installation: Installation) -> Findings:
    if installation.is_running:
        pid_suffix = f" as process {installation.daemons[0].pid}" if installation.daemons else ""
        stop_hint = ": `sudo systemctl stop partyboard`" if installation.is_installed else ""
        yield make_ok(f"the board is running{pid_suffix}")
        yield make_note(
            f"to check the buttons and the bridge's greeting too, stop it first{stop_hint}"
        )
    if not installation.is_installed:
        yield make_note(f"no service uses {installation.state_dir}; {INSTALL_COMMAND} sets one up")
        return
    run_command = installation.machine.run_command
    if not installation.is_running:
        if run_command("systemctl", "is-active", "partyboard").strip() == "inactive":
            yield make_warning("the board is stopped", "Run `sudo systemctl start partyboard`.")
        else:
            fix = "Mend any other fault here, and read `sudo journalctl -u partyboard -n 30`."
            yield make_failure("the board does not start", fix)
    if run_command("systemctl", "is-enabled", "partyboard").strip() != "enabled":
        yield make_warning("it will not start at boot", "Run `sudo systemctl enable partyboard`.")
    if installation.config.web.port < MIN_UNPRIVILEGED_PORT:
        fix = f"Set [web] port to {MIN_UNPRIVILEGED_PORT} or above."
        yield make_warning(f"it may not open port {installation.config.web.port} for phones", fix)


def check_power(installation: Installation) -> Findings:
    machine = installation.machine
    if b"Pi Zero" in machine.read_file("proc/device-tree/model"):
        yield make_note(
            "a Zero cannot measure undervoltage; if it reboots by itself, suspect the supply"
        )
        return
    throttled_match = re.search(
        r"throttled=0x([0-9a-f]+)", machine.run_command("vcgencmd", "get_throttled")
    )
    flags = int(throttled_match[1], 16) if throttled_match else 0
    alarms = [
        machine.read_file(sensor / "in0_lcrit_alarm").strip() == b"1"
        for sensor in machine.root.glob("sys/class/hwmon/*")
        if machine.read_file(sensor / "name").strip() == b"rpi_volt"
    ]
    fix = (
        "Use the official supply with a short cable. Lower [strip] max_milliamps, or give the "
        "strip its own supply (wiring.md)."
    )
    if flags & UNDERVOLTAGE_NOW or any(alarms):
        yield make_failure("undervoltage right now", fix)
    elif flags & UNDERVOLTAGE_SINCE_BOOT:
        yield make_warning("there has been undervoltage since boot", fix)
    elif throttled_match or alarms:
        yield make_ok(
            "no undervoltage since boot" if throttled_match else "no undervoltage right now"
        )
    else:
        yield make_note("this machine does not report undervoltage")
