"""The strip's target: a serial port, or `ddp://HOST` for a networked WLED device."""

import re
from typing import NamedTuple

from firmware_host.config.validation import InvalidValueError, format_value, validate_text

DDP_PORT = 4048

_HOST = r"(?:[\w-]{1,63}\.)*[\w-]{1,63}\.?"
_DDP = re.compile(rf"ddp://({_HOST})(?::(\d{{1,5}}))?/?", re.IGNORECASE | re.ASCII)
_WEB_ADDRESS = re.compile(
    rf"(?:https?|udp|wled)://({_HOST}).*|(\d+(?:\.\d+){{3}}|[\w-]+\.(?:local|lan))(?::\d+)?/?",
    re.IGNORECASE | re.ASCII,
)


class WledAddress(NamedTuple):
    host: str
    port: int = DDP_PORT


def parse_wled_address(target: str | None) -> WledAddress | None:
    """Return the address in a ddp:// `target`, or None for a serial port."""
    match = _DDP.fullmatch(target or "")
    return WledAddress(match[1], int(match[2] or DDP_PORT)) if match else None


def suggest_ddp_url(target: str) -> str | None:
    """Return the ddp:// form of `target` if it is an address as shown in WLED's app."""
    match = _WEB_ADDRESS.fullmatch(target)
    return f"ddp://{match[1] or match[2]}" if match else None


def validate_strip_target(value: object) -> str:
    target = validate_text(value)
    address = parse_wled_address(target)
    if target.lower().startswith("ddp:") and not (address and 0 < address.port < 65536):
        raise InvalidValueError(
            'must be ddp:// and a name or an IPv4 address, such as "ddp://192.168.1.50", '
            f"not {format_value(value)}"
        )
    return target
