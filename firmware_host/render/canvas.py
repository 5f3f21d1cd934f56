"""Drawing primitives for the 128×64 OLED: fitted text, boxes and icons."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Literal, NamedTuple

from PIL import Image

from firmware_host.render.fonts import (
    BOLD_FONT,
    HUGE_FONT,
    LARGE_FONT,
    PLAIN_FONT,
    SMALL_FONT,
    Font,
    render_line,
)
from firmware_host.render.fonts.shaping import can_break_anywhere
from firmware_host.render.icons import load_icon

WIDTH, HEIGHT = 128, 64
FONTS_LARGEST_FIRST = (HUGE_FONT, LARGE_FONT, BOLD_FONT, PLAIN_FONT, SMALL_FONT)
Align = Literal["left", "centre", "right"]


class Box(NamedTuple):
    left: int
    top: int
    width: int
    height: int

    @property
    def right(self) -> int:
        return self.left + self.width

    @property
    def bottom(self) -> int:
        return self.top + self.height

    def inset(self, left: int = 0, top: int = 0, right: int = 0, bottom: int = 0) -> Box:
        width, height = self.width - left - right, self.height - top - bottom
        return Box(self.left + left, self.top + top, width, height)


BODY = Box(0, 13, WIDTH, 42)
"""The area between the heading and the hint."""


class TextBlock(NamedTuple):
    """Lines of text in one font."""

    font: Font
    lines: tuple[str, ...]
    is_complete: bool = True  # False if truncated

    @property
    def height(self) -> int:
        return self.font.height * len(self.lines)

    def has_unbroken_words(self, text: str) -> bool:
        return can_break_anywhere(text) or " ".join(self.lines).split() == text.split()


class Canvas:
    def __init__(self) -> None:
        self.image = Image.new("1", (WIDTH, HEIGHT))
        self.truncated_texts: list[str] = []  # inspected by tests

    def fill_box(self, box: Box, ink: int = 1) -> None:
        self.image.paste(255 * ink, (box.left, box.top, box.right, box.bottom))

    def draw_rounded_box(self, box: Box) -> None:
        """Draw a filled box with rounded corners."""
        self.fill_box(box.inset(left=1, right=1))
        self.fill_box(box.inset(top=1, bottom=1))

    def draw_tile(self, box: Box, *, solid: bool) -> None:
        """Draw a rounded box: filled if `solid`, otherwise only its outline."""
        self.draw_rounded_box(box)
        if not solid:
            self.fill_box(box.inset(1, 1, 1, 1), ink=0)

    def draw_dotted_line(self, left: int, right: int, y: int) -> None:
        for x in range(left, right, 3):
            self.image.putpixel((x, y), 255)

    def draw_mask(self, mask: Image.Image, x: int, y: int, ink: int = 1) -> None:
        if mask.width:
            self.image.paste(255 * ink, (x, y), mask)

    def draw_icon(self, name: str, x: int, y: int, ink: int = 1) -> None:
        self.draw_mask(load_icon(name), x, y, ink)

    def draw_text(
        self, text: str, font: Font, box: Box, align: Align = "centre", ink: int = 1
    ) -> int:
        """Draw one line at the top of `box`, truncated if necessary. Return its width."""
        line = render_line(font, text)
        if line.width > box.width:
            self.truncated_texts.append(text)
            line = render_line(font, truncate_text(text, font, box.width))
        free_space = box.width - line.width
        self.draw_mask(
            line,
            box.left + {"left": 0, "centre": free_space // 2, "right": free_space}[align],
            box.top,
            ink,
        )
        return line.width

    def draw_blocks(
        self, blocks: Sequence[TextBlock], box: Box, align: Align = "centre", ink: int = 1
    ) -> None:
        """Draw `blocks` stacked vertically and centred in `box`."""
        free_space = box.height - sum(block.height for block in blocks)
        gap = min(2, max(free_space, 0) // len(blocks))
        y = box.top + (free_space - gap * (len(blocks) - 1)) // 2
        for block in blocks:
            if not block.is_complete:
                self.truncated_texts.append(" ".join(block.lines))
            for line in block.lines:
                self.draw_text(line, block.font, box._replace(top=y), align, ink)
                y += block.font.height
            y += gap

    def draw_captioned(
        self,
        headline: str,
        detail: str,
        box: Box,
        fonts: tuple[Font, ...] = FONTS_LARGEST_FIRST[1:],
    ) -> None:
        """Draw `headline` in the largest font that leaves room for `detail` below it."""
        detail_block = fit_text(detail, box.width, box.height - SMALL_FONT.height, (SMALL_FONT,))
        self.draw_blocks(
            [fit_text(headline, box.width, box.height - detail_block.height, fonts), detail_block],
            box,
        )


@lru_cache(maxsize=64)
def fit_text(
    text: str, width: int, height: int, fonts: tuple[Font, ...] = FONTS_LARGEST_FIRST
) -> TextBlock:
    """Wrap `text` in the largest font that fits, preferring one that splits no word."""
    blocks = [TextBlock(font, wrap_text(text, font, width)) for font in fonts]
    fitting_blocks = [block for block in blocks if block.height <= height]
    if fitting_blocks:
        return next(
            (block for block in fitting_blocks if block.has_unbroken_words(text)),
            fitting_blocks[0],
        )
    font, lines, _ = blocks[-1]
    line_count = max(height // font.height, 1)
    last_line = truncate_text(" ".join(lines[line_count - 1 :]), font, width)
    return TextBlock(font, (*lines[: line_count - 1], last_line), is_complete=False)


def wrap_text(text: str, font: Font, width: int) -> tuple[str, ...]:
    lines: list[str] = []
    for word in filter(None, text.split(" ")):  # not at a no-break space
        if lines and font.measure_width(f"{lines[-1]} {word}") <= width:
            lines[-1] += f" {word}"
            continue
        while font.measure_width(word) > width:
            suffix = "" if can_break_anywhere(word) else "-"
            lines.append(truncate_text(word, font, width, suffix))
            word = word[len(lines[-1]) - len(suffix) :]
        lines.append(word)
    return tuple(lines)


def truncate_text(text: str, font: Font, width: int, suffix: str = "…") -> str:
    length = 1
    while length < len(text) and font.measure_width(text[: length + 1] + suffix) <= width:
        length += 1
    return text[:length] + suffix
