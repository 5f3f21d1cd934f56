"""Normalisation and comparison of the names and terms that people type."""

import re
import unicodedata

from firmware_host.engine.party.people import People, Person
from firmware_host.locales import _

# Persian needs the joiners, emoji need them too, and the flags of Scotland and Wales need tags.
_JOINERS = "\u200c\u200d"
_TAGS = range(0xE0020, 0xE0080)
_BLANK_LETTERS = "\u115f\u1160\u3164\uffa0\u2800"
_VARIATION_SELECTORS = (
    range(0x034F, 0x0350),
    range(0x17B4, 0x17B6),
    range(0x180B, 0x1810),
    range(0xFE00, 0xFE10),
    range(0xE0100, 0xE01F0),
)
_HOMOGLYPHS = str.maketrans("авекмнорстухіјѕαβεζηικμνορτυχ", "abekmhopctyxijsabezhikmnoptyx")
_APOSTROPHES_AND_DASHES = str.maketrans("’‘ʼ´`‐‑‒–—", "'''''-----")
_UNDECOMPOSABLE_LETTERS = str.maketrans({"ø": "o", "ł": "l", "đ": "d", "æ": "ae", "œ": "oe"})
# Excludes the marks of Indic scripts and Thai, which are vowels and tones.
_ACCENTS = range(0x0300, 0x0370)


def sanitize_text(raw_text: str) -> str:
    """Collapse whitespace, and strip control characters, which could hide or reverse text."""
    filtered = "".join(char for char in raw_text if char.isspace() or _is_allowed(char))
    words = (word.strip(_JOINERS) for word in unicodedata.normalize("NFC", filtered).split())
    return " ".join(filter(None, words))


def is_displayable(name: str) -> bool:
    return all(char.isprintable() or char in _JOINERS or ord(char) in _TAGS for char in name)


def count_letters(text: str) -> int:
    """Return the number of visible characters, counting a letter and its marks as one."""
    return sum(_is_visible(char) and unicodedata.category(char)[0] != "M" for char in text)


def normalize_name(name: str) -> str:
    """Return a comparison key that is equal for names that read the same.

    Accents and word boundaries are significant; case, homoglyphs and the kind of dash are not.
    """
    return " ".join(re.sub(r"(?<=\w)-(?=\w)", " ", _fold_case(name)).translate(_HOMOGLYPHS).split())


def normalize_term(text: str) -> str:
    """Return a comparison key that also ignores accents, punctuation and word boundaries."""
    decomposed = unicodedata.normalize("NFD", _fold_case(text))
    key = "".join(
        char
        for char in decomposed.translate(_HOMOGLYPHS).translate(_UNDECOMPOSABLE_LETTERS)
        if ord(char) not in _ACCENTS and unicodedata.category(char)[0] not in "PZ"
    )
    return key or normalize_name(text)


def find_person_by_name(people: People, name: str) -> Person | None:
    key = normalize_name(name)
    return next((person for person in people.members if normalize_name(person.name) == key), None)


def _fold_case(text: str) -> str:
    visible_text = "".join(filter(_is_visible, text)).translate(_APOSTROPHES_AND_DASHES)
    folded = unicodedata.normalize("NFKC", visible_text).casefold()
    # Turkish pairs İ with i and I with ı, and `casefold` pairs neither.
    return folded.replace("i\u0307", "i").replace("ı", "i")


def _is_allowed(char: str) -> bool:
    if char in _JOINERS or ord(char) in _TAGS:
        return True
    return char not in _BLANK_LETTERS and unicodedata.category(char) not in ("Cc", "Cf", "Cs", "Co")


def _is_visible(char: str) -> bool:
    is_selector = any(ord(char) in selectors for selectors in _VARIATION_SELECTORS)
    return not (is_selector or char in _BLANK_LETTERS or unicodedata.category(char) == "Cf")


def format_player_name(index: int) -> str:
    """Return the default name for an unregistered player with zero-based `index`."""
    return _("Player {number}").format(number=index + 1)
