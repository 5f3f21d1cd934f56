"""`partyboard run` as systemd starts it, from start-up to power-off through the host API."""

import asyncio
import socket
from contextlib import asynccontextmanager

import aiohttp

from firmware_host.storage import history
from tests.cli.test_run import VIRTUAL_MODULE, daemon  # noqa: F401
from tests.web.host.test_backups import FIRST_RELEASE_BACKUP, build_headers
from tests.web.simulator.harness import wait_until


def is_listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


async def send_request(websocket, body):
    """Send `body`, and return the state parts that arrive up to its reply."""
    await websocket.send_json({"id": 1, "body": body})
    parts = {}
    while "replies" not in parts:
        parts |= await websocket.receive_json()
    return parts


@asynccontextmanager
async def connect_as_host(port):
    """Become the host with the code on the loopback TV, and yield the session and its socket."""
    options = {"cookie_jar": aiohttp.CookieJar(unsafe=True), "raise_for_status": True}
    async with aiohttp.ClientSession(f"http://127.0.0.1:{port}", **options) as session:
        await session.post("/join")
        websocket = await session.ws_connect("/host/socket")
        parts = await send_request(websocket, {"type": "request_host_role", "by_code": True})
        async with session.ws_connect("/party/tv") as kiosk:
            code = (await kiosk.receive_json())["system"]["code"]["code"]
        request_id = parts["approvals"]["outgoing"]["id"]
        await send_request(
            websocket, {"type": "enter_code", "request_id": request_id, "code": code}
        )
        yield session, websocket


async def restore_backup(port, backup):
    async with connect_as_host(port) as (session, _websocket):
        path, headers = "/host/api/restore?config=no", build_headers(is_adult=True)
        return await (await session.post(path, data=backup, headers=headers)).json()


async def request_power_off(port):
    async with connect_as_host(port) as (_session, websocket):
        await websocket.send_json({"body": {"type": "power_off"}})
        await websocket.receive()


def test_restore_exits_with_zero_and_power_off_with_configured_status(daemon):  # noqa: F811
    with socket.create_server(("127.0.0.1", 0)) as listener:
        port = listener.getsockname()[1]
    daemon.config.write_text(f"{daemon.config.read_text()}[web]\nport = {port}\nat_start = true\n")

    def start_daemon():
        daemon.spawn_and_wait_ready(VIRTUAL_MODULE, PARTYBOARD_POWER_OFF_STATUS="10")
        wait_until(lambda: is_listening(port))

    start_daemon()
    result = asyncio.run(restore_backup(port, FIRST_RELEASE_BACKUP.read_bytes()))
    assert result == {"games": 3, "decks": 1, "warnings": []}
    assert daemon.wait_for_exit()[0] == 0

    start_daemon()
    asyncio.run(request_power_off(port))
    assert daemon.wait_for_exit()[0] == 10
    assert len(history.list_games(daemon.state_dir, 10)) == 3
