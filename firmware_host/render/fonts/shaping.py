"""Text shaping: converts logical order to left-to-right visual order."""

import re
import unicodedata
from functools import lru_cache

# Imported lazily, so that the memory is used only if there is right-to-left text.
lazy from arabic_reshaper import reshape
lazy from bidi import get_display

# Joiners, variation selectors and skin tones, and the vowel marks that Hebrew and Arabic can omit.
_IGNORED_CHARACTERS = re.compile(
    "[\u200b-\u200f\u202a-\u202e\u2060-\u2069\ufe00-\ufe0f\U0001f3fb-\U0001f3ff\U000e0020-\U000e007f"
    "\u0591-\u05bd\u05bf\u05c1\u05c2\u05c7\u064b-\u065f\u0670]"
)
# Syriac, the scripts from India to Myanmar, Khmer and Mongolian reorder or stack their letters.
_COMPLEX_SCRIPTS = re.compile("[\u0700-\u074f\u07c0-\u109f\u1780-\u18af]")


@lru_cache(maxsize=256)
def to_visual_order(text: str) -> str:
    text = unicodedata.normalize("NFC", text)
    directions = set(map(unicodedata.bidirectional, text))
    if directions & {"R", "AL"}:
        # A right-to-left name must not reverse the left-to-right sentence that contains it.
        text = str(get_display(reshape(text), base_dir="L" if "L" in directions else "R"))
    return _IGNORED_CHARACTERS.sub("", text)


def is_ignored(character: str) -> bool:
    return bool(_IGNORED_CHARACTERS.match(character))


def needs_complex_shaping(character: str) -> bool:
    return bool(_COMPLEX_SCRIPTS.match(character)) or unicodedata.category(character)[0] == "M"


def is_joining_form(character: str) -> bool:
    """Return whether `character` is an Arabic presentation form, which is drawn without a gap."""
    return "\ufb50" <= character <= "\ufdff" or "\ufe70" <= character <= "\ufefc"


def can_break_anywhere(word: str) -> bool:
    """Return whether `word` has Chinese or Japanese characters, which wrap without a hyphen."""
    return not word.isascii() and any(unicodedata.east_asian_width(c) == "W" for c in word)
