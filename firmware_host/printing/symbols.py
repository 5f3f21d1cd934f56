"""The symbol for each space type, drawn around the origin within a radius of 10."""

from collections.abc import Callable
from math import cos, pi, sin

from reportlab.lib.colors import Color

from firmware_host.board.track import Space
from firmware_host.printing.pen import BOLD, GOLD, GREEN, GREY, NAVY, RED, WHITE, Pen
from firmware_host.printing.plan import Rect


def draw_star(
    pen: Pen, point_count: int, outer_radius: float, inner_radius: float, colour: Color
) -> None:
    vertices = enumerate([outer_radius, inner_radius] * point_count)
    pen.fill_polygon(
        [(r * sin(n * pi / point_count), r * cos(n * pi / point_count)) for n, r in vertices],
        colour,
    )


def _draw_card(pen: Pen, background: Color) -> None:
    card = Rect(-5.2, -7.4, 10.4, 14.8)
    with pen.apply_transform(-2, 0.2, 14):
        pen.fill_rect(card, NAVY, 1.5)
    with pen.apply_transform(1.8, -0.2, -9):
        pen.fill_rect(card.inset(-0.6), background, 2)
        pen.fill_area(card, RED if pen.low_ink else WHITE, 1.5, border_width=0.7)
        pen.draw_text("?", (0, 0), 12.5, RED, font=BOLD, align="centre")


def _draw_crowd(pen: Pen, background: Color) -> None:
    draw_star(pen, 16, 11.2, 9.3, NAVY)
    draw_star(pen, 16, 10.2, 8.6, GOLD)
    for x, y, size in ((-4.3, -0.2, 0.72), (4.3, -0.2, 0.72), (0, 0, 1)):
        with pen.apply_transform(x, y, scale=size):
            for outline_width, colour in ((0.6, GOLD), (0, NAVY)):
                shoulder_radius = 2.4 + outline_width
                pen.fill_rect(
                    Rect(-3.3, -4.8, 6.6, 5).inset(-outline_width),
                    colour,
                    (0, 0, shoulder_radius, shoulder_radius),
                )
                pen.fill_circle(0, 3.1, 2.3 + outline_width, colour)


def _draw_pencil(pen: Pen, background: Color) -> None:
    with pen.apply_transform(0.4, 0.9, 45):
        pen.fill_rect(Rect(-4.6, -2.5, 14.2, 5), NAVY, (0, 1.4, 1.4, 0))
        pen.fill_polygon([(-4.5, -2.5), (-10.6, 0), (-4.5, 2.5)], NAVY)
        pen.fill_polygon([(-4.8, -1.7), (-7.7, -0.5), (-7.7, 0.5), (-4.8, 1.7)], WHITE)
        pen.fill_rect(Rect(5.8, -2.6, 0.8, 5.2), background)
        pen.draw_line([(-3, 0), (4.2, 0)], background, 0.6)
    pen.draw_line([(-4, -7.4), (7.6, -7.4)], NAVY, 1.1)


def _draw_speech_bubble(pen: Pen, background: Color) -> None:
    pen.fill_rect(Rect(-8.8, -4.2, 17.6, 12), NAVY, 4.2)
    pen.fill_polygon([(-4.6, -4), (-5.8, -8.4), (0.6, -4)], NAVY)
    for x in (-4.2, 0, 4.2):
        pen.fill_circle(x, 1.8, 1.35, WHITE)


def _draw_mask(pen: Pen, background: Color) -> None:
    with pen.apply_transform(0, 0, -8):
        face = pen.canvas.beginPath()
        face.moveTo(-7.4, 8)
        face.curveTo(-3, 6, 3, 6, 7.4, 8)
        face.curveTo(9, -2, 5, -8.8, 0, -8.8)
        face.curveTo(-5, -8.8, -9, -2, -7.4, 8)
        pen.fill_path(face, NAVY)
        for x in (-3.4, 3.4):
            pen.draw_arc((x, 1.2), 1.8, (15, 165), WHITE, 1.2)
        smile = pen.canvas.beginPath()
        smile.moveTo(-4, -2)
        smile.curveTo(-1.5, -2.9, 1.5, -2.9, 4, -2)
        smile.curveTo(3, -7.6, -3, -7.6, -4, -2)
        pen.fill_path(smile, WHITE)


def _draw_flag(pen: Pen, background: Color) -> None:
    pen.draw_line([(-5, -8), (-5, 8)], pen.contrast_colour, 1.5)
    pen.fill_polygon([(-5, 8), (8, 3.4), (-5, -1.2)], pen.contrast_colour)


def _draw_cup(pen: Pen, background: Color) -> None:
    pen.draw_arc((-5.2, 3.6), 2.9, (70, 280), NAVY, 1.2)
    pen.draw_arc((5.2, 3.6), 2.9, (-100, 110), NAVY, 1.2)
    pen.fill_rect(Rect(-5.2, -2.8, 10.4, 11), NAVY, (5.2, 5.2, 0.6, 0.6))
    pen.fill_rect(Rect(-1, -6.2, 2, 4), NAVY)
    pen.fill_rect(Rect(-4.4, -8.2, 8.8, 2.4), NAVY, (0, 0, 1.2, 1.2))
    with pen.apply_transform(0, 3):
        draw_star(pen, 5, 3.1, 1.3, background)


_SPACE_STYLES: dict[Space, tuple[Color, Callable[[Pen, Color], None]]] = {
    Space.START: (GREEN, _draw_flag),
    Space.RED: (RED, _draw_card),
    Space.RED_OPEN: (RED, _draw_crowd),
    Space.GREY_DRAW: (GREY, _draw_pencil),
    Space.GREY_EXPLAIN: (GREY, _draw_speech_bubble),
    Space.GREY_MIME: (GREY, _draw_mask),
    Space.GREY_OPEN: (GREY, _draw_crowd),
    Space.FINISH: (GOLD, _draw_cup),
}


def get_space_colour(space: Space) -> Color:
    return _SPACE_STYLES[space][0]


def draw_space(pen: Pen, space: Space, box: Rect, symbol_box: Rect | None = None) -> None:
    """Fill `box`, and centre the symbol of `space` in `symbol_box` (default: `box`)."""
    background, draw_symbol = _SPACE_STYLES[space]
    side = min(box.width, box.height)
    pen.fill_area(box, background, side / 7, border_width=side / 22)
    bounds = symbol_box or box
    size = min(bounds.width, bounds.height)
    with pen.apply_transform(
        bounds.left + bounds.width / 2, bounds.bottom + bounds.height / 2, scale=size / 24
    ):
        draw_symbol(pen, WHITE if pen.low_ink else background)
