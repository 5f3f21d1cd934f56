"""Extract the OLED's fonts from X11 misc-fixed (Debian: xfonts-base).

Usage: python tools/make_fonts.py /usr/share/fonts/X11/misc

Each output line is a code point, a colon and the glyph's rows, all in hex.
"""

import sys
import unicodedata
from pathlib import Path

from PIL import Image, ImageDraw, ImageFont

FONTS = {"5x8": (5, 8), "6x10": (6, 10), "6x13B": (6, 13), "9x15B": (9, 15), "10x20": (10, 20)}
RANGES = [
    (0x20, 0x7E),
    (0xA1, 0x17F),  # Latin-1 and Latin Extended-A
    (0x218, 0x21B),  # Romanian
    (0x386, 0x3CE),  # Greek
    (0x400, 0x45F),  # Cyrillic
    (0x490, 0x491),
    (0x2013, 0x2026),  # dashes and quotes
    (0x20AC, 0x20AC),
]
# The small fonts draw a dot as a cross or a blob, so "1.5" reads as "1+5". These replace them.
GLYPH_OVERRIDES = {
    "5x8": {
        ".": "0000000000004000",
        ":": "0000004000004000",
        ";": "0000004000004080",
        # At four pixels wide, W and M read as H.
        **dict.fromkeys("MΜМ", "0088d8a8a8888800"),
        "W": "008888a8a8a85000",
        "Ŵ": "205088a8a8a85000",
        # The teams' symbols.
        "●": "000070f8f8f87000",
        "▲": "000020207070f800",
        "■": "0000f8f8f8f8f800",
        "◆": "00002070f8702000",
    },
    "6x10": {".": "00000000000060600000", ":": "00000060600060600000"},
    "6x13B": {".": "00000000000000000060600000", ":": "00000000006060000060600000"},
}
OUTPUT_DIRECTORY = Path(__file__).parent.parent / "firmware_host" / "render" / "fonts"


def extract_font(source: Path, size: tuple[int, int], overrides: dict[str, str]) -> str:
    font = ImageFont.truetype(source, size[1], layout_engine=ImageFont.Layout.BASIC)

    def render_glyph(character: str) -> str:
        cell = Image.new("1", size)
        ImageDraw.Draw(cell).text((0, 0), character, fill=1, font=font)
        return cell.tobytes().hex()

    placeholder = render_glyph("\U0010fffd")
    characters = {chr(code) for first, last in RANGES for code in range(first, last + 1)}
    glyphs = (
        (c, overrides.get(c) or render_glyph(c))
        for c in sorted(characters | overrides.keys())
        if unicodedata.category(c)[0] != "C"
    )
    return "".join(f"{ord(c):04x}:{rows}\n" for c, rows in glyphs if rows != placeholder)


if __name__ == "__main__":
    for name, size in FONTS.items():
        source = Path(sys.argv[1]) / f"{name}.pcf.gz"
        (OUTPUT_DIRECTORY / f"{name}.hex").write_text(
            extract_font(source, size, GLYPH_OVERRIDES.get(name, {}))
        )
