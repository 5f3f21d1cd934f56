"""Renders a View for the OLED: heading, picture and hint line."""

from firmware_host.engine.screens.phones import InvitationPicture
from firmware_host.engine.screens.welcome import WifiPicture
from firmware_host.engine.views import Heading, View
from firmware_host.render.canvas import HEIGHT, WIDTH, Box, Canvas, fit_text
from firmware_host.render.fonts import PLAIN_FONT, SMALL_FONT
from firmware_host.render.icons import TEAM_SHAPES
from firmware_host.render.pictures import draw_picture

HEADING_BOX = Box(0, 0, WIDTH, 10)
HINT_BOX = Box(0, HEIGHT - SMALL_FONT.height, WIDTH, SMALL_FONT.height)


def render_oled(view: View) -> Canvas:
    canvas = Canvas()
    heading, picture, hint = view.oled_view
    _draw_heading(canvas, heading, view.has_warning)
    draw_picture(picture, canvas)
    if view.notice:
        _draw_notice(canvas, view.notice)
    # A warning in the hint line would cover the QR code.
    elif not isinstance(picture, InvitationPicture | WifiPicture):
        canvas.draw_text(hint, SMALL_FONT, HINT_BOX)
    return canvas


def _draw_heading(canvas: Canvas, heading: Heading, has_warning: bool) -> None:
    box = HEADING_BOX
    if heading.team is not None:
        canvas.draw_icon(TEAM_SHAPES[heading.team], 0, 1)
        box = box.inset(left=10)
    if has_warning:
        canvas.draw_icon("warning", WIDTH - 9, 0)
        box = box.inset(right=12)
    if heading.corner:
        corner = box.inset(left=min(box.width // 3, PLAIN_FONT.measure_width(heading.text)), top=1)
        box = box.inset(right=canvas.draw_text(heading.corner, SMALL_FONT, corner, "right") + 4)
    if PLAIN_FONT.measure_width(heading.text) <= box.width:
        canvas.draw_text(heading.text, PLAIN_FONT, box, "left")
    else:
        canvas.draw_text(heading.text, SMALL_FONT, box.inset(top=1), "left")
    canvas.fill_box(Box(0, HEADING_BOX.bottom + 1, WIDTH, 1))


def _draw_notice(canvas: Canvas, text: str) -> None:
    block = fit_text(text, WIDTH - 4, 3 * SMALL_FONT.height, (SMALL_FONT,))
    notice_box = Box(0, HEIGHT - block.height - 2, WIDTH, block.height + 2)
    canvas.fill_box(notice_box.inset(top=-1), ink=0)
    canvas.draw_rounded_box(notice_box)
    canvas.draw_blocks([block], notice_box.inset(left=2, right=2), ink=0)
