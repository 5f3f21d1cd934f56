"""Parser for an owner's label file: TOML sections of short texts that a game displays."""

import unicodedata
from collections.abc import Mapping
from pathlib import Path

from firmware_host.config.document import TomlDocument
from firmware_host.config.validation import find_closest_match, format_value


def parse_labels(
    text: str, path: Path, schema: Mapping[str, Mapping[str, int]]
) -> dict[str, dict[str, str]]:
    """Parse `text`. `schema` maps each section to its keys and their maximum text lengths."""
    document = TomlDocument(text, path)
    labels = {}
    for section, table in document.tables.items():
        if not isinstance(table, dict):
            raise document.build_error(
                f"{format_value(section)} needs a [section] above it", section
            )
        if section not in schema:
            raise document.build_error(_format_unknown_name("section", section, schema), section)
        if texts := _parse_section(document, section, schema[section]):
            labels[section] = texts
    return labels


def _parse_section(
    document: TomlDocument, section: str, max_lengths: Mapping[str, int]
) -> dict[str, str]:
    texts = {}
    for key, value in document.tables[section].items():
        if key not in max_lengths:
            raise document.build_error(_format_unknown_name("key", key, max_lengths), section, key)
        if not isinstance(value, str):
            raise document.build_error("a label is text in quotes", section, key)
        text = unicodedata.normalize("NFC", " ".join(value.split()))
        if any(unicodedata.category(character) == "Cc" for character in text):
            raise document.build_error("a label cannot hold control characters", section, key)
        if len(text) > max_lengths[key]:
            cause = f"this label has {len(text)} characters, and the most is {max_lengths[key]}"
            raise document.build_error(cause, section, key)
        if text:
            texts[key] = text
    return texts


def _format_unknown_name(kind: str, name: str, known_names: Mapping[str, object]) -> str:
    suggestion = (
        name.upper() if name.upper() in known_names else find_closest_match(name, known_names)
    )
    hint = f'did you mean "{suggestion}"?' if suggestion else f"there are {', '.join(known_names)}"
    return f"unknown {kind} {format_value(name)}; {hint}"
