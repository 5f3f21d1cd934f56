"""Selects each request's language: the device's language cookie, else Accept-Language."""

from collections.abc import Callable

from aiohttp import web
from aiohttp.typedefs import Handler, Middleware

from firmware_host.locales import match_language, use_language

COOKIE_NAME = "partyboard-language"  # set by /static/language.js
MAX_LANGUAGE_TAGS = 32


def get_requested_language(request: web.Request) -> str | None:
    """Return the supported language that `request` asks for, or None.

    A TV is shared, so its browser's preference is ignored.
    """
    if request.path in ("/tv", "/party/tv") or "tv" in request.query:
        return None
    cookie_language = match_language(request.cookies.get(COOKIE_NAME, ""))
    return cookie_language or negotiate_language(request.headers.get("Accept-Language", ""))


def negotiate_language(accept_language: str) -> str | None:
    best_language, best_quality = None, 0.0
    for entry in accept_language.split(",", MAX_LANGUAGE_TAGS)[:MAX_LANGUAGE_TAGS]:
        tag, _, weight = entry.partition(";")
        try:
            quality = float(weight.strip().lower().removeprefix("q=") or 1)
        except ValueError:
            continue
        if quality > best_quality and (language := match_language(tag)):
            best_language, best_quality = language, quality
    return best_language


def create_language_middleware(get_default_language: Callable[[], str]) -> Middleware:
    @web.middleware
    async def set_request_language(request: web.Request, handler: Handler) -> web.StreamResponse:
        with use_language(get_requested_language(request) or get_default_language()):
            return await handler(request)

    return set_request_language
