from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from firmware_host.config import Config, StripConfig
from firmware_host.printing.plan import Rect, Shape, plan_board
from firmware_host.printing.sheets import FOOTER_HEIGHT, MARGIN, OVERLAP, PAPER_SIZES, tile_board

strip_configs = st.builds(
    StripConfig,
    reverse=st.booleans(),
    first_led=st.integers(0, 20),
    leds_per_space=st.integers(1, 5),
    skip=st.lists(st.integers(0, 120), max_size=12).map(tuple),
)


@given(strip_configs, st.sampled_from([30, 60]), st.sampled_from(Shape))
def test_segments_cover_strip_and_no_cut_splits_space(strip, leds_per_metre, shape):
    plan = plan_board(Config(strip=strip), leds_per_metre, shape)
    planned_leds = [led for segment in plan.segments for led in segment.leds]
    assert planned_leds == list(range(plan.leading_led_count, strip.led_count))
    spaces = {tile.position: tile.leds for segment in plan.segments for tile in segment.tiles}
    assert spaces == dict(enumerate(strip.compute_layout()))
    assert plan.is_reversed == strip.reverse
    for segment in plan.segments:
        assert all(led in segment.leds for tile in segment.tiles for led in tile.leds)
        side_length = plan.lanes.height if segment.angle % 180 else plan.lanes.width
        assert len(segment.leds) * plan.pitch < side_length


@given(st.floats(200, 1500), st.floats(100, 900), st.sampled_from(sorted(PAPER_SIZES)))
def test_sheets_cover_board_overlap_and_fit_paper(width, height, paper):
    board = Rect(-40, -30, width, height)
    tiling = tile_board(board, paper)
    first, last = tiling.sheets[0].window, tiling.sheets[-1].window
    assert (first.left, first.top) == pytest.approx((board.left, board.top))
    assert (last.right, last.bottom) == pytest.approx((board.right, board.bottom))
    assert sorted(tiling.page_size) == sorted(PAPER_SIZES[paper])
    assert first.width < tiling.page_size[0] - 2 * MARGIN + 0.01
    assert first.height < tiling.page_size[1] - 2 * MARGIN - FOOTER_HEIGHT + 0.01
    for previous, current in pairwise(tiling.sheets):
        if current.column:
            assert previous.window.right - current.window.left == pytest.approx(OVERLAP)
        else:
            assert current.window.top - previous.window.bottom == pytest.approx(OVERLAP)
    assert len({sheet.name for sheet in tiling.sheets}) == len(tiling.sheets)
