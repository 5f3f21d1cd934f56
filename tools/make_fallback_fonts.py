"""Pack the glyphs for all other scripts into the OLED's fallback.zip. Requires fontTools.

Usage: python tools/make_fallback_fonts.py FONTS

FONTS is a directory that contains, at any depth, Debian's xfonts-base, fonts-unifont and
fonts-dejavu-core, and npm's @fontsource/fusion-pixel-{8,10,12}px-proportional-sc.

An archive member is SET/PAGE, with the glyphs of 256 code points as "code point:width:rows" in hex.
"""

import sys
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Iterator
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from fontTools.ttLib import TTFont
from PIL import Image, ImageDraw, ImageFont

OUTPUT_PATH = Path(__file__).parent.parent / "firmware_host" / "render" / "fonts" / "fallback.zip"
ARABIC = [*range(0x600, 0x700), *range(0xFB50, 0xFC00), *range(0xFE70, 0xFEFD)]
ALPHABETS = [*range(0x180, 0x700), *range(0x10A0, 0x1100), *range(0x1E00, 0x2000), *ARABIC]

# Each set's height, and its sources in order: file, size, baseline, and code points (None: all).
Source = tuple[str, int, int, Iterable[int] | None]
GLYPH_SETS: dict[str, tuple[int, list[Source]]] = {
    "8": (
        8,
        [
            ("5x8.pcf.gz", 8, 7, ALPHABETS),
            ("DejaVuSans.ttf", 9, 6, ARABIC),
            ("*-8px-*.woff", 8, 7, None),
        ],
    ),
    "10": (
        10,
        [
            ("6x10.pcf.gz", 10, 8, ALPHABETS),
            ("DejaVuSans.ttf", 10, 7, ARABIC),
            ("*-10px-*.woff", 10, 9, None),
        ],
    ),
    "13": (
        13,
        [
            ("6x13B.pcf.gz", 13, 11, ALPHABETS),
            ("6x13.pcf.gz", 13, 11, ALPHABETS),
            ("DejaVuSans.ttf", 12, 9, ARABIC),
            ("*-12px-*.woff", 12, 11, None),
        ],
    ),
    "15": (15, [("9x15B.pcf.gz", 15, 12, ALPHABETS), ("9x15.pcf.gz", 15, 12, ALPHABETS)]),
    "20": (20, [("10x20.pcf.gz", 20, 16, ALPHABETS)]),
    "16": (
        16,
        [("unifont.otf", 16, 14, None), ("unifont_upper.otf", 16, 14, range(0x1F000, 0x1FB00))],
    ),
}


def iter_glyphs(directory: Path, source: Source, height: int) -> Iterator[tuple[int, str]]:
    pattern, size, baseline, code_points = source
    path = next(directory.rglob(pattern))
    font = ImageFont.truetype(path, size, layout_engine=ImageFont.Layout.BASIC)

    def render_glyph(code_point: int) -> str:
        cell = Image.new("1", (round(font.getlength(chr(code_point), "1")) or size, height))
        ImageDraw.Draw(cell).text((0, baseline), chr(code_point), fill=1, font=font, anchor="ls")
        return f"{cell.width:x}:{cell.tobytes().hex()}"

    placeholder = render_glyph(0x10FFFD)
    for code_point in code_points or TTFont(path).getBestCmap():
        if (
            unicodedata.category(chr(code_point))[0] not in "CZ"
            and (bitmap := render_glyph(code_point)) != placeholder
        ):
            yield code_point, bitmap


if __name__ == "__main__":
    with ZipFile(OUTPUT_PATH, "w") as archive:
        for name, (height, sources) in GLYPH_SETS.items():
            pages: dict[int, dict[int, str]] = defaultdict(dict)
            for source in sources:
                for code_point, bitmap in iter_glyphs(Path(sys.argv[1]), source, height):
                    pages[code_point >> 8].setdefault(code_point, bitmap)
            for page, glyphs in sorted(pages.items()):
                lines = "".join(
                    f"{code_point:x}:{bitmap}\n" for code_point, bitmap in sorted(glyphs.items())
                )
                archive.writestr(ZipInfo(f"{name}/{page:x}"), lines, ZIP_DEFLATED, 9)
