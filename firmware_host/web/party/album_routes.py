"""Routes that serve the album and drawings of the last won game to the party's guests."""

import asyncio
import json
from collections.abc import Callable
from pathlib import Path

from aiohttp import web

from firmware_host.engine import access
from firmware_host.engine.party.tally import GameWon, find_album_game
from firmware_host.engine.screens.home import GameOverScreen
from firmware_host.engine.viewer import ViewerKind
from firmware_host.locales import _, get_language
from firmware_host.storage import history
from firmware_host.storage.history import PastGame
from firmware_host.util.errors import InputError
from firmware_host.web.album.builder import build_album, load_gallery
from firmware_host.web.party.party import Party, create_viewer
from firmware_host.web.security_middleware import is_loopback

HISTORY_SEARCH_LIMIT = 20  # games; abandoned games may be newer than the last won game
NO_STORE_HEADERS = {"Cache-Control": "no-store"}

BodyBuilder = Callable[[Path, PastGame, str], str]


def create_album_routes(party: Party) -> list[web.RouteDef]:
    handlers = _AlbumHandlers(party)
    return [
        web.get("/album", handlers.serve_album),
        web.get("/album/drawings", handlers.serve_drawings),
    ]


class _AlbumHandlers:
    """All phones request at once, so each response body is cached until its game changes."""

    def __init__(self, party: Party) -> None:
        self._party = party
        self._lock = asyncio.Lock()
        self._cache: dict[tuple[BodyBuilder, str], tuple[object, int, str]] = {}

    async def serve_album(self, request: web.Request) -> web.Response:
        game_id, text = await self._get_body(build_album, request)
        download_headers = {
            "Content-Disposition": f'attachment; filename="partyboard-{game_id}.html"'
        }
        return web.Response(
            text=text, content_type="text/html", headers=download_headers | NO_STORE_HEADERS
        )

    async def serve_drawings(self, request: web.Request) -> web.Response:
        _id, text = await self._get_body(_build_gallery_json, request)
        return web.json_response(text=text, headers=NO_STORE_HEADERS)

    async def _get_body(self, builder: BodyBuilder, request: web.Request) -> tuple[int, str]:
        async with self._lock:
            won_game, engine = self._authorize_request(builder, request), self._party.link.engine
            language = get_language()
            base_screen = engine.screen.base_screen
            # Changes with each vote.
            match = base_screen.match if isinstance(base_screen, GameOverScreen) else None
            key = builder, language
            if key not in self._cache or self._cache[key][0] != (won_game, match):
                try:
                    result = await asyncio.to_thread(self._build_body, builder, won_game, language)
                except InputError:
                    reason = _("The board could not store this game.")
                    raise web.HTTPNotFound(text=reason) from None
                self._cache[key] = (won_game, match), *result
            return self._cache[key][1:]

    def _authorize_request(self, builder: BodyBuilder, request: web.Request) -> GameWon:
        """Return the won game that `request` may read, or raise an HTTP error.

        A locked album gets the same 404 as a missing one. A TV may read only the drawings.
        """
        party, guest = self._party, self._party.guest_list.find_guest(request)
        if guest is None and not is_loopback(request):
            raise web.HTTPForbidden(text=_("Join with the board's code first."))
        engine = party.link.engine
        is_tv = any(client.is_tv and client.guest is guest for client in party.clients)
        viewer = create_viewer(ViewerKind.TV if is_tv else ViewerKind.PERSON, guest, engine)
        is_allowed = access.can_download_album if builder is build_album else access.can_see_gallery
        if is_allowed(engine, viewer) and (game := find_album_game(engine.context.party.tally)):
            return game
        raise web.HTTPNotFound(text=_("There is no album to save."))

    def _build_body(
        self, builder: BodyBuilder, won_game: GameWon, language: str
    ) -> tuple[int, str]:
        state_dir = self._party.state_dir
        for game in history.list_games(state_dir, HISTORY_SEARCH_LIMIT):
            has_same_seed = (
                history.get_record(state_dir, game.id).header.get("seed") == won_game.seed
            )
            if has_same_seed and game.adult == won_game.adult:
                return game.id, builder(state_dir, game, language)
        raise InputError(
            f"the won game is not among the last {HISTORY_SEARCH_LIMIT} games in the journal"
        )


def _build_gallery_json(state_dir: Path, game: PastGame, _language: str) -> str:
    return json.dumps(load_gallery(state_dir, game.id), separators=(",", ":"))
