"""A small stack of cards, indexed by profile. `PackedCards` is the equivalent for a large one."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cached_property
from itertools import chain

from firmware_host.decks.cards import Card
from firmware_host.decks.eligibility import CardProfile

MAX_CACHED_STACKS = 32


class IndexedCards:
    """Cards in their original order. `indices` selects a subset of `cards`, grouped by profile."""

    def __init__(self, cards: Sequence[Card], indices: Mapping[CardProfile, Sequence[int]]) -> None:
        self._all_cards, self._indices = cards, indices

    @cached_property
    def cards(self) -> list[Card]:
        return [self._all_cards[index] for index in sorted(chain(*self._indices.values()))]

    def __len__(self) -> int:
        return sum(map(len, self._indices.values()))

    def __iter__(self) -> Iterator[Card]:
        return iter(self.cards)

    @property
    def profiles(self) -> list[CardProfile]:
        """The distinct profiles of the cards."""
        return list(self._indices)

    def select_cards(self, predicate: Callable[[CardProfile], bool]) -> IndexedCards:
        """Return the cards whose profile satisfies `predicate`."""
        indices = {profile: group for profile, group in self._indices.items() if predicate(profile)}
        return (
            self if len(indices) == len(self._indices) else IndexedCards(self._all_cards, indices)
        )

    def find_card(self, text: str) -> Card:
        """Return the first card with a term equal to `text`, or an empty tuple."""
        return next((card for card in self if any(term.text == text for term in card)), ())


# Keyed by `id`, since hashing a stack visits every term. Each value keeps its key's object alive.
_index_cache: dict[int, IndexedCards] = {}


def index_stack(cards: tuple[Card, ...]) -> IndexedCards:
    """Return the index of `cards`, which is cached."""
    if (indexed_cards := _index_cache.get(id(cards))) is None:
        indices: dict[CardProfile, list[int]] = {}
        for index, card in enumerate(cards):
            indices.setdefault(CardProfile.from_card(card), []).append(index)
        if len(_index_cache) >= MAX_CACHED_STACKS:
            _index_cache.clear()
        indexed_cards = _index_cache[id(cards)] = IndexedCards(cards, indices)
    return indexed_cards
