"""The unit file, verified with systemd's own tools."""

import re
import subprocess
from pathlib import Path

import pytest

from firmware_host.appliance.__main__ import JOBS
from tests.tools import require_program

ROOT = Path(__file__).parents[2]
SYSTEMD = ROOT / "systemd"
PROGRAM_PATTERN = r"/opt/partyboard/current/bin/\w+|/usr/local/lib/[\w-]+"
UNIT = (SYSTEMD / "partyboard.service").read_text()
VERIFY_ARGUMENTS = ("verify", "--recursive-errors=no")
SECURITY_ARGUMENTS = ("security", "--offline=true", "--threshold=20")


def run_systemd_analyze(arguments, unit, directory):
    path = directory / "partyboard.service"
    path.write_text(re.sub(PROGRAM_PATTERN, "/bin/true", unit))
    return subprocess.run(
        [require_program("systemd-analyze"), *arguments, path], capture_output=True, text=True
    )


def get_unit_setting(key):
    return " ".join(re.findall(rf"^{key}=(.*)", UNIT, re.MULTILINE))


def run_exec_stop_post(**environment):
    """Return the arguments of each program that `ExecStopPost` starts."""
    output = ""
    for script in re.findall(r"^ExecStopPost=-?/bin/sh -c '(.*)'$", UNIT, re.MULTILINE):
        command = ["/bin/sh", "-c", re.sub(PROGRAM_PATTERN, "/bin/echo", script.replace("$$", "$"))]
        output += subprocess.check_output(command, env=environment, text=True)
    return output


@pytest.mark.parametrize("arguments", [VERIFY_ARGUMENTS, SECURITY_ARGUMENTS])
def test_unit_verifies_with_exposure_of_at_most_two(arguments, tmp_path):
    result = run_systemd_analyze(arguments, UNIT, tmp_path)
    assert result.returncode == 0, result.stdout + result.stderr


@pytest.mark.parametrize(
    ("arguments", "key"),
    [(VERIFY_ARGUMENTS, "WatchdogSec"), (SECURITY_ARGUMENTS, "SystemCallFilter")],
)
def test_systemd_analyze_detects_misspelt_key(arguments, key, tmp_path):
    assert run_systemd_analyze(arguments, UNIT.replace(key, f"{key}s"), tmp_path).returncode != 0


def test_unit_always_restarts_and_does_not_wait_for_network():
    assert (get_unit_setting("Restart"), get_unit_setting("StartLimitIntervalSec")) == (
        "always",
        "0",
    )
    assert "network" not in get_unit_setting("(?:After|Wants|Requires)")


def test_unit_allows_network_access():
    assert {"AF_INET", "AF_INET6"} <= set(get_unit_setting("RestrictAddressFamilies").split())
    assert not get_unit_setting("(?:PrivateNetwork|IPAddressDeny|SocketBindDeny)")


@pytest.mark.parametrize("status", ["0", "1", "2", "KILL", "ABRT", "", "power off"])
def test_only_power_off_exit_status_powers_off(status):
    power_off_status = re.search(r"POWER_OFF_STATUS=(\d+)", UNIT)[1]
    output = run_exec_stop_post(EXIT_STATUS=status.replace("power off", power_off_status))
    assert output.endswith("appliance power-off\n") == (status == "power off")


@pytest.mark.parametrize("exit_code", ["exited", "killed", "dumped"])
def test_buzzer_is_silenced_after_abnormal_exit(exit_code):
    assert ("firmware_host.cli.silence" in run_exec_stop_post(EXIT_CODE=exit_code)) == (
        exit_code != "exited"
    )


def test_no_exec_line_runs_as_root():
    assert not re.search(r"^Exec\w+=[-@:]*[+!]", UNIT, re.MULTILINE)


def test_other_units_verify_and_their_jobs_exist(tmp_path):
    units = [
        *ROOT.glob("systemd/partyboard-*"),
        *ROOT.glob("image/root/etc/systemd/system/*.service"),
    ]
    for unit in units:
        text = unit.read_text()
        assert set(re.findall(r"-m firmware_host.appliance (\S+)", text)) <= set(JOBS)
        (tmp_path / unit.name).write_text(re.sub(PROGRAM_PATTERN, "/bin/true", text))
    command = [require_program("systemd-analyze"), *VERIFY_ARGUMENTS, *tmp_path.iterdir()]
    result = subprocess.run(command, capture_output=True, text=True)
    assert (result.returncode, result.stdout + result.stderr) == (0, "")


def test_scripts_pass_shellcheck():
    patterns = ("systemd/*.sh", "tests/system/*.sh", "image/*.sh", "image/root/usr/local/sbin/*")
    scripts = [script for pattern in patterns for script in ROOT.glob(pattern)]
    subprocess.run([require_program("shellcheck"), *scripts], check=True)
