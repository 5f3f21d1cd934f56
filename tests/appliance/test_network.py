"""Network selection, observed through the status file. `make test-image` uses real radios."""

import re
import socket
import subprocess
from contextlib import closing
from http.client import HTTPConnection
from pathlib import Path

import pytest

from firmware_host.appliance import kiosk, network, port_80
from firmware_host.appliance.client import SettingsIssue, SystemClient
from firmware_host.appliance.network_manager import HOTSPOT_ADDRESS
from firmware_host.appliance.settings_file import OwnerSettings
from firmware_host.appliance.wifi import WifiSettings

SYSTEMD = Path(__file__).parents[2] / "systemd"
HOTSPOT = WifiSettings("partyboard-abcd", "0123456789")
HOME = WifiSettings("Anna's", "top secret", "DE")
ISSUES = (SettingsIssue("partyboard.txt", 3, "unknown key"),)


class FakeNetworkManager:
    def __init__(self, routers):
        self.routers = routers
        self.device_name = "wlan0"
        self.active_network = self.autoconnect_network = None
        self.client_count = 0

    def find_wifi_device(self):
        return self.device_name

    def enable_wifi(self, country):
        self.active_network = (
            self.autoconnect_network if self.autoconnect_network in self.routers else None
        )

    def get_active_connection(self, device):
        return (
            self.active_network
            if self.active_network == HOTSPOT.name or self.active_network in self.routers
            else None
        )

    def scan_networks(self, device):
        return tuple(self.routers)

    def has_autoconnect_profile(self):
        return bool(self.autoconnect_network)

    def has_clients(self, device):
        return self.client_count > 0

    def join_network(self, device, wifi, *, is_visible):
        if self.routers.get(wifi.name) != wifi.password:
            return "wrong_password" if is_visible else "not_found"
        self.active_network = wifi.name
        return None

    def start_hotspot(self, device, hotspot):
        self.active_network = hotspot.name
        return True


@pytest.fixture
def start_supervisor(tmp_path):
    """A factory whose result runs `check_count` checks and returns the status."""

    def start_supervisor(network_manager, wifi):
        status_file, settings = tmp_path / "status.json", OwnerSettings(wifi, "", ISSUES)
        supervisor = network.NetworkSupervisor(
            network_manager, settings, HOTSPOT, status_file, sleep=lambda _: None
        )

        def run_checks(check_count):
            for _ in range(check_count):
                supervisor.check_connection()
            assert HOME.password not in status_file.read_text()
            return SystemClient(status_file).read_status()

        return run_checks

    return start_supervisor


@pytest.mark.parametrize(
    ("wifi", "routers", "expected"),
    [
        (WifiSettings(), {"Next door": "x"}, ("hotspot", HOTSPOT.name, None)),
        (HOME, {"Anna's": "top secret"}, ("wifi", "Anna's", None)),
        (HOME, {"Anna’s": "top secret"}, ("wifi", "Anna’s", None)),
        (HOME, {"Anna's": "changed"}, ("hotspot", HOTSPOT.name, "wrong_password")),
        (HOME, {}, ("hotspot", HOTSPOT.name, "not_found")),
    ],
)
def test_joins_configured_wifi_or_starts_hotspot(start_supervisor, wifi, routers, expected):
    run_checks = start_supervisor(FakeNetworkManager(routers), wifi)
    assert (run_checks(0).mode, run_checks(0).mistakes) == ("connecting", ISSUES)
    status = run_checks(1)
    assert (status.mode, status.network, status.trouble) == expected
    assert status.password == (HOTSPOT.password if status.mode == "hotspot" else "")
    assert status.nearby == tuple(routers)


def test_rejoins_returning_router_only_when_hotspot_has_no_clients(start_supervisor):
    network_manager = FakeNetworkManager({HOME.name: HOME.password})
    run_checks = start_supervisor(network_manager, HOME)
    assert run_checks(1).mode == "wifi"
    network_manager.routers = {}
    assert run_checks(1).mode == "hotspot"
    network_manager.routers, network_manager.client_count = {HOME.name: HOME.password}, 1
    assert run_checks(100).mode == "hotspot"
    network_manager.client_count = 0
    assert run_checks(network.CHECKS_BETWEEN_RETRIES - 1).mode == "hotspot"
    assert run_checks(1).mode == "wifi"


def test_wrong_password_failure_is_retried(start_supervisor):
    network_manager = FakeNetworkManager({HOME.name: "a weak signal looks like this"})
    run_checks = start_supervisor(network_manager, HOME)
    assert run_checks(1).trouble == "wrong_password"
    network_manager.routers = {HOME.name: HOME.password}
    assert run_checks(network.CHECKS_BETWEEN_RETRIES).mode == "wifi"


def test_imager_wifi_profile_is_used(start_supervisor):
    network_manager = FakeNetworkManager({"Home": "x"})
    network_manager.autoconnect_network = "Home"
    assert start_supervisor(network_manager, WifiSettings())(1).network == "Home"
    network_manager.routers = {}
    assert start_supervisor(network_manager, WifiSettings())(1).mode == "hotspot"


def test_late_wifi_device_is_used(start_supervisor):
    network_manager = FakeNetworkManager({})
    network_manager.device_name = None
    run_checks = start_supervisor(network_manager, WifiSettings())
    assert run_checks(1).mode == "connecting"  # its driver may still be loading
    assert run_checks(network.MAX_STARTUP_CHECKS).trouble == "no_radio"
    network_manager.device_name = "wlan0"
    assert (run_checks(1).mode, run_checks(0).trouble) == ("hotspot", None)


def test_hotspot_credentials_are_generated_once_per_card(tmp_path):
    hotspot = network.load_or_create_hotspot(tmp_path / "first_card")
    assert hotspot == network.load_or_create_hotspot(tmp_path / "first_card")
    assert hotspot.password != network.load_or_create_hotspot(tmp_path / "second_card").password


@pytest.mark.parametrize(
    ("path", "status", "body"),
    [
        ("/hotspot-detect.html", 200, rb"<HTML>.*<BODY>Success</BODY></HTML>"),
        ("/generate_204", 204, b""),
        ("/connecttest.txt?n=1", 200, b"Microsoft Connect Test"),
    ],
)
def test_connectivity_checks_get_expected_responses(path, status, body):
    phone = HTTPConnection("captive.example")
    phone.sock, board = socket.socketpair()
    with closing(phone), board:
        phone.request("GET", path)
        subprocess.run(SYSTEMD / "answer-probe.sh", stdin=board, stdout=board, check=True)
        with phone.getresponse() as response:
            assert response.status == status and re.fullmatch(body, response.read())


def test_hotspot_addresses_match_across_config_files():
    dnsmasq_addresses = re.findall(r"/([\d.]+)\n", (SYSTEMD / "dnsmasq.conf").read_text())
    assert set(dnsmasq_addresses) == {port_80.PROBE_ADDRESS, HOTSPOT_ADDRESS}
    listen_directive = f"ListenStream={HOTSPOT_ADDRESS}:{port_80.PROBE_PORT}\n"
    assert listen_directive in (SYSTEMD / "partyboard-probe.socket").read_text()


@pytest.mark.parametrize(
    ("cards", "port", "expected"),
    [(["Headphones", "vc4hdmi"], 1, "vc4hdmi"), (["vc4hdmi0", "vc4hdmi1"], 2, "vc4hdmi1")],
)
def test_kiosk_uses_sound_card_of_connected_hdmi_port(tmp_path, cards, port, expected):
    files = {f"sound/card{number}/id": card for number, card in enumerate(cards)}
    files["drm/card0-HDMI-A-1/status"] = "disconnected"
    files[f"drm/card0-HDMI-A-{port}/status"] = "connected"
    for relative_path, text in files.items():
        (tmp_path / relative_path).parent.mkdir(parents=True)
        (tmp_path / relative_path).write_text(f"{text}\n")
    assert kiosk.find_hdmi_sound_card(tmp_path) == expected
