"""Serves card pictures to phones and the TV, which may have no emoji font."""

from aiohttp import web

from firmware_host.render import emoji


async def serve_picture(request: web.Request) -> web.Response:
    if (image := emoji.load_colour_png(request.match_info["code"])) is None:
        raise web.HTTPNotFound
    return web.Response(body=image, content_type="image/png")
