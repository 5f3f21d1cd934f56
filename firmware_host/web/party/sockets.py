"""A page's WebSocket handler and its limits."""

import asyncio
import time
from collections import Counter
from contextlib import suppress

from aiohttp import WSCloseCode, WSMsgType, web

from firmware_host.engine.commands.game_problems import SetGameProblems
from firmware_host.engine.viewer import ViewerKind
from firmware_host.games import registry
from firmware_host.locales import _
from firmware_host.web.party import limits
from firmware_host.web.party.client import Client
from firmware_host.web.party.guests import Guest
from firmware_host.web.party.message_router import InvalidMessageError, MessageRouter
from firmware_host.web.party.party import Party
from firmware_host.web.security_middleware import is_loopback

HEARTBEAT_SECONDS = 20.0
MAX_CLOSE_REASON_BYTES = 123  # RFC 6455, section 5.5


async def serve_socket(
    party: Party, router: MessageRouter, kind: ViewerKind, request: web.Request
) -> web.StreamResponse:
    guest = party.guest_list.find_guest(request)
    if guest is None and not (kind is ViewerKind.TV and is_loopback(request)):
        raise web.HTTPForbidden(text=_("Join with the board's code first."))
    if kind is ViewerKind.HOST and (problems := await asyncio.to_thread(registry.check_games)):
        party.link.post_command(SetGameProblems(problems))
    require_page_capacity(party, guest)
    socket = web.WebSocketResponse(
        heartbeat=HEARTBEAT_SECONDS,
        max_msg_size=limits.MAX_MESSAGE_BYTES + 1,
        compress=False,
        timeout=1,
    )
    await socket.prepare(request)
    client = Client(request, socket, guest, kind)
    if replaced_client := _select_client_to_replace(party, guest):
        replaced_client.abort_connection()
    party.add_client(client)
    if guest and kind is ViewerKind.PERSON:
        guest.language = client.requested_language
    writer = asyncio.create_task(_write_updates(party, client))
    try:
        if violation := await _read_messages(party, router, client, socket):
            await socket.close(code=WSCloseCode.POLICY_VIOLATION, message=violation.encode())
    finally:
        party.remove_client(client)
        writer.cancel()
        if guest:
            party.guest_list.update_last_seen(guest)
    return socket


def require_page_capacity(party: Party, guest: Guest | None) -> None:
    is_full = len(_list_open_clients(party)) >= limits.MAX_PAGES
    if is_full and _select_client_to_replace(party, guest) is None:
        message = _("Too many pages are open: {count}.").format(count=limits.MAX_PAGES)
        raise web.HTTPServiceUnavailable(text=message)


def _select_client_to_replace(party: Party, guest: Guest | None) -> Client | None:
    """Return the client to close for a new socket of `guest`, or None.

    A lost Wi-Fi leaves a dead socket until its heartbeat times out. So at a limit, the client that
    has been silent longest is closed, unless it is the only one of another browser.
    """
    clients = _list_open_clients(party)
    candidates = [client for client in clients if guest and client.guest is guest]
    if len(candidates) < limits.MAX_PAGES_PER_GUEST:
        if len(clients) < limits.MAX_PAGES:
            return None
        socket_counts = Counter([guest, *(client.guest for client in clients)])
        candidates = [client for client in clients if socket_counts[client.guest] > 1]
    return min(candidates, key=lambda client: client.last_message_at, default=None)


def _list_open_clients(party: Party) -> list[Client]:
    """Omit aborted clients, which stay in `party.clients` until their handler has returned."""
    return [
        client for client in party.clients if client.transport and not client.transport.is_closing()
    ]


async def _write_updates(party: Party, client: Client) -> None:
    with suppress(ConnectionError):
        await client.send_updates(party.build_client_state, party.drawing)


async def _read_messages(
    party: Party, router: MessageRouter, client: Client, socket: web.WebSocketResponse
) -> str | None:
    """Read until the client disconnects, or return the reason for closing the connection."""
    burst_size = limits.MESSAGE_BURST_SIZE
    rate_limit = limits.RateLimit(
        burst_size, period_seconds=burst_size / limits.MESSAGES_PER_SECOND
    )
    async for message in socket:
        if message.type is WSMsgType.ERROR or (
            client.guest and not party.guest_list.has_guest(client.guest)
        ):
            break
        client.last_message_at = time.monotonic()
        if not rate_limit.try_acquire():
            return f"at most {limits.MESSAGES_PER_SECOND} messages a second"
        try:
            await router.dispatch_message(party, client, message.data)
        except InvalidMessageError as error:
            return f"invalid message: {error}".encode("ascii", "replace")[
                :MAX_CLOSE_REASON_BYTES
            ].decode()
        client.schedule_update()
    return None
