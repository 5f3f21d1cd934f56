"""Renders the QR code, address and short code with which a phone joins."""

from PIL import Image

from firmware_host.engine.screens.phones import InvitationPicture
from firmware_host.render.canvas import HEIGHT, WIDTH, Box, Canvas, fit_text
from firmware_host.render.fonts import BOLD_FONT, LARGE_FONT, PLAIN_FONT, SMALL_FONT

SIDE_PANEL = Box(HEIGHT + 2, 0, WIDTH - HEIGHT - 2, HEIGHT)


def draw_invitation(picture: InvitationPicture, canvas: Canvas) -> None:
    address, code, modules = picture.invitation
    canvas.fill_box(Box(0, 0, WIDTH, HEIGHT), ink=0)
    draw_qr_code(canvas, modules)
    host, colon, port = address.partition(":")
    canvas.draw_text(picture.caption, SMALL_FONT, SIDE_PANEL)
    address_block = fit_text(
        f"{host} {colon}{port}", SIDE_PANEL.width, 3 * SMALL_FONT.height, (SMALL_FONT,)
    )
    canvas.draw_blocks([address_block], SIDE_PANEL._replace(top=10, height=3 * SMALL_FONT.height))
    code_box = SIDE_PANEL._replace(top=36, height=17)
    canvas.draw_rounded_box(code_box)
    canvas.draw_blocks(
        [fit_text(code, code_box.width - 2, code_box.height, (LARGE_FONT, BOLD_FONT, PLAIN_FONT))],
        code_box,
        ink=0,
    )
    canvas.draw_text(picture.hint, SMALL_FONT, SIDE_PANEL.inset(top=HEIGHT - SMALL_FONT.height))


def draw_qr_code(canvas: Canvas, modules: tuple[bytes, ...]) -> None:
    """Draw dark modules on a lit square, because some cameras cannot read inverted codes."""
    module_count = len(modules)
    size = module_count * (HEIGHT // module_count)
    dark_mask = Image.frombytes("L", (module_count, module_count), b"".join(modules)).point(
        lambda module: 255 * bool(module)
    )
    margin = (HEIGHT - size) // 2
    canvas.fill_box(Box(0, 0, HEIGHT, HEIGHT))
    canvas.draw_mask(
        dark_mask.resize((size, size), Image.Resampling.NEAREST), margin, margin, ink=0
    )
