"""The unprivileged daemon's only interface to the root services: status and requests."""

import json
import socket
import sys
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from firmware_host.util.errors import InputError

STATUS_FILE = Path("/run/partyboard-network/status.json")
REQUEST_SOCKET = Path("/run/partyboard-root.socket")
# The installer puts both under `sys.prefix`. They do not exist in other installations.
BRIDGE_FIRMWARE = Path(sys.prefix, "bridge", "bridge.hex")
BRIDGE_FLASHER = Path(sys.prefix, "bridge", "flash.sh")
RESPONSE_TIMEOUT_SECONDS = 60

NetworkMode = Literal["connecting", "wifi", "hotspot", "off"]
WifiFailure = Literal["wrong_password", "not_found", "failed", "no_radio"]


@dataclass(frozen=True)
class SettingsIssue:
    """An invalid entry in the owner's settings file that was ignored. `cause` is in English."""

    file: str
    line: int | None
    cause: str


@dataclass(frozen=True)
class SystemStatus:
    mode: NetworkMode = "connecting"
    network: str = ""  # the SSID of the joined network or of the hotspot
    password: str = ""  # the hotspot's; never the owner's
    wanted: str = ""  # the SSID of the owner's Wi-Fi, if configured
    country: str = ""
    trouble: WifiFailure | None = None  # why the board is not on the owner's Wi-Fi
    nearby: tuple[str, ...] = ()  # strongest first, scanned before the hotspot started
    mistakes: tuple[SettingsIssue, ...] = ()


@dataclass(frozen=True)
class SystemClient:
    """Each request blocks until root responds, and raises `InputError` if it is rejected."""

    status_file: Path = STATUS_FILE
    request_socket: Path = REQUEST_SOCKET

    def read_status(self) -> SystemStatus | None:
        """Return the status, or None if the network is unmanaged (no image or `--hotspot`)."""
        try:
            data = json.loads(self.status_file.read_bytes())
        except OSError:
            return None
        issues = tuple(SettingsIssue(**issue) for issue in data["mistakes"])
        return SystemStatus(**data | {"nearby": tuple(data["nearby"]), "mistakes": issues})

    def set_wifi(self, name: str, password: str, country: str) -> None:
        """Save the Wi-Fi settings and reconnect shortly after. An empty `name` means hotspot."""
        self._send_request("set_wifi", name=name, password=password, country=country)

    def set_config(self, text: str) -> None:
        """Replace the board's config with `text`. The daemon reads it at its next start."""
        self._send_request("set_config", text=text)

    def power_off(self) -> None:
        self._send_request("power_off")

    def _send_request(self, request: str, **arguments: str) -> None:
        try:
            with socket.socket(socket.AF_UNIX) as connection:
                connection.settimeout(RESPONSE_TIMEOUT_SECONDS)
                connection.connect(str(self.request_socket))
                connection.sendall(json.dumps({"request": request, **arguments}).encode() + b"\n")
                with connection.makefile("rb") as response:
                    error_message = json.loads(response.readline())["refusal"]
        except (OSError, ValueError) as error:
            raise InputError("the installed system does not answer") from error
        if error_message:
            raise InputError(error_message)
