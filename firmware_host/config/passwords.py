"""Keeps the broker's password out of a backup that the host's page downloads."""

import json
import re
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from firmware_host.config.document import STRING_PATTERN, decode_toml
from firmware_host.config.loading import load_config, parse_config
from firmware_host.config.sections import MqttConfig
from firmware_host.util.errors import InputError

_PASSWORD_KEY = r"""\bpassword["']?[ \t]*=[ \t]*"""
_PASSWORD_ENTRY = re.compile(rf"(?P<key>{_PASSWORD_KEY})(?:{STRING_PATTERN})", re.DOTALL)
_EMPTY_PASSWORD_ENTRY = re.compile(rf'^(?P<key>[^#\n]*{_PASSWORD_KEY})""', re.MULTILINE)


def remove_password(data: bytes, path: Path) -> bytes:
    """Return the config `data` with every password emptied, including those in comments.

    Raises `InputError` if `data` is invalid or the password cannot be located.
    """
    config = parse_config(data, path)
    text, entry_count = _PASSWORD_ENTRY.subn(r'\g<key>""', decode_toml(data, path))
    redacted_data = text.encode() if entry_count else data
    if parse_config(redacted_data, path) != replace(config, mqtt=replace(config.mqtt, password="")):
        raise InputError('cannot remove the [mqtt] password; write it as password = "…"', path)
    return redacted_data


def restore_password(text: str, current_path: Path | None) -> str | None:
    """Return the config `text` with an emptied password replaced by the one in `current_path`.

    Returns None if the password is needed and that file has none for the same broker and user.
    An uploaded config must not be able to redirect the password to another broker.
    """
    config = parse_config(text.encode())
    restored = config.mqtt
    if restored.password or not restored.user or not _EMPTY_PASSWORD_ENTRY.search(text):
        return text
    try:
        current = load_config(current_path).mqtt if current_path else MqttConfig()
    except InputError:
        return None
    if not current.password or (restored.url, restored.user) != (current.url, current.user):
        return None
    literal = json.dumps(current.password, ensure_ascii=False)
    # Each candidate is parsed, so that the password cannot become a part of another key's value.
    expected = replace(config, mqtt=replace(restored, password=current.password))
    for match in _EMPTY_PASSWORD_ENTRY.finditer(text):
        candidate = text[: match.end("key")] + literal + text[match.end() :]
        with suppress(InputError):
            if parse_config(candidate.encode()) == expected:
                return candidate
    return None
