"""A large stack of cards, kept as JSON lines: as objects it would exceed a small Pi's memory."""

import json
import re
from array import array
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from typing import Any

from firmware_host.decks.cards import Card, Labels, Term
from firmware_host.decks.eligibility import CardProfile
from firmware_host.rules.track import Mode

CARD_LINE = re.compile(rb"^\[.*\]", re.MULTILINE)

OffsetsByProfile = dict[CardProfile, "array[int]"]


def parse_card(json_value: Any, size: int | None = None) -> Card:
    """Parse a list of terms, of length `size` if given.

    Raise `ValueError` or `TypeError` if invalid.
    """
    if size not in (None, len(json_value)):
        raise ValueError
    return tuple(map(_parse_term, json_value))


def index_card_offsets(content: bytes, byte_range: range, terms_per_card: int) -> OffsetsByProfile:
    """Return the byte offset of each card's line, by profile. Slow, since it parses every card."""
    offsets: OffsetsByProfile = defaultdict(lambda: array("I"))
    for line in CARD_LINE.finditer(content, byte_range.start, byte_range.stop):
        card = parse_card(json.loads(line[0]), terms_per_card)
        offsets[CardProfile.from_card(card)].append(line.start())
    return dict(offsets)


class LazyCardList:
    """Cards by index, each decoded on access."""

    def __init__(self, content: bytes, offsets: Sequence[int]) -> None:
        self._content, self._offsets = content, offsets

    def __len__(self) -> int:
        return len(self._offsets)

    def __getitem__(self, index: int) -> Card:
        return _decode_card(self._content, self._offsets[index])


class PackedCards:
    """The cards in `byte_range` of `content`, grouped by mode so a rare mode needs no search."""

    def __init__(self, content: bytes, byte_range: range, offsets: OffsetsByProfile) -> None:
        self._content, self._byte_range, self._offsets = content, byte_range, offsets
        offsets_by_mode: dict[Mode | None, array[int]] = defaultdict(lambda: array("I"))
        for profile, profile_offsets in offsets.items():
            offsets_by_mode[profile.mode].extend(profile_offsets)
        self.by_mode = {
            mode: LazyCardList(content, mode_offsets)
            for mode, mode_offsets in offsets_by_mode.items()
        }

    def __len__(self) -> int:
        return sum(map(len, self.by_mode.values()))

    def __iter__(self) -> Iterator[Card]:
        return (cards[index] for cards in self.by_mode.values() for index in range(len(cards)))

    @property
    def profiles(self) -> list[CardProfile]:
        """The distinct profiles of the cards."""
        return list(self._offsets)

    def select_cards(self, predicate: Callable[[CardProfile], bool]) -> PackedCards:
        """Return the cards whose profile satisfies `predicate`. No card is decoded."""
        offsets = {profile: group for profile, group in self._offsets.items() if predicate(profile)}
        if len(offsets) == len(self._offsets):
            return self
        return PackedCards(self._content, self._byte_range, offsets)

    def find_card(self, text: str) -> Card:
        """Return the first card with a term equal to `text`, or an empty tuple."""
        prefix = f"[{json.dumps(text, ensure_ascii=False)}, ".encode(errors="replace")
        offset = self._content.find(prefix, self._byte_range.start, self._byte_range.stop)
        return (
            ()
            if offset < 0
            else _decode_card(self._content, self._content.rfind(b"\n", 0, offset) + 1)
        )


def _decode_card(content: bytes, offset: int) -> Card:
    return parse_card(json.loads(content[offset : content.index(b"\n", offset)].rstrip(b",\r")))


def _parse_term(json_value: Any) -> Term:
    match json_value:
        case [str(content), mode, int() | None as split, str(definition)]:
            return Term(content, None if mode is None else Mode(mode), split, definition)
        case [*base_fields, dict(translations), str(picture)] if all(
            type(value) is str for value in translations.values()
        ):
            return _parse_term(base_fields)._replace(
                translations=tuple(translations.items()), picture=picture
            )
        case [*base_fields, [int() | None, str() | None, int() | None, int() | None] as labels]:
            return _parse_term(base_fields)._replace(labels=Labels(*labels))
    raise ValueError
