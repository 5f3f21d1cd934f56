"""Pixel art loaded from text files. Each entry is a name, rows of "#" and ".", and a blank line."""

from functools import cache
from pathlib import Path

from PIL import Image

TEAM_SHAPES = ("circle", "triangle", "square", "diamond")
ART_FILES = sorted((Path(__file__).parent / "art").glob("*.txt"))  # each game adds its own
_PIXEL_VALUES = bytes.maketrans(b"#.", b"\xff\x00")


@cache
def load_icon(name: str) -> Image.Image:
    """Return the icon `name` as a mask. The image is cached, so callers must not modify it."""
    rows = next(filter(None, (_parse_art_file(file).get(name) for file in ART_FILES)), None)
    if rows is None:
        raise KeyError(f"no icon named {name!r} in ART_FILES")
    pixels = "".join(rows).encode().translate(_PIXEL_VALUES)
    return Image.frombytes("1", (len(rows[0]), len(rows)), pixels, "raw", "1;8")


def find_duplicate_icons(art_file: Path) -> list[str]:
    """Return the names in `art_file` that another registered file also defines."""
    other_names = {name for file in ART_FILES if file != art_file for name in _parse_art_file(file)}
    return sorted(other_names & _parse_art_file(art_file).keys())


@cache
def _parse_art_file(file: Path) -> dict[str, list[str]]:
    entries = (part.split() for part in file.read_text("utf-8").split("\n\n"))
    return {name: rows for name, *rows in filter(None, entries)}
