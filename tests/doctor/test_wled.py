import socket

import pytest

from firmware_host.doctor import wled
from firmware_host.doctor.findings import Level
from tests.devices.fake_wled import FakeWled
from tests.doctor.fake_pi import FakePi


@pytest.fixture
def device(monkeypatch):
    monkeypatch.setattr(wled, "RETRY_DELAY_SECONDS", 0)
    with FakeWled(monkeypatch) as device:
        yield device


@pytest.fixture
def pi(tmp_path, monkeypatch, device):
    pi = FakePi(tmp_path, monkeypatch)
    pi.write_config("max_milliamps = 2000", port=device.target)
    with pi.exit_stack:
        yield pi


def test_correctly_configured_wled_passes(pi):
    findings = [finding for component, finding in pi.run_checks() if component == "Strip"]
    assert [finding.level for finding in findings] == [Level.OK, Level.OK]
    assert "0.15.0" in findings[0].text and "takes pictures" in findings[1].text


@pytest.mark.parametrize(
    ("setting", "level", "expected_text"),
    [
        ({"on": False}, Level.FAIL, "same Wi-Fi"),
        ({"body": b"<html>"}, Level.FAIL, "is not WLED"),
        ({"leds": 30}, Level.FAIL, "set the length to 34"),
        ({"override": 2}, Level.FAIL, "end the override"),
        ({"live": {"maxbri": False}}, Level.WARN, "Force max brightness"),
        ({"live": {"no-gc": False}}, Level.WARN, "Disable realtime gamma"),
    ],
)
def test_each_fault_reports_fix(pi, device, setting, level, expected_text):
    vars(device).update(setting)
    assert expected_text in pi.get_messages("Strip", level)


@pytest.mark.parametrize(
    ("source", "expected_text"), [("", "do not arrive"), ("E1.31", "another program")]
)
def test_running_board_frames_are_checked_without_sending_any(pi, device, source, expected_text):
    pi.start_daemon()
    device.source = source
    assert expected_text in pi.get_messages("Strip", Level.FAIL)
    assert device.receive_latest_frame() is None


def test_unresolvable_hostname_fails(pi, monkeypatch):
    def fail_lookup(name):
        raise socket.gaierror

    monkeypatch.setattr(socket, "gethostbyname", fail_lookup)
    assert "the network knows no" in pi.get_messages("Strip", Level.FAIL)


def test_bare_ip_address_suggests_ddp_url(pi):
    pi.write_config("", port="127.0.0.1")
    assert 'port = "ddp://127.0.0.1"' in pi.get_messages("Strip", Level.FAIL)
