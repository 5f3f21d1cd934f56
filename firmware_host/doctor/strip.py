"""Checks the bridge's serial port, and the LED layout against the bridge and the supply."""

import os
from pathlib import Path

from firmware_host.config.sections import USB_MILLIAMPS
from firmware_host.config.strip_target import parse_wled_address, suggest_ddp_url
from firmware_host.devices import probes
from firmware_host.devices.colour import IDLE_MILLIAMPS
from firmware_host.devices.strip import list_usb_serial_ports
from firmware_host.doctor import wled
from firmware_host.doctor.findings import (
    Finding,
    Findings,
    make_failure,
    make_note,
    make_ok,
    make_warning,
)
from firmware_host.doctor.machine import INSTALL_COMMAND, Installation, Machine

BRIDGE_MAX_LEDS = 512
MAX_IDLE_CURRENT_RATIO = 1 / 3

_PORT_CONFLICT_HINTS = {
    "brltty": "Unless you use a braille display, run `sudo apt remove brltty`, and replug.",
    "ModemManager": f"{INSTALL_COMMAND} adds a udev rule that keeps it off. Then replug.",
}


def check_port(installation: Installation) -> Findings:
    strip = installation.config.strip
    if not strip.fitted:
        yield make_ok("none is fitted, as the config says")
        return
    if address := parse_wled_address(strip.port):
        yield from wled.check_wled(installation, address)
    elif suggested_url := suggest_ddp_url(strip.port or ""):
        yield make_failure(
            f"{strip.port} is no serial port", f'For WLED, set [strip] port = "{suggested_url}".'
        )
    else:
        yield from _check_serial_port(installation)


def _check_serial_port(installation: Installation) -> Findings:
    machine, strip = installation.machine, installation.config.strip
    detected_ports = list_usb_serial_ports()
    port = strip.port or (detected_ports[0] if len(detected_ports) == 1 else None)
    if port is None and detected_ports:
        fix = "Unplug the others, or set [strip] port to the bridge's."
        yield make_failure(
            f"there are several USB serial adapters: {_format_port_names(machine, detected_ports)}",
            fix,
        )
    elif port is None or not ("://" in port or Path(port).exists()):
        yield _diagnose_missing_port(machine, port, detected_ports)
    elif "://" not in port and (failure := _check_port_access(installation, Path(port))):
        yield failure
    elif installation.is_running:
        yield make_ok(f"{port} is there for the board")
    else:
        yield _check_greeting(port, strip.baud)


def check_layout(installation: Installation) -> Findings:
    strip = installation.config.strip
    if not strip.fitted:
        return
    led_count, max_milliamps = strip.led_count, strip.max_milliamps
    uses_bridge = parse_wled_address(strip.port) is None
    if uses_bridge and led_count > BRIDGE_MAX_LEDS:
        fix = "Lower [strip] leds_per_space or first_led, or use a WLED device."
        yield make_warning(
            f"the layout spans {led_count} LEDs, and our bridge drives only {BRIDGE_MAX_LEDS}", fix
        )
    if (idle_milliamps := led_count * IDLE_MILLIAMPS) > max_milliamps * MAX_IDLE_CURRENT_RATIO:
        yield make_warning(
            f"even when dark, {led_count} LEDs take {idle_milliamps} mA "
            f"of the {max_milliamps} mA cap, so all will be dim",
            "Use fewer, or give the strip its own supply and raise both caps (wiring.md).",
        )
    if uses_bridge and max_milliamps > USB_MILLIAMPS:
        yield make_note(
            f"a cap of {max_milliamps} mA needs the strip on its own supply, "
            f"and our bridge flashed with `make flash MAX_MILLIAMPS={max_milliamps}`"
        )


def _diagnose_missing_port(
    machine: Machine, port: str | None, detected_ports: list[str]
) -> Finding:
    text = f"there is no {port}" if port else "there is no USB serial adapter"
    if detected_ports:
        port_names = _format_port_names(machine, detected_ports)
        return make_failure(text, f"Take `port` out of [strip], or set it to {port_names}.")
    if any(process.name == "brltty" for process in machine.list_processes()):
        return make_failure(
            f"{text}, and brltty, which takes them over, is running", _PORT_CONFLICT_HINTS["brltty"]
        )
    return make_failure(
        text,
        "Plug the Nano in, with a cable that carries data. For WLED over Wi-Fi, set [strip] port "
        'to "ddp://ADDRESS"; for no strip, set [strip] fitted = false.',
    )


def _check_port_access(installation: Installation, port: Path) -> Finding | None:
    if not port.is_char_device():
        return make_failure(f"{port} is not a serial port", "Mend [strip] port, or take it out.")
    for process in installation.machine.find_processes_using(port):
        if process not in installation.daemons:
            fix = _PORT_CONFLICT_HINTS.get(process.name, "Close that program.")
            return make_failure(f"{port} is held by {process.name}, process {process.pid}", fix)
    return installation.machine.check_device_access(port, "dialout")


def _check_greeting(port: str, baud: int) -> Finding:
    try:
        if probes.probe_bridge(port, baud):
            return make_ok(f"a bridge greets on {port} at {baud} baud")
    except (OSError, ValueError) as error:
        fix = "Check [strip] port and baud. With sudo, doctor can name whoever holds it."
        return make_failure(f"{port} does not open: {error}", fix)
    return make_warning(
        f"{port} opens, but nothing greets at {baud} baud",
        "Load the firmware with `make flash`, or set [strip] baud to the bridge's. WLED greets "
        "only as it starts, and may be fine.",
    )


def _format_port_names(machine: Machine, ports: list[str]) -> str:
    """List `ports` by USB path, because device numbers change and CH340 clones share an id."""
    links = {
        os.path.realpath(link): str(link) for link in machine.root.glob("dev/serial/by-path/*")
    }
    return " or ".join(links.get(port, port) for port in ports)
