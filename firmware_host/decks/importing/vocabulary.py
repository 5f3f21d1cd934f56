"""Recognizes the names of modes, columns and keys, as listed in `vocabulary.toml`."""

import re
import tomllib
import unicodedata
from enum import Enum, auto
from functools import lru_cache
from itertools import pairwise
from pathlib import Path
from types import SimpleNamespace

from firmware_host.decks.translations import parse_language
from firmware_host.rules.track import Mode

MAX_LABEL_LENGTH = 60


class Role(Enum):
    TERM = auto()
    LIKELY_TERM = auto()  # the term, unless another column has role TERM
    NAME = auto()  # of a term, or of its enclosing deck or category
    MODE = auto()
    DEFINITION = auto()
    GREY_CARD = auto()
    ADULT = auto()
    FORBIDDEN = auto()
    CATEGORY = auto()
    DETAIL = auto()


TERM_ROLES = (Role.TERM, Role.LIKELY_TERM, Role.NAME)


def _fold_text(text: str) -> str:
    """Return `text` casefolded and without accents."""
    return re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFKD", text.casefold()))


def _load_section(section: str) -> dict[str, frozenset[str]]:
    text = Path(__file__).with_suffix(".toml").read_text(encoding="utf-8")
    lists = tomllib.loads(text)[section]
    return {name: frozenset(_fold_text(words).split()) for name, words in lists.items()}


MODE_NAMES = {Mode(mode): words for mode, words in _load_section("modes").items()}
ROLE_NAMES = {Role[role.upper()]: words for role, words in _load_section("roles").items()}
LABEL_NAMES = _load_section("labels")
DIFFICULTY_NAMES = _load_section("difficulties")
KNOWN_NAMES = SimpleNamespace(
    **_load_section("names"), difficulties=frozenset[str]().union(*DIFFICULTY_NAMES.values())
)

NUMBER = re.compile(r"[-+#]?\d[\d.,:/ -]*(e[-+]?\d+)?", re.IGNORECASE)
AGE_RATING = re.compile(r"(?i)(?<![a-z0-9])(18 ?(\+|plus)|(ab|fsk|over|ü)[ _-]?18)(?![a-z0-9])")
WORD = re.compile(r"[^\W\d_]+")
CAMEL_CASE_BOUNDARY = re.compile(r"(?<=[a-z]{2})(?=[A-Z][a-z]|ID)")


@lru_cache(maxsize=4096)
def tokenize_label(label: str) -> tuple[str, ...]:
    """Split `label`: `tabooWords`, `Taboo words (2)` and `TABOO_WORDS` give ("taboo", "words")."""
    if len(label) > MAX_LABEL_LENGTH:
        return ()
    return tuple(WORD.findall(_fold_text(CAMEL_CASE_BOUNDARY.sub(" ", label))))


def is_label_in(names: frozenset[str], label: str) -> bool:
    return "".join(tokenize_label(label)) in names


@lru_cache(maxsize=4096)
def parse_mode(label: str) -> Mode | None:
    """Return the mode that `label` names.

    Accepts `Act it out`, `Zeichnen / draw`, not `draw, mime`.
    """
    words = set(tokenize_label(label)) - KNOWN_NAMES.mode_fillers
    for mode, names in MODE_NAMES.items():
        if words and (words <= names or label.strip().casefold() in names):
            return mode
    return None


@lru_cache(maxsize=4096)
def get_label_role(label: str) -> Role | None:
    if label in ("#", "№"):
        return Role.DETAIL
    words = tokenize_label(re.sub(r"(?<=\w) ?\([^()]*\)$", "", label))
    if len(words) > 3:
        return None
    forms = {*words, "".join(words)}
    return next((role for role, names in ROLE_NAMES.items() if forms & names), None)


def get_label_language(label: str) -> str | None:
    return parse_language(label, _is_term_word)


def _is_term_word(word: str) -> bool:
    return get_label_role(word) in TERM_ROLES or word in ("translation", "ubersetzung")


def has_digit(text: str) -> bool:
    return any(map(str.isdigit, text[:MAX_LABEL_LENGTH]))


def is_number(text: str) -> bool:
    return NUMBER.fullmatch(text) is not None


def is_yes(text: str) -> bool:
    return text.casefold() in KNOWN_NAMES.yes


def has_adult_keyword(name: str) -> bool:
    words = extract_words(CAMEL_CASE_BOUNDARY.sub(" ", name))
    return bool(words & (ROLE_NAMES[Role.ADULT] | KNOWN_NAMES.explicit) or AGE_RATING.search(name))


def extract_words(text: str) -> set[str]:
    """Return the folded words of `text`, and each adjacent pair joined by an underscore."""
    words = WORD.findall(_fold_text(text))
    return {*words, *map("_".join, pairwise(words))}


def is_title_like(text: str) -> bool:
    words = tokenize_label(text)
    return len(words) > 1 and not KNOWN_NAMES.title_words.isdisjoint(words)
