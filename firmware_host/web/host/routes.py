"""The routes of the host's page: its socket, and HTTP for files and slow requests.

An HTTP error has a plain-text reason.
"""

import asyncio
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Annotated, Any

import msgspec
from aiohttp import web
from aiohttp.typedefs import Handler

from firmware_host.decks import limits
from firmware_host.engine.access import is_adult_content_allowed
from firmware_host.engine.commands.base import RefreshDecks
from firmware_host.engine.journal_entries import SavedGame
from firmware_host.engine.screen import ActionRejectedError
from firmware_host.engine.viewer import ViewerKind
from firmware_host.locales import _, get_language, retranslate
from firmware_host.storage import pruning, records
from firmware_host.storage.deck_store import DeckStore
from firmware_host.storage.rows import MAX_GAME_ID
from firmware_host.util.errors import InputError
from firmware_host.web.encoding import encode_json
from firmware_host.web.host import decks, history, uploads
from firmware_host.web.host.backups import BackupApi
from firmware_host.web.host.messages import HOST_ROUTER
from firmware_host.web.host.request_body import decode_query, iter_body_chunks, read_json_body
from firmware_host.web.host.system import SystemApi, run_worker_task
from firmware_host.web.installation import Installation
from firmware_host.web.page_translation import create_page_handler
from firmware_host.web.party.party import Party
from firmware_host.web.party.sockets import serve_socket
from firmware_host.web.security_middleware import create_directory_handler

STATIC_DIR = Path(__file__).parent / "static"
MAX_HISTORY_GAMES = 1000


class _HistoryQuery(msgspec.Struct, frozen=True):
    count: Annotated[int, msgspec.Meta(ge=1, le=MAX_HISTORY_GAMES)] = 20


class _DeleteDrawingsRequest(msgspec.Struct, frozen=True):
    last_game_id: Annotated[int, msgspec.Meta(ge=1, le=MAX_GAME_ID)]  # as confirmed by the host


def add_host_routes(app: web.Application, party: Party, installation: Installation) -> None:
    api = _HostApi(party)
    system, backups = SystemApi(party, installation), BackupApi(party, installation)
    app.router.add_get("/host", create_page_handler(STATIC_DIR / "index.html"))
    app.router.add_get("/host/socket", partial(serve_socket, party, HOST_ROUTER, ViewerKind.HOST))
    app.router.add_get("/host/{name}", create_directory_handler(STATIC_DIR))
    for method, path, handler in (
        ("GET", "decks", api.get_decks),
        ("POST", "decks/preview", api.preview_deck),
        ("POST", "decks/add", api.add_deck),
        ("GET", "history", api.get_history),
        ("GET", "history/{id:[0-9]{1,9}}/turns", api.get_turns),
        ("GET", "history/{id:[0-9]{1,9}}/record", api.download_record),
        ("GET", "history/{id:[0-9]{1,9}}/album", api.download_album),
        ("GET", "old-drawings", api.get_old_drawings),
        ("POST", "old-drawings/delete", api.delete_drawings),
        ("GET", "backup", backups.download_backup),
        ("POST", "restore", backups.restore_backup),
        ("GET", "doctor", system.run_doctor),
        ("POST", "wifi", system.set_wifi),
    ):
        app.router.add_route(method, f"/host/api/{path}", _require_host(party, handler))


def _require_host(party: Party, handler: Handler) -> Handler:
    async def handle_request(request: web.Request) -> web.StreamResponse:
        guest = party.guest_list.find_guest(request)
        if not (guest and party.link.engine.context.party.is_host(guest.phone)):
            raise web.HTTPForbidden(text=_("Only the host may do this."))
        try:
            response = await handler(request)
        except (ActionRejectedError, InputError) as error:
            reason = retranslate(str(error)).encode(errors="replace").decode()
            raise web.HTTPUnprocessableEntity(text=reason) from None
        # Adult content may be locked again later.
        response.headers["Cache-Control"] = "no-store"
        return response

    return handle_request


class _HostApi:
    def __init__(self, party: Party) -> None:
        self._link, self._state_dir = party.link, party.state_dir
        self._import_lock = asyncio.Lock()

    async def get_decks(self, request: web.Request) -> web.Response:
        deck_store, context = DeckStore(self._state_dir), self._link.engine.context
        rows = await asyncio.to_thread(decks.list_decks, deck_store, context)
        return web.json_response(rows, dumps=encode_json)

    async def preview_deck(self, request: web.Request) -> web.Response:
        return web.json_response(await self._import_upload(request, should_add=False))

    async def add_deck(self, request: web.Request) -> web.Response:
        await self._import_upload(request, should_add=True)
        await self._link.send_command(RefreshDecks())  # refresh the deck list of the set-up
        return web.json_response({})

    async def get_history(self, request: web.Request) -> web.Response:
        count = decode_query(request, _HistoryQuery).count
        page = await self._query_history(history.list_games, count)
        return web.json_response(text=encode_json(page))

    async def get_turns(self, request: web.Request) -> web.Response:
        game = await self._query_history(history.load_record, int(request.match_info["id"]))
        rows = await asyncio.to_thread(history.list_turns, game)
        return web.json_response(text=encode_json(rows))

    async def download_record(self, request: web.Request) -> web.Response:
        game_id = int(request.match_info["id"])
        game: SavedGame = await self._query_history(history.load_record, game_id)
        headers = {"Content-Disposition": f'attachment; filename="partyboard-{game_id}.jsonl"'}
        text = records.serialize_record(game.header, game.lines)
        return web.Response(text=text, content_type="application/jsonl", headers=headers)

    async def download_album(self, request: web.Request) -> web.Response:
        game_id = int(request.match_info["id"])
        text = await self._query_history(history.render_album, game_id)
        headers = {"Content-Disposition": f'attachment; filename="partyboard-{game_id}.html"'}
        return web.Response(text=text, content_type="text/html", headers=headers)

    async def get_old_drawings(self, request: web.Request) -> web.Response:
        drawings = await asyncio.to_thread(pruning.find_old_drawings, self._state_dir)
        return web.json_response(drawings._asdict())

    async def delete_drawings(self, request: web.Request) -> web.Response:
        last_game_id = (await read_json_body(request, _DeleteDrawingsRequest)).last_game_id
        await run_worker_task("delete-drawings", get_language(), self._state_dir, last_game_id)
        return web.json_response({})

    @property
    def _allow_adult(self) -> bool:
        return is_adult_content_allowed(self._link.engine.context)

    async def _query_history(self, query: Callable[..., Any], argument: int) -> Any:
        return await asyncio.to_thread(query, self._state_dir, self._link.engine, argument)

    async def _import_upload(self, request: web.Request, *, should_add: bool) -> dict[str, Any]:
        """Parse one upload at a time: the largest list needs much of a small Pi's memory."""
        if self._import_lock.locked():
            raise web.HTTPTooManyRequests(text=_("The board is still reading another list."))
        form = decode_query(request, uploads.UploadForm)
        job = uploads.UploadJob(str(self._state_dir), form, self._allow_adult, should_add)
        async with self._import_lock:
            result = await uploads.process_upload(
                job, iter_body_chunks(request, limits.MAX_FILE_BYTES)
            )
        if job.allow_adult and not (self._allow_adult or should_add):
            raise ActionRejectedError(_("Adult content was locked meanwhile. Try again."))
        return result
