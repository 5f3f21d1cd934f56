"""Card pictures, each read from `pictures.zip` on demand."""

from functools import lru_cache
from pathlib import Path
lazy from zipfile import ZipFile

from PIL import Image

ARCHIVE_PATH = Path(__file__).with_name("pictures.zip")
LARGE_SIZE, SMALL_SIZE = 54, 40  # OLED pixels, for a single picture and for a row


def get_emoji_code(picture: str) -> str:
    """Return the archive and URL name of `picture`, ignoring variation selectors."""
    return "-".join(
        f"{ord(character):x}" for character in picture if character not in "\ufe0e\ufe0f"
    )


@lru_cache(maxsize=4)
def load_mask(picture: str, size: int) -> Image.Image | None:
    """Return the 1-bit image of `picture`, or None if the archive lacks it."""
    bits = picture and _read_member(f"{size}/{get_emoji_code(picture)}")
    return Image.frombytes("1", (size, size), bits) if bits else None


def get_picture_url(picture: str) -> str | None:
    """Return the URL path of `picture`, or None if the archive lacks it."""
    return f"/pictures/{get_emoji_code(picture)}.png" if load_mask(picture, LARGE_SIZE) else None


def load_colour_png(code: str) -> bytes | None:
    """Return the PNG data for `code`, or None if the archive lacks it."""
    return _read_member(f"colour/{code}.png")


def _read_member(name: str) -> bytes | None:
    with ZipFile(ARCHIVE_PATH) as archive:
        try:
            return archive.read(name)
        except KeyError:
            return None
