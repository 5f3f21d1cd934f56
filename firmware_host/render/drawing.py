"""Phone drawings: point validation, serialisation and SVG rendering."""

import json
import zlib
from collections.abc import Iterable, Sequence
from html import escape
from itertools import groupby, pairwise
from operator import itemgetter

from firmware_host.util.errors import InputError

CANVAS_SIZE = 1000
# web/static/shared/drawing.js has the same brushes. The last colour is the background, used as the
# eraser.
COLOURS = ("#1d2140", "#d23440", "#2b7bf0", "#14946a", "#f5b400", "#8a5a2b", "#fffdf7")
ERASER_INDEX = len(COLOURS) - 1
BRUSH_WIDTHS = (11, 34)
ERASER_WIDTHS = (44, 120)

Point = list[int]
"""[x, y, joined]. A point with joined == 0 starts a stroke and may append [colour, width]."""

_MAGIC = b"ink1"
_MAX_UNPACKED_BYTES = 1024 * 1024


def is_point(point: object) -> bool:
    if not (
        isinstance(point, list)
        and all(type(value) is int and 0 <= value <= CANVAS_SIZE for value in point)
    ):
        return False
    has_brush = len(point) == 5 and not point[2]
    return len(point) == 3 or (
        has_brush and point[3] < len(COLOURS) and point[4] < len(BRUSH_WIDTHS)
    )


def pack_drawing(points: Iterable[Point]) -> bytes:
    """Encode each stroke as brush, start point and deltas, which compress well."""
    rows = []
    for stroke in _split_strokes(points):
        deltas = [end[axis] - start[axis] for start, end in pairwise(stroke) for axis in (0, 1)]
        rows.append([*_get_brush(stroke), *stroke[0][:2], *deltas])
    return _MAGIC + zlib.compress(json.dumps(rows, separators=(",", ":")).encode())


def unpack_drawing(data: bytes) -> list[Point]:
    """Return the points in drawing.js format, or [] for a cleared drawing.

    Raises `InputError` if `data` is corrupt.
    """
    points: list[Point] = []
    try:
        text = zlib.decompressobj().decompress(data[len(_MAGIC) :], _MAX_UNPACKED_BYTES)
        for colour, width, x, y, *deltas in json.loads(text):
            points.append([x, y, 0, colour, width])
            for dx, dy in zip(deltas[::2], deltas[1::2], strict=True):
                points.append([points[-1][0] + dx, points[-1][1] + dy, 1])
    except zlib.error, ValueError, TypeError, RecursionError:
        raise InputError("the drawing is damaged") from None
    if not (data.startswith(_MAGIC) and all(map(is_point, points))):
        raise InputError("the drawing is damaged")
    return points


def render_svg(data: bytes, label: str) -> str:
    """Return an inline SVG element that fills its parent's width without CSS.

    Raises `InputError` if `data` is corrupt.
    """
    paths = []
    brush_strokes = (
        (_get_brush(stroke), stroke) for stroke in _split_strokes(unpack_drawing(data))
    )
    for (colour, width), group in groupby(brush_strokes, key=itemgetter(0)):
        thickness = (ERASER_WIDTHS if colour == ERASER_INDEX else BRUSH_WIDTHS)[width]
        path_data = "".join(_format_path_data(stroke) for _, stroke in group)
        paths.append(
            f'<path stroke="{COLOURS[colour]}" stroke-width="{thickness}" d="{path_data}"/>'
        )
    return (
        f'<svg class="sheet" viewBox="0 0 {CANVAS_SIZE} {CANVAS_SIZE}" role="img"'
        f' aria-label="{escape(label)}" fill="none" stroke-linecap="round" stroke-linejoin="round">'
        f'<rect width="{CANVAS_SIZE}" height="{CANVAS_SIZE}" fill="{COLOURS[ERASER_INDEX]}"/>'
        f"{''.join(paths)}</svg>"
    )


def _split_strokes(points: Iterable[Point]) -> list[list[Point]]:
    strokes: list[list[Point]] = []
    for point in points:
        if not (point[2] and strokes):
            strokes.append([])
        strokes[-1].append(point)
    return strokes


def _get_brush(stroke: Sequence[Point]) -> list[int]:
    return stroke[0][3:] or [0, 0]


def _format_path_data(stroke: Sequence[Point]) -> str:
    """Return SVG path data. The zero-length segment renders a single point as a dot."""
    (x, y, *_), *rest = stroke
    return f"M{x} {y}h0" + "".join(f"L{x} {y}" for x, y, _ in rest)
