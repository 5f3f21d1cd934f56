"""Rejects cross-site requests and, where configured, requests from other machines."""

import re
from collections.abc import Collection
from functools import wraps
from ipaddress import IPv4Address, IPv6Address, ip_address
from pathlib import Path

from aiohttp import web
from aiohttp.typedefs import Handler

from firmware_host.web.pictures import serve_picture

SHARED_STATIC_DIRECTORY = Path(__file__).parent / "static" / "shared"

_HOST_PATTERN = re.compile(r"(?:\[([0-9a-f:.]+)\]|([a-z0-9.-]+))(?::[0-9]{1,5})?")
_CONTENT_SECURITY_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; font-src 'self'; "
    "media-src 'self'; connect-src 'self'; base-uri 'none'; form-action 'self'; "
    "frame-ancestors 'none'"
)
_SECURITY_HEADERS = {
    "Content-Security-Policy": _CONTENT_SECURITY_POLICY,
    "Cross-Origin-Resource-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Cache-Control": "no-cache",
}
# `mimetypes` is not used: it queries the system, which may map JavaScript to text/plain.
_CONTENT_TYPES = {
    ".css": "text/css; charset=utf-8",
    ".html": "text/html; charset=utf-8",
    ".js": "text/javascript; charset=utf-8",
    ".mp4": "video/mp4",
    ".svg": "image/svg+xml",
    ".txt": "text/plain; charset=utf-8",
    ".woff2": "font/woff2",
}


def create_secured_app(*, lan: bool = False, names: Collection[str] = ()) -> web.Application:
    """Create an app that checks Host and Origin, sends a strict CSP and serves the shared files.

    It accepts localhost and loopback addresses; with `lan`, also any IP address and `names`. Any
    other host name is rejected, because it may be a DNS rebinding attack.
    """
    allowed_names = {name.lower() for name in names}

    @web.middleware
    async def check_host_and_origin(request: web.Request, handler: Handler) -> web.StreamResponse:
        name = _get_host_name(request)
        if not (_is_local(name) or (lan and (name in allowed_names or _parse_address(name)))):
            raise web.HTTPForbidden(text="The board does not answer to this name. Use its address.")
        expected_origin = f"{request.scheme}://{request.host}".lower()
        if request.headers.get("Origin", expected_origin).lower() != expected_origin:
            raise web.HTTPForbidden(text="Only the board's own pages may ask for this.")
        return await handler(request)

    async def add_headers(_: web.Request, response: web.StreamResponse) -> None:
        for name, value in _SECURITY_HEADERS.items():
            response.headers.setdefault(name, value)

    app = web.Application(middlewares=[check_host_and_origin])
    app.on_response_prepare.append(add_headers)
    app.router.add_get("/static/{name}", create_directory_handler(SHARED_STATIC_DIRECTORY))
    app.router.add_get("/pictures/{code}.png", serve_picture)
    return app


def is_loopback(request: web.Request) -> bool:
    """Return whether `request` comes from this machine and was not forwarded by a proxy."""
    is_forwarded = "Forwarded" in request.headers or "X-Forwarded-For" in request.headers
    return (
        _is_local(request.remote or "") and _is_local(_get_host_name(request)) and not is_forwarded
    )


def require_loopback(handler: Handler) -> Handler:
    @wraps(handler)
    async def checked_handler(request: web.Request) -> web.StreamResponse:
        if not is_loopback(request):
            raise web.HTTPForbidden(text="This page opens only on the computer that runs it.")
        return await handler(request)

    return checked_handler


def create_file_handler(path: Path) -> Handler:
    """Return a handler that serves the file at `path`."""

    async def serve_file(_: web.Request) -> web.StreamResponse:
        return web.FileResponse(path, headers={"Content-Type": _CONTENT_TYPES[path.suffix]})

    return serve_file


def create_directory_handler(path: Path) -> Handler:
    """Return a handler for a route that ends in {name}, serving the files in `path`.

    The name is a dictionary key and is never joined to a path.
    """
    file_handlers = {
        entry.name: create_file_handler(entry)
        for entry in path.iterdir()
        if entry.suffix in _CONTENT_TYPES
    }

    async def serve_named_file(request: web.Request) -> web.StreamResponse:
        if request.match_info["name"] not in file_handlers:
            raise web.HTTPNotFound
        return await file_handlers[request.match_info["name"]](request)

    return serve_named_file


def _get_host_name(request: web.Request) -> str:
    host = _HOST_PATTERN.fullmatch(request.headers.get("Host", "").lower())
    return host[1] or host[2] if host else ""


def _parse_address(name: str) -> IPv4Address | IPv6Address | None:
    try:
        address = ip_address(name)
    except ValueError:
        return None
    return (isinstance(address, IPv6Address) and address.ipv4_mapped) or address


def _is_local(name: str) -> bool:
    address = _parse_address(name)
    return address.is_loopback if address else name == "localhost"
