"""One input device, read through python-evdev. Buttons and axes are reported as keys."""

import fcntl
import struct
import time
from collections.abc import Iterator
from pathlib import Path

import evdev
from evdev import ecodes

from firmware_host.board.usb_keys import KeyEvent, UsbKey

EVIOCSCLOCKID = 0x400445A0  # python-evdev has no wrapper for this ioctl
POINTER_KEYS = {*range(ecodes.BTN_MOUSE, ecodes.BTN_JOYSTICK), *range(ecodes.BTN_DIGI, 0x150)}
GAMEPAD_KEYS = {
    *range(ecodes.BTN_JOYSTICK, ecodes.BTN_DIGI),
    *range(ecodes.BTN_TRIGGER_HAPPY, 0x2E8),
}
STICK_AXES = {ecodes.ABS_X, ecodes.ABS_Y, ecodes.ABS_RX, ecodes.ABS_RY}
HAT_AXES = set(range(ecodes.ABS_HAT0X, ecodes.ABS_HAT3Y + 1))
# A trigger rests at its minimum, so only positive deflection counts as a press.
TRIGGER_AXES = {ecodes.ABS_Z, ecodes.ABS_RZ, ecodes.ABS_GAS, ecodes.ABS_BRAKE}
PRESS_THRESHOLD, RELEASE_THRESHOLD = 0.6, 0.4  # fractions of full deflection, with hysteresis
KEY_REPEAT_VALUE = 2  # the event value for auto-repeat of a held key


class UsbDevice:
    """Methods raise OSError after unplugging. Not grabbed, so a console also gets its keys."""

    def __init__(self, path: Path) -> None:
        self._device = device = evdev.InputDevice(str(path))
        try:
            # By default, events use the wall clock, which can jump by hours on a Pi.
            fcntl.ioctl(device.fd, EVIOCSCLOCKID, struct.pack("i", time.CLOCK_MONOTONIC))
            capabilities = device.capabilities(absinfo=False)
            is_gamepad = GAMEPAD_KEYS.intersection(capabilities.get(ecodes.EV_KEY, ()))
            axes = (STICK_AXES | HAT_AXES | TRIGGER_AXES).intersection(
                capabilities.get(ecodes.EV_ABS, ())
            )
            self._axes = {axis: device.absinfo(axis) for axis in axes if is_gamepad}
            self._pressed_keys: set[str] = set()
            self._pressed_keys = self._read_pressed_keys()
        except OSError:
            device.close()
            raise
        self.name = device.name
        # python-evdev returns these as signed integers.
        self._model = f"{device.info.vendor & 0xFFFF:04x}:{device.info.product & 0xFFFF:04x}"
        # For USB, `phys` is like "usb-3f980000.usb-1.2/input0". For Bluetooth it is the adapter's
        # address.
        usb_port = device.phys.partition("/")[0]
        self._location = device.uniq if device.info.bustype == ecodes.BUS_BLUETOOTH else usb_port
        self._reported_keys: set[str] = set()  # excludes keys already down at open
        self._is_discarding = False

    def fileno(self) -> int:
        return self._device.fd

    def read_changes(self) -> Iterator[KeyEvent]:
        for event in self._device.read():
            yield from self._update_pressed_keys(
                self._get_keys_after_event(event), event.timestamp()
            )

    def close(self, now: float) -> list[KeyEvent]:
        """Close the device and return release events for the keys that were down."""
        self._device.close()
        return list(self._update_pressed_keys(set(), now))

    def _get_keys_after_event(self, event: evdev.InputEvent) -> set[str]:
        if event.type == ecodes.EV_SYN:
            # After an overflow, evdev requires skipping to the next report and querying the state.
            needs_resync = self._is_discarding and event.code == ecodes.SYN_REPORT
            self._is_discarding = not needs_resync and (
                self._is_discarding or event.code == ecodes.SYN_DROPPED
            )
            return self._read_pressed_keys() if needs_resync else self._pressed_keys
        if self._is_discarding:
            return self._pressed_keys
        if event.type == ecodes.EV_ABS and event.code in self._axes:
            other_keys = self._pressed_keys - {f"axis{event.code}-", f"axis{event.code}+"}
            return other_keys | self._get_axis_keys(event.code, event.value)
        if (
            event.type != ecodes.EV_KEY
            or event.value == KEY_REPEAT_VALUE
            or event.code in POINTER_KEYS
        ):
            return self._pressed_keys
        key = {f"key{event.code}"}
        return self._pressed_keys | key if event.value else self._pressed_keys - key

    def _read_pressed_keys(self) -> set[str]:
        pressed_keys = {
            f"key{code}" for code in self._device.active_keys() if code not in POINTER_KEYS
        }
        return pressed_keys.union(
            *(self._get_axis_keys(axis, self._device.absinfo(axis).value) for axis in self._axes)
        )

    def _get_axis_keys(self, axis: int, value: int) -> set[str]:
        low, high = self._axes[axis].min, self._axes[axis].max
        deflection = (2 * value - low - high) / max(high - low, 1)
        code = f"axis{axis}{'+' if deflection > 0 else '-'}"
        exceeds_threshold = abs(deflection) > (
            RELEASE_THRESHOLD if code in self._pressed_keys else PRESS_THRESHOLD
        )
        return (
            {code} if exceeds_threshold and (deflection > 0 or axis not in TRIGGER_AXES) else set()
        )

    def _update_pressed_keys(self, pressed_keys: set[str], timestamp: float) -> Iterator[KeyEvent]:
        released, pressed = self._reported_keys - pressed_keys, pressed_keys - self._pressed_keys
        self._pressed_keys, self._reported_keys = (
            pressed_keys,
            (self._reported_keys & pressed_keys) | pressed,
        )
        for code in (*sorted(released), *sorted(pressed)):
            yield KeyEvent(
                UsbKey(self._model, self._location, code), code in pressed_keys, timestamp
            )
