"""Terms, cards and decks."""

import unicodedata
from typing import NamedTuple

from firmware_host.rules.track import Mode

SPLIT_MARK = "|"
ORIGINAL_LANGUAGE = ""  # language code of the original text in `Term.to_language`

Translations = tuple[tuple[str, str], ...]
"""Pairs of language code and marked term, sorted by code."""

DIFFICULTIES = range(1, 4)
SPICE_LEVELS = range(1, 4)


class Labels(NamedTuple):
    """What a term can be filtered by. The field names are the keys in lists and exports."""

    difficulty: int | None = None  # in DIFFICULTIES; 1 is easy
    theme: str | None = None
    min_age: int | None = None  # in years
    spice: int | None = None  # in SPICE_LEVELS; 1 is mild. Only adult terms have one.


class Term(NamedTuple):
    text: str
    mode: Mode | None = None  # None: assigned when dealt
    split: int | None = None  # index in `text` at which the second part starts
    definition: str = ""
    translations: Translations = ()
    picture: str = ""  # an emoji
    labels: Labels = Labels()

    @classmethod
    def from_marked(cls, marked: str, mode: Mode | None = None, definition: str = "") -> Term:
        """Parse a term with an optional split mark, such as `light|house` or `traffic |jam`."""
        first, mark, second = marked.partition(SPLIT_MARK)
        if not (first and second) or SPLIT_MARK in second or (first[-1], second[0]) == (" ", " "):
            return cls(marked, mode, None, definition)  # as in `this | that`
        return cls(first + second, mode, len(first) if mark else None, definition)

    @property
    def marked(self) -> str:
        if self.split is None:
            return self.text
        return self.text[: self.split] + SPLIT_MARK + self.text[self.split :]

    def to_language(self, *languages: str) -> Term:
        """Return the term in the first of `languages` that it has, or else the original.

        For display only, since the result has a different `key`.
        """
        if not self.translations:
            return self
        marked_by_language = {ORIGINAL_LANGUAGE: self.marked} | dict(self.translations)
        language = next(filter(marked_by_language.__contains__, languages), ORIGINAL_LANGUAGE)
        text, _mode, split, *_rest = Term.from_marked(marked_by_language[language])
        return self._replace(text=text, split=split, translations=tuple(marked_by_language.items()))

    @property
    def texts(self) -> list[str]:
        """The original text, followed by each distinct translation."""
        translated_texts = (Term.from_marked(marked).text for _code, marked in self.translations)
        return (
            list(dict.fromkeys((self.text, *translated_texts)))
            if self.translations
            else [self.text]
        )

    def to_json(self) -> list[object]:
        """Return the JSON form, without the trailing fields that are empty."""
        fields: list[object] = [self.text, self.mode, self.split, self.definition]
        has_labels = any(self.labels)
        if self.translations or self.picture or has_labels:
            fields += [dict(self.translations), self.picture]
        return [*fields, list(self.labels)] if has_labels else fields

    @property
    def key(self) -> str:
        """A comparison key that ignores case, outer whitespace and Unicode normalization form."""
        return unicodedata.normalize("NFC", self.text.strip()).casefold()


Card = tuple[Term, ...]
"""A red card has one term. A grey card has three, one for each mode, in the order of `Mode`."""


class Deck(NamedTuple):
    name: str
    red: tuple[Card, ...]
    grey: tuple[Card, ...] = ()
    adult: bool = False

    @property
    def terms(self) -> list[Term]:
        return [term for card in self.red + self.grey for term in card]
