"""Operating system state of an installed board. It keeps its defaults on a laptop."""

from typing import NamedTuple

import msgspec

from firmware_host.engine.game_listing import GameProblem


class Network(NamedTuple):
    """The Wi-Fi status."""

    mode: str  # "connecting", "wifi", "hotspot" or "off"
    name: str = ""  # SSID of the joined network or of the hotspot
    password: str = ""  # the hotspot's; never the owner's
    wanted: str = ""  # SSID of the owner's Wi-Fi
    country: str = ""
    trouble: str | None = None  # why joining the owner's Wi-Fi failed
    nearby: tuple[str, ...] = ()


class Problem(NamedTuple):
    """A Wi-Fi or settings error. The field names are keys in the TV page's JSON."""

    where: str
    text: str


class SettingsFileIssue(NamedTuple):
    file: str
    line: int | None
    cause: str


class Capabilities(msgspec.Struct, frozen=True):
    """The system operations that this installation supports."""

    has_real_hardware: bool = False  # the doctor has devices to check
    is_installed: bool = False  # it runs as the service, which can power off and take a config
    can_restore: bool = False  # it can restart itself after restoring a backup


class SystemState(NamedTuple):
    capabilities: Capabilities = Capabilities()
    network: Network | None = None  # None unless the board manages its Wi-Fi itself
    settings_errors: tuple[SettingsFileIssue, ...] = ()
    game_problems: tuple[GameProblem, ...] = ()  # set when a host's page first connects
    wifi_qr_code: tuple[bytes, ...] = ()  # the hotspot's, once the server has generated it
    can_flash: bool = False  # the bridge firmware was built during installation
    flashing: bool = False
    flash_error: str = ""  # why the last flash failed

    @property
    def hotspot(self) -> Network | None:
        return self.network if self.network and self.network.mode == "hotspot" else None
