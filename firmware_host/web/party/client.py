"""One WebSocket client. Each has its own writer task, so a slow client delays no other."""

import asyncio
import json
import time
from collections import deque
from collections.abc import Callable, Mapping
from typing import Any, Literal, NamedTuple

import msgspec
from aiohttp import web

from firmware_host.engine.viewer import ViewerKind
from firmware_host.locales import get_language, translate_to
from firmware_host.web.language import get_requested_language
from firmware_host.web.party import limits
from firmware_host.web.party.drawing import DrawingVersion, LiveDrawing
from firmware_host.web.party.guests import Guest
from firmware_host.web.security_middleware import is_loopback


class CardHold(NamedTuple):
    """A card that a phone holds to reveal it. Ends when the page's `state_version` changes."""

    state_version: object
    seat: int | None


class Reply(msgspec.Struct, frozen=True):
    """The outcome of the message with `id`."""

    id: int | None
    # "stale": aimed at an earlier state and dropped. "pending": waits for approval.
    status: Literal["ok", "rejected", "stale", "pending"]
    error_message: str = ""
    details: Mapping[str, str] = {}


class Client:
    def __init__(
        self,
        request: web.Request,
        socket: web.WebSocketResponse,
        guest: Guest | None,
        kind: ViewerKind,
    ) -> None:
        self.guest = guest
        self.kind = kind
        self.requested_language = get_requested_language(request)  # None: the board's language
        self.active_language = get_language()  # as of the last state build
        self.is_local = is_loopback(request)
        self.hold: CardHold | None = None
        self.can_see_drawing = False
        self.transport = request.transport
        self.last_message_at = time.monotonic()  # a live page pings every few seconds
        self._socket = socket
        self._queued_messages: dict[str, Any] = {}
        self._replies: deque[Reply] = deque(maxlen=limits.MESSAGE_BURST_SIZE)
        self._update_due = asyncio.Event()
        self.schedule_update()

    @property
    def is_tv(self) -> bool:
        return self.kind is ViewerKind.TV

    def schedule_update(self) -> None:
        self._is_state_stale = True
        self._update_due.set()

    def schedule_drawing_update(self) -> None:
        """Schedule an update for a drawing change only, without rebuilding the client's state."""
        self._update_due.set()

    def queue_message(self, **fields: Any) -> None:
        """Queue `fields` for the next update. A newer value for the same key replaces the older."""
        self._queued_messages |= fields

    def queue_reply(self, reply: Reply) -> None:
        self._replies.append(reply)

    def abort_connection(self) -> None:
        """Abort the transport: a closing handshake would hang on a client that is not reading."""
        if self.transport:
            self.transport.abort()

    async def send_updates(
        self, build_state: Callable[[Client], Mapping[str, str]], drawing: LiveDrawing
    ) -> None:
        """Send changed state parts until cancelled.

        `build_state` returns the client's full state, with each part encoded as JSON.
        """
        sent_parts: Mapping[str, str] = {}
        sent_version: DrawingVersion | None = None
        while True:
            await self._update_due.wait()
            self._update_due.clear()
            parts = build_state(self) if self._is_state_stale else sent_parts
            changes = {key: text for key, text in parts.items() if sent_parts.get(key) != text}
            if self._replies:
                self.queue_message(
                    replies=[msgspec.structs.asdict(reply) for reply in self._replies]
                )
                self._replies.clear()
            queued_messages = translate_to(self.active_language, self._queued_messages)
            changes |= {key: json.dumps(value) for key, value in queued_messages.items()}
            if self.can_see_drawing and sent_version != drawing.version:
                changes["ink"], sent_version = drawing.encode_delta(sent_version), drawing.version
            sent_parts, self._queued_messages, self._is_state_stale = parts, {}, False
            if changes:
                fields = ",".join(f'"{key}":{text}' for key, text in changes.items())
                await self._socket.send_str(f"{{{fields}}}")
