"""The guests, their clients and the state sent to each. Used only on the server thread."""

import asyncio
import secrets
from pathlib import Path
from typing import Literal

import msgspec

from firmware_host.daemon.loop import Daemon
from firmware_host.engine import access
from firmware_host.engine.access import ViewPart
from firmware_host.engine.board_status import Invitation
from firmware_host.engine.commands.session import (
    AdmitBrowser,
    RemovePeople,
    SetCapabilities,
    SetLanguage,
    UpdateInvitation,
)
from firmware_host.engine.engine import Engine
from firmware_host.engine.pages.engine_pages import EnginePages, GamePage
from firmware_host.engine.pages.panel import PanelView
from firmware_host.engine.pages.view import build_view
from firmware_host.engine.sender import Sender
from firmware_host.engine.system_state import Capabilities
from firmware_host.engine.viewer import Viewer, ViewerKind
from firmware_host.engine.views import Cue, View
from firmware_host.render.drawing import Point
from firmware_host.util.digest import compute_sha256
from firmware_host.web import ALL_INTERFACES
from firmware_host.web.encoding import encode_json
from firmware_host.web.party import address
from firmware_host.web.party.client import CardHold, Client
from firmware_host.web.party.daemon_link import DaemonLink
from firmware_host.web.party.drawing import LiveDrawing
from firmware_host.web.party.guests import Guest, GuestList
from firmware_host.web.party.oled_mirror import encode_oled_mirror

DRAWING_SAVE_INTERVAL_SECONDS = 1.0  # a power cut loses the strokes of at most this long
PHONE_INK_INTERVAL_SECONDS = 0.1  # strokes are batched for phones; a TV gets each at once


class Party:
    def __init__(self, bind_address: tuple[str, int], state_dir: Path) -> None:
        self.state_dir = state_dir
        self.guest_list = GuestList()
        self.link = DaemonLink(self._on_engine_change)
        self.drawing = LiveDrawing()
        self.clients: list[Client] = []
        self.is_port_80_forwarded = False  # other machines can also connect on port 80
        self.capabilities = Capabilities()  # passed to each daemon that attaches
        self._bind_address = bind_address
        self._save_timer: asyncio.TimerHandle | None = None
        self._ink_timer: asyncio.TimerHandle | None = None
        self._pages: EnginePages | None = None
        self._pages_by_language: dict[str, EnginePages] = {}  # except the board's language
        self._admission_lock = asyncio.Lock()
        self._join_code = ""  # in `invitation`
        self.invitation: Invitation | None = None

    def attach_daemon(self, daemon: Daemon) -> None:
        """Attach to `daemon`.

        The simulator calls this again after each power cut; guests stay joined.
        """
        self.link.attach_daemon(daemon)
        self.link.post_command(SetCapabilities(self.capabilities))
        self.guest_list.sync_with_party(self.link.engine.context.party)
        self.invitation = self._build_invitation()
        self.link.post_command(UpdateInvitation(self.invitation))

    @property
    def pages(self) -> EnginePages:
        return self._pages or self._refresh_pages()

    def _refresh_pages(self) -> EnginePages:
        pages = EnginePages(self.link.engine)
        self._pages, self._pages_by_language = pages, {}
        key = pages.drawing_key
        stored_content = pages.context.attachments.get(key.name) if key else None
        if save_request := self.drawing.sync_with_game(pages.sheet_id, key, stored_content):
            self.link.post_command(save_request)
        return pages

    def apply_ink(self, ink: list[Point] | Literal["clear", "undo"]) -> None:
        self.drawing.apply_ink(ink, self.pages.drawing_key)
        self._send_ink(is_tv=True)
        if self._save_timer is None:
            self._save_timer = self.link.loop.call_later(
                DRAWING_SAVE_INTERVAL_SECONDS, self._save_drawing
            )
        if self._ink_timer is None:
            self._ink_timer = self.link.loop.call_later(
                PHONE_INK_INTERVAL_SECONDS, self._send_ink_to_phones
            )

    def _save_drawing(self) -> None:
        self._save_timer = None
        if self.link.is_running and (save_command := self.drawing.take_unsaved()):
            self.link.post_command(save_command)

    def _send_ink_to_phones(self) -> None:
        self._ink_timer = None
        self._send_ink(is_tv=False)

    def _send_ink(self, *, is_tv: bool) -> None:
        for client in self.clients:
            if client.is_tv == is_tv:
                client.schedule_drawing_update()

    def add_client(self, client: Client) -> None:
        self.clients.append(client)
        self._update_host_pages()

    def remove_client(self, client: Client) -> None:
        self.clients.remove(client)
        self._update_host_pages()

    def _update_host_pages(self) -> None:
        """The roster shows who is connected, which the engine does not know."""
        for client in self.clients:
            if client.kind is ViewerKind.HOST:
                client.schedule_update()

    def get_viewer(self, client: Client, engine: Engine) -> Viewer:
        return create_viewer(client.kind, client.guest, engine, is_local=client.is_local)

    def get_sender(self, client: Client) -> Sender:
        engine, sender = self.link.engine, client.guest.sender if client.guest else Sender()
        is_host = access.can_use_host_controls(engine.context, self.get_viewer(client, engine))
        return sender._replace(is_host=is_host)

    def build_client_state(self, client: Client) -> dict[str, str]:
        """Return the view of `client`, with each part encoded as JSON."""
        pages = self._get_pages_for_language(client.requested_language)
        engine, viewer = pages.engine, self.get_viewer(client, pages.engine)
        self._sync_language(client, viewer)
        client.active_language = pages.language
        client.can_see_drawing = access.can_see_live_part(engine, viewer, ViewPart.DRAWING)
        if client.hold != CardHold(pages.state_version, pages.get_seat(viewer.person_id)):
            client.hold = None
        online_browsers = {other.guest.phone for other in self.clients if other.guest}
        view = build_view(
            pages, viewer, is_peeking=client.hold is not None, online_browsers=online_browsers
        )
        return {key: _encode_part(part, engine) for key, part in view.get_fields().items()}

    def _get_pages_for_language(self, language: str | None) -> EnginePages:
        pages = self.pages
        if language is None or language == pages.language:
            return pages
        if language not in self._pages_by_language:
            self._pages_by_language[language] = pages.with_language(language)
        return self._pages_by_language[language]

    def _sync_language(self, client: Client, viewer: Viewer) -> None:
        person = self.pages.context.party.people.find_by_id(viewer.person_id)
        language = client.guest and client.guest.language
        if person and language and person.language != language:
            self.link.post_command(SetLanguage(person.id, language))

    def broadcast_notification(self, notification: str, engine: Engine) -> None:
        """Queue `notification` for the clients that may see it in the state `engine`."""
        for client in self.clients if notification else ():
            if self._can_see(client, engine, ViewPart.NOTIFICATION):
                client.queue_message(notification=notification)
                client.schedule_update()

    def _can_see(self, client: Client, engine: Engine, part: ViewPart) -> bool:
        return access.can_see_live_part(engine, self.get_viewer(client, engine), part)

    async def admit_guest(self, address: str) -> str:
        """Admit a browser and return its cookie token.

        A full party first evicts a disconnected guest.
        """
        token = secrets.token_urlsafe()
        async with self._admission_lock:
            connected_guests = [client.guest for client in self.clients]
            if evicted := self.guest_list.select_guest_to_evict(connected_guests):
                await self.link.send_command(RemovePeople(phones=(evicted.phone,)))
            await self.link.send_command(AdmitBrowser(compute_sha256(token)))
        self.guest_list.record_join(compute_sha256(token), address)
        return token

    def refresh_invitation(self) -> None:
        if (invitation := self._build_invitation()) != self.invitation:
            self.invitation = invitation
            self.link.post_command(UpdateInvitation(invitation))

    def _build_invitation(self) -> Invitation | None:
        self._join_code = self.link.engine.context.party.join_code
        interface, port = self._bind_address
        host: str | None = interface
        if interface == ALL_INTERFACES:
            host, port = address.get_lan_address(), 80 if self.is_port_80_forwarded else port
        return address.build_invitation(host, port, self._join_code) if host else None

    def _on_engine_change(self, cue: Cue | None) -> None:
        self._pages = None
        if self.drawing.unsaved_key:  # even if no client is connected
            self._refresh_pages()
        party = self.link.engine.context.party
        self.guest_list.sync_with_party(party)
        if party.join_code != self._join_code:
            self.refresh_invitation()
        for client in self.clients:
            is_removed = client.guest and not self.guest_list.has_guest(client.guest)
            if is_removed or not self.link.is_running:
                client.abort_connection()
            elif cue and self._can_see(client, self.link.engine, ViewPart.CUE):
                client.queue_message(cue=cue.name.lower())
            client.schedule_update()


def _encode_part(part: object, engine: Engine) -> str:
    if isinstance(part, View):
        return encode_oled_mirror(part, engine)
    if isinstance(part, PanelView) and part.oled_mirror:
        oled_mirror = msgspec.Raw(encode_oled_mirror(part.oled_mirror, engine))
        return encode_json({**part.get_fields(), "oled_mirror": oled_mirror})
    return encode_json(part.merge_fields() if isinstance(part, GamePage) else part)


def create_viewer(
    kind: ViewerKind, guest: Guest | None, engine: Engine, *, is_local: bool = False
) -> Viewer:
    """Return the viewer of a page of `kind` that is open in the browser of `guest`."""
    phone = guest.phone if guest else None
    person = engine.context.party.people.find_by_phone(phone) if phone else None
    return Viewer(kind, person and person.id, phone, is_local)
