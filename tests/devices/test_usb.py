"""The USB driver on the real python-evdev, with a FIFO as the device and faked ioctls."""

import os
import queue
import shutil
import socket
import struct
import time
from contextlib import ExitStack

import pytest

from firmware_host.board.usb_keys import KeyEvent, UsbKey
from firmware_host.devices import usb

evdev = pytest.importorskip("evdev", reason="python-evdev is for Linux")
SYN, KEY, ABS = 0, 1, 3
SPACE, BUTTON, TOUCH, X, Z, HAT = 57, 288, 330, 0, 2, 16
GAMEPAD = {KEY: [BUTTON], ABS: {X: (127, 0, 255), Z: (0, 0, 255), HAT: (0, -1, 1)}}
KEYBOARD = {KEY: [SPACE]}
TIMEOUT_SECONDS = 20


class FakeInputKernel(ExitStack):
    """One USB port and its udev events."""

    def __init__(self, root, monkeypatch):
        super().__init__()
        self.node, self.sysfs_directory = root / "dev/input/event0", root / "sys/class/input/event0"
        self.keys_down, self.clock_ioctls = [], []
        self.changes, self._opened = queue.SimpleQueue(), queue.SimpleQueue()
        self.udev, driver_socket = socket.socketpair(type=socket.SOCK_DGRAM)
        self.enter_context(self.udev)
        monkeypatch.setattr(usb, "ROOT", root)
        monkeypatch.setattr(usb, "open_udev_socket", lambda: driver_socket)
        monkeypatch.setattr(
            "fcntl.ioctl", lambda _, request, clock: self.clock_ioctls.append((request, clock))
        )
        ioctl_handlers = {
            "devinfo": lambda _: (3, -0x7F7A, 6, 1, "Buzzers", "usb-1.2/input0", ""),
            "EVIOCGVERSION": lambda _: 0x10001,
            "EVIOCGEFFECTS": lambda _: 0,
            "capabilities": lambda _: {
                event_type: list(codes) for event_type, codes in self.capabilities.items()
            },
            "EVIOCGABS": lambda _, axis: (*self.capabilities[ABS][axis], 0, 0, 0),
            "EVIOCG_bits": self._get_keys_down,
        }
        for name, handler in ioctl_handlers.items():
            monkeypatch.setattr(evdev._input, f"ioctl_{name}", handler)
        self.driver = usb.UsbInput(self.changes.put, lambda: 99.0)
        self.callback(self.driver.join, TIMEOUT_SECONDS)
        self.callback(self.driver.stop)

    def _get_keys_down(self, *_):
        keys = list(self.keys_down)
        self._opened.put(None)
        return keys

    def add_device(self, capabilities, bus="0003"):
        self.capabilities = capabilities
        self.node.parent.mkdir(parents=True, exist_ok=True)
        os.mkfifo(self.node)
        self._fifo_fd = os.open(self.node, os.O_RDWR)
        self.callback(os.close, self._fifo_fd)
        (self.sysfs_directory / "device/id").mkdir(parents=True)
        (self.sysfs_directory / "device/name").write_text("Buzzers\n")
        (self.sysfs_directory / "device/id/bustype").write_text(f"{bus}\n")

    def plug_in(self, capabilities):
        self.add_device(capabilities)
        self.udev.send(b"add")
        self._opened.get(timeout=TIMEOUT_SECONDS)

    def unplug(self):
        shutil.rmtree(self.sysfs_directory)
        self.node.unlink()
        self.udev.send(b"remove")

    def send_events(self, *events):
        os.write(
            self._fifo_fd, b"".join(struct.pack("llHHi", 12, 500_000, *event) for event in events)
        )

    def get_next_change(self):
        return self.changes.get(timeout=TIMEOUT_SECONDS)

    def assert_changes(self, *expected):
        actual = [self.get_next_change() for _ in expected]
        assert [
            f"{change.key.code} {'down' if change.down else 'up'}" for change in actual
        ] == list(expected)


@pytest.fixture
def kernel(tmp_path, monkeypatch):
    with FakeInputKernel(tmp_path, monkeypatch) as fake_kernel:
        yield fake_kernel
    assert not fake_kernel.driver.is_alive()


def test_key_has_monotonic_timestamp_and_is_released_on_unplug(kernel):
    space = UsbKey("8086:0006", "usb-1.2", "key57")
    for _ in range(2):
        kernel.plug_in(KEYBOARD)
        kernel.send_events((KEY, SPACE, 1), (SYN, 0, 0), (KEY, SPACE, 2))
        assert kernel.get_next_change() == KeyEvent(space, True, 12.5)
        kernel.unplug()
        assert kernel.get_next_change() == KeyEvent(space, False, 99.0)
    assert kernel.clock_ioctls == [(0x400445A0, struct.pack("i", time.CLOCK_MONOTONIC))] * 2


def test_stick_maps_to_two_keys_with_hysteresis_and_trigger_to_one(kernel):
    kernel.plug_in(GAMEPAD)
    kernel.send_events(*((ABS, X, value) for value in (135, 210, 195, 215, 130, 0, 255)))
    kernel.assert_changes("axis0+ down", "axis0+ up", "axis0- down", "axis0- up", "axis0+ down")
    kernel.send_events((ABS, Z, 255), (ABS, Z, 0), (ABS, HAT, -1), (ABS, HAT, 0))
    kernel.assert_changes("axis2+ down", "axis2+ up", "axis16- down", "axis16- up")


def test_touchpad_and_initially_held_key_produce_no_press(kernel):
    kernel.keys_down = [SPACE]
    kernel.plug_in({KEY: [SPACE, TOUCH], ABS: {X: (500, 0, 1000)}})
    kernel.send_events(
        (KEY, TOUCH, 1), (ABS, X, 1000), (KEY, SPACE, 2), (KEY, SPACE, 0), (KEY, SPACE, 1)
    )
    kernel.assert_changes("key57 down")


def test_overflow_leaves_no_key_pressed(kernel):
    kernel.plug_in(GAMEPAD)
    kernel.send_events((KEY, BUTTON, 1), (SYN, 3, 0), (ABS, X, 255), (SYN, 0, 0), (ABS, HAT, 1))
    kernel.assert_changes("key288 down", "key288 up", "axis16+ down")


def test_power_button_is_ignored(kernel, tmp_path):
    kernel.add_device(KEYBOARD, bus="0019")
    assert usb.list_input_devices(tmp_path) == {}


def test_permission_error_is_logged_once_and_retried(kernel, monkeypatch, caplog):
    real_input_device, denied_paths = evdev.InputDevice, queue.SimpleQueue()

    def deny_access(path):
        denied_paths.put(path)
        raise PermissionError

    monkeypatch.setattr(evdev, "InputDevice", deny_access)
    kernel.add_device(KEYBOARD)
    for _ in range(2):
        kernel.udev.send(b"change")
        denied_paths.get(timeout=TIMEOUT_SECONDS)
    monkeypatch.setattr(evdev, "InputDevice", real_input_device)
    kernel.udev.send(b"change")
    kernel.send_events((KEY, SPACE, 1))
    kernel.assert_changes("key57 down")
    assert caplog.text.count("usermod -aG input") == 1
