"""The [mqtt] section, and every path by which its password could leave the board."""

import zipfile
from pathlib import Path

import pytest

from firmware_host.appliance.settings_file import SettingsFile
from firmware_host.cli import worker_tasks
from firmware_host.config import parse_config
from firmware_host.config.passwords import remove_password, restore_password
from firmware_host.util.errors import InputError
from tests.web.host.helpers import HostClient
from tests.web.host.installed import InstalledBoard
from tests.web.host.test_backups import build_headers

CONFIG = "[mqtt]\nurl = 'mqtt://broker'\nuser = 'board'\npassword = 's3cret'\n"


@pytest.mark.parametrize(
    ("url", "expected"),
    [
        ("mqtt://broker.local", ("broker.local", 1883, False)),
        ("MQTTS://broker/", ("broker", 8883, True)),
        ("mqtt://[::1]:1884", ("::1", 1884, False)),
    ],
)
def test_url_is_parsed(url, expected):
    assert parse_config(f"mqtt.url = '{url}'".encode()).mqtt.url == expected


@pytest.mark.parametrize(
    ("lines", "expected_text"),
    [
        ("url = 'mqtt://board:s3cret@broker'", "must not contain credentials"),
        ("url = 'broker?password=s3cret'", "must be mqtt://HOST:PORT"),
        ("url = 'mqtt://broker:70000'", "port from 1 to 65535"),
        ("password = s3cret", "text goes in quotes"),
        ("password = 1234567", "text in quotes"),
        ('password = "s3cret\\n"', "line of text"),
        ("password = 's3cret'", "no user"),
        ("pasword = 's3cret'", 'did you mean "password"'),
        ("topic_prefix = 'board/#'", "must be a topic"),
        ("topic_prefix = 'board/'", "must be a topic"),
        ("ca_file = 'ca.pem'", "absolute path"),
        ("ca_file = '/ca.pem'\nurl = 'mqtt://broker'", "mqtts://"),
    ],
)
def test_error_names_line_and_cause_but_no_password(lines, expected_text):
    data = f"[mqtt]\n{lines}".encode()
    with pytest.raises(InputError) as error:
        parse_config(data)
    (image_issue,) = SettingsFile(data, "partyboard.txt").parse_settings().issues
    for message in (str(error.value), str(image_issue)):
        assert expected_text in message and "s3cret" not in message and "1234567" not in message
    assert error.value.line == 2


def test_repr_omits_password():
    assert "s3cret" not in repr(parse_config(CONFIG.encode()))


@pytest.mark.parametrize(
    "data",
    [
        CONFIG.encode(),
        CONFIG.encode("utf-16"),
        f"# password = 'old s3cret'\n{CONFIG}".encode(),
        CONFIG.replace("'s3cret'", '"""\ns3cret \\\\ "" x"""').encode(),
        b"mqtt = {url = 'mqtt://broker', 'password'='s3cret', user = 'board'}",
    ],
)
def test_password_is_removed_and_restored(data, tmp_path):
    (path := tmp_path / "config.toml").write_bytes(data)
    text = remove_password(data, path).decode()
    assert "s3cret" not in text
    assert parse_config(restore_password(text, path).encode()) == parse_config(data)


def test_config_is_rejected_if_password_cannot_be_located():
    with pytest.raises(InputError, match="cannot remove"):
        remove_password(CONFIG.replace("password", '"pass\\u0077ord"').encode(), Path())


@pytest.mark.parametrize("url", ["mqtt://broker", "mqtt://other"])
def test_host_backup_has_no_password_and_restores_it_for_same_broker_only(url, tmp_path):
    with InstalledBoard(CONFIG) as installed:
        backup_path = tmp_path / "backup.zip"
        worker_tasks.create_backup(installed.board.state_dir, backup_path, installed.config)
        with zipfile.ZipFile(backup_path) as archive:
            assert not any(b"s3cret" in archive.read(name) for name in archive.namelist())
        installed.config.write_text(CONFIG.replace("mqtt://broker", url))
        host = HostClient(installed.party)
        assert host.request_host_role()
        _status, response = host.phone.fetch_path(
            "POST",
            "/host/api/restore",
            data=backup_path.read_bytes(),
            headers=build_headers(is_adult=True),
        )
        is_same_broker = url == "mqtt://broker"
        assert ("s3cret" in installed.root_requests[-1]["text"]) == is_same_broker
        assert ("no MQTT password" in response) != is_same_broker and "s3cret" not in response
