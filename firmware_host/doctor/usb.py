"""Checks which USB buttons are plugged in and whether the board can read them."""

from importlib.util import find_spec

from firmware_host.devices.usb import INSTALL_EVDEV_HINT, list_input_devices
from firmware_host.doctor.findings import Findings, make_ok, make_warning
from firmware_host.doctor.machine import Installation


def check_usb(installation: Installation) -> Findings:
    devices = (
        list_input_devices(installation.machine.root) if installation.config.usb.fitted else {}
    )
    failures = [installation.machine.check_device_access(path, "input") for path in devices]
    failure = next(filter(None, failures), None)
    is_required = installation.config.pins.red is None
    names = ", ".join(dict.fromkeys(devices.values()))
    if not devices:
        if is_required:
            fix = "Plug in a keyboard or other USB buttons, and leave [usb] fitted at true."
            yield make_warning("the board has no red button, neither on a pin nor on USB", fix)
    elif not find_spec("evdev"):
        yield make_warning(
            f"{names} cannot play: python-evdev is missing", f"{INSTALL_EVDEV_HINT}."
        )
    elif failure:
        # A board with wired buttons works without access to the developer's keyboard.
        yield failure if is_required else make_warning(failure.text, failure.fix)
    else:
        yield make_ok(f"{names} can play")
