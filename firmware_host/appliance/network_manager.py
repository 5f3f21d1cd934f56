"""Control of the Wi-Fi adapter through NetworkManager."""

import logging
import re
import subprocess
from pathlib import Path

from firmware_host.appliance.client import WifiFailure
from firmware_host.appliance.wifi import WifiSettings
from firmware_host.util.files import replace_file

log = logging.getLogger(__name__)

HOTSPOT_ADDRESS = "10.42.0.1"
PROFILE_NAME = "partyboard"
CONNECT_TIMEOUT_SECONDS = 60

_CLIENT_TEMPLATE = """\
[connection]
id={profile}
type=wifi
interface-name={device}
autoconnect=false
[wifi]
ssid={ssid}
hidden={hidden}
# Power saving is off, because it adds latency.
powersave=2
[ipv4]
method=auto
may-fail=false
"""
_CLIENT_SECURITY_TEMPLATE = """\
[wifi-security]
key-mgmt=wpa-psk
psk={password}
"""
_HOTSPOT_TEMPLATE = """\
[connection]
id={profile}
type=wifi
interface-name={device}
autoconnect=false
[wifi]
ssid={ssid}
mode=ap
band=bg
# Automatic selection may pick channel 13, which some phones do not support.
channel=6
[wifi-security]
key-mgmt=wpa-psk
proto=rsn
pairwise=ccmp
group=ccmp
# Off: with protected management frames, phones fail to join the Pi's chip.
pmf=1
psk={password}
[ipv4]
method=shared
address1={address}/24
[ipv6]
method=disabled
"""


class NetworkManager:
    """Writes its connection profile to /run, which keeps passwords off command lines."""

    def __init__(
        self, profile_directory: Path = Path("/run/NetworkManager/system-connections")
    ) -> None:
        self._profile_path = profile_directory / f"{PROFILE_NAME}.nmconnection"

    def find_wifi_device(self) -> str | None:
        devices = _query_nmcli("TYPE,DEVICE", "device")
        return min((name for device_type, name in devices if device_type == "wifi"), default=None)

    def enable_wifi(self, country: str) -> None:
        """Enable the adapter for `country`, and disconnect from any network we chose earlier."""
        if country:  # otherwise Raspberry Pi Imager's setting applies, if any
            _run_command("iw", "reg", "set", country)
        _run_command("nmcli", "radio", "wifi", "on")
        _run_command("nmcli", "connection", "delete", PROFILE_NAME)

    def get_active_connection(self, device: str) -> str | None:
        """Return the name of the profile that is active on `device`, or None."""
        rows = _query_nmcli("DEVICE,STATE,CONNECTION", "device")
        return next(
            (
                name
                for row_device, state, name in rows
                if (row_device, state) == (device, "connected")
            ),
            None,
        )

    def scan_networks(self, device: str) -> tuple[str, ...]:
        """Return the visible SSIDs, strongest first."""
        rows = _query_nmcli("SSID", "device", "wifi", "list", "ifname", device, "--rescan", "yes")
        return tuple(dict.fromkeys(name for (name,) in rows if name))

    def has_autoconnect_profile(self) -> bool:
        """Return whether a Wi-Fi profile autoconnects, such as Raspberry Pi Imager's."""
        profiles = _query_nmcli("TYPE,AUTOCONNECT", "connection")
        return ["802-11-wireless", "yes"] in profiles

    def has_clients(self, device: str) -> bool:
        return "Station" in _run_command("iw", "dev", device, "station", "dump").stdout

    def join_network(
        self, device: str, wifi: WifiSettings, *, is_visible: bool
    ) -> WifiFailure | None:
        template = _CLIENT_TEMPLATE + (_CLIENT_SECURITY_TEMPLATE if wifi.password else "")
        result = self._activate_profile(template, device, wifi, hidden=str(not is_visible).lower())
        if result.returncode == 0:
            return None
        log.warning("cannot join %s: %s", wifi.name, result.stderr.strip())
        _run_command("nmcli", "connection", "delete", PROFILE_NAME)
        if "Secrets were required" in result.stderr or (is_visible and not wifi.password):
            return "wrong_password"
        return "failed" if is_visible else "not_found"

    def start_hotspot(self, device: str, hotspot: WifiSettings) -> bool:
        result = self._activate_profile(_HOTSPOT_TEMPLATE, device, hotspot, address=HOTSPOT_ADDRESS)
        if result.returncode:
            log.error("cannot start the hotspot: %s", result.stderr.strip())
        return result.returncode == 0

    def _activate_profile(
        self, template: str, device: str, wifi: WifiSettings, **template_values: str
    ) -> subprocess.CompletedProcess[str]:
        ssid = "".join(f"{byte};" for byte in wifi.name.encode())
        password = wifi.password.replace("\\", r"\\").replace(" ", r"\s")
        text = template.format(
            profile=PROFILE_NAME, device=device, ssid=ssid, password=password, **template_values
        )
        self._profile_path.parent.mkdir(parents=True, exist_ok=True)
        replace_file(self._profile_path, text.encode(), 0o600)
        _run_command("nmcli", "connection", "load", str(self._profile_path))
        return _run_command(
            "nmcli", "--wait", str(CONNECT_TIMEOUT_SECONDS), "connection", "up", PROFILE_NAME
        )


def _query_nmcli(columns: str, *command: str) -> list[list[str]]:
    """Return nmcli's rows. Only the last column may contain colons; an SSID may have newlines."""
    output = _run_command(
        "nmcli", "--terse", "--escape", "no", "--fields", columns, *command
    ).stdout
    separator_count = columns.count(",")
    rows = (line.split(":", separator_count) for line in re.findall(".+", output))
    return [row for row in rows if len(row) == separator_count + 1]


def _run_command(*command: str) -> subprocess.CompletedProcess[str]:
    return subprocess.run(command, capture_output=True, encoding="utf-8", errors="replace")
