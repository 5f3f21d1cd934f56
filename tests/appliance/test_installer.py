"""The installer and the command that it installs, in a temporary root directory."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.tools import require_program, skip_or_fail

INSTALLER = Path(__file__).parents[2] / "systemd" / "install.sh"
FACTORY_CONFIG = "dtparam=audio=on\n[pi4]\narm_boost=1\n"

# A real venv takes many seconds. The fake pip and the fake partyboard only record their arguments.
FAKE_PYTHON_SCRIPT = r"""#!/bin/sh
case "$1 $2" in
"-m venv")
    mkdir -p "$3/bin" && cp "$0" "$3/bin/python"
    echo 'include-system-site-packages = false' >"$3/pyvenv.cfg" ;;
"-m pip")
    echo "$*" >>"${0%/*}/pip.log"
    case "$*" in *${PIP_FAILURE_PATTERN:-no-match}*) echo "pip failed" >&2; exit 1 ;; esac
    printf '#!/bin/sh\necho "${STATE_DIRECTORY:-unset} $*"\n' >"${0%/*}/partyboard"
    chmod +x "${0%/*}/partyboard" ;;
"-c import sys"*) exit "${PYTHON_TOO_OLD:-0}" ;;
esac
"""


class InstallTarget:
    def __init__(self, directory):
        self.root, self.fake_bin_directory = directory / "a pi", directory / "programs"
        self.boot_config = self.root / "boot/firmware/config.txt"
        self.config = self.root / "etc/partyboard/config.toml"
        self.state_dir = self.root / "var/lib/partyboard"
        self.install_directory = self.root / "opt/partyboard/current"
        self.boot_config.parent.mkdir(parents=True)
        self.boot_config.write_text(FACTORY_CONFIG)
        self.fake_bin_directory.mkdir()
        self.add_fake_command("python3", FAKE_PYTHON_SCRIPT)
        self.add_fake_command("make", "#!/bin/sh\nexit 2\n")
        self.add_fake_command("sudo", '#!/bin/sh\necho sudo "$@"\n')

    def add_fake_command(self, name, script):
        (self.fake_bin_directory / name).write_text(script)
        (self.fake_bin_directory / name).chmod(0o755)

    def run_command(self, *arguments, expected_status=0, **environment):
        path = f"{self.fake_bin_directory}:{os.environ['PATH']}"
        result = subprocess.run(
            arguments,
            env={**os.environ, "PATH": path, **environment},
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
        )
        if result.returncode and "NewConnectionError" in result.stdout:
            skip_or_fail("pip cannot reach a package index")
        assert result.returncode == expected_status, result.stdout
        return result.stdout

    def run_installer(self, *options, **run_options):
        return self.run_command(INSTALLER, "--root", self.root, *options, **run_options)

    def run_partyboard(self, *arguments, user="owner", **run_options):
        uid = 0 if user == "root" else 1000
        self.add_fake_command("id", f'#!/bin/sh\n[ "$1" = -u ] && echo {uid} || echo {user}\n')
        return self.run_command(
            self.root / "usr/local/bin/partyboard", *arguments, **run_options
        ).strip()

    def snapshot_files(self):
        paths = (path for path in self.root.rglob("*") if path.is_symlink() or path.is_file())
        return {
            str(path.relative_to(self.root)): path.readlink()
            if path.is_symlink()
            else path.read_bytes()
            for path in paths
        }


@pytest.fixture
def pi(tmp_path):
    require_program("systemd-sysusers")
    return InstallTarget(tmp_path)


def test_real_install_uses_service_state_and_config(pi, tmp_path):
    (pi.fake_bin_directory / "python3").unlink()
    (pi.fake_bin_directory / "python3").symlink_to(Path(sys.executable).resolve())
    require_program("avr-gcc")
    (pi.fake_bin_directory / "make").unlink()
    pi.run_installer(PIP_NO_COMPILE="false")  # to pip, this means: do not compile
    print_paths_script = (
        "from firmware_host.appliance.client import *; print(BRIDGE_FIRMWARE, BRIDGE_FLASHER)"
    )
    firmware, flasher = re.split(
        " (?=/)",
        pi.run_command(pi.install_directory / "bin/python", "-Ic", print_paths_script).strip(),
    )
    assert Path(firmware).read_text().endswith(":00000001FF\n") and os.access(flasher, os.X_OK)
    (tmp_path / "mine.txt").write_text("teapot\nlighthouse\n")
    assert str(pi.state_dir) in pi.run_partyboard("deck", "add", tmp_path / "mine.txt", user="root")
    assert "1 deck, the settings and the config" in pi.run_partyboard(
        "backup", tmp_path / "b.zip", user="root"
    )
    pi.config.write_text("[pins]\nrde = 4\n")
    assert f"{pi.config}, line 2" in pi.run_partyboard("run", user="partyboard", expected_status=2)


def test_installer_creates_user_enables_service_and_enables_i2c(pi):
    assert "sudo reboot" in pi.run_installer()
    files = pi.snapshot_files()
    groups = [line.split(":") for line in files["etc/group"].decode().splitlines()]
    assert {group[0] for group in groups if group[3] == "partyboard"} == {
        "gpio",
        "i2c",
        "dialout",
        "input",
    }
    assert b"nologin" in files["etc/passwd"]
    assert "etc/systemd/system/multi-user.target.wants/partyboard.service" in files
    assert "etc/udev/rules.d/70-partyboard.rules" in files
    assert files["etc/modules-load.d/partyboard.conf"] == b"i2c-dev\n"
    appended_text = pi.boot_config.read_text().removeprefix(FACTORY_CONFIG)
    assert "\n[all]\ndtparam=i2c_arm=on\ndtparam=i2c_arm_baudrate=400000\n" in appended_text


@pytest.mark.parametrize("options", [(), ("--uninstall",)])
@pytest.mark.parametrize("installed", [False, True])
def test_dry_run_changes_nothing(pi, installed, options):
    if installed:
        pi.run_installer()
    initial_files = pi.snapshot_files()
    assert "partyboard.service" in pi.run_installer("--dry-run", *options)
    assert pi.snapshot_files() == initial_files


def test_reinstall_replaces_only_program(pi):
    def snapshot_files_outside_opt():
        return {
            name: content
            for name, content in pi.snapshot_files().items()
            if not name.startswith("opt/")
        }

    pi.run_installer()
    pi.config.write_text("[pins]\nred = 4\n")
    (pi.state_dir / "journal.db").write_text("games")
    (pi.install_directory / "stale").touch()
    initial_files = snapshot_files_outside_opt()
    assert "reboot" not in pi.run_installer()
    assert snapshot_files_outside_opt() == initial_files
    assert not list(pi.root.rglob("stale"))
    assert pi.run_partyboard("replay", "a") == f"{pi.state_dir} replay a"


def test_failed_upgrade_changes_nothing(pi):
    pi.run_installer()
    initial_files = pi.snapshot_files()
    assert "pip failed" in pi.run_installer(PIP_FAILURE_PATTERN="install", expected_status=1)
    assert pi.snapshot_files() == initial_files


def test_every_upgrade_installs_listed_games(pi):
    pi.run_installer()
    games_file = pi.config.with_name("games.txt")
    games_file.write_text("/home/owner/nim\n")
    pi.run_installer()
    assert f"--requirement {games_file}" in (pi.install_directory / "bin/pip.log").read_text()
    initial_files = pi.snapshot_files()
    assert "pip failed" in pi.run_installer(PIP_FAILURE_PATTERN="games.txt", expected_status=1)
    assert pi.snapshot_files() == initial_files


def test_uninstall_keeps_only_config_games_and_user(pi):
    pi.run_installer()
    (pi.state_dir / "journal.db").write_text("games")
    for _ in range(2):
        pi.run_installer("--uninstall")
    remaining_files = {name for name in pi.snapshot_files() if "partyboard" in name}
    assert remaining_files == {"etc/partyboard/config.toml", "var/lib/partyboard/journal.db"}
    assert pi.boot_config.read_text() == FACTORY_CONFIG


def test_hotspot_and_kiosk_are_opt_in_survive_upgrade_and_are_uninstalled(pi):
    def get_enabled_units():
        wants_directory = pi.root / "etc/systemd/system/multi-user.target.wants"
        return {path.stem for path in wants_directory.glob("*")}

    pi.run_installer()
    assert get_enabled_units() == {"partyboard"}
    pi.run_installer("--hotspot")
    assert get_enabled_units() == {"partyboard", "partyboard-network"}
    pi.run_installer("--kiosk")
    rule = pi.root / "etc/udev/rules.d/71-partyboard-kiosk.rules"
    rule.write_text("from an older release")
    pi.run_installer()
    assert get_enabled_units() == {"partyboard", "partyboard-network", "partyboard-kiosk"}
    assert "partyboard-kiosk" in rule.read_text()
    assert b"partyboard-kiosk:" in pi.snapshot_files()["etc/passwd"]
    pi.run_installer("--uninstall")
    assert [name for name in pi.snapshot_files() if "partyboard" in name] == [
        "etc/partyboard/config.toml"
    ]


def test_firmware_build_failure_warns_and_install_succeeds(pi):
    assert "cannot flash a Nano" in pi.run_installer()
    assert pi.run_partyboard("replay", "a") == f"{pi.state_dir} replay a"


def test_image_contains_all_installer_packages():
    script = INSTALLER.read_text().replace("\\\n", "")
    apt_package_lists = re.findall(r'"\$(?:hotspot|kiosk)" \] \|\| apt_install (.*)', script)
    image_packages = (INSTALLER.parents[1] / "image/packages").read_text().split()
    assert len(apt_package_lists) == 2 and set(" ".join(apt_package_lists).split()) <= set(
        image_packages
    )


def test_custom_bus_speed_is_kept_without_trailing_newline(pi):
    pi.boot_config.write_text("dtparam=i2c_arm_baudrate=50000")
    pi.run_installer()
    lines = pi.boot_config.read_text().splitlines()
    assert [line for line in lines if "baudrate" in line] == ["dtparam=i2c_arm_baudrate=50000"]
    assert "dtparam=i2c_arm=on" in lines


def test_missing_boot_config_prints_manual_i2c_instruction(pi):
    shutil.rmtree(pi.root / "boot")
    assert "switch I2C on yourself" in pi.run_installer()


@pytest.mark.parametrize("has_wheel", [True, False])
def test_configured_backend_is_installed_from_wheel_or_system_package(pi, has_wheel):
    pi.run_installer()
    pi.config.write_text('[pins]\n# backend = "rpigpio"\nbackend = "lgpio"  # for now\n')
    pi.run_installer(PIP_FAILURE_PATTERN="" if has_wheel else "lgpio")
    assert (pi.install_directory / "bin/pip.log").read_text().endswith("lgpio>=0.2.2\n")
    assert ("false" in (pi.install_directory / "pyvenv.cfg").read_text()) == has_wheel


def test_invalid_invocation_is_rejected_before_any_change(pi):
    initial_files = pi.snapshot_files()
    assert "unknown option --upgrade" in pi.run_installer("--upgrade", expected_status=2)
    assert "--wheels needs a directory" in pi.run_installer("--wheels", expected_status=2)
    assert "Python 3.15 or newer" in pi.run_installer(PYTHON_TOO_OLD="1", expected_status=2)
    assert pi.snapshot_files() == initial_files


def test_upgrade_makes_state_directory_private(pi):
    pi.state_dir.mkdir(parents=True, mode=0o755)
    pi.run_installer()
    assert pi.state_dir.stat().st_mode & 0o777 == 0o700


def test_wrapper_uses_sudo_only_for_privileged_commands(pi):
    pi.run_installer()
    for arguments in (
        "deck add a",
        "deck remove a",
        "pin set",
        "restore b.zip",
        "doctor",
        "run",
        "history list",
        "deck list",
        "deck export a",
        "backup b.zip",
    ):
        assert pi.run_partyboard(*arguments.split()).startswith("sudo "), arguments
    for arguments in ("deck check a", "replay a", "print-board", "--version"):
        assert pi.run_partyboard(*arguments.split()) == f"{pi.state_dir} {arguments}"
    for arguments in ("sim", "pin set --state-dir here", "doctor --help"):
        assert pi.run_partyboard(*arguments.split()) == f"unset {arguments}"
    assert pi.run_partyboard("pin", "set", user="root") == f"{pi.state_dir} pin set"
