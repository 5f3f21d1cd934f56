"""partyboard.txt: the board's config plus a [wifi] section, editable on any computer.

The board is unattended at boot, so an invalid line is recorded and skipped, and the rest applies.
"""

import re
from contextlib import suppress
from dataclasses import dataclass
from itertools import accumulate
from pathlib import Path

from firmware_host.appliance.client import SettingsIssue
from firmware_host.appliance.wifi import (
    WIFI_KEYS,
    WifiSettings,
    format_entries,
    normalize_punctuation,
    parse_entry,
    replace_field,
)
from firmware_host.config import parse_config
from firmware_host.config.document import MAX_CONFIG_BYTES, TomlDocument
from firmware_host.util.errors import InputError
from firmware_host.util.text import decode_unicode

MAX_ISSUES = 20
MIN_UNPRIVILEGED_PORT = 1024

_HEADER = re.compile(r"\s*\[")
_KEY = re.compile(r"\s*([\w.-]+)\s*=")
# Matches a line that opens an array or a multiline string without closing it.
_MULTILINE_START = re.compile(r"""[^#=]*=\s*(\[[^\]]*|("{3}|'{3})[^"']*)""")
_WIFI_HEADER = re.compile(r"\s*\[\s*wi-?fi\s*\]\s*(#.*)?", re.IGNORECASE)
_WEB_HEADER = re.compile(r"^\s*\[\s*web\s*\].*", re.MULTILINE)
_AT_START_LINE = "at_start = true  # added by the image"


@dataclass(frozen=True)
class OwnerSettings:
    wifi: WifiSettings
    config: str  # valid TOML, without the Wi-Fi settings
    issues: tuple[SettingsIssue, ...]


class SettingsFile:
    def __init__(self, data: bytes, name: str) -> None:
        self._name = name
        self._file_error = ""
        if len(data) > MAX_CONFIG_BYTES:
            data, self._file_error = b"", f"it may hold at most {MAX_CONFIG_BYTES // 1024} KiB"
        elif data.startswith((b"{\\rtf", b"PK\3\4")):
            data, self._file_error = b"", "it was saved with formatting; save it as plain text"
        # An invalid byte becomes U+FFFD, so only its line is reported and the others still apply.
        self._lines = _split_lines(decode_unicode(data, name, errors="replace"))
        # For each line, the index of its section's header.
        header_starts = (
            index if _HEADER.match(line) else 0 for index, line in enumerate(self._lines)
        )
        header_indexes = accumulate(header_starts, max)
        self._is_wifi_line = [
            bool(_WIFI_HEADER.fullmatch(self._lines[index])) for index in header_indexes
        ]

    def parse_settings(self) -> OwnerSettings:
        issues = [SettingsIssue(self._name, None, self._file_error)] if self._file_error else []
        wifi, config = self._parse_wifi(issues), self._parse_config(issues)
        issues.sort(key=lambda issue: issue.line or 0)
        return OwnerSettings(wifi, _add_at_start_default(config), tuple(issues[:MAX_ISSUES]))

    def replace_wifi(self, wifi: WifiSettings) -> str:
        """Return the file's text with the [wifi] entries replaced. Comments are preserved."""
        comments = [line for line in self._select_lines(wifi=True) if line.lstrip().startswith("#")]
        return _join_sections(
            ["[wifi]", *comments, *format_entries(wifi), ""], self._select_lines(wifi=False)
        )

    def replace_config(self, config: str) -> str:
        return _join_sections(
            self._select_lines(wifi=True),
            [line for line in _split_lines(config) if line != _AT_START_LINE],
        )

    def _select_lines(self, *, wifi: bool) -> list[str]:
        return [line for index, line in enumerate(self._lines) if self._is_wifi_line[index] == wifi]

    def _parse_wifi(self, issues: list[SettingsIssue]) -> WifiSettings:
        wifi, seen_keys = WifiSettings(), set()
        for index, line in enumerate(self._lines):
            if not self._is_wifi_line[index] or re.match(r"\s*([#[]|$)", line):
                continue
            try:
                key, value = parse_entry(line)
                if value and key in seen_keys:
                    raise InputError(f"the Wi-Fi's {key} is set twice")
                if value:
                    wifi = replace_field(wifi, key, value)
                    seen_keys.add(key)
            except InputError as error:
                issues.append(SettingsIssue(self._name, index + 1, error.cause))
        if wifi.password and not wifi.name and not issues:
            issues.append(SettingsIssue(self._name, None, "[wifi] has a password, but no name"))
        return wifi

    def _parse_config(self, issues: list[SettingsIssue]) -> str:
        lines = [
            "" if self._is_wifi_line[index] else normalize_punctuation(line)
            for index, line in enumerate(self._lines)
        ]
        for _ in range(MAX_ISSUES):
            try:
                _validate_lines(lines)
            except InputError as error:
                if not error.line:
                    issues.append(SettingsIssue(self._name, None, error.cause))
                    break
                key_match = _KEY.match(lines[error_index := error.line - 1])
                cause = (
                    f"{key_match[1]} belongs under [wifi]"
                    if key_match
                    and key_match[1] in WIFI_KEYS
                    and not _is_in_mqtt_section(lines, error_index)
                    else error.cause
                )
                issues.append(SettingsIssue(self._name, error.line, cause))
                end = _find_entry_end(lines, error_index)
                lines[error_index:end] = [""] * (end - error_index)
            else:
                return re.sub(r"\n{3,}", "\n\n", "\n".join(lines))
        return ""


def _is_in_mqtt_section(lines: list[str], index: int) -> bool:
    """[mqtt] and [wifi] both have the key `password`."""
    header = next((line for line in reversed(lines[:index]) if _HEADER.match(line)), "")
    return bool(re.match(r"\s*\[\s*mqtt\s*\]", header))


def _find_entry_end(lines: list[str], index: int) -> int:
    """Return the index after the entry at `index`.

    A header's entry extends to the next header; otherwise its keys would join the previous section.
    """
    is_header = _HEADER.match(lines[index])
    if not (is_header or _MULTILINE_START.fullmatch(lines[index])):
        return index + 1
    later_indexes = range(index + 1, len(lines))
    end_indexes = (
        end
        for end in later_indexes
        if _HEADER.match(lines[end]) or (not is_header and _KEY.match(lines[end]))
    )
    return next(end_indexes, len(lines))


def _validate_lines(lines: list[str]) -> None:
    # Parse each multiline value alone first: an unclosed one would be blamed on later lines.
    for index in (index for index, line in enumerate(lines) if _MULTILINE_START.fullmatch(line)):
        try:
            TomlDocument("\n".join(lines[index : _find_entry_end(lines, index)]), Path())
        except InputError as error:
            raise InputError(error.cause, line=index + 1) from None
    text = "\n".join(lines)
    config, document = parse_config(text.encode()), TomlDocument(text, Path())
    if config.web.port < MIN_UNPRIVILEGED_PORT:
        cause = f"[web] port is {MIN_UNPRIVILEGED_PORT} or more; port 80 leads there by itself"
        raise document.build_error(cause, "web", "port")
    # Either setting would prevent the daemon from starting, with no error on any screen.
    if config.pins.backend != "gpiod":
        raise document.build_error("the image has no other backend than gpiod", "pins", "backend")
    if config.pins.chip is not None:
        raise document.build_error("the image finds the pins' chip by itself", "pins", "chip")


def _add_at_start_default(config: str) -> str:
    """Add `at_start = true` to `config`, unless it is rejected as a duplicate key."""
    if _WEB_HEADER.search(config):
        updated_config = _WEB_HEADER.sub(rf"\g<0>\n{_AT_START_LINE}", config)
    else:
        updated_config = f"{config}\n[web]\n{_AT_START_LINE}\n"
    with suppress(InputError):
        parse_config(updated_config.encode())
        return updated_config
    return config


def _split_lines(text: str) -> list[str]:
    return re.split("\r\n|[\r\n\u2028]", text)


def _join_sections(wifi_lines: list[str], config_lines: list[str]) -> str:
    """Join the lines, with [wifi] as the first section."""
    first_header = next(
        (index for index, line in enumerate(config_lines) if _HEADER.match(line)), len(config_lines)
    )
    return "\n".join([*config_lines[:first_header], *wifi_lines, *config_lines[first_header:]])
