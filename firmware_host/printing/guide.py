"""The assembly guide page: a map of the sheets, the strip segments and the steps."""

from reportlab.lib.utils import simpleSplit

from firmware_host.board.track import FINISH, START
from firmware_host.locales import _, ngettext, pgettext
from firmware_host.printing.artwork import draw_board
from firmware_host.printing.pen import BLUE, BOLD, REGULAR, SLATE, WHITE, Pen
from firmware_host.printing.plan import BoardPlan, Rect, Shape, Tile
from firmware_host.printing.sheets import OVERLAP, Tiling

_MARGIN = 18.0
_FONT_SIZE, _LEADING = 3.4, 5.0


def format_summary(plan: BoardPlan, tiling: Tiling) -> str:
    count = len(tiling.sheets)
    return ngettext(
        "{size} on one sheet, for {leds} LEDs at {density} a metre",
        "{size} on {count} sheets, for {leds} LEDs at {density} a metre",
        count,
    ).format(
        size=f"{plan.outline.width:.0f} × {plan.outline.height:.0f} mm",
        count=count,
        leds=plan.segments[-1].leds.stop,
        density=plan.leds_per_metre,
    )


def draw_guide(pen: Pen, plan: BoardPlan, tiling: Tiling, page_size: tuple[float, float]) -> None:
    width, y = page_size[0] - 2 * _MARGIN, page_size[1] - _MARGIN - 3
    pen.draw_text(_("Putting the board together"), (_MARGIN, y), 7, font=BOLD, max_width=width)
    pen.draw_text(format_summary(plan, tiling), (_MARGIN, y - 9), _FONT_SIZE, SLATE)
    y = _draw_map(pen, plan, tiling, Rect(_MARGIN, y - 116, width, 100)) - 12
    for number, step in enumerate(_build_steps(plan, tiling), 1):
        pen.draw_text(str(number), (_MARGIN, y), _FONT_SIZE, BLUE, font=BOLD)
        for line in simpleSplit(step, REGULAR, _FONT_SIZE, width - 7):
            pen.draw_text(line, (_MARGIN + 7, y), _FONT_SIZE)
            y -= _LEADING
        y -= 2
    y -= 5
    titles = pgettext("of the LED strip", "Piece"), _("LEDs"), _("Length"), _("Spaces")
    for index, row in enumerate([titles, *_build_segment_rows(plan)]):
        for x, cell in zip((7, 27, 75, 105), row, strict=True):
            pen.draw_text(
                cell, (_MARGIN + x, y - index * 6), _FONT_SIZE, font=REGULAR if index else BOLD
            )


def _draw_map(pen: Pen, plan: BoardPlan, tiling: Tiling, bounds: Rect) -> float:
    """Draw the board and the sheet borders within `bounds`, and return the map's bottom y."""
    board = plan.outline
    scale = min(bounds.width / board.width, bounds.height / board.height)
    bottom = bounds.top - scale * board.height
    left = bounds.left + (bounds.width - scale * board.width) / 2
    with pen.apply_transform(left - scale * board.left, bottom - scale * board.bottom, scale=scale):
        draw_board(pen, plan)
        for sheet in tiling.sheets if len(tiling.sheets) > 1 else ():
            box = sheet.window
            if sheet.column:
                pen.draw_line([(box.left, box.top), (box.left, box.bottom)], BLUE, 0.5 / scale)
            if sheet.row:
                pen.draw_line([(box.left, box.top), (box.right, box.top)], BLUE, 0.5 / scale)
            size = min(1 / scale, (box.width - OVERLAP) / 12)
            with pen.apply_transform(box.left, box.top, scale=size):
                pen.fill_rect(Rect(0, -5, 8, 5), BLUE)
                pen.draw_text(
                    sheet.name, (4, -2.5), 3, WHITE, font=BOLD, align="centre", max_width=7
                )
    return bottom


def _build_steps(plan: BoardPlan, tiling: Tiling) -> list[str]:
    steps = [_('Print at "actual size" or 100 %, on one side. Measure the ruler on each sheet.')]
    if len(tiling.sheets) > 1:
        steps.append(
            _(
                "Cut along the dashed lines. Starting from A1, glue each sheet over its "
                "neighbours to the left and above, with the cut edge on their blue marks."
            )
        )
    steps.append(_("Glue the board to card or plywood, and cut round it."))
    if plan.shape is Shape.LOOP:
        steps.append(
            _(
                "Cut the strip through its copper pads into the pieces below. Join each to "
                "the next with three wires: 5V to 5V, DO to DIN, GND to GND."
            )
        )
    steps.append(
        _(
            "Stick the strip down from DATA IN, with an LED on each small square and its "
            "arrows pointing the same way as the printed ones. The squares count LEDs "
            "from 0, as the config does. An LED on a cross stays dark."
        )
    )
    if plan.leading_led_count:
        steps.append(
            _("The strip begins before the first square, which is for LED {led}.").format(
                led=plan.leading_led_count
            )
        )
    return steps


def _build_segment_rows(plan: BoardPlan) -> list[tuple[str, str, str, str]]:
    rows = []
    for number, segment in enumerate(plan.segments, 1):
        leds = range(segment.leds.stop) if number == 1 else segment.leds
        rows.append(
            (
                str(number),
                f"{len(leds)} ({_format_range(leds[0], leds[-1])})",
                f"{len(leds) * plan.pitch:.0f} mm",
                _format_range(
                    _format_tile_name(segment.tiles[0]), _format_tile_name(segment.tiles[-1])
                ),
            )
        )
    return rows


def _format_range(first: object, last: object) -> str:
    return _("{first} to {last}").format(first=first, last=last)


def _format_tile_name(tile: Tile) -> str:
    return {START: _("start"), FINISH: _("finish")}.get(tile.position, str(tile.position))
