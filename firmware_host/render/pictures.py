"""OLED renderers shared by all games. A game registers its own through `Renderers`."""

from functools import singledispatch

from firmware_host.engine.views import CalibrationView, ListView, Message, PickerView
from firmware_host.render.canvas import BODY, HEIGHT, WIDTH, Box, Canvas, fit_text
from firmware_host.render.fonts import BOLD_FONT, LARGE_FONT, PLAIN_FONT, SMALL_FONT
from firmware_host.render.invitation import draw_invitation
from firmware_host.render.welcome import draw_small_text, draw_wifi

ICON_SIZE = 28
DIGIT_PITCH = 21
ROW_HEIGHT = 10
VISIBLE_ROW_COUNT = 4


@singledispatch
def draw_picture(picture: object, canvas: Canvas) -> None:
    """Draw `picture` inside `BODY`."""
    raise TypeError(f"no OLED renderer is registered for {type(picture).__name__}")


@draw_picture.register
def _draw_message(message: Message, canvas: Canvas) -> None:
    canvas.draw_captioned(
        message.headline, message.detail, draw_leading_icon(canvas, message.icon, BODY)
    )


@draw_picture.register
def _draw_list(list_view: ListView, canvas: Canvas) -> None:
    row_count = len(list_view.rows)
    first_index = max(
        min(list_view.selected_index - VISIBLE_ROW_COUNT + 2, row_count - VISIBLE_ROW_COUNT), 0
    )
    width = WIDTH - 4 * (row_count > VISIBLE_ROW_COUNT)
    for index, (label, value) in enumerate(
        list_view.rows[first_index : first_index + VISIBLE_ROW_COUNT]
    ):
        row = Box(0, BODY.top + 1 + index * ROW_HEIGHT, width, ROW_HEIGHT)
        is_selected = first_index + index == list_view.selected_index
        if is_selected:
            canvas.draw_rounded_box(row.inset(top=-1 * (index == 0)))
        row, ink = row.inset(left=2, right=2), int(not is_selected)
        font = (
            PLAIN_FONT if PLAIN_FONT.measure_width(f"{label} {value}") <= row.width else SMALL_FONT
        )
        row = row.inset(top=(PLAIN_FONT.height - font.height) // 2)
        max_value_width = max(row.width - font.measure_width(f"{label} "), row.width // 3)
        value_width = canvas.draw_text(
            value, font, row.inset(left=row.width - max_value_width), "right", ink
        )
        canvas.draw_text(label, font, row.inset(right=value_width + 2 * bool(value)), "left", ink)
    if row_count > VISIBLE_ROW_COUNT:
        _draw_scrollbar(canvas, first_index, row_count)


@draw_picture.register
def _draw_picker(picker: PickerView, canvas: Canvas) -> None:
    canvas.draw_text(picker.prompt, SMALL_FONT, BODY.inset(top=1))
    value_box = Box(0, BODY.top + 11, WIDTH, 20) if picker.detail else BODY.inset(top=11, bottom=3)
    middle = value_box.top + value_box.height // 2
    canvas.draw_icon("left", 0, middle - 4)
    canvas.draw_icon("right", WIDTH - 4, middle - 4)
    value_box = value_box.inset(left=6, right=6)
    if picker.icon:
        canvas.draw_icon(f"small-{picker.icon}", value_box.left + 4, middle - 5)
        value_box = value_box.inset(left=14)
    fonts = (LARGE_FONT, BOLD_FONT, PLAIN_FONT, SMALL_FONT)
    value_block = fit_text(picker.value, value_box.width, value_box.height, fonts)
    canvas.draw_blocks([value_block], value_box)
    canvas.draw_text(picker.detail, SMALL_FONT, BODY.inset(top=33))


@draw_picture.register
def _draw_calibration(view: CalibrationView, canvas: Canvas) -> None:
    canvas.draw_captioned(view.headline, view.detail, BODY.inset(left=3, right=3))
    for edge in (0, WIDTH - 1):
        canvas.fill_box(Box(edge, 0, 1, HEIGHT))
    canvas.fill_box(Box(0, BODY.bottom - 1, WIDTH, 1))


draw_picture.register(draw_invitation)
draw_picture.register(draw_small_text)
draw_picture.register(draw_wifi)


def draw_leading_icon(canvas: Canvas, name: str | None, box: Box) -> Box:
    """Draw the large icon `name` at the left of `box`. Return the remaining area."""
    if name is None:
        return box
    canvas.draw_icon(name, box.left + 1, box.top + (box.height - ICON_SIZE) // 2)
    return box.inset(left=ICON_SIZE + 4)


def draw_large_number(canvas: Canvas, number: int, right: int, top: int = 16) -> None:
    """Draw 18×30 digits at fixed positions, so that a countdown changes few bytes on the bus."""
    for index, digit in enumerate(reversed(str(number)), start=1):
        canvas.draw_icon(digit, right - index * DIGIT_PITCH, top)


def _draw_scrollbar(canvas: Canvas, first_index: int, row_count: int) -> None:
    track = Box(WIDTH - 2, BODY.top + 1, 2, VISIBLE_ROW_COUNT * ROW_HEIGHT)
    thumb_height = max(track.height * VISIBLE_ROW_COUNT // row_count, 4)
    offset = (track.height - thumb_height) * first_index // (row_count - VISIBLE_ROW_COUNT)
    canvas.fill_box(track._replace(top=track.top + offset, height=thumb_height))
