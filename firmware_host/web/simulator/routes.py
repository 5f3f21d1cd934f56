"""The simulator's page, static files and WebSocket. All are loopback-only."""

import asyncio
from collections.abc import Mapping
from contextlib import aclosing, suppress
from pathlib import Path

from aiohttp import WSCloseCode, WSMsgType, web
from msgspec import UNSET, DecodeError

from firmware_host.virtual.board import VirtualBoard
from firmware_host.web import page_translation
from firmware_host.web.security_middleware import create_directory_handler, require_loopback
from firmware_host.web.simulator.buttons import VirtualButtons
from firmware_host.web.simulator.cables import Cables
from firmware_host.web.simulator.commands import Command, decode_command
from firmware_host.web.simulator.device_updates import DeviceUpdates, describe_board
from firmware_host.web.simulator.gamepads import PageGamepads

STATIC_DIR = Path(__file__).parent / "static"
MAX_MESSAGE_BYTES = 256
MAX_PAGES = 16
MAX_COMMANDS_PER_SECOND = 500
HEARTBEAT_SECONDS = 20.0


def add_simulator_routes(
    app: web.Application, board: VirtualBoard, cables: Cables, links: Mapping[str, str]
) -> None:
    """Serve the simulator at / of `app`, which must have the security middleware.

    `links` maps titles to paths for the page header.
    """
    handler = _SocketHandler(board, cables, links)
    app.router.add_get(
        "/", require_loopback(page_translation.create_page_handler(STATIC_DIR / "index.html"))
    )
    app.router.add_get("/simulator/socket", require_loopback(handler.handle_connection))
    app.router.add_get("/simulator/{name}", require_loopback(create_directory_handler(STATIC_DIR)))
    app.on_shutdown.append(handler.close)


class _SocketHandler:
    def __init__(self, board: VirtualBoard, cables: Cables, links: Mapping[str, str]) -> None:
        self._board = board
        self._cables = cables
        self._links = links
        self._buttons = VirtualButtons(board)
        self._updates = DeviceUpdates(board, cables)
        self._sockets: set[web.WebSocketResponse] = set()

    async def handle_connection(self, request: web.Request) -> web.StreamResponse:
        if len(self._sockets) >= MAX_PAGES:
            raise web.HTTPServiceUnavailable(text=f"{MAX_PAGES} pages are open already.")
        socket = web.WebSocketResponse(
            max_msg_size=MAX_MESSAGE_BYTES, heartbeat=HEARTBEAT_SECONDS, compress=False, timeout=1
        )
        await socket.prepare(request)
        self._sockets.add(socket)
        send_task = asyncio.create_task(self._send_updates(socket))
        gamepads = PageGamepads(self._cables)
        try:
            await self._receive_commands(socket, gamepads)
        finally:
            gamepads.release_all()
            send_task.cancel()
            self._sockets.remove(socket)
            await asyncio.shield(self._buttons.release_all(socket))
        return socket

    async def close(self, _: web.Application) -> None:
        pending_closes = [
            socket.close(code=WSCloseCode.GOING_AWAY, drain=False) for socket in self._sockets
        ]
        await asyncio.gather(*pending_closes)

    async def _send_updates(self, socket: web.WebSocketResponse) -> None:
        with suppress(ConnectionError):
            await socket.send_json({"board": describe_board(self._board.config, self._links)})
            async with aclosing(self._updates.iter_updates()) as updates:
                async for update in updates:
                    await socket.send_json(update)

    async def _receive_commands(
        self, socket: web.WebSocketResponse, gamepads: PageGamepads
    ) -> None:
        async for message in socket:
            command = None
            if message.type is WSMsgType.TEXT:
                with suppress(DecodeError):
                    command = decode_command(message.data)
            if command is None or not await self._handle_command(command, socket, gamepads):
                reason = b"expected one of press, release, turn, gamepad, plug and unplug"
                await socket.close(code=WSCloseCode.UNSUPPORTED_DATA, message=reason)
                return
            await asyncio.sleep(1 / MAX_COMMANDS_PER_SECOND)

    async def _handle_command(
        self, command: Command, socket: web.WebSocketResponse, gamepads: PageGamepads
    ) -> bool:
        """Apply `command`. Return False if it exceeds the limit of gamepad keys down."""
        if command.press is not UNSET:
            await self._buttons.press_button(command.press, socket)
        elif command.release is not UNSET:
            await self._buttons.release_button(command.release, socket)
        elif command.turn is not UNSET:
            self._board.turn_dial(command.turn)
        elif command.gamepad is not UNSET:
            return gamepads.handle_change(command.gamepad)
        elif command.plug is not UNSET:
            await self._cables.plug_cable(command.plug)
        elif command.unplug is not UNSET:
            await self._cables.unplug_cable(command.unplug)
        return True
