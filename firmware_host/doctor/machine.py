"""Access to this Linux machine's files, processes and permissions."""

import grp
import os
import pwd
import subprocess
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from firmware_host.config import Config
from firmware_host.doctor.findings import Finding, make_failure

SERVICE_NAME = "partyboard"
UNIT_PATH = "etc/systemd/system/partyboard.service"
SERVICE_STATE_DIR = "var/lib/partyboard"
INSTALL_COMMAND = "`sudo systemd/install.sh`"
RESTART_COMMAND = "`sudo systemctl restart partyboard`"


class Process(NamedTuple):
    pid: int
    name: str


class Account(NamedTuple):
    name: str
    uid: int
    groups: frozenset[int]

    def can_access(self, path: Path, mode: int = os.R_OK | os.W_OK) -> bool:
        if self.uid == os.geteuid():
            return os.access(path, mode)
        file_stat = path.stat()
        shift = 6 if file_stat.st_uid == self.uid else 3 if file_stat.st_gid in self.groups else 0
        return file_stat.st_mode >> shift & mode == mode


def find_account(name: str) -> Account | None:
    with suppress(KeyError):
        entry = pwd.getpwnam(name)
        return Account(name, entry.pw_uid, frozenset(os.getgrouplist(name, entry.pw_gid)))
    return None


def get_current_account() -> Account:
    name = str(os.geteuid())
    with suppress(KeyError):
        name = pwd.getpwuid(os.geteuid()).pw_name
    return Account(name, os.geteuid(), frozenset(os.getgroups()))


@dataclass(frozen=True)
class Machine:
    account: Account
    """The user whose permissions are checked: the service's, if it is installed."""
    root: Path = Path("/")

    def read_file(self, path: str | Path) -> bytes:
        try:
            return (self.root / path).read_bytes()
        except OSError:
            return b""

    def run_command(self, *command: str) -> str:
        try:
            return subprocess.run(command, capture_output=True, text=True, timeout=20).stdout
        except OSError, subprocess.TimeoutExpired:
            return ""

    def list_processes(self) -> list[Process]:
        return [
            Process(int(path.name), self.read_file(path / "comm").decode(errors="replace").strip())
            for path in self.root.glob("proc/[0-9]*")
        ]

    def find_processes_using(self, path: Path) -> list[Process]:
        """Return the other processes that have `path` open. Only root sees other users' files."""
        target = os.path.realpath(path)
        other_processes = (
            process for process in self.list_processes() if process.pid != os.getpid()
        )
        return [process for process in other_processes if target in self._list_open_files(process)]

    def check_device_access(self, device: Path, group: str) -> Finding | None:
        # USB buttons are only read, and the service's unit grants only read access.
        if self.account.can_access(device, os.R_OK if group == "input" else os.R_OK | os.W_OK):
            return None
        name, file_stat, owner_group = self.account.name, device.stat(), None
        with suppress(KeyError):
            owner_group = grp.getgrgid(file_stat.st_gid).gr_name
        if owner_group != group or file_stat.st_mode & 0o060 != 0o060:
            fix = (
                f"It should be open to the group {group}. "
                f"{INSTALL_COMMAND} adds the udev rule for that."
            )
        else:
            next_step = RESTART_COMMAND if name == SERVICE_NAME else "log in again"
            fix = f"Run `sudo usermod -aG {group} {name}`, then {next_step}."
        return make_failure(f"the user {name} may not use {device}", fix)

    def _list_open_files(self, process: Process) -> set[str]:
        files = set()
        with suppress(OSError):
            for descriptor in (self.root / f"proc/{process.pid}/fd").iterdir():
                with suppress(OSError):
                    files.add(str(descriptor.readlink()))
        return files


class Installation(NamedTuple):
    """The subject of the checks."""

    machine: Machine
    config: Config
    state_dir: Path
    is_installed: bool  # whether the service runs this board
    is_running: bool  # if so, the daemon holds the pins and the port, which are not probed
    daemons: list[Process]  # the daemon's process, if visible to this user
