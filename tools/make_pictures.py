"""Build firmware_host/render/emoji/pictures.zip for the deck `pictures`, and a contact sheet.

Usage: python tools/make_pictures.py NotoEmoji-Regular.ttf NotoColorEmoji.ttf sheet.png

The first font is in npm's @expo-google-fonts/noto-emoji, the second in Debian's
fonts-noto-color-emoji.
"""

import io
import sys
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from PIL import Image, ImageDraw, ImageFont

from firmware_host.decks.shipped import PICTURES, load_shipped_deck
from firmware_host.render.emoji import ARCHIVE_PATH, LARGE_SIZE, SMALL_SIZE, get_emoji_code

OUTLINE_SIZE = 400
COLOUR_SIZE = 109  # the font's only size
PIXEL_THRESHOLD = 115  # slightly below 50 %, so that thin lines stay unbroken
COLUMNS = 14


def render_monochrome(picture: str, font: ImageFont.FreeTypeFont, size: int) -> Image.Image:
    large = Image.new("L", (2 * OUTLINE_SIZE, 2 * OUTLINE_SIZE))
    ImageDraw.Draw(large).text((50, 50), picture, font=font, fill=255)
    small = large.crop(large.getbbox())
    small.thumbnail((size, size), Image.Resampling.BOX, reducing_gap=None)
    square = Image.new("L", (size, size))
    square.paste(small, ((size - small.width) // 2, (size - small.height) // 2))
    return square.point(lambda level: 255 * (level > PIXEL_THRESHOLD), "1")


def render_colour_png(picture: str, font: ImageFont.FreeTypeFont) -> bytes:
    image, file = Image.new("RGBA", (136, 128)), io.BytesIO()
    ImageDraw.Draw(image).text((0, 0), picture, font=font, embedded_color=True)
    image.quantize(255).save(file, "PNG", optimize=True)
    return file.getvalue()


def main(outline_font: str, colour_font: str, sheet_file: str) -> None:
    outlines = ImageFont.truetype(outline_font, OUTLINE_SIZE)
    colours = ImageFont.truetype(colour_font, COLOUR_SIZE)
    pictures = [term.picture for term in load_shipped_deck(PICTURES).terms]
    width, height = LARGE_SIZE + SMALL_SIZE + 10, LARGE_SIZE + 6
    sheet = Image.new("1", (COLUMNS * width, -(-len(pictures) // COLUMNS) * height))
    with ZipFile(ARCHIVE_PATH, "w") as archive:
        for index, picture in enumerate(pictures):
            files = {f"colour/{get_emoji_code(picture)}.png": render_colour_png(picture, colours)}
            for size, left in ((LARGE_SIZE, 0), (SMALL_SIZE, LARGE_SIZE + 2)):
                image = render_monochrome(picture, outlines, size)
                sheet.paste(image, (index % COLUMNS * width + left, index // COLUMNS * height))
                files[f"{size}/{get_emoji_code(picture)}"] = image.tobytes()
            for name, content in files.items():
                # A bare ZipInfo has a fixed timestamp, so the archive is reproducible.
                archive.writestr(ZipInfo(name), content, ZIP_DEFLATED)
    sheet.save(sheet_file)


if __name__ == "__main__":
    main(*sys.argv[1:])
