"""Decodes the queries and bodies of HTTP requests, with size limits and a timeout."""

import asyncio
from collections.abc import AsyncIterator

import msgspec
from aiohttp import web

from firmware_host.locales import _

MAX_JSON_BYTES = 16_000
READ_TIMEOUT_SECONDS = 60


def decode_query[StructT](request: web.Request, struct_type: type[StructT]) -> StructT:
    """Return the query's non-empty values as a `struct_type`, or raise HTTP 400."""
    values = {key: value for key, value in request.query.items() if value}
    try:
        return msgspec.convert(values, struct_type, strict=False)
    except msgspec.ValidationError as error:
        raise web.HTTPBadRequest(text=f"Invalid query: {error}") from None


async def read_json_body[StructT](request: web.Request, struct_type: type[StructT]) -> StructT:
    """Return the body as a `struct_type`, or raise HTTP 400."""
    body = b"".join([chunk async for chunk in iter_body_chunks(request, MAX_JSON_BYTES)])
    try:
        return msgspec.json.decode(body, type=struct_type)
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError) as error:
        raise web.HTTPBadRequest(text=f"Invalid request body: {error}") from None


async def iter_body_chunks(request: web.Request, max_bytes: int) -> AsyncIterator[bytes]:
    """Yield the body in chunks, and raise HTTP 413 if it exceeds `max_bytes`.

    This bypasses the server's body limit for guests, which a word list may exceed.
    """
    size = 0
    while max(size, request.content_length or 0) <= max_bytes:
        try:
            chunk = await asyncio.wait_for(request.content.readany(), READ_TIMEOUT_SECONDS)
        except TimeoutError, ConnectionError:
            raise web.HTTPRequestTimeout(text=_("The upload broke off. Try again.")) from None
        if not chunk:
            return
        size += len(chunk)
        yield chunk
    message = _("That is more than {most:,} bytes, which is the limit.").format(most=max_bytes)
    raise web.HTTPRequestEntityTooLarge(max_bytes, size, text=message)
