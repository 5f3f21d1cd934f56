"""The title and the legend, drawn in the area that the track leaves free."""

from collections.abc import Callable
from itertools import cycle, product
from random import Random

from firmware_host.board.track import Space
from firmware_host.locales import N_, _
from firmware_host.printing.pen import BLUE, BOLD, GOLD, NAVY, ORANGE, PINK, RED, SLATE, WHITE, Pen
from firmware_host.printing.plan import Rect
from firmware_host.printing.symbols import draw_space

# A 5 by 7 dot-matrix glyph for each letter.
_GLYPHS = {
    "P": "####. #...# #...# ####. #.... #.... #....",
    "A": ".###. #...# #...# ##### #...# #...# #...#",
    "R": "####. #...# #...# ####. #.#.. #..#. #...#",
    "T": "##### ..#.. ..#.. ..#.. ..#.. ..#.. ..#..",
    "Y": "#...# #...# .#.#. ..#.. ..#.. ..#.. ..#..",
    "B": "####. #...# #...# ####. #...# #...# ####.",
    "O": ".###. #...# #...# #...# #...# #...# .###.",
    "D": "####. #...# #...# #...# #...# #...# ####.",
}

SPACE_LEGEND = (
    (Space.RED, N_("Red card"), N_("It names the mode")),
    (Space.RED_OPEN, N_("Open red card"), N_("Every team guesses")),
    (Space.GREY_OPEN, N_("Open grey card"), N_("Pick a mode, all guess")),
    (Space.GREY_DRAW, N_("Drawing"), N_("No letters, no digits")),
    (Space.GREY_EXPLAIN, N_("Explaining"), N_("No part of the word")),
    (Space.GREY_MIME, N_("Pantomime"), N_("No sounds, no props")),
)
MOVE_LEGEND = (
    ("+2", NAVY, N_("Guessed within 30 seconds"), N_("+1 if it takes longer")),
    ("+3", GOLD, N_("Open round, your team gets it"), N_("Another team: +2 for them, +1 for you")),
    ("−1", RED, N_("Guess and land on a rival"), N_("Their piece goes back a space")),
)
_ROW_HEIGHT = 14.0
_TITLE_SIZE, _SPACES_SIZE, _MOVES_SIZE = (168.0, 31.0), (98.0, 49.0), (66.0, 49.0)


def draw_between_lanes(pen: Pen, bounds: Rect) -> None:
    """Draw the title above the two legends."""
    width, height = _TITLE_SIZE[0], 83
    scale = min(bounds.width / width, bounds.height / height, 3)
    with pen.apply_transform(
        bounds.left + bounds.width / 2, bounds.bottom + bounds.height / 2, scale=scale
    ):
        _draw_centred(pen, _draw_title, _TITLE_SIZE, 0, (height - _TITLE_SIZE[1]) / 2)
        legend_y = (_SPACES_SIZE[1] - height) / 2
        _draw_centred(
            pen, _draw_space_legend, _SPACES_SIZE, (_SPACES_SIZE[0] - width) / 2, legend_y
        )
        _draw_centred(pen, _draw_move_legend, _MOVES_SIZE, (width - _MOVES_SIZE[0]) / 2, legend_y)


def draw_beside_lane(pen: Pen, bounds: Rect) -> None:
    """Draw the title between the two legends, with confetti in the gaps."""
    blocks = (
        (_draw_space_legend, _SPACES_SIZE, -0.3 * bounds.width, 1),
        (_draw_title, _TITLE_SIZE, 0, 1.3),
        (_draw_move_legend, _MOVES_SIZE, 0.3 * bounds.width, 1),
    )
    with pen.apply_transform(bounds.left + bounds.width / 2, bounds.bottom + bounds.height / 2):
        gap_left = -bounds.width / 2
        for draw_block, size, x, scale in blocks:
            _draw_confetti(pen, gap_left, x - scale * size[0] / 2, bounds.height)
            _draw_centred(pen, draw_block, size, x, 0, scale)
            gap_left = x + scale * size[0] / 2
        _draw_confetti(pen, gap_left, bounds.width / 2, bounds.height)


def _draw_confetti(pen: Pen, left: float, right: float, height: float) -> None:
    rng = Random(round(left))
    column_count = int((right - left) / 17)
    for column, row in product(range(1, column_count), (-1.5, -0.5, 0.5, 1.5)):
        x = left + column * (right - left) / column_count + rng.uniform(-5, 5)
        y = row * height / 4.5 + rng.uniform(-4, 4)
        colour = rng.choice((BLUE, ORANGE, PINK, GOLD))
        with pen.apply_transform(x, y, rng.uniform(0, 180)):
            length = rng.choice((2.4, 2.4, 6))
            pen.fill_rect(Rect(-length / 2, -1.2, length, 2.4), colour, 1.2)


def _draw_centred(
    pen: Pen,
    draw_block: Callable[[Pen], None],
    size: tuple[float, float],
    x: float,
    y: float,
    scale: float = 1,
) -> None:
    """Centre a block at (`x`, `y`). `draw_block` draws down and to the right of its origin."""
    with pen.apply_transform(x - scale * size[0] / 2, y + scale * size[1] / 2, scale=scale):
        draw_block(pen)


def _draw_title(pen: Pen) -> None:
    width, height = _TITLE_SIZE
    pen.fill_area(Rect(0, -height, width, height), NAVY, 5)
    dot_pitch = 2.55
    columns = [
        ("".join(dots), colour)
        for letter, colour in zip("PARTYBOARD", cycle((BLUE, ORANGE, pen.contrast_colour, PINK)))
        for dots in (*zip(*_GLYPHS[letter].split(), strict=True), "." * 7)
    ]
    columns = [("." * 7, SLATE), *columns]
    left = (width - (len(columns) - 1) * dot_pitch) / 2
    for column, (dots, colour) in enumerate(columns):
        for row, dot in enumerate(f".{dots}."):
            x, y = left + column * dot_pitch, -height / 2 + (4 - row) * dot_pitch
            pen.fill_circle(
                x, y, *((1.15, colour) if dot == "#" else (0.42, WHITE if pen.low_ink else SLATE))
            )


def _draw_heading(pen: Pen, text: str, width: float) -> None:
    pen.draw_text(text, (0, -3), 2.8, SLATE, font=BOLD)
    pen.draw_line([(0, -5.8), (width, -5.8)], SLATE, 0.25)


def _draw_entry(pen: Pen, name: str, note: str, max_width: float) -> None:
    pen.draw_text(name, (14, 2.1), 3.1, font=BOLD, max_width=max_width)
    pen.draw_text(note, (14, -2.3), 2.7, SLATE, max_width=max_width)


def _draw_space_legend(pen: Pen) -> None:
    _draw_heading(pen, _("SPACES"), _SPACES_SIZE[0])
    for index, (space, name, note) in enumerate(SPACE_LEGEND):
        with pen.apply_transform(index // 3 * 51, -14 - index % 3 * _ROW_HEIGHT):
            draw_space(pen, space, Rect(0, -5.75, 11.5, 11.5))
            _draw_entry(pen, _(name), _(note), 33)


def _draw_move_legend(pen: Pen) -> None:
    _draw_heading(pen, _("MOVES"), _MOVES_SIZE[0])
    for index, (distance, colour, name, note) in enumerate(MOVE_LEGEND):
        with pen.apply_transform(0, -14 - index * _ROW_HEIGHT):
            pen.fill_circle(5.75, 0, 5.75, colour)
            text_colour = NAVY if colour is GOLD else WHITE
            pen.draw_text(distance, (5.6, 0), 5, text_colour, font=BOLD, align="centre")
            _draw_entry(pen, _(name), _(note), _MOVES_SIZE[0] - 14)
