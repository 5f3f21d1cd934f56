"""The routes for the TV, the phones and the host."""

import asyncio
import re
from collections.abc import AsyncIterator
from functools import partial
from pathlib import Path

from aiohttp import web
from aiohttp.typedefs import Handler

from firmware_host.engine import access
from firmware_host.engine.screen import ActionRejectedError
from firmware_host.engine.viewer import ViewerKind
from firmware_host.games import registry
from firmware_host.web.host.routes import add_host_routes
from firmware_host.web.hotspot import watch_network
from firmware_host.web.installation import LAPTOP, Installation
from firmware_host.web.language import create_language_middleware
from firmware_host.web.page_translation import create_page_handler
from firmware_host.web.party import guests, limits
from firmware_host.web.party.address import get_host_names
from firmware_host.web.party.album_routes import create_album_routes
from firmware_host.web.party.messages import PHONE_ROUTER, TV_ROUTER
from firmware_host.web.party.party import Party
from firmware_host.web.party.sockets import require_page_capacity, serve_socket
from firmware_host.web.power_middleware import create_power_middleware
from firmware_host.web.security_middleware import (
    create_directory_handler,
    create_secured_app,
    is_loopback,
)

STATIC_DIRECTORY = Path(__file__).parent / "party" / "static"
ADDRESS_POLL_SECONDS = 10.0


def create_party_app(
    party: Party, installation: Installation = LAPTOP, *, lan: bool
) -> web.Application:
    """Create the app with every route except /, which belongs to the simulator if there is one."""
    app = create_secured_app(lan=lan, names=get_host_names())
    routes = _Routes(party)
    app.middlewares.append(create_language_middleware(lambda: party.link.engine.context.language))
    app.middlewares.extend([routes.redirect_remote_clients, create_power_middleware(party.link)])
    app.cleanup_ctx.append(routes.watch_address)
    app.cleanup_ctx.append(partial(watch_network, party))
    app.on_shutdown.append(routes.disconnect_clients)
    app.add_routes(
        [
            web.get("/tv", create_page_handler(STATIC_DIRECTORY / "tv.html")),
            web.get("/join", create_page_handler(STATIC_DIRECTORY / "phone.html")),
            web.get("/{j:[Jj]}/{code}", create_page_handler(STATIC_DIRECTORY / "phone.html")),
            web.post("/join", routes.handle_join),
            web.get("/party/tv", partial(serve_socket, party, TV_ROUTER, ViewerKind.TV)),
            web.get("/party/phone", partial(serve_socket, party, PHONE_ROUTER, ViewerKind.PERSON)),
            web.get("/party/{name}", create_directory_handler(STATIC_DIRECTORY)),
            web.get("/games/{name}", routes.serve_game_file),
            *create_album_routes(party),
        ]
    )
    party.capabilities = installation.capabilities
    add_host_routes(app, party, installation)
    return app


async def redirect_to_join(_: web.Request) -> web.StreamResponse:
    raise web.HTTPFound("/join")


class _Routes:
    def __init__(self, party: Party) -> None:
        self._party = party

    @web.middleware
    async def redirect_remote_clients(
        self, request: web.Request, handler: Handler
    ) -> web.StreamResponse:
        if request.method == "GET" and not is_loopback(request):
            if request.path == "/":
                return await redirect_to_join(request)
            if request.path == "/host" and self._party.guest_list.find_guest(request) is None:
                raise web.HTTPFound("/join?then=host")
        return await handler(request)

    async def handle_join(self, request: web.Request) -> web.Response:
        """Join with the code in the body.

        An empty body only checks whether this browser has joined.
        """
        party, response = self._party, web.Response(status=204)
        body = await request.clone(client_max_size=limits.MAX_MESSAGE_BYTES).read()
        require_page_capacity(party, party.guest_list.find_guest(request))
        if party.guest_list.find_guest(request) or (is_loopback(request) and "tv" in request.query):
            return response
        if not is_loopback(request):
            if not body:
                return web.Response(text="code")
            join_code = party.link.engine.context.party.join_code
            party.guest_list.verify_code(
                body.decode(errors="replace"), join_code, request.remote or ""
            )
        try:
            token = await party.admit_guest(request.remote or "")
        except ActionRejectedError as error:
            raise web.HTTPServiceUnavailable(text=str(error)) from None
        guests.set_cookie(response, guests.COOKIE_NAME, token)
        return response

    async def serve_game_file(self, request: web.Request) -> web.StreamResponse:
        """Serve a game's static file, named NAME.js, NAME-part.css and so on."""
        game = registry.get_listing(re.split("[-.]", request.match_info["name"])[0])
        is_allowed = game and access.can_load_game_files(game, self._party.link.engine.context)
        if not (game and is_allowed and (definition := registry.find_definition(game.name))):
            raise web.HTTPNotFound
        return await create_directory_handler(definition.pages.static_directory)(request)

    async def watch_address(self, _: web.Application) -> AsyncIterator[None]:
        """Poll the LAN address, which Wi-Fi may assign or change while the server runs."""

        async def poll_address() -> None:
            while True:
                await asyncio.sleep(ADDRESS_POLL_SECONDS)
                self._party.refresh_invitation()

        task = asyncio.create_task(poll_address())
        yield
        task.cancel()

    async def disconnect_clients(self, _: web.Application) -> None:
        for client in self._party.clients:
            client.abort_connection()
