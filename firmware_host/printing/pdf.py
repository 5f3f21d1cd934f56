"""Build the PDF: the guide page, then each sheet with alignment marks and a ruler."""

from io import BytesIO
from math import floor

from reportlab.lib.units import mm
from reportlab.pdfgen.canvas import Canvas

from firmware_host.config import Config
from firmware_host.locales import _
from firmware_host.printing.artwork import draw_board
from firmware_host.printing.guide import draw_guide
from firmware_host.printing.pen import BLUE, BOLD, NAVY, REGULAR, SLATE, Pen
from firmware_host.printing.pins import draw_pins
from firmware_host.printing.plan import BoardPlan, Rect
from firmware_host.printing.sheets import MARGIN, OVERLAP, PAPER_SIZES, Sheet, Tiling

RULER_LENGTH = 100
_MM_PER_INCH = 25.4


def build_board_pdf(plan: BoardPlan, tiling: Tiling, paper: str, *, low_ink: bool = False) -> bytes:
    file = BytesIO()
    canvas = _create_canvas(file)
    pen = Pen(canvas, low_ink=low_ink)

    # Store the artwork once as a form XObject, which each sheet clips to its window.
    board = plan.outline
    canvas.beginForm("board", floor(board.left), floor(board.bottom), board.right, board.top)
    draw_board(pen, plan)
    canvas.endForm()

    guide_page_size = PAPER_SIZES.get(paper, PAPER_SIZES["a4"])
    _begin_page(canvas, guide_page_size)
    draw_guide(pen, plan, tiling, guide_page_size)
    canvas.showPage()
    for sheet in tiling.sheets:
        _begin_page(canvas, tiling.page_size)
        _draw_sheet(pen, tiling, sheet)
        _draw_footer(pen, plan, tiling, sheet)
        canvas.showPage()
    canvas.save()
    return file.getvalue()


def build_pins_pdf(config: Config, paper: str) -> bytes:
    file = BytesIO()
    canvas, page_size = _create_canvas(file), PAPER_SIZES.get(paper, PAPER_SIZES["a4"])
    _begin_page(canvas, page_size)
    draw_pins(Pen(canvas), config, page_size)
    canvas.save()
    return file.getvalue()


def _create_canvas(file: BytesIO) -> Canvas:
    canvas = Canvas(file, invariant=True, initialFontName=REGULAR)  # type: ignore[arg-type]
    canvas.setTitle("partyboard")
    canvas.setViewerPreference("PrintScaling", "None")
    return canvas


def _begin_page(canvas: Canvas, page_size: tuple[float, float]) -> None:
    canvas.setPageSize((page_size[0] * mm, page_size[1] * mm))
    canvas.scale(mm, mm)


def _draw_sheet(pen: Pen, tiling: Tiling, sheet: Sheet) -> None:
    window = sheet.window
    with pen.apply_transform(MARGIN - window.left, tiling.page_size[1] - MARGIN - window.top):
        with pen.apply_transform(0, 0):
            pen.clip_to_rect(window)
            pen.canvas.doForm("board")
        _draw_marks(pen, tiling, sheet)


def _draw_marks(pen: Pen, tiling: Tiling, sheet: Sheet) -> None:
    """Draw cut lines just outside the artwork, and ticks for the next sheet's edge."""
    window = sheet.window
    inner, outer = window.inset(-0.15), window.inset(-4)
    if sheet.column:
        pen.draw_line([(inner.left, outer.top), (inner.left, outer.bottom)], SLATE, 0.2, dash=1.5)
    if sheet.row:
        pen.draw_line([(outer.left, inner.top), (outer.right, inner.top)], SLATE, 0.2, dash=1.5)
    if sheet.column < tiling.column_count - 1:
        x = window.right - OVERLAP
        pen.draw_line([(x, inner.top), (x, outer.top)], BLUE, 0.3)
        pen.draw_line([(x, inner.bottom), (x, outer.bottom)], BLUE, 0.3)
    if sheet.row < tiling.row_count - 1:
        y = window.bottom + OVERLAP
        pen.draw_line([(inner.left, y), (outer.left, y)], BLUE, 0.3)
        pen.draw_line([(inner.right, y), (outer.right, y)], BLUE, 0.3)


def _draw_footer(pen: Pen, plan: BoardPlan, tiling: Tiling, sheet: Sheet) -> None:
    with pen.apply_transform(MARGIN, MARGIN + 4):
        pen.fill_rect(Rect(0, -0.6, RULER_LENGTH, 0.6), NAVY)
        for tick in range(RULER_LENGTH + 1):
            length = 2.6 if tick % 10 == 0 else 1.8 if tick % 5 == 0 else 1
            pen.draw_line([(tick, 0), (tick, length)], NAVY, 0.15)
            if tick % 50 == 0:
                pen.draw_text(str(tick), (tick + 0.6, 2.6), 2)
        for inches in range(4):
            pen.draw_line([(inches * _MM_PER_INCH, 0), (inches * _MM_PER_INCH, -2.6)], NAVY, 0.15)
            pen.draw_text(f"{inches} in", (inches * _MM_PER_INCH + 0.8, -2), 2)
        pen.draw_text(
            _("This ruler must measure {length} mm.").format(length=RULER_LENGTH),
            (RULER_LENGTH + 9, 1.8),
            2.6,
        )
        pen.draw_text(
            _("For {leds} LEDs a metre.").format(leds=plan.leds_per_metre),
            (RULER_LENGTH + 9, -1.8),
            2.6,
        )
        if len(tiling.sheets) > 1:
            pen.draw_text(
                sheet.name, (tiling.page_size[0] - 2 * MARGIN, 0), 6, font=BOLD, align="right"
            )
