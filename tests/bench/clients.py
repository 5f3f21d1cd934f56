"""TV and phone clients on loopback. They use only the HTTP routes and WebSocket messages."""

import asyncio
import random
from contextlib import AsyncExitStack, asynccontextmanager

import aiohttp

from tests.bench.process import TIMEOUT_SECONDS, MeasurementError

ASSET_PATHS = ("/join", "/games/activity.js")


class PageClient:
    def __init__(self, socket, changed):
        self.socket = socket
        self.state = {}  # the game's page state
        self.point_count = 0  # drawing points received so far
        self._changed = changed

    async def receive_updates(self):
        async for message in self.socket:
            parts = message.json()
            if "page" in parts:
                self.state = parts["page"] or {}
            self.point_count += len(parts.get("ink", {}).get("points", ()))
            self._changed.set()

    async def send_action(self, key, **extra_fields):
        await self.socket.send_json(
            {
                "body": {
                    "type": "action",
                    "action_id": key,
                    "state_version": self.state["state_version"],
                    **extra_fields,
                }
            }
        )

    async def send_stroke(self, point_count):
        stroke = [
            [random.randrange(1000), random.randrange(1000), n and 1] for n in range(point_count)
        ]
        await self.socket.send_json({"body": {"type": "draw", "ink": stroke}})


class ClientGroup:
    def __init__(self):
        self.pages = []  # the TV first
        self.changed = asyncio.Event()

    @property
    def tv(self):
        return self.pages[0]

    def find_phone_with(self, key):
        """Return the first phone whose state has a truthy `key`, or None."""
        return next((phone for phone in self.pages[1:] if phone.state.get(key)), None)

    async def wait_until(self, predicate, description):
        try:
            async with asyncio.timeout(TIMEOUT_SECONDS):
                while not predicate():
                    self.changed.clear()
                    await self.changed.wait()
        except TimeoutError:
            raise MeasurementError(
                f"timed out waiting for {description}; TV state: {self.tv.state}"
            ) from None


@asynccontextmanager
async def connect_clients(port, phone_count):
    """Connect a TV and `phone_count` phones, which are seated in two teams."""
    clients = ClientGroup()
    async with AsyncExitStack() as stack:
        for index in range(1 + phone_count):
            cookies = aiohttp.CookieJar(unsafe=True)
            session = aiohttp.ClientSession(f"http://127.0.0.1:{port}", cookie_jar=cookies)
            await stack.enter_async_context(session)
            for path in ("/join" if index else "/tv", *ASSET_PATHS):
                await (await session.get(path, raise_for_status=True)).read()
            await session.post("/join" if index else "/join?tv", raise_for_status=True)
            socket = await session.ws_connect("/party/phone" if index else "/party/tv")
            clients.pages.append(page := PageClient(socket, clients.changed))
            stack.callback(asyncio.create_task(page.receive_updates()).cancel)
            if index:
                await socket.send_json(
                    {"body": {"type": "take_seat", "seat": index % 2, "name": f"Guest {index}"}}
                )
        phones = clients.pages[1:]
        await clients.wait_until(
            lambda: all("role" in phone.state for phone in phones), "the seats"
        )
        yield clients
