"""The daemon's client and the root handler over a real socket, in a temporary root directory."""

import io
import json
import os
import socket
import threading

import pytest

from firmware_host.appliance import root_requests
from firmware_host.appliance.client import SystemClient
from firmware_host.appliance.owner_files import OwnerFiles
from firmware_host.appliance.wifi import WifiSettings
from firmware_host.util.errors import InputError


class FakeRootService:
    """Runs the real request handler with fake system commands that only log their arguments."""

    def __init__(self, directory):
        self.directory = directory
        for name in ("etc/partyboard", "boot/firmware", "data/games", "bin"):
            (directory / name).mkdir(parents=True)
        for name in ("mount", "systemctl", "systemd-run"):
            (directory / "bin" / name).write_text(
                f'#!/bin/sh\necho {name} "$@" >>{directory}/log\n'
            )
            (directory / "bin" / name).chmod(0o755)
        (directory / "log").touch()
        self.listener = socket.create_server(str(directory / "s"), family=socket.AF_UNIX)

    def convert_to_image(self):
        (self.directory / "etc/partyboard/image").touch()
        (self.directory / "boot/firmware/partyboard.txt").write_text("[oled]\nrotate = 180\n")

    def get_owner_files(self):
        return OwnerFiles(self.directory)

    def read_command_log(self):
        return (self.directory / "log").read_text()

    def create_client(self):
        def serve_request():
            with self.listener.accept()[0] as connection, connection.makefile("rb") as request:
                connection.sendall(
                    f"{root_requests.handle_request(request, self.get_owner_files())}\n".encode()
                )

        threading.Thread(target=serve_request, daemon=True).start()
        return SystemClient(request_socket=self.directory / "s")


@pytest.fixture
def root(tmp_path_factory, monkeypatch):
    root = FakeRootService(tmp_path_factory.mktemp("root"))
    monkeypatch.setenv("PATH", f"{root.directory}/bin:{os.environ['PATH']}")
    with root.listener:
        yield root


def test_image_saves_settings_to_boot_partition_and_remounts_read_only(root):
    root.convert_to_image()
    root.create_client().set_wifi("Home", "$(reboot) 1", "de")
    assert "rotate = 180" in root.get_owner_files().read_settings().config
    root.create_client().set_config("[pins]\nred = 4\n")
    assert root.get_owner_files().read_settings().wifi == WifiSettings("Home", "$(reboot) 1", "DE")
    config = (root.directory / "etc/partyboard/config.toml").read_text()
    assert "red = 4" in config and "reboot" not in config + root.read_command_log()
    assert "restart partyboard-network" in root.read_command_log()
    assert (
        root.read_command_log().count("remount,rw")
        == root.read_command_log().count("remount,ro")
        == 2
    )


def test_wifi_file_outside_image_is_readable_only_by_root(root):
    root.create_client().set_wifi("Home", "12345678", "")
    assert (root.directory / "etc/partyboard/wifi.txt").stat().st_mode & 0o777 == 0o600
    root.create_client().set_wifi("", "12345678", "")
    assert root.get_owner_files().read_settings().wifi == WifiSettings()


def test_power_off_starts_poweroff_target(root):
    root.create_client().power_off()
    assert "start poweroff.target" in root.read_command_log()


@pytest.mark.parametrize(
    ("send_command", "cause"),
    [
        (lambda client: client.set_wifi("Home", "short", ""), "8 to 63"),
        (lambda client: client.set_wifi("Home\n[pins]", "", ""), "cannot be typed"),
        (lambda client: client.set_wifi("Home", 'abcdefg" #h', ""), "in a row"),
        (lambda client: client.set_wifi("Home", "", "--help"), "two letters"),
        (lambda client: client.set_config("[pins]\nrde = 4"), "line 2"),
    ],
)
def test_rejected_request_reports_cause_and_changes_nothing(root, send_command, cause):
    with pytest.raises(InputError, match=cause):
        send_command(root.create_client())
    assert not list((root.directory / "etc/partyboard").iterdir())
    assert "restart" not in root.read_command_log()


@pytest.mark.parametrize(
    "line",
    [b"", b"\xff", b"[" * 600_000, b'{"request": "run"}', b'{"request": "set_config", "text": 1}'],
    ids=range(5),
)
def test_malformed_request_is_rejected(root, line):
    response = root_requests.handle_request(io.BytesIO(line), root.get_owner_files())
    assert json.loads(response)["refusal"]
    assert not root.read_command_log()


def test_missing_installation_gives_no_status_and_request_fails(tmp_path):
    system = SystemClient(tmp_path / "status", tmp_path / "socket")
    assert system.read_status() is None
    with pytest.raises(InputError, match="does not answer"):
        system.power_off()


def test_misnamed_settings_file_and_damaged_partition_are_reported(root):
    root.convert_to_image()
    assert root.get_owner_files().read_settings().issues == ()
    (root.directory / "boot/firmware/partyboard.txt.txt").touch()
    (root.directory / "data/games").rmdir()
    assert [issue.file for issue in root.get_owner_files().read_settings().issues] == [
        "partyboard.txt.txt",
        "SD card",
    ]
