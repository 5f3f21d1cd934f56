"""Keeps the board on the owner's Wi-Fi, falls back to a hotspot, and publishes the status."""

import json
import logging
import secrets
import time
from collections.abc import Callable
from dataclasses import asdict, replace
from pathlib import Path

from firmware_host.appliance.client import SystemStatus, WifiFailure
from firmware_host.appliance.network_manager import PROFILE_NAME, NetworkManager
from firmware_host.appliance.settings_file import OwnerSettings
from firmware_host.appliance.wifi import WifiSettings, normalize_punctuation
from firmware_host.util.files import replace_file

log = logging.getLogger(__name__)

CHECK_INTERVAL_SECONDS = 10
MAX_STARTUP_CHECKS = 4
CHECKS_BETWEEN_RETRIES = 30
UNAMBIGUOUS_CHARACTERS = "abcdefghjkmnpqrstuvwxyz23456789"
MAX_NEARBY_NETWORKS = 30


def load_or_create_hotspot(path: Path) -> WifiSettings:
    """Return the hotspot's credentials, generated once and stored so that phones reconnect."""
    try:
        name, password = path.read_text().split()
    except OSError, ValueError:
        name, password = f"partyboard-{_generate_random_string(4)}", _generate_random_string(10)
        replace_file(path, f"{name}\n{password}\n".encode(), 0o600)
    return WifiSettings(name, password)


def _generate_random_string(length: int) -> str:
    return "".join(secrets.choice(UNAMBIGUOUS_CHARACTERS) for _ in range(length))


class NetworkSupervisor:
    def __init__(
        self,
        network_manager: NetworkManager,
        settings: OwnerSettings,
        hotspot: WifiSettings,
        status_file: Path,
        sleep: Callable[[float], None] = time.sleep,
    ) -> None:
        self._network_manager, self._wifi, self._hotspot = network_manager, settings.wifi, hotspot
        self._status_file, self._sleep = status_file, sleep
        self._check_count = self._idle_hotspot_check_count = 0
        wifi = settings.wifi
        self._status = SystemStatus(
            wanted=wifi.name, country=wifi.country, mistakes=settings.issues
        )
        self._write_status()

    def check_connection(self) -> None:
        """Reconnect if necessary. Call every `CHECK_INTERVAL_SECONDS`."""
        device = self._network_manager.find_wifi_device()
        self._check_count += 1
        if device is None:
            # The driver may still be loading.
            if self._check_count >= MAX_STARTUP_CHECKS:
                off_status = replace(self._status, mode="off", network="", password="")
                self._set_status(replace(off_status, trouble="no_radio"))
        elif (
            self._status.mode in ("connecting", "off")
            or not self._network_manager.get_active_connection(device)
            or self._is_retry_due(device)
        ):
            self._connect(device)

    def _is_retry_due(self, device: str) -> bool:
        """Return whether to retry the owner's Wi-Fi; never while the hotspot has clients.

        After a power cut the router boots more slowly than the board. A wrong password is retried
        too, because NetworkManager reports a weak signal as one.
        """
        if not self._status.trouble or self._network_manager.has_clients(device):
            self._idle_hotspot_check_count = 0
        else:
            self._idle_hotspot_check_count += 1
        return self._idle_hotspot_check_count >= CHECKS_BETWEEN_RETRIES

    def _connect(self, device: str) -> None:
        self._idle_hotspot_check_count = 0
        status = replace(self._status, mode="connecting", network="", password="", trouble=None)
        self._set_status(status)
        self._network_manager.enable_wifi(self._wifi.country)
        nearby_ssids = self._scan_networks(device)
        network, failure = self._join_network(device, nearby_ssids)
        status = replace(status, nearby=nearby_ssids[:MAX_NEARBY_NETWORKS], trouble=failure)
        if network:
            self._set_status(replace(status, mode="wifi", network=network))
        elif self._network_manager.start_hotspot(device, self._hotspot):
            hotspot = self._hotspot
            self._set_status(
                replace(status, mode="hotspot", network=hotspot.name, password=hotspot.password)
            )
        else:
            self._set_status(replace(status, mode="off", trouble=failure or "failed"))

    def _scan_networks(self, device: str) -> tuple[str, ...]:
        """Scan, retrying once: the first scan after the chip is enabled finds nothing."""
        if nearby_ssids := self._network_manager.scan_networks(device):
            return nearby_ssids
        self._sleep(3)
        return self._network_manager.scan_networks(device)

    def _join_network(
        self, device: str, nearby_ssids: tuple[str, ...]
    ) -> tuple[str | None, WifiFailure | None]:
        if name := self._wifi.name:
            # The SSID or the setting may have a curly apostrophe.
            if name not in nearby_ssids:
                name = next(
                    (
                        ssid
                        for ssid in nearby_ssids
                        if normalize_punctuation(ssid) == normalize_punctuation(name)
                    ),
                    name,
                )
            failure = self._network_manager.join_network(
                device, replace(self._wifi, name=name), is_visible=name in nearby_ssids
            )
            return (None, failure) if failure else (name, None)
        if not self._network_manager.has_autoconnect_profile():
            return None, None
        for _ in range(MAX_STARTUP_CHECKS):
            network = self._network_manager.get_active_connection(device)
            if network not in (None, PROFILE_NAME):
                return network, None
            self._sleep(CHECK_INTERVAL_SECONDS)
        return None, "not_found"

    def _set_status(self, status: SystemStatus) -> None:
        if status != self._status:
            log.info("%s %s %s", status.mode, status.network, status.trouble or "")
            self._status = status
            self._write_status()

    def _write_status(self) -> None:
        replace_file(self._status_file, json.dumps(asdict(self._status)).encode(), 0o640)
