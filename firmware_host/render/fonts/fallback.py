"""Glyphs for scripts that the main fonts lack, loaded on first use."""

from functools import cache, lru_cache
from pathlib import Path
from zipfile import ZipFile

from PIL import Image

UNIFONT_HEIGHT = 16  # the only size that covers nearly every character


def load_glyph(character: str, height: int) -> Image.Image | None:
    """Return a glyph `height` pixels high: the largest that fits, or Unifont's, downscaled."""
    for source_height in (20, UNIFONT_HEIGHT, 15, 13, 10, 8):
        if height - 4 <= source_height <= height and (
            source := _read_glyph(character, source_height)
        ):
            cell = Image.new("1", (source.width, height))
            cell.paste(source, (0, (height - source_height + 1) // 2))
            return cell
    if (unifont_glyph := _read_glyph(character, UNIFONT_HEIGHT)) is None:
        return None
    size = min(unifont_glyph.width, height), height
    return (
        unifont_glyph.convert("L").resize(size, Image.Resampling.BOX).point(_threshold_pixel, "1")
    )


def has_glyph(character: str) -> bool:
    return _read_glyph(character, UNIFONT_HEIGHT) is not None


def _threshold_pixel(grey: int) -> int:
    return 255 * (grey > 100)  # below 50%, so that one-pixel lines survive


def _read_glyph(character: str, height: int) -> Image.Image | None:
    line = _load_page(f"{height}/{ord(character) >> 8:x}").get(f"{ord(character):x}")
    if line is None:
        return None
    width, rows = line.split(":")
    return Image.frombytes("1", (int(width, 16), height), bytes.fromhex(rows))


@lru_cache(maxsize=8)
def _load_page(member: str) -> dict[str, str]:
    try:
        lines = _open_archive().read(member).decode("ascii").split()
    except KeyError:
        return {}
    return dict(line.split(":", 1) for line in lines)


@cache
def _open_archive() -> ZipFile:
    return ZipFile(Path(__file__).parent / "fallback.zip")
