"""Errors, the replay protocol and field parsers shared by all games' rules."""

import json
from collections.abc import Mapping
from typing import Any, Protocol

__all__ = [
    "Illegal",
    "Line",
    "Malformed",
    "Referee",
    "RuleError",
    "format_value",
    "parse_bool_field",
    "parse_int_field",
]

Line = Mapping[str, Any]
"""One JSON object of a game record: the header or a move."""


class RuleError(ValueError):
    """The rules rejected the input. The message gives the cause in the game's terms."""


class Malformed(RuleError):  # noqa: N818 - a public name
    """A header or move has a missing key or a value of the wrong type."""


class Illegal(RuleError):  # noqa: N818 - a public name
    """A well-formed setup or move that the rules do not allow in this state."""


class Referee[State](Protocol):
    """The three functions that each game's rules package provides for replaying records."""

    def from_header(self, header: Line) -> State: ...

    def apply_line(self, state: State, line: Line) -> State: ...

    def summary(self, state: State) -> dict[str, Any]:
        """Return the result as JSON data, with at least `turn` and `winner`."""


def format_value(value: object) -> str:
    """Format `value` as JSON, truncated to 40 characters for an error message."""
    text = json.dumps(value, default=repr)
    return text if len(text) <= 40 else text[:37] + "..."


def parse_int_field(line: Line, key: str, default: int | None = None) -> int:
    if key not in line and default is None:
        raise Malformed(f'"{key}" is missing')
    value = line.get(key, default)
    if type(value) is not int:
        raise Malformed(f'"{key}" must be a whole number, not {format_value(value)}')
    return value


def parse_bool_field(line: Line, key: str) -> bool:
    value = line.get(key, False)
    if not isinstance(value, bool):
        raise Malformed(f'"{key}" must be true or false, not {format_value(value)}')
    return value
