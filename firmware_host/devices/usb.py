"""Detects hot-plugged USB buttons and posts each key change with its kernel timestamp."""

import logging
import selectors
import socket
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from threading import Thread
from typing import TYPE_CHECKING

from firmware_host.board.usb_keys import KeyEvent

if TYPE_CHECKING:
    from firmware_host.devices.usb_device import UsbDevice

log = logging.getLogger(__name__)

ROOT = Path("/")
BUS_TYPES = ("0003", "0005")  # USB and Bluetooth; excludes power buttons and TV remotes
NETLINK_KOBJECT_UEVENT = 15
UDEV_NETLINK_GROUP = 2  # the kernel's event (group 1) precedes the node's permissions
INSTALL_EVDEV_HINT = "Run the installer again, or `pip install 'partyboard[usb]'`"
INPUT_GROUP_HINT = "Run `sudo usermod -aG input $USER` and log in again"


def list_input_devices(root: Path) -> dict[Path, str]:
    """Return the name, by device node, of each USB or Bluetooth input device."""
    device_names = {}
    for event_directory in sorted(root.glob("sys/class/input/event*")):
        with suppress(OSError):  # unplugged during the scan
            if (event_directory / "device/id/bustype").read_text().strip() in BUS_TYPES:
                name = (event_directory / "device/name").read_text(errors="replace").strip()
                device_names[root / "dev/input" / event_directory.name] = name
    return device_names


def open_udev_socket() -> socket.socket:
    udev_socket = socket.socket(socket.AF_NETLINK, socket.SOCK_DGRAM, NETLINK_KOBJECT_UEVENT)
    try:
        udev_socket.bind((0, UDEV_NETLINK_GROUP))
    except OSError:
        udev_socket.close()
        raise
    return udev_socket


class UsbInput(Thread):
    """Waits for key and udev events. Never logs a key, which may be part of a password."""

    def __init__(self, post_event: Callable[[KeyEvent], None], clock: Callable[[], float]) -> None:
        super().__init__(name="usb", daemon=True)
        self._post_event = post_event
        self._clock = clock
        self._devices: dict[Path, UsbDevice] = {}
        self._open_errors: dict[Path, str] = {}
        self._selector = selectors.DefaultSelector()
        self._stop_reader, self._stop_writer = socket.socketpair()
        self._selector.register(self._stop_reader, selectors.EVENT_READ)
        self._udev_socket: socket.socket | None = None
        try:
            self._udev_socket = open_udev_socket()
            self._selector.register(self._udev_socket, selectors.EVENT_READ)
        except OSError as error:
            log.warning("usb: buttons that are plugged in later will not be seen (%s)", error)
        self.start()

    def stop(self) -> None:
        self._stop_writer.close()

    def run(self) -> None:
        self._scan_devices()
        while True:
            ready = [key for key, _ in self._selector.select()]
            if any(key.fileobj is self._stop_reader for key in ready):
                break
            for path in (key.data for key in ready if key.data):
                self._read_device(path)
            if self._udev_socket and any(key.fileobj is self._udev_socket for key in ready):
                with suppress(OSError):  # a buffer overflow also requires a rescan
                    self._udev_socket.recv(1)
                self._scan_devices()
        for device in self._devices.values():
            device.close(self._clock())
        self._selector.close()
        self._stop_reader.close()
        if self._udev_socket:
            self._udev_socket.close()

    def _scan_devices(self) -> None:
        device_names = list_input_devices(ROOT)
        for path in self._devices.keys() - device_names:
            self._remove_device(path)
        self._open_errors = {
            path: message for path, message in self._open_errors.items() if path in device_names
        }
        for path, name in device_names.items():
            if path not in self._devices and (error_message := self._open_device(path)):
                if self._open_errors.get(path) != error_message:
                    log.warning("usb: cannot read %s: %s", name, error_message)
                self._open_errors[path] = error_message

    def _open_device(self, path: Path) -> str | None:
        """Open the device at `path`. Return an error message, or None on success."""
        try:
            # Imported lazily: evdev imports asyncio, which is not needed without USB buttons.
            from firmware_host.devices.usb_device import UsbDevice

            device = self._devices[path] = UsbDevice(path)
        except ImportError as error:
            return f"python-evdev is not installed ({error}). {INSTALL_EVDEV_HINT}"
        except PermissionError:
            return f"no permission for {path}. {INPUT_GROUP_HINT}"
        except OSError as error:
            return str(error)
        self._selector.register(device, selectors.EVENT_READ, path)
        log.info("usb: %s is plugged in", device.name)
        return None

    def _read_device(self, path: Path) -> None:
        try:
            for change in self._devices[path].read_changes():
                self._post_event(change)
        except BlockingIOError:
            pass
        except OSError:
            self._remove_device(path)

    def _remove_device(self, path: Path) -> None:
        device = self._devices.pop(path)
        self._selector.unregister(device)
        for change in device.close(self._clock()):
            self._post_event(change)
        log.info("usb: %s is unplugged", device.name)
