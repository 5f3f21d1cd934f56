"""Deals from one or more decks, repeating no term until its stack is exhausted."""

from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence, Set
from copy import copy
from functools import partial
from itertools import chain
from random import Random
from typing import NamedTuple

from firmware_host.decks.cards import DIFFICULTIES, Card, Term
from firmware_host.decks.eligibility import CardFilter, CardProfile, Reader, get_youngest_reader
from firmware_host.decks.indexed import IndexedCards, index_stack
from firmware_host.decks.library import PlayableDeck
from firmware_host.decks.packed import PackedCards
from firmware_host.decks.shipped import DECK_LANGUAGES
from firmware_host.rules.track import Mode, Stack

LARGE_STACK_THRESHOLD = 1000  # cards
SAMPLE_SIZE = 24
MIN_SAMPLES_PER_GROUP = 6
MAX_CACHED_SELECTIONS = 64
MIN_SUITABLE_CARDS = 10  # with fewer, a child would get the same cards over and over


class DealHistory(NamedTuple):
    """Sets of term keys that a deal avoids."""

    dealt: Set[str] = frozenset()
    banned: Set[str] = frozenset()
    just_played: Set[str] = frozenset()
    # Bans further terms. It is called only for the terms of a drawn card, so it may be slow.
    is_reserved: Callable[[Term], bool] | None = None


class Deal(NamedTuple):
    card: Card  # each of its terms has a mode
    reshuffled: frozenset[str] = frozenset()  # keys released if the stack was exhausted


class ReaderSelection(NamedTuple):
    decks: MixedDecks
    unserved_readers: tuple[Reader, ...] = ()  # who may be dealt a card that they cannot read


_Cards = IndexedCards | PackedCards
_KeyedCards = list[tuple[frozenset[str], Card]]


class MixedDecks:
    """The combined decks of one game.

    The `select_*` methods return a subset, with the same interface. They cache their results and
    decode no card, so they are fast for decks of any size. A subset may have a `card_count` of 0,
    and dealing from it raises `LookupError`.

    If the red or the grey stack is empty in every deck, its cards are built from the other stack.
    """

    def __init__(self, decks: Sequence[PlayableDeck]) -> None:
        self._stacks: dict[Stack, list[_Cards]] = {
            Stack.RED: [_get_indexed_stack(deck.red) for deck in decks],
            Stack.GREY: [_get_indexed_stack(deck.grey) for deck in decks],
        }
        self._keyed_cards: dict[Stack, _KeyedCards] = {}
        self._selections: dict[Hashable, MixedDecks] = {}
        self.names = [deck.name for deck in decks]
        self.decks = tuple(decks)

    @property
    def card_count(self) -> int:
        """The number of red and grey cards. A card that is in two decks counts twice."""
        return sum(map(len, chain(*self._stacks.values())))

    def list_themes(self) -> list[str]:
        profiles = chain(*(cards.profiles for cards in chain(*self._stacks.values())))
        return sorted({theme for profile in profiles for theme in profile.themes})

    def select_by_filter(self, card_filter: CardFilter) -> MixedDecks:
        if card_filter == CardFilter():
            return self
        return self._select_cards(card_filter, card_filter.accepts_profile)

    def select_by_difficulty(self, difficulty: int) -> MixedDecks:
        """Return the cards of exactly `difficulty`. An unlabelled card counts as the easiest."""
        return self._select_cards(
            difficulty, lambda profile: (profile.difficulty or DIFFICULTIES[0]) == difficulty
        )

    def select_by_reader(self, reader: Reader) -> MixedDecks:
        """Return the cards that are in a language of `reader` and suit their age."""
        if not (reader.languages or reader.age):
            return self
        return self._select_cards((reader.languages, reader.age), reader.accepts_profile)

    def has_enough_cards(self, readers: Sequence[Reader]) -> bool:
        """Return whether `MIN_SUITABLE_CARDS`, or else all cards, suit the youngest reader."""
        suitable_count = self.select_by_reader(get_youngest_reader(readers)).card_count
        return 0 < min(self.card_count, MIN_SUITABLE_CARDS) <= suitable_count

    def select_for_readers(self, readers: Sequence[Reader]) -> ReaderSelection:
        """Return the cards that all of `readers` can read, and that suit the youngest.

        If no card is readable by all, earlier readers take precedence, and the others are returned
        as `unserved_readers`. The age limit is never relaxed, so the result may be empty.
        """
        decks = self.select_by_reader(get_youngest_reader(readers))
        unserved_readers = []
        for reader in readers if decks.card_count else ():
            if (subset := decks.select_by_reader(Reader(reader.languages))).card_count:
                decks = subset
            else:
                unserved_readers.append(reader)
        return ReaderSelection(decks, tuple(unserved_readers))

    def _select_cards(self, key: Hashable, predicate: Callable[[CardProfile], bool]) -> MixedDecks:
        if key not in self._selections:
            stacks = {
                stack: [
                    cards.select_cards(partial(_test_profile, predicate, deck))
                    for deck, cards in zip(self.decks, cards_by_deck, strict=True)
                ]
                for stack, cards_by_deck in self._stacks.items()
            }
            subset = self
            if stacks != self._stacks:
                subset = copy(self)
                subset._stacks, subset._keyed_cards, subset._selections = stacks, {}, {}
            if len(self._selections) >= MAX_CACHED_SELECTIONS:
                self._selections.clear()
            self._selections[key] = subset
        return self._selections[key]

    def deal_red(self, modes: Sequence[Mode], history: DealHistory, rng: Random) -> Deal:
        """Deal one term, in the first of `modes` that has a card available."""
        return self._deal_unreserved(partial(self._deal_red, modes, rng=rng), history)

    def deal_grey(self, modes: Sequence[Mode], history: DealHistory, rng: Random) -> Deal:
        """Deal a card with one term for each of `modes`, or fewer if there are too few terms."""
        return self._deal_unreserved(partial(self._deal_grey, modes, rng=rng), history)

    def _deal_unreserved(
        self, deal_card: Callable[[DealHistory], Deal], history: DealHistory
    ) -> Deal:
        if not self.card_count:
            raise LookupError(f"no card of the decks {self.names} is eligible")
        while True:
            deal = deal_card(history)
            reserved_terms = filter(history.is_reserved, deal.card) if history.is_reserved else ()
            reserved_keys = get_term_keys(tuple(reserved_terms))
            if reserved_keys <= history.banned:  # a banned card is dealt only if no other exists
                return deal
            history = history._replace(banned=reserved_keys.union(history.banned))

    def _deal_red(self, modes: Sequence[Mode], history: DealHistory, rng: Random) -> Deal:
        available, reshuffled = self._get_available_cards(Stack.RED, history, rng)
        return Deal((_pick_term([card[0] for card in available], modes, rng),), reshuffled)

    def _deal_grey(self, modes: Sequence[Mode], history: DealHistory, rng: Random) -> Deal:
        if any(self._stacks[Stack.GREY]):
            available, reshuffled = self._get_available_cards(Stack.GREY, history, rng)
            return Deal(rng.choice(available), reshuffled)
        available, reshuffled = self._get_available_cards(Stack.RED, history, rng)
        terms, card = [card[0] for card in available], list[Term]()
        for mode in modes[: len(terms)]:
            card.append(_pick_term(terms, [mode], rng))
            terms = [term for term in terms if term.text != card[-1].text]
        return Deal(tuple(card), reshuffled)

    def get_source_stack(self, stack: Stack) -> Stack:
        """Return the stack from which cards for `stack` are drawn."""
        return stack if any(self._stacks[Stack.GREY]) else Stack.RED

    def find_term(self, text: str) -> Term | None:
        for stack in (*self._stacks[Stack.RED], *self._stacks[Stack.GREY]):
            terms = stack.find_card(text)
            if matching_term := next((term for term in terms if term.text == text), None):
                return matching_term
        return None

    def find_cards(self, term_keys: Set[str]) -> list[Card]:
        """Return each card that has a term with a key in `term_keys`. This scans all cards."""
        cards = chain(*self._stacks[Stack.RED], *self._stacks[Stack.GREY])
        matches = (card for card in cards if any(term.key in term_keys for term in card))
        return [card for _, card in _index_cards(matches, split=False)]

    def _get_available_cards(
        self, stack: Stack, history: DealHistory, rng: Random
    ) -> tuple[list[Card], frozenset[str]]:
        """Return available cards and reshuffled keys.

        A large stack is first tried by random sample.
        """
        source = stack if any(self._stacks[stack]) else Stack.GREY
        stacks = self._stacks[source]
        if (card_count := sum(map(len, stacks))) > LARGE_STACK_THRESHOLD:
            sample = _index_cards(
                _sample_cards(stacks, SAMPLE_SIZE / card_count, rng), split=source is not stack
            )
            if available := _exclude_cards(
                sample, history.dealt, history.banned, history.just_played
            ):
                return [card for _, card in available], frozenset()
        if stack not in self._keyed_cards:
            self._keyed_cards[stack] = _index_cards(chain(*stacks), split=source is not stack)
        return _filter_available_cards(self._keyed_cards[stack], history)


_last_mix: list[MixedDecks] = []


def mix_decks(decks: Sequence[PlayableDeck]) -> MixedDecks:
    """Return `MixedDecks(decks)`. The last result is reused, and with it its cached selections."""
    for mix in _last_mix:
        if list(map(id, mix.decks)) == list(map(id, decks)):
            return mix
    _last_mix[:] = [mix := MixedDecks(decks)]
    return mix


def get_term_keys(card: Card) -> frozenset[str]:
    return frozenset(term.key for term in card)


def _get_indexed_stack(cards: tuple[Card, ...] | PackedCards) -> _Cards:
    return cards if isinstance(cards, PackedCards) else index_stack(cards)


def _test_profile(
    predicate: Callable[[CardProfile], bool], deck: PlayableDeck, profile: CardProfile
) -> bool:
    return predicate(profile.with_deck_defaults(DECK_LANGUAGES.get(deck.name), adult=deck.adult))


def _sample_cards(stacks: Sequence[_Cards], fraction: float, rng: Random) -> Iterator[Card]:
    for stack in stacks:
        for group in stack.by_mode.values() if isinstance(stack, PackedCards) else [stack.cards]:
            card_count = min(max(round(len(group) * fraction), MIN_SAMPLES_PER_GROUP), len(group))
            yield from (group[index] for index in rng.sample(range(len(group)), card_count))


def _index_cards(cards: Iterable[Card], *, split: bool) -> _KeyedCards:
    """Deduplicate `cards` by term keys.

    With `split`, each term of a grey card becomes a red card.
    """
    distinct: dict[frozenset[str], Card] = {}
    for card in zip(chain.from_iterable(cards)) if split else cards:
        distinct.setdefault(get_term_keys(card), card)
    return list(distinct.items())


def _filter_available_cards(
    keyed_cards: _KeyedCards, history: DealHistory
) -> tuple[list[Card], frozenset[str]]:
    """Return the cards that can be dealt next, and the keys released by a reshuffle."""
    # Use banned cards if no others exist.
    allowed = _exclude_cards(keyed_cards, history.banned) or keyed_cards
    available, reshuffled = _exclude_cards(allowed, history.dealt), frozenset[str]()
    if not available:
        available = allowed
        reshuffled = reshuffled.union(*(term_keys for term_keys, _ in keyed_cards))
    available = _exclude_cards(available, history.just_played) or available
    return [card for _, card in available], reshuffled


def _exclude_cards(keyed_cards: _KeyedCards, *excluded: Set[str]) -> _KeyedCards:
    for excluded_keys in excluded:
        keyed_cards = [entry for entry in keyed_cards if excluded_keys.isdisjoint(entry[0])]
    return keyed_cards


def _pick_term(terms: list[Term], modes: Sequence[Mode], rng: Random) -> Term:
    for mode in modes:
        if candidates := [term for term in terms if term.mode in (mode, None)]:
            return rng.choice(candidates)._replace(mode=mode)
    return rng.choice(terms)._replace(mode=modes[0])
