"""Draw the board in `BoardPlan` coordinates."""

from firmware_host.board.track import Space
from firmware_host.locales import N_, _
from firmware_host.printing import panel
from firmware_host.printing.pen import BOLD, CREAM, GOLD, GREEN, LIGHT_SLATE, NAVY, RED, SLATE, Pen
from firmware_host.printing.plan import (
    BORDER_WIDTH,
    CORNER_GAP,
    LANE_HALF_WIDTH,
    NUMBER_BAND_WIDTH,
    BoardPlan,
    Rect,
    Shape,
    StripSegment,
    Tile,
)
from firmware_host.printing.symbols import draw_space, get_space_colour

STRIP_WIDTH = 10.0
LED_SIZE = 5.0
TILE_GAP = 1.4  # between adjacent tiles
_END_LABELS = {Space.START: N_("START"), Space.FINISH: N_("FINISH")}


def draw_board(pen: Pen, plan: BoardPlan) -> None:
    if plan.shape is Shape.LOOP:
        _draw_loop_background(pen, plan)
    else:
        _draw_line_background(pen, plan)
    for segment in plan.segments:
        with (
            pen.mirror_x(plan.is_mirrored, plan.lanes.width / 2),
            pen.apply_transform(segment.x, segment.y, segment.angle),
        ):
            _draw_lane(pen, plan, segment)
            for tile in segment.tiles:
                _draw_tile(pen, plan, segment, tile)
            if segment is plan.segments[0]:
                _draw_inlet(pen, plan)
            if segment is not plan.segments[-1]:
                _draw_corner(pen, plan, segment)


def _draw_loop_background(pen: Pen, plan: BoardPlan) -> None:
    radius = plan.edge_distance + CORNER_GAP
    pen.fill_area(
        plan.outline,
        NAVY,
        (radius, 6, radius, radius) if plan.is_mirrored else (6, radius, radius, radius),
    )
    panel_box = plan.lanes.inset(LANE_HALF_WIDTH + NUMBER_BAND_WIDTH)
    pen.fill_rect(panel_box, GOLD, 7)
    pen.fill_area(panel_box.inset(0.8), CREAM, 6.2)
    panel.draw_between_lanes(pen, panel_box.inset(panel_box.height / 18))


def _draw_line_background(pen: Pen, plan: BoardPlan) -> None:
    outline = plan.outline
    pen.fill_area(outline, NAVY, 6)
    panel_bottom = LANE_HALF_WIDTH + NUMBER_BAND_WIDTH
    panel_box = Rect(
        outline.left + BORDER_WIDTH,
        panel_bottom,
        outline.width - 2 * BORDER_WIDTH,
        outline.top - BORDER_WIDTH - panel_bottom,
    )
    pen.fill_area(panel_box, CREAM, 4)
    panel.draw_beside_lane(pen, panel_box)


def _draw_lane(pen: Pen, plan: BoardPlan, segment: StripSegment) -> None:
    """Draw the strip's footprint: a square per LED, and arrows in the data direction."""
    pen.fill_area(Rect(0, -STRIP_WIDTH / 2, len(segment.leds) * plan.pitch, STRIP_WIDTH), SLATE)
    used_leds = {led for tile in segment.tiles for led in tile.leds}
    half_size = LED_SIZE / 2
    for led in segment.leds:
        with pen.apply_transform(plan.get_led_offset(segment, led), 0):
            if led in used_leds:
                pen.fill_area(
                    Rect(-half_size, -half_size, LED_SIZE, LED_SIZE), pen.contrast_colour, 0.5
                )
                pen.draw_text(str(led), (0, 0), 2.2, SLATE, align="centre", max_width=LED_SIZE - 1)
            else:
                pen.draw_line([(-2, -2), (2, 2)], LIGHT_SLATE, 0.5)
                pen.draw_line([(-2, 2), (2, -2)], LIGHT_SLATE, 0.5)
            pen.fill_polygon([(4.6, -1), (6.2, 0), (4.6, 1)], LIGHT_SLATE)


def _draw_tile(pen: Pen, plan: BoardPlan, segment: StripSegment, tile: Tile) -> None:
    left = plan.get_led_offset(segment, tile.leds[0]) - (plan.pitch - TILE_GAP) / 2
    width = plan.get_led_offset(segment, tile.leds[-1]) + (plan.pitch - TILE_GAP) / 2 - left
    box = Rect(left, -LANE_HALF_WIDTH - plan.tile_depth, width, plan.tile_depth)
    label_point = (left + width / 2, LANE_HALF_WIDTH + NUMBER_BAND_WIDTH / 2 - 0.4)
    if tile.space not in _END_LABELS:
        draw_space(pen, tile.space, box)
        pen.draw_text(
            str(tile.position), label_point, 4.6, pen.contrast_colour, font=BOLD, align="centre"
        )
        return

    name, extra_width = _(_END_LABELS[tile.space]), CORNER_GAP + plan.edge_distance - BORDER_WIDTH
    text_colour = pen.contrast_colour if tile.space is Space.START else NAVY
    if segment is plan.segments[0] and tile is segment.tiles[0]:
        wide_box = Rect(-extra_width, box.bottom, box.right + extra_width, box.height)
        text_x = 1 - extra_width / 2
    elif plan.shape is Shape.LINE:
        wide_box = Rect(left, box.bottom, width + extra_width + TILE_GAP / 2, box.height)
        text_x = box.right + extra_width / 2 - 1
    else:  # where the loop closes, the first tile occupies the corner
        draw_space(pen, tile.space, box)
        pen.draw_text(
            name,
            label_point,
            4.6,
            get_space_colour(tile.space),
            font=BOLD,
            align="centre",
            max_width=width,
        )
        return
    draw_space(pen, tile.space, wide_box, symbol_box=box)
    centre_y = box.bottom + box.height / 2
    pen.draw_text(
        name,
        (text_x, centre_y),
        14,
        text_colour,
        font=BOLD,
        align="centre",
        max_width=extra_width - 7,
    )


def _draw_inlet(pen: Pen, plan: BoardPlan) -> None:
    """Draw the data input, for the cable or for unused LEDs before the first space."""
    edge = -CORNER_GAP - plan.edge_distance
    if plan.leading_led_count:
        length = min(plan.leading_led_count * plan.pitch, -edge)
        pen.fill_area(Rect(-length, -STRIP_WIDTH / 2, length, STRIP_WIDTH), SLATE)
    pen.draw_text("DATA IN", (-6, 0), 2.6, LIGHT_SLATE, font=BOLD, align="right")
    pen.fill_polygon([(-4.4, -1.4), (-2, 0), (-4.4, 1.4)], LIGHT_SLATE)


def _draw_corner(pen: Pen, plan: BoardPlan, segment: StripSegment) -> None:
    """Draw three wires to the next segment, and chevrons in the direction of play."""
    side_length = plan.lanes.height if segment.angle % 180 else plan.lanes.width
    end_x, bend_x = len(segment.leds) * plan.pitch, side_length - 2 * CORNER_GAP
    for offset, colour in ((-3, RED), (0, GREEN), (3, LIGHT_SLATE)):
        pen.draw_line([(end_x, -offset), (bend_x, -offset)], colour, 0.7)
        pen.draw_arc((bend_x, CORNER_GAP), CORNER_GAP + offset, (-90, 0), colour, 0.7)
    size = plan.tile_depth / 4.5
    direction = -1 if plan.is_reversed else 1
    for angle in (22, 45, 68):
        with (
            pen.apply_transform(bend_x, CORNER_GAP, angle),
            pen.apply_transform(0, -CORNER_GAP - LANE_HALF_WIDTH - plan.tile_depth / 2),
        ):
            tail_x, tip_x = -direction * size / 2.5, direction * size / 2.5
            pen.draw_line([(tail_x, size), (tip_x, 0), (tail_x, -size)], GOLD, size / 2.2)
