"""The doctor's findings for USB buttons."""

import sys

import pytest

from firmware_host.doctor.findings import Level
from firmware_host.doctor.machine import Account
from tests.doctor.fake_pi import FakePi


@pytest.fixture
def pi(tmp_path, monkeypatch):
    pi = FakePi(tmp_path, monkeypatch)
    with pi.exit_stack:
        yield pi


def add_usb_device(pi, mode=0o660):
    pi.write_file("sys/class/input/event0/device/id/bustype", "0003\n")
    pi.write_file("sys/class/input/event0/device/name", "Buzzers\n")
    pi.write_file("dev/input/event0", "")
    (pi.root / "dev/input/event0").chmod(mode)


def test_missing_usb_buttons_warn_only_without_wired_red_button(pi):
    assert "USB" not in dict(pi.run_checks())
    pi.write_config("[pins]\nfitted = false")
    assert "no red button" in pi.get_messages("USB", Level.WARN)
    add_usb_device(pi)
    assert "Buzzers can play" in pi.get_messages("USB", Level.OK)


def test_missing_permission_fails_only_if_usb_buttons_are_required(pi):
    add_usb_device(pi)
    pi.account = Account("partyboard", 54321, frozenset())
    assert "may not use" in pi.get_messages("USB", Level.WARN)
    pi.write_config("[pins]\nfitted = false")
    assert "may not use" in pi.get_messages("USB", Level.FAIL)


def test_read_only_permission_is_sufficient(pi):
    add_usb_device(pi, mode=0o444)
    pi.account = Account("partyboard", 54321, frozenset())
    assert "Buzzers can play" in pi.get_messages("USB", Level.OK)


def test_missing_evdev_is_reported(pi, monkeypatch):
    add_usb_device(pi)
    monkeypatch.setitem(sys.modules, "evdev", None)
    assert "partyboard[usb]" in pi.get_messages("USB", Level.WARN)
