"""Executes one request from the daemon as root. systemd starts it for each connection."""

import json
import logging
import subprocess
from typing import BinaryIO

from firmware_host.appliance.owner_files import OwnerFiles
from firmware_host.appliance.wifi import validate_wifi
from firmware_host.util.errors import InputError

log = logging.getLogger(__name__)

MAX_REQUEST_BYTES = 512 * 1024
NETWORK_UNIT = "partyboard-network.service"


def handle_request(connection: BinaryIO, files: OwnerFiles) -> str:
    """Read one JSON line from `connection`, execute it and return the JSON response."""
    error_message = None
    try:
        _execute_request(_read_request(connection), files)
    except InputError as error:
        error_message = str(error)
    except (OSError, UnicodeError, subprocess.CalledProcessError) as error:
        log.error("%s", error)
        error_message = "the system could not do it"
    return json.dumps({"refusal": error_message})


def _read_request(connection: BinaryIO) -> object:
    try:
        return json.loads(connection.readline(MAX_REQUEST_BYTES))
    except ValueError, RecursionError:
        raise InputError(
            f"a request is one line of JSON, up to {MAX_REQUEST_BYTES // 1024} KiB"
        ) from None


def _execute_request(request: object, files: OwnerFiles) -> None:
    """Execute `request`. No argument is used as a path or passed on a command line."""
    match request:
        case {
            "request": "set_wifi",
            "name": str(name),
            "password": str(password),
            "country": str(country),
        }:
            wifi = validate_wifi(name, password, country)
            if subprocess.run(["systemctl", "--quiet", "is-enabled", NETWORK_UNIT]).returncode:
                raise InputError("this board was installed without --hotspot")
            files.save_wifi(wifi)
            # Delayed, so that the response still reaches the requesting phone.
            timer_options = [
                "--on-active=2",
                "--timer-property=AccuracySec=100ms",
                "--collect",
                "--quiet",
            ]
            subprocess.run(
                ["systemd-run", *timer_options, "systemctl", "restart", NETWORK_UNIT], check=True
            )
        case {"request": "set_config", "text": str(text)}:
            files.save_config(text)
        case {"request": "power_off"}:
            start_arguments = ["start", "poweroff.target", "--job-mode=replace-irreversibly"]
            subprocess.run(["systemctl", "--no-block", *start_arguments], check=True)
        case _:
            raise InputError("there is no such request")
