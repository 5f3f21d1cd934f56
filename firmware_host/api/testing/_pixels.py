"""Finds rendered text in an image of the OLED."""

from PIL import Image, ImageChops

from firmware_host.render.canvas import FONTS_LARGEST_FIRST
from firmware_host.render.fonts import render_line


def image_contains_text(image: Image.Image, text: str) -> bool:
    bitmaps = [_get_pixel_rows(image), _get_pixel_rows(ImageChops.invert(image.convert("L")))]
    for font in FONTS_LARGEST_FIRST:
        line = render_line(font, text)
        pattern = _get_pixel_rows(line.crop(line.getbbox()))
        if any(_contains_pattern(bitmap, pattern) for bitmap in bitmaps):
            return True
    return False


def _get_pixel_rows(image: Image.Image) -> list[bytes]:
    data = image.convert("L").tobytes()
    return [data[offset : offset + image.width] for offset in range(0, len(data), image.width)]


def _contains_pattern(bitmap: list[bytes], pattern: list[bytes]) -> bool:
    for top in range(len(bitmap) - len(pattern) + 1):
        left = bitmap[top].find(pattern[0])
        while left >= 0:
            if all(bitmap[top + y].startswith(row, left) for y, row in enumerate(pattern)):
                return True
            left = bitmap[top].find(pattern[0], left + 1)
    return False
