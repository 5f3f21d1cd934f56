"""Updates the invitation when an installed board's network changes; builds the Wi-Fi QR code."""

import asyncio
from collections.abc import AsyncIterator

import segno
from aiohttp import web
from segno.helpers import make_wifi_data

from firmware_host.engine.commands.session import ShowWifiCode
from firmware_host.engine.system_state import Network
from firmware_host.web.party.party import Party


async def watch_network(party: Party, _: web.Application) -> AsyncIterator[None]:
    async def apply_network_changes() -> None:
        last_network = None
        while True:
            await party.link.wait_for_change()  # the first change is the daemon attaching
            if (
                network := party.link.engine.context.status.system.network
            ) and network != last_network:
                last_network = network
                party.is_port_80_forwarded = True  # the network service also forwards port 80
                party.refresh_invitation()
                party.link.post_command(ShowWifiCode(build_wifi_qr_code(network)))

    task = asyncio.create_task(apply_network_changes())
    yield
    task.cancel()


def build_wifi_qr_code(network: Network) -> tuple[bytes, ...]:
    if network.mode != "hotspot":
        return ()
    symbol = segno.make_qr(make_wifi_data(network.name, network.password, "WPA"), error="L")
    return tuple(bytes(row) for row in symbol.matrix)
