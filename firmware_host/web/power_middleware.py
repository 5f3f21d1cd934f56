"""Makes the adult lock fail closed: no state is served if the daemon stops or locks meanwhile."""

from aiohttp import web
from aiohttp.typedefs import Handler, Middleware

from firmware_host.locales import _
from firmware_host.web.party.daemon_link import DaemonLink

# All other paths serve static files and frame texts, which a page needs to display the error.
_ENGINE_STATE_PATHS = ("/party/tv", "/party/phone", "/host/socket")


def create_power_middleware(link: DaemonLink) -> Middleware:
    """Create a middleware that rejects state requests while the daemon is not running.

    The simulator's server outlives its daemon, and every server does so briefly.
    """

    def require_running() -> None:
        if not link.is_running:
            raise web.HTTPServiceUnavailable(text=_("The board is off."))

    @web.middleware
    async def check_daemon_state(request: web.Request, handler: Handler) -> web.StreamResponse:
        is_host_api = request.path.startswith("/host/api/")
        if is_host_api or request.method == "POST" or request.path in _ENGINE_STATE_PATHS:
            require_running()
        was_unlocked = link.engine.context.unlocked
        response = await handler(request)
        if is_host_api and was_unlocked and not link.engine.context.unlocked:
            raise web.HTTPConflict(text=_("Adult content was locked meanwhile. Try again."))
        return response

    return check_daemon_state
