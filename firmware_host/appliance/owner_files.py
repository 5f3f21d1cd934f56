"""Storage of the owner's Wi-Fi settings and config: the image's boot partition, or /etc."""

import subprocess
from dataclasses import replace
from pathlib import Path

from firmware_host.appliance.client import SettingsIssue
from firmware_host.appliance.settings_file import OwnerSettings, SettingsFile
from firmware_host.appliance.wifi import WifiSettings
from firmware_host.config import Config, load_config, parse_config
from firmware_host.config.document import MAX_CONFIG_BYTES
from firmware_host.util.errors import InputError
from firmware_host.util.files import replace_file


class OwnerFiles:
    def __init__(self, root: Path = Path("/")) -> None:
        self._config_path = root / "etc/partyboard/config.toml"
        self._data_directory = root / "data"
        self._is_image = (root / "etc/partyboard/image").exists()
        relative_path = (
            "boot/firmware/partyboard.txt" if self._is_image else "etc/partyboard/wifi.txt"
        )
        self._settings_path = root / relative_path

    def read_settings(self) -> OwnerSettings:
        settings = self._load_settings_file().parse_settings()
        if not self._is_image:
            return settings
        return replace(settings, issues=(*self._check_sd_card(), *settings.issues))

    def read_web_port(self) -> int:
        try:
            return load_config(self._config_path).web.port
        except InputError:  # the daemon reports it
            return Config().web.port

    def write_daemon_config(self) -> None:
        replace_file(self._config_path, self.read_settings().config.encode())

    def save_wifi(self, wifi: WifiSettings) -> None:
        self._write_settings_file(self._load_settings_file().replace_wifi(wifi))

    def save_config(self, text: str) -> None:
        parse_config(text.encode(errors="replace"))
        if self._is_image:
            self._write_settings_file(self._load_settings_file().replace_config(text))
            self.write_daemon_config()
        else:
            replace_file(self._config_path, text.encode())

    def _load_settings_file(self) -> SettingsFile:
        try:
            with self._settings_path.open("rb") as file:
                return SettingsFile(file.read(MAX_CONFIG_BYTES + 1), self._settings_path.name)
        except OSError:
            return SettingsFile(b"", self._settings_path.name)

    def _check_sd_card(self) -> list[SettingsIssue]:
        issues = [
            SettingsIssue(
                path.name,
                None,
                f"it is not read; save it as plain text in {self._settings_path.name}",
            )
            for path in sorted(self._settings_path.parent.glob("partyboard.*"))
            if path.name.lower().endswith((".txt.txt", ".rtf", ".toml", ".docx"))
        ]
        if not (self._data_directory / "games").is_dir():
            cause = "the games' partition is damaged, so nothing is saved; flash the card again"
            issues.append(SettingsIssue("SD card", None, cause))
        return issues

    def _write_settings_file(self, text: str) -> None:
        if not self._is_image:
            return replace_file(self._settings_path, text.encode(), 0o600)
        # FAT has no journal, so the partition is writable only during the write.
        subprocess.run(["mount", "-o", "remount,rw", self._settings_path.parent], check=True)
        try:
            return replace_file(self._settings_path, text.encode(), 0o600)
        finally:
            subprocess.run(["mount", "-o", "remount,ro", self._settings_path.parent], check=False)
