"""A blocking client of the host's page on loopback. Its methods may be called from any thread."""

import asyncio
import io
import threading
from contextlib import ExitStack

import aiohttp

from tests.bench.process import TIMEOUT_SECONDS


class HostPage(ExitStack):
    def __init__(self, port):
        super().__init__()
        self._state, self._replies = {}, asyncio.Queue()
        self._loop = asyncio.new_event_loop()
        thread = threading.Thread(target=self._loop.run_forever, daemon=True)
        thread.start()
        self.callback(self._loop.close)
        self.callback(thread.join)
        self.callback(self._loop.call_soon_threadsafe, self._loop.stop)
        self._run_coroutine(self._open_socket(port))
        self.callback(lambda: self._run_coroutine(self._close_session()))

    def send_request(self, body):
        """Send the message `body` and return its reply."""
        self._run_coroutine(self._socket.send_json({"id": 0, "body": body}))
        return self._run_coroutine(self._replies.get())

    def fetch_state(self):
        self.send_request({"type": "ping"})
        return self._state

    def post_file(self, path, content):
        self._run_coroutine(self._post_file(f"/host/api/{path}", content))

    def _run_coroutine(self, coroutine):
        return asyncio.run_coroutine_threadsafe(coroutine, self._loop).result(TIMEOUT_SECONDS)

    async def _post_file(self, path, content):
        await (
            await self._session.post(path, data=io.BytesIO(content), raise_for_status=True)
        ).read()

    async def _open_socket(self, port):
        cookies = aiohttp.CookieJar(unsafe=True)
        self._session = aiohttp.ClientSession(f"http://127.0.0.1:{port}", cookie_jar=cookies)
        await self._post_file("/join", b"")
        self._socket = await self._session.ws_connect("/host/socket")
        self._reader = asyncio.create_task(self._receive_updates())

    async def _close_session(self):
        await self._socket.close()
        await self._reader
        await self._session.close()

    async def _receive_updates(self):
        async for message in self._socket:
            parts = message.json()
            self._state = self._state | parts
            for reply in parts.get("replies", ()):
                self._replies.put_nowait(reply)
