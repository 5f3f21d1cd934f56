"""Classifies a JSON object as one term, a wrapper around the terms, or a set of groups."""

from typing import Any

from firmware_host.decks.importing import vocabulary
from firmware_host.decks.importing.job import NumberLiteral
from firmware_host.decks.importing.printable_cards import MAX_FORBIDDEN_WORDS
from firmware_host.decks.importing.vocabulary import (
    KNOWN_NAMES,
    TERM_ROLES,
    Role,
    get_label_role,
    is_label_in,
)

JsonObject = dict[str, Any]


def is_text(value: Any) -> bool:
    return isinstance(value, str) and not isinstance(value, NumberLiteral)


def is_flat_list(value: Any) -> bool:
    return isinstance(value, list) and not any(isinstance(v, list | dict) for v in value)


def is_translation_map(key: str, value: Any) -> bool:
    """Return whether the member has the form `"word": {"en": "dog", "de": "Hund"}`."""
    if not isinstance(value, dict) or get_label_role(key) not in TERM_ROLES:
        return False
    if is_term_collection_key(key) and not (
        value and all(map(vocabulary.get_label_language, value))
    ):
        return False
    return all(len(language) <= 5 and is_text(text) for language, text in value.items())


def is_term_collection_key(key: str) -> bool:
    words = vocabulary.tokenize_label(key)
    return (
        bool(words)
        and words[-1] in KNOWN_NAMES.collections
        and get_label_role(key) is not Role.FORBIDDEN
    )


def get_branches(node: JsonObject) -> JsonObject:
    """Return the members of `node` that may contain terms."""
    nested = {
        key: value
        for key, value in node.items()
        if isinstance(value, list | dict) and not is_translation_map(key, value)
    }
    has_text_fields = any(isinstance(value, str) for value in node.values())
    candidates = {
        k: v for k, v in nested.items() if not _is_metadata(k, v, has_text_fields, len(node))
    }
    # Among categories, "Words" and "Items" are ordinary category names.
    collections = {
        key: value for key, value in candidates.items() if is_term_collection_key(key) and value
    }
    # A sibling category has the collection's shape; `"range": {"start": 1}` does not.
    shapes = {(type(value), is_flat_list(value)) for value in collections.values()}
    siblings = (k for k, v in candidates.items() if (type(v), is_flat_list(v)) in shapes)
    unknown_keys = (k for k in siblings if k not in collections and not get_label_role(k))
    if collections and (
        has_text_fields
        or all(is_label_in(KNOWN_NAMES.groupings | KNOWN_NAMES.credits, k) for k in unknown_keys)
    ):
        return {
            k: v
            for k, v in candidates.items()
            if k in collections or is_group_key(k) or _has_branches(v)
        }
    return candidates


def is_record(node: JsonObject) -> bool:
    """Return whether `node`, a list item, is one term with its details."""
    roles = {
        get_label_role(k) for k, v in node.items() if isinstance(v, str) or is_translation_map(k, v)
    }
    if Role.TERM in roles and any(is_text(v) or isinstance(v, dict) for v in node.values()):
        return not any(
            is_term_collection_key(k) and not is_flat_list(v) for k, v in get_branches(node).items()
        )
    nested = get_branches(node)
    if any(
        is_term_collection_key(key) or is_group_key(key) or is_label_in(KNOWN_NAMES.groupings, key)
        for key in nested
    ):
        return all(
            is_label_in(KNOWN_NAMES.groupings, k) and is_flat_list(v) for k, v in nested.items()
        )
    if not nested:
        return True
    has_only_short_lists = all(
        is_flat_list(v) and len(v) <= MAX_FORBIDDEN_WORDS for v in nested.values()
    )
    if roles.intersection(TERM_ROLES):
        return has_only_short_lists or Role.LIKELY_TERM in roles
    return has_only_short_lists and None in roles and not roles & {Role.CATEGORY, Role.MODE}


def is_details_object(value: Any) -> bool:
    """Return whether `value` has only a term's details, like `{"points": 2, "taboo": [...]}`."""
    if not isinstance(value, dict) or not value or get_branches(value):
        return False
    roles = [get_label_role(key) for key in value]
    return not set(roles) & set(TERM_ROLES) and 2 * roles.count(None) <= len(roles)


def _is_metadata(key: str, value: Any, has_text_fields: bool, member_count: int) -> bool:
    if key.startswith(("_", "$")) or (is_label_in(KNOWN_NAMES.metadata, key) and member_count > 1):
        return True
    role = get_label_role(key)
    if role is Role.FORBIDDEN and is_flat_list(value):
        # "Taboo topics" is a category, and "Taboo" as the only key holds the deck.
        is_category = any(
            get_label_role(word) is Role.CATEGORY for word in vocabulary.tokenize_label(key)
        )
        return not is_category and (member_count > 1 or key.islower())
    is_descriptive = role in (Role.DETAIL, Role.CATEGORY, Role.MODE) or is_label_in(
        KNOWN_NAMES.credits, key
    )
    if not (has_text_fields and is_descriptive) or is_group_key(key) or is_term_collection_key(key):
        return False
    if is_label_in(KNOWN_NAMES.credits, key):
        return not _has_branches(value)
    if vocabulary.has_digit(key):  # "level 1", "3 points"
        return False
    return is_flat_list(value) or (isinstance(value, dict) and not _has_branches(value))


def _has_branches(value: Any) -> bool:
    """Return whether `value` contains nested members that may hold terms."""
    items = value if isinstance(value, list) else [value]
    objects = [item for item in items[:20] if isinstance(item, dict)]
    return any(
        isinstance(member, list | dict) and not _is_metadata(key, member, True, 2)
        for item in objects
        for key, member in item.items()
    )


def is_group_key(key: str) -> bool:
    is_named = vocabulary.parse_mode(key) or is_label_in(KNOWN_NAMES.group_names, key)
    return bool(is_named) or vocabulary.is_number(key)
