"""Multilingual cards: maps the column labels of a user's table to language codes."""

import re
import unicodedata
from collections.abc import Callable
from functools import lru_cache

MAX_LABEL_LENGTH = 40
MAX_PICTURE_LENGTH = 10  # code points, as in the family-of-four emoji
# Each line has a language code and its aliases. "id" and "no" are omitted as ambiguous.
_LANGUAGE_ALIASES = """
en eng english englisch engelska anglais inglés inglese angielski angličtina angol англійська
de ger deu german deutsch tyska allemand alemán tedesco niemiecki němčina német німецька
sv swe swedish schwedisch svenska suédois sueco svedese szwedzki švédština svéd шведська
fr fra fre french französisch franska français francés francese francuski francouzština francia
fr французька
es spa spanish spanisch spanska espagnol español spagnolo hiszpański španělština spanyol іспанська
it ita italian italienisch italienska italien italiano włoski italština olasz італійська
pl pol polish polnisch polska polonais polaco polacco polski polština lengyel польська
cs cz ces cze czech tschechisch tjeckiska tchèque checo ceco czeski čeština česky cseh чеська
hu hun hungarian ungarisch ungerska hongrois húngaro ungherese węgierski maďarština magyar угорська
uk ua ukr ukrainian ukrainisch ukrainska ukrainien ucraniano ucraino ukraiński ukrajinština ukrán
uk українська
nl dutch niederländisch nederlands
pt portuguese portugiesisch português
da danish dänisch dansk
nb norwegian norwegisch norsk
fi finnish finnisch suomi
sk slovak slowakisch slovenčina
sl slovene slovenian slowenisch slovenščina
hr croatian kroatisch hrvatski
ro romanian rumänisch română
el greek griechisch ελληνικά
tr turkish türkisch türkçe
ru russian russisch русский
ar arabic arabisch العربية
he hebrew hebräisch עברית
zh chinese chinesisch 中文
ja japanese japanisch 日本語
ko korean koreanisch 한국어
"""
_REGION_TAG = re.compile(r"\b([a-z]{2})[-_][A-Z]{2}\b")


def _tokenize_text(text: str) -> list[str]:
    folded = re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFKD", text.casefold()))
    return re.findall(r"[^\W_]+", folded)


_CODES_BY_ALIAS = {
    name: names[0]
    for names in map(_tokenize_text, _LANGUAGE_ALIASES.splitlines())
    for name in names
}


@lru_cache(maxsize=1024)
def parse_language(label: str, is_term_word: Callable[[str], bool] | None = None) -> str | None:
    """Return the code for `de`, `de-AT` or `Deutsch`; with `is_term_word`, also `Term (German)`.

    `word_de` needs `is_term_word` too.
    """
    words = _tokenize_text(_REGION_TAG.sub(r"\1", label)) if len(label) <= MAX_LABEL_LENGTH else []
    codes = {
        _CODES_BY_ALIAS.get(word) for word in words if not (is_term_word and is_term_word(word))
    }
    return codes.pop() if len(codes) == 1 else None


def is_picture(text: str) -> bool:
    """Return whether `text` is an emoji rather than, for example, a file name."""
    return 0 < len(text) <= MAX_PICTURE_LENGTH and unicodedata.category(text[0]) == "So"
