"""The server thread's entry point under `partyboard run`."""

import asyncio
import socket
from collections.abc import Callable
from concurrent.futures import Future
from pathlib import Path

from aiohttp import web

from firmware_host.web.app import create_party_app, redirect_to_join
from firmware_host.web.installation import Installation
from firmware_host.web.party.party import Party

ReadyCallback = Callable[[Party, web.Application], None]


def run_server(
    bind_address: tuple[str, int],
    state_dir: Path,
    installation: Installation,
    on_ready: ReadyCallback,
    stop_future: Future[None],
) -> None:
    with socket.create_server(bind_address) as listener:
        asyncio.run(_serve_until_stopped(listener, state_dir, installation, on_ready, stop_future))


async def _serve_until_stopped(
    listener: socket.socket,
    state_dir: Path,
    installation: Installation,
    on_ready: ReadyCallback,
    stop_future: Future[None],
) -> None:
    party = Party(listener.getsockname(), state_dir)
    app = create_party_app(party, installation, lan=True)
    app.router.add_get("/", redirect_to_join)
    runner = web.AppRunner(app, access_log=None, shutdown_timeout=1)
    await runner.setup()
    try:
        on_ready(party, app)
        await web.SockSite(runner, listener).start()
        await asyncio.wrap_future(stop_future)
    finally:
        await runner.cleanup()
