"""The criteria that make a card eligible: a `CardFilter` and the `Reader`s of a turn.

A term without a label passes that label's filter. In an adult deck, a missing `min_age` counts as
`ADULT_AGE` and a missing `spice` as the highest level. A card of unknown language is readable.
"""

from collections.abc import Iterable
from statistics import median_high
from typing import NamedTuple

import msgspec

from firmware_host.decks.cards import SPICE_LEVELS, Card
from firmware_host.rules.track import Mode

ADULT_AGE = 18


class CardProfile(NamedTuple):
    """All that eligibility depends on, so that cards with equal profiles are tested once."""

    mode: Mode | None  # of the first term
    languages: frozenset[str] | None  # common to all terms; None if unknown
    difficulty: int | None  # the median of the terms
    themes: frozenset[str]  # case-folded
    min_age: int | None  # the maximum of the terms
    spice: int | None  # the maximum of the terms

    @classmethod
    def from_card(cls, card: Card) -> CardProfile:
        languages = [frozenset(dict(term.translations)) for term in card if term.translations]
        difficulties, themes, ages, spices = zip(*(term.labels for term in card), strict=True)
        return cls(
            card[0].mode,
            frozenset.intersection(*languages) if languages else None,
            median_high(filter(None, difficulties)) if any(difficulties) else None,
            frozenset(theme.casefold() for theme in themes if theme),
            max(filter(None, ages), default=None),
            max(filter(None, spices), default=None),
        )

    def with_deck_defaults(self, language: str | None, *, adult: bool) -> CardProfile:
        """Return a copy whose unknown fields are derived from the deck's `language` and `adult`."""
        profile = self
        if language and self.languages is None:
            profile = profile._replace(languages=frozenset([language]))
        if adult:
            profile = profile._replace(
                min_age=self.min_age or ADULT_AGE, spice=self.spice or SPICE_LEVELS[-1]
            )
        return profile


class Reader(NamedTuple):
    """A person who presents or guesses a card."""

    languages: tuple[str, ...] = ()  # most preferred first; if empty, every card is readable
    age: int | None = None  # None for an adult
    name: str = ""  # for messages

    def accepts_profile(self, profile: CardProfile) -> bool:
        is_readable = (
            not self.languages
            or profile.languages is None
            or not profile.languages.isdisjoint(self.languages)
        )
        return is_readable and (self.age is None or (profile.min_age or 0) <= self.age)


class CardFilter(msgspec.Struct, frozen=True, omit_defaults=True):
    """The labels that a game admits. An empty or None field admits every value."""

    difficulties: tuple[int, ...] = ()
    themes: tuple[str, ...] = ()  # case-folded
    max_age: int | None = None  # upper bound of a card's `min_age`
    max_spice: int | None = None

    def accepts_profile(self, profile: CardProfile) -> bool:
        return (
            (not self.difficulties or profile.difficulty in (None, *self.difficulties))
            and (not self.themes or profile.themes.issubset(self.themes))
            and (self.max_age is None or (profile.min_age or 0) <= self.max_age)
            and (self.max_spice is None or (profile.spice or 0) <= self.max_spice)
        )

    def to_json(self) -> dict[str, object]:
        """Return the fields that differ from their defaults."""
        return msgspec.json.decode(msgspec.json.encode(self), type=dict[str, object])

    @classmethod
    def from_json(cls, json_value: object) -> CardFilter:
        """Parse the result of `to_json`, or None. Raise `ValueError` if `json_value` is invalid."""
        return msgspec.convert({} if json_value is None else json_value, cls)


def get_youngest_reader(readers: Iterable[Reader]) -> Reader:
    """Return a reader with the lowest age among `readers` and no language constraint."""
    return Reader(age=min((reader.age for reader in readers if reader.age), default=None))
