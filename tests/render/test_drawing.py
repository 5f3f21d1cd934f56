"""Drawing serialisation and SVG rendering."""

import math
import zlib
from random import Random
from xml.etree import ElementTree

import pytest

from firmware_host.render.drawing import (
    ERASER_INDEX,
    is_point,
    pack_drawing,
    render_svg,
    unpack_drawing,
)
from firmware_host.storage.attachments import MAX_ATTACHMENT_BYTES
from firmware_host.util.errors import InputError
from firmware_host.web.party.limits import MAX_DRAWING_POINTS

POINTS = [[0, 5, 0, 1, 1], [1000, 0, 1], [7, 7, 0, 1, 1], [9, 9, 0, ERASER_INDEX, 0]]


def test_stored_format_is_stable_and_round_trips():
    rows = b"[[1,1,0,5,1000,-5],[1,1,7,7],[6,0,9,9]]"
    assert (
        unpack_drawing(b"ink1" + zlib.compress(rows))
        == POINTS
        == unpack_drawing(pack_drawing(POINTS))
    )
    assert unpack_drawing(pack_drawing([])) == []


def test_points_without_brush_use_default_brush():
    assert unpack_drawing(pack_drawing([[1, 2, 1], [3, 4, 1]])) == [[1, 2, 0, 0, 0], [3, 4, 1]]


def test_stroke_packs_under_two_bytes_per_point_and_largest_drawing_fits():
    spiral = [
        [round(500 + index / 3 * trig(index / 30)) for trig in (math.cos, math.sin)] + [1]
        for index in range(1400)
    ]
    assert len(pack_drawing(spiral)) < 2 * len(spiral)
    randrange = Random(1).randrange
    dots = [
        [randrange(1001), randrange(1001), 0, randrange(7), randrange(2)]
        for _ in range(MAX_DRAWING_POINTS)
    ]
    assert len(pack_drawing(dots)) < MAX_ATTACHMENT_BYTES
    assert unpack_drawing(pack_drawing(dots)) == dots


def test_svg_has_one_path_per_brush_and_escapes_label():
    svg = ElementTree.fromstring(render_svg(pack_drawing(POINTS), '"><b>&'))
    assert svg.get("aria-label") == '"><b>&'
    assert [path.attrib for path in svg.iter("path")] == [
        {"stroke": "#d23440", "stroke-width": "34", "d": "M0 5h0L1000 0M7 7h0"},
        {"stroke": "#fffdf7", "stroke-width": "44", "d": "M9 9h0"},
    ]


@pytest.mark.parametrize(
    "rows", [b"", b"7", b"[[0,0,1]]", b"[[0,0,1,1,5]]", b"[[9,0,1,1]]", b'[[0,0,"<",1]]']
)
def test_corrupt_drawing_raises_input_error(rows):
    for stored in (b"ink1" + zlib.compress(rows), rows):
        with pytest.raises(InputError, match="damaged"):
            unpack_drawing(stored)


@pytest.mark.parametrize("point", [[1, 1], [1, 1, 0, 0], [1, 1, 1, 0, 0], [1, 1, 0, 0, 2], "abc"])
def test_is_point_rejects_malformed_values(point):
    assert not is_point(point)
