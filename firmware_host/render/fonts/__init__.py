"""The OLED's bitmap fonts, with proportional spacing. Glyphs are decoded on first use."""

from functools import cached_property, lru_cache
from pathlib import Path

from PIL import Image

from firmware_host.render.fonts import fallback
from firmware_host.render.fonts.shaping import (
    is_ignored,
    is_joining_form,
    needs_complex_shaping,
    to_visual_order,
)


class Font:
    def __init__(self, name: str, cell_size: tuple[int, int], space_width: int) -> None:
        self._name = name
        self._cell_size = cell_size
        self._space_width = space_width
        self.height = cell_size[1]
        self.get_glyph = lru_cache(maxsize=1024)(self._load_glyph)

    def measure_width(self, text: str) -> int:
        return max(
            sum(self.get_glyph(character).width for character in to_visual_order(text)) - 1, 0
        )

    def _load_glyph(self, character: str) -> Image.Image:
        """Return the glyph of `character`, including its trailing gap."""
        if character.isspace():
            return Image.new("1", (self._space_width + 1, self.height))
        cell = self._load_native_glyph(character) or fallback.load_glyph(character, self.height)
        if cell is None or (bbox := cell.getbbox()) is None:
            return self.get_glyph("?")
        if is_joining_form(character):
            return cell
        return cell.crop((bbox[0], 0, bbox[2] + 1, self.height))

    def _load_native_glyph(self, character: str) -> Image.Image | None:
        _, separator, rest = self._hex_table.partition(f"\n{ord(character):04x}:")
        rows = rest.partition("\n")[0]
        return Image.frombytes("1", self._cell_size, bytes.fromhex(rows)) if separator else None

    @cached_property
    def _hex_table(self) -> str:
        return "\n" + (Path(__file__).parent / f"{self._name}.hex").read_text(encoding="ascii")


SMALL_FONT = Font("5x8", (5, 8), space_width=2)
PLAIN_FONT = Font("6x10", (6, 10), space_width=2)
BOLD_FONT = Font("6x13B", (6, 13), space_width=3)
LARGE_FONT = Font("9x15B", (9, 15), space_width=4)
HUGE_FONT = Font("10x20", (10, 20), space_width=5)


@lru_cache(maxsize=128)
def render_line(font: Font, text: str) -> Image.Image:
    """Return one line of `text` as a mask. The image is cached, so callers must not modify it."""
    line = Image.new("1", (font.measure_width(text), font.height))
    x = 0
    for character in to_visual_order(text):
        glyph = font.get_glyph(character)
        line.paste(glyph, (x, 0))
        x += glyph.width
    return line


def find_unsupported_characters(text: str) -> str:
    """Return the distinct characters of `text` that the OLED cannot render correctly."""
    candidates = {
        c for c in text if not ((c.isascii() and c.isprintable()) or c.isspace() or is_ignored(c))
    }
    # Sorted, so each glyph page is loaded once.
    unsupported = {
        c for c in sorted(candidates) if needs_complex_shaping(c) or not fallback.has_glyph(c)
    }
    return "".join(c for c in dict.fromkeys(text) if c in unsupported)
