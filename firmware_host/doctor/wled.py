"""Checks that a WLED device responds, receives frames and displays them unmodified."""

import socket
import time
from contextlib import closing, suppress
from typing import Any

from firmware_host.config.strip_target import WledAddress
from firmware_host.devices import wled
from firmware_host.doctor.findings import Finding, Findings, make_failure, make_ok, make_warning
from firmware_host.doctor.machine import Installation

MAX_ATTEMPTS = 5
RETRY_DELAY_SECONDS = 0.1

_ADDRESS_HINT = "WLED's app lists its address: put that in [strip] port, as ddp://ADDRESS."
_LED_SETTINGS_HINT = "In WLED's Config, LED Preferences,"
_SYNC_SETTINGS_HINT = "In WLED's Config, Sync Interfaces,"


def check_wled(installation: Installation, address: WledAddress) -> Findings:
    host, required_led_count = address.host, installation.config.strip.led_count
    try:
        ip = socket.gethostbyname(host)
        info = wled.fetch_info(ip)
        yield make_ok(f"WLED {info.version[:20]!r} answers at {host}, with {info.led_count} LEDs")
        if info.led_count < required_led_count:
            fix = f"{_LED_SETTINGS_HINT} set the length to {required_led_count} or more."
            yield make_failure(
                f"the track needs {required_led_count} LEDs, so its end stays dark", fix
            )
        yield _check_frame_delivery(installation, ip, address.port)
        yield from _check_settings(ip)
    except socket.gaierror:
        yield make_failure(f"the network knows no {host}", _ADDRESS_HINT)
    except wled.NotWledError:
        yield make_failure(f"what answers at {host} is not WLED", _ADDRESS_HINT)
    except OSError as error:
        fix = "Switch it on, and have it join the same Wi-Fi as the board, on 2.4 GHz."
        cause = error.strerror or error
        yield make_failure(f"no WLED answers at {host} ({cause})", f"{fix} {_ADDRESS_HINT}")


def _check_frame_delivery(installation: Installation, ip: str, port: int) -> Finding:
    """Check that DDP frames arrive. Send a blank frame unless the running daemon sends its own."""
    if not installation.is_running:
        with closing(wled.WledStrip(installation.config.strip.led_count)) as strip:
            strip.set_destination((ip, port))
    for _ in range(MAX_ATTEMPTS):
        if (source := wled.fetch_info(ip).live_source) == "DDP":
            return make_ok("it takes pictures by DDP")
        time.sleep(RETRY_DELAY_SECONDS)
    if source:
        return make_failure(
            f"it is showing {source[:20]!r} from another program", "Stop that program."
        )
    fix = (
        f"WLED listens on UDP port {WledAddress(ip).port}: let that through any firewall, and "
        "update a WLED older than 0.13."
    )
    return make_failure(f"pictures sent to port {port} do not arrive", fix)


def _check_settings(ip: str) -> Findings:
    if _fetch_json_object(ip, "/json/state").get("lor"):
        fix = "Open WLED's page and end the override, or restart WLED."
        yield make_failure("it is set to override live pictures with its own effect", fix)
    match _fetch_json_object(ip, "/json/cfg"):
        case {"if": {"live": dict(live_settings)}}:
            if live_settings.get("maxbri") is False:
                fix = f'{_SYNC_SETTINGS_HINT} tick "Force max brightness".'
                yield make_warning("it dims the pictures again, which can put the spaces out", fix)
            if live_settings.get("no-gc") is False:
                fix = f'{_SYNC_SETTINGS_HINT} tick "Disable realtime gamma correction".'
                yield make_warning("it corrects gamma again, which puts the spaces out", fix)


def _fetch_json_object(ip: str, path: str) -> dict[str, Any]:
    """Return the JSON object at `path`, or an empty dict if WLED protects it with a PIN."""
    with suppress(wled.NotWledError):
        if isinstance(response := wled.fetch_json(ip, path), dict):
            return response
    return {}
