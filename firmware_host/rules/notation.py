"""Header parsing and move serialisation for games that record one small move per line."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import MISSING, dataclass, fields
from typing import Any

from firmware_host.rules.referee import Illegal, Line, Malformed, format_value, parse_int_field

__all__ = [
    "MAX_NAME_LENGTH",
    "Notation",
    "build_choice_parser",
    "build_field_parser",
    "check_game_name",
    "check_range",
    "parse_int_fields",
    "parse_list",
    "parse_list_fields",
    "parse_name",
    "parse_object",
]

MAX_NAME_LENGTH = 24


def check_game_name(header: Line, game: str) -> None:
    if header.get("game", game) != game:
        raise Malformed(f'"game" must be "{game}", not {format_value(header["game"])}')


def check_range(key: str, value: int, minimum: int, maximum: int) -> None:
    if not minimum <= value <= maximum:
        raise Illegal(f'"{key}" must be from {minimum} to {maximum}, not {format_value(value)}')


def parse_int_fields(line: Line, *keys: str) -> dict[str, Any]:
    """Parse those of `keys` that `line` has as integers; absent keys keep their defaults."""
    return {key: parse_int_field(line, key) for key in keys if key in line}


def parse_object(value: object, description: str) -> Line:
    if not isinstance(value, Mapping):
        raise Malformed(f"{description} must be a JSON object, not {format_value(value)}")
    return value


def parse_name(value: object, description: str) -> str:
    if isinstance(value, str) and value.isprintable() and 0 < len(value.strip()) <= MAX_NAME_LENGTH:
        return value.strip()
    raise Malformed(
        f"{description} must be a name of 1 to {MAX_NAME_LENGTH} characters, "
        f"not {format_value(value)}"
    )


def build_choice_parser[T](options: Iterable[T]) -> Callable[[object, str], T]:
    """Return a parser that maps `str(option)` to the option, for each of `options`."""
    options_by_name = {str(option): option for option in options}

    def parse_value(value: object, description: str) -> T:
        if isinstance(value, str) and value in options_by_name:
            return options_by_name[value]
        raise Malformed(
            f"{description} must be one of {', '.join(options_by_name)}; not {format_value(value)}"
        )

    return parse_value


def parse_list[T](
    value: object, description: str, parse_value: Callable[[object, str], T], max_length: int
) -> tuple[T, ...]:
    if not isinstance(value, list | tuple):
        raise Malformed(f"{description} must be a list, not {format_value(value)}")
    if len(value) > max_length:
        raise Illegal(f"{description} may have {max_length} entries at most, not {len(value)}")
    return tuple(parse_value(entry, f"each of {description}") for entry in value)


def parse_list_fields(
    line: Line, max_length: int, **parsers: Callable[[object, str], object]
) -> dict[str, Any]:
    """Like `parse_int_fields`, for keys whose values are lists."""
    return {
        key: parse_list(line[key], f'"{key}"', parse_value, max_length)
        for key, parse_value in parsers.items()
        if key in line
    }


def build_field_parser[T](parse_value: Callable[[object, str], T]) -> Callable[[Line, str], T]:
    return lambda line, key: parse_value(line[key], f'"{key}"')


@dataclass(frozen=True)
class Notation[Move]:
    """Serialise a move as `{"move": name, field: value, ...}`, omitting default values.

    A field is parsed as an integer unless it is in `parsers`. Non-integer values are written with
    `str`.
    """

    move_types: Mapping[str, Any]
    parsers: Mapping[str, Callable[[Line, str], object]]

    def to_line(self, move: Move) -> dict[str, Any]:
        move_name = next(
            move_name for move_name, move_type in self.move_types.items() if type(move) is move_type
        )
        line: dict[str, Any] = {"move": move_name}
        for field in fields(self.move_types[move_name]):
            value = getattr(move, field.name)
            if value != field.default:
                line[field.name] = value if isinstance(value, int) else str(value)
        return line

    def from_line(self, line: Line) -> Move:
        if "move" not in line:
            raise Malformed(f'"move" is missing: it is one of {", ".join(self.move_types)}')
        move_name = build_choice_parser(self.move_types)(line["move"], '"move"')
        values = {}
        for field in fields(self.move_types[move_name]):
            if line.get(field.name) is not None:
                values[field.name] = self.parsers.get(field.name, parse_int_field)(line, field.name)
            elif field.default is MISSING:
                raise Malformed(f'"{field.name}" is missing from this "{move_name}" move')
        move: Move = self.move_types[move_name](**values)
        return move
