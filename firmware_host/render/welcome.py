"""Renders the hotspot's QR code and problem descriptions."""

from firmware_host.engine.screens.welcome import SmallTextView, WifiPicture
from firmware_host.render.canvas import BODY, HEIGHT, WIDTH, Box, Canvas, fit_text
from firmware_host.render.fonts import PLAIN_FONT, SMALL_FONT
from firmware_host.render.invitation import SIDE_PANEL, draw_qr_code


def draw_wifi(picture: WifiPicture, canvas: Canvas) -> None:
    canvas.fill_box(Box(0, 0, WIDTH, HEIGHT), ink=0)
    draw_qr_code(canvas, picture.modules)
    canvas.draw_text(picture.caption, SMALL_FONT, SIDE_PANEL)
    name_block = fit_text(
        picture.name.replace("-", "- "), SIDE_PANEL.width, 2 * SMALL_FONT.height, (SMALL_FONT,)
    )
    name_block = name_block._replace(
        lines=tuple(line.replace("- ", "-") for line in name_block.lines)
    )
    canvas.draw_blocks([name_block], SIDE_PANEL._replace(top=12, height=22))
    password_box = SIDE_PANEL._replace(top=37, height=15)
    canvas.draw_rounded_box(password_box)
    canvas.draw_blocks(
        [fit_text(picture.password, password_box.width, SMALL_FONT.height, (SMALL_FONT,))],
        password_box,
        ink=0,
    )
    canvas.draw_text(picture.hint, SMALL_FONT, SIDE_PANEL.inset(top=HEIGHT - SMALL_FONT.height))


def draw_small_text(picture: SmallTextView, canvas: Canvas) -> None:
    canvas.draw_blocks(
        [fit_text(picture.text, BODY.width, BODY.height, (PLAIN_FONT, SMALL_FONT))], BODY
    )
