"""The board's network address, host names and invitation QR code."""

import socket
from ipaddress import IPv4Address

import ifaddr
import segno

from firmware_host.engine.board_status import Invitation


def get_lan_address() -> str | None:
    """Return the first LAN IPv4 address, or None.

    Queries the interfaces instead of the routing table, because a hotspot has no default route.
    """
    adapters = sorted(
        ifaddr.get_adapters(), key=lambda entry: (entry.name[:2] != "wl", entry.name[:1] != "e")
    )
    for address in (
        IPv4Address(entry.ip) for adapter in adapters for entry in adapter.ips if entry.is_IPv4
    ):
        if not (address.is_loopback or address.is_link_local):
            return str(address)
    return None


def get_host_names() -> list[str]:
    """Return the board's host names. mDNS names a second board on a network NAME-2.local."""
    name = socket.gethostname()
    short_name = name.partition(".")[0]
    return [
        name,
        f"{short_name}.local",
        *(f"{short_name}-{number}.local" for number in range(2, 10)),
    ]


def build_invitation(host: str, port: int, code: str) -> Invitation:
    """Build the `Invitation` for `host`, `port` and the join `code`.

    An uppercase URL limits the QR code to 25 modules, so each gets 2×2 pixels on the OLED.
    """
    address = host if port == 80 else f"{host}:{port}"
    symbol = segno.make_qr(f"HTTP://{address}/J/{code}", error="L")
    return Invitation(address, code, tuple(bytes(row) for row in symbol.matrix))
