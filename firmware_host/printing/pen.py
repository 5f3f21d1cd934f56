"""The colour palette and the drawing primitives."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Literal

from reportlab.lib.colors import Color, HexColor
from reportlab.pdfbase.pdfmetrics import registerFont, stringWidth
from reportlab.pdfbase.ttfonts import TTFont
from reportlab.pdfgen.canvas import Canvas
from reportlab.pdfgen.pathobject import PDFPathObject

from firmware_host.printing.plan import Rect

NAVY = HexColor("#1d2140")
SLATE = HexColor("#3a4070")
LIGHT_SLATE = HexColor("#8d93b8")
RED = HexColor("#dc2f3e")
GREY = HexColor("#c3c7cf")
GOLD = HexColor("#ffc93c")
GREEN = HexColor("#17a673")
CREAM = HexColor("#fff9ec")
WHITE = HexColor("#ffffff")
BLUE = HexColor("#2b7bf0")
ORANGE = HexColor("#ff8a1e")
PINK = HexColor("#f0509e")

# Subset to Latin, Greek and Cyrillic, and embedded so that every printer renders the same page.
REGULAR, BOLD = "DejaVuSans", "DejaVuSans-Bold"
for _font in (REGULAR, BOLD):
    registerFont(TTFont(_font, Path(__file__).parent / "fonts" / f"{_font}.ttf"))

Point = tuple[float, float]


class Pen:
    def __init__(self, canvas: Canvas, *, low_ink: bool = False) -> None:
        self.canvas = canvas
        self.low_ink = low_ink
        self.contrast_colour = NAVY if low_ink else WHITE  # for content on a dark `fill_area`
        self._is_mirrored = False

    @contextmanager
    def mirror_x(self, is_mirrored: bool, axis: float) -> Iterator[None]:
        """Mirror about x = `axis` if `is_mirrored`. Text is not mirrored."""
        with self.apply_transform(axis, 0):
            self.canvas.scale(-1 if is_mirrored else 1, 1)
            self.canvas.translate(-axis, 0)
            self._is_mirrored = is_mirrored
            yield
            self._is_mirrored = False

    def fill_area(
        self,
        box: Rect,
        colour: Color,
        radius: float | Sequence[float] = 0,
        border_width: float = 0.3,
    ) -> None:
        """Fill a large rectangle. In `low_ink` mode, draw only its border."""
        self.fill_rect(box, colour, radius)
        if self.low_ink:
            radii = radius if isinstance(radius, Sequence) else [radius] * 4
            self.fill_rect(
                box.inset(border_width), WHITE, [max(r - border_width, 0) for r in radii]
            )

    @contextmanager
    def apply_transform(
        self, x: float, y: float, angle: float = 0, scale: float = 1
    ) -> Iterator[None]:
        self.canvas.saveState()
        self.canvas.translate(x, y)
        self.canvas.rotate(angle)
        self.canvas.scale(scale, scale)
        yield
        self.canvas.restoreState()

    def clip_to_rect(self, box: Rect) -> None:
        """Clip to `box` until the enclosing `apply_transform` block exits."""
        path = self.canvas.beginPath()
        path.rect(box.left, box.bottom, box.width, box.height)
        self.canvas.clipPath(path, stroke=0)

    def fill_path(self, path: PDFPathObject, colour: Color) -> None:
        self.canvas.setFillColor(colour)
        self.canvas.drawPath(path, stroke=0, fill=1)

    def fill_rect(self, box: Rect, colour: Color, radius: float | Sequence[float] = 0) -> None:
        """Fill `box`. A sequence of four radii runs anticlockwise from the bottom left."""
        radii = radius if isinstance(radius, Sequence) else [radius] * 4
        corners = (
            (box.left, box.bottom, 1, 1),
            (box.right, box.bottom, -1, 1),
            (box.right, box.top, -1, -1),
            (box.left, box.top, 1, -1),
        )
        path = self.canvas.beginPath()
        path.moveTo(box.left, box.bottom + box.height / 2)
        for quadrant, ((x, y, x_sign, y_sign), r) in enumerate(zip(corners, radii, strict=True)):
            if r:
                path.arcTo(x, y, x + 2 * r * x_sign, y + 2 * r * y_sign, 180 + 90 * quadrant, 90)
            else:
                path.lineTo(x, y)
        self.fill_path(path, colour)

    def fill_circle(self, x: float, y: float, radius: float, colour: Color) -> None:
        self.canvas.setFillColor(colour)
        self.canvas.circle(x, y, radius, stroke=0, fill=1)

    def fill_polygon(self, points: Sequence[Point], colour: Color) -> None:
        self.fill_path(self._build_path(points), colour)

    def draw_line(
        self, points: Sequence[Point], colour: Color, width: float, dash: float = 0
    ) -> None:
        self._stroke_path(self._build_path(points), colour, width, dash)

    def draw_arc(
        self, centre: Point, radius: float, degrees: tuple[int, int], colour: Color, width: float
    ) -> None:
        (x, y), (start, end) = centre, degrees
        path = self.canvas.beginPath()
        path.arc(x - radius, y - radius, x + radius, y + radius, start, end - start)
        self._stroke_path(path, colour, width)

    def draw_text(
        self,
        text: str,
        position: Point,
        size: float,
        colour: Color = NAVY,
        *,
        font: str = REGULAR,
        align: Literal["left", "centre", "right"] = "left",
        max_width: float = float("inf"),
    ) -> None:
        """Draw `text` with capitals centred vertically on `position`, shrunk to `max_width`."""
        size *= min(1, max_width / stringWidth(text, font, size))
        width = stringWidth(text, font, size)
        centre_x = position[0] + width * {"left": 0.5, "centre": 0, "right": -0.5}[align]
        with self.apply_transform(centre_x, position[1] - 0.365 * size):
            self.canvas.scale(-1 if self._is_mirrored else 1, 1)
            self.canvas.setFillColor(colour)
            self.canvas.setFont(font, size)
            self.canvas.drawCentredString(0, 0, text)

    def _build_path(self, points: Sequence[Point]) -> PDFPathObject:
        path = self.canvas.beginPath()
        path.moveTo(*points[0])
        for point in points[1:]:
            path.lineTo(*point)
        return path

    def _stroke_path(
        self, path: PDFPathObject, colour: Color, width: float, dash: float = 0
    ) -> None:
        self.canvas.setStrokeColor(colour)
        self.canvas.setLineWidth(width)
        self.canvas.setLineCap(1)
        self.canvas.setLineJoin(1)
        self.canvas.setDash([dash, dash] if dash else [])
        self.canvas.drawPath(path)
