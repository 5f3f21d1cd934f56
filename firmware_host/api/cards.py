"""Decks, dealing and the guests' own terms."""

lazy from firmware_host.decks.cards import DIFFICULTIES, Card, Deck, Term
lazy from firmware_host.decks.dealing import DealHistory, MixedDecks, get_term_keys
lazy from firmware_host.decks.eligibility import CardFilter, Reader
lazy from firmware_host.decks.packed import parse_card
lazy from firmware_host.decks.shipped import FAMILY, PICTURES, load_shipped_deck
lazy from firmware_host.engine.decks import (
    BANNED_MARK,
    DEALT_MARK,
    apply_header_filter,
    build_filter_fields,
    check_decks,
    check_eligible_cards,
    get_deck_title,
    get_default_deck,
    get_selected_decks,
    has_adult_deck,
    prune_deleted_decks,
)
lazy from firmware_host.engine.journal_entries import MarksAdded, MarksRemoved
lazy from firmware_host.engine.party.guest_terms import find_term as find_guest_term
lazy from firmware_host.engine.party.guest_terms import (
    get_dealable_terms as get_dealable_guest_terms,
)
lazy from firmware_host.engine.party.guest_terms import is_reserved as is_reserved_by_guest
lazy from firmware_host.engine.party.guest_terms import iter_terms as iter_guest_terms
lazy from firmware_host.engine.party.guest_terms import mark_dealt as mark_guest_term_dealt
lazy from firmware_host.engine.party.guest_terms import mark_swapped as mark_guest_term_swapped
lazy from firmware_host.engine.party.guest_terms import remove_terms as remove_guest_terms
lazy from firmware_host.engine.party.people import GuestTerm
lazy from firmware_host.engine.screens.card_filter import (
    build_card_filter_item,
    get_difficulty_name,
)
lazy from firmware_host.engine.screens.deck_selection import DeckSelectionScreen

__all__ = [
    "BANNED_MARK",
    "DEALT_MARK",
    "DIFFICULTIES",
    "FAMILY",
    "PICTURES",
    "Card",
    "CardFilter",
    "DealHistory",
    "Deck",
    "DeckSelectionScreen",
    "GuestTerm",
    "MarksAdded",
    "MarksRemoved",
    "MixedDecks",
    "Reader",
    "Term",
    "apply_header_filter",
    "build_card_filter_item",
    "build_filter_fields",
    "check_decks",
    "check_eligible_cards",
    "find_guest_term",
    "get_dealable_guest_terms",
    "get_deck_title",
    "get_default_deck",
    "get_difficulty_name",
    "get_selected_decks",
    "get_term_keys",
    "has_adult_deck",
    "is_reserved_by_guest",
    "iter_guest_terms",
    "load_shipped_deck",
    "mark_guest_term_dealt",
    "mark_guest_term_swapped",
    "parse_card",
    "prune_deleted_decks",
    "remove_guest_terms",
]
