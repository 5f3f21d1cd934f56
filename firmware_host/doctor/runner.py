"""Runs every check. A check that raises is reported as a finding, and the others still run."""

import os
from collections.abc import Iterator
from pathlib import Path

from firmware_host.config import Config, find_config, load_config
from firmware_host.doctor import games, mqtt, oled, pins, storage, strip, system, usb
from firmware_host.doctor.findings import Finding, Findings, make_failure, make_ok, make_warning
from firmware_host.doctor.machine import (
    SERVICE_NAME,
    SERVICE_STATE_DIR,
    UNIT_PATH,
    Installation,
    Machine,
    find_account,
    get_current_account,
)
from firmware_host.storage import lock
from firmware_host.util.errors import InputError

CHECKS = (
    ("Service", system.check_service),
    ("Pins", pins.check_pins),
    ("USB", usb.check_usb),
    ("OLED", oled.check_oled),
    ("Strip", strip.check_port),
    ("Strip", strip.check_layout),
    ("Power", system.check_power),
    ("Storage", storage.check_storage),
    ("Games", games.check_games),
    ("Learned", storage.check_calibration),
    ("MQTT", mqtt.check_broker),
)


def get_local_machine(state_dir: Path) -> Machine:
    service_account = (
        find_account(SERVICE_NAME) if _is_service_state_dir(Path("/"), state_dir) else None
    )
    return Machine(service_account or get_current_account())


def run_checks(
    machine: Machine, config_path: Path | None, state_dir: Path
) -> Iterator[tuple[str, Finding]]:
    path = config_path or find_config()
    try:
        config = load_config(path)
        yield "Config", make_ok(f"{path} is valid" if path else "none, so the defaults apply")
    except InputError as error:
        config = Config()
        yield (
            "Config",
            make_failure(str(error), "Mend the file. The checks below use the defaults."),
        )

    is_installed = _is_service_state_dir(machine.root, state_dir)
    is_running = lock.is_locked(state_dir)
    if is_installed:
        yield from (("Config", finding) for finding in _check_ignored_config(path))
    daemons = machine.find_processes_using(state_dir) if is_running else []
    installation = Installation(machine, config, state_dir, is_installed, is_running, daemons)
    for component, check in CHECKS:
        try:
            for finding in check(installation):
                yield component, finding
        except (OSError, ImportError) as error:
            yield (
                component,
                make_failure(f"cannot be checked: {error}", "Try again with sudo, or reinstall."),
            )


def _is_service_state_dir(root: Path, state_dir: Path) -> bool:
    is_same_path = os.path.realpath(state_dir) == os.path.realpath(root / SERVICE_STATE_DIR)
    return is_same_path and (root / UNIT_PATH).exists()


def _check_ignored_config(active_path: Path | None) -> Findings:
    home = os.path.expanduser(f"~{os.environ.get('SUDO_USER', '')}")  # noqa: PTH111
    user_config_path = Path(home, ".config/partyboard/config.toml")
    if user_config_path != active_path and os.path.lexists(user_config_path):
        fix = "Move its settings to /etc/partyboard/config.toml."
        yield make_warning(f"the service does not read {user_config_path}", fix)
