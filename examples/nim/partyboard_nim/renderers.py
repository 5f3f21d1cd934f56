"""Nim's OLED and LED renderers."""

from typing import NamedTuple

from firmware_host.api.render import BLACK, BODY, POSITION_COUNT, TEAM_COLOURS, Box, Canvas, Layers


class RowView(NamedTuple):
    """A row of `light_count` lights, of which the last `selected_count` would be taken."""

    light_count: int
    selected_count: int
    turn: int


def draw_row(row: RowView, canvas: Canvas) -> None:
    for index in range(row.light_count):
        canvas.draw_tile(
            Box(10 + 12 * index, BODY.top + 11, 9, 20),
            solid=index < row.light_count - row.selected_count,
        )


def render_row_leds(row: RowView, now: float) -> Layers:
    return Layers(
        (BLACK,) * POSITION_COUNT, dict.fromkeys(range(row.light_count), TEAM_COLOURS[row.turn])
    )
