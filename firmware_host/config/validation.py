"""Validators of single values. Each returns the normalised value or raises an error."""

import re
from collections.abc import Callable, Iterable
from difflib import get_close_matches

from firmware_host.board.track import TRACK_LENGTH, TRACK_SPACES, Space, Track
from firmware_host.locales import LANGUAGES, match_language

Validator = Callable[[object], object]

MAX_BCM_PIN = 27
MAX_LED_COUNT = 1000

RESERVED_PINS = {
    **dict.fromkeys((0, 1), "the HAT EEPROM"),
    **dict.fromkeys((2, 3), "the OLED's I²C bus"),
    **dict.fromkeys((14, 15), "the serial console"),
}
SPI_PINS = range(7, 12)


class InvalidValueError(Exception):
    """The message completes a sentence that starts with the key's name."""


def format_value(value: object) -> str:
    """Format `value` approximately as written in TOML, truncated and safe to print."""
    if isinstance(value, list | dict):
        return "a list" if isinstance(value, list) else "a table"
    if isinstance(value, int) and abs(value) > 10**18:
        return "a huge number"
    if not isinstance(value, str):
        return str(value).lower()
    return '"' + repr(value if len(value) <= 40 else value[:40] + "…")[1:-1] + '"'


def find_closest_match(word: str, choices: Iterable[str]) -> str | None:
    return next(iter(get_close_matches(word[:40].lower(), list(choices), n=1)), None)


def _build_value_error(expected: str, value: object) -> InvalidValueError:
    is_quoted_literal = isinstance(value, str) and re.fullmatch(r"true|false|0x\w+|[\d.]+", value)
    hint = "; drop the quotes" if is_quoted_literal else ""
    return InvalidValueError(f"must be {expected}, not {format_value(value)}{hint}")


def validate_bool(value: object) -> bool:
    if not isinstance(value, bool):
        raise _build_value_error("true or false", value)
    return value


def make_int_validator(minimum: int, maximum: int, expected: str = "") -> Callable[[object], int]:
    def validate(value: object) -> int:
        if type(value) is not int or not minimum <= value <= maximum:
            raise _build_value_error(
                expected or f"a whole number from {minimum} to {maximum}", value
            )
        return value

    return validate


def validate_fraction(value: object) -> float:
    if isinstance(value, bool) or not isinstance(value, int | float) or not 0 < value <= 1:
        raise _build_value_error("a number above 0 and at most 1, such as 0.5", value)
    return float(value)


def make_int_choice_validator(*choices: int) -> Validator:
    def validate(value: object) -> object:
        if type(value) is not int or value not in choices:
            raise _build_value_error(" or ".join(map(str, choices)), value)
        return value

    return validate


def make_name_validator(*choices: str) -> Callable[[object], str]:
    def validate(value: object) -> str:
        if isinstance(value, str) and value.strip().lower() in choices:
            return value.strip().lower()
        suggestion = find_closest_match(value, choices) if isinstance(value, str) else None
        hint = f'; did you mean "{suggestion}"?' if suggestion else ""
        raise InvalidValueError(
            f"must be one of {', '.join(choices)}, not {format_value(value)}{hint}"
        )

    return validate


def validate_text(value: object) -> str:
    if not isinstance(value, str) or not value.strip() or not value.isprintable():
        raise InvalidValueError(f"must be a line of text in quotes, not {format_value(value)}")
    return value.strip()


def validate_language(value: object) -> str:
    if isinstance(value, str) and (language_code := match_language(value)):
        return language_code
    supported_codes = ", ".join(f'"{code}"' for code in LANGUAGES)
    raise InvalidValueError(
        f"must be a language code, one of {supported_codes}, not {format_value(value)}"
    )


def validate_chip(value: object) -> str:
    return (
        f"gpiochip{make_int_validator(0, 999)(value)}"
        if type(value) is int
        else validate_text(value)
    )


def validate_pin(value: object) -> int | None:
    if value is False:
        return None
    expected = f"a BCM pin number (not a header pin) up to {MAX_BCM_PIN}"
    number = make_int_validator(0, MAX_BCM_PIN, expected)(value)
    if number in RESERVED_PINS:
        raise InvalidValueError(
            f"cannot be pin {number}, which is reserved for {RESERVED_PINS[number]}"
        )
    return number


def validate_led_indexes(value: object) -> tuple[int, ...]:
    if not isinstance(value, list):
        raise _build_value_error("a list of LED numbers, such as [8, 9]", value)
    validate_led_index = make_int_validator(
        0, MAX_LED_COUNT - 1, f"a list of LED numbers from 0 to {MAX_LED_COUNT - 1}"
    )
    return tuple(sorted({validate_led_index(item) for item in value}))


def validate_track(value: object) -> Track:
    names = value.replace(",", " ").split() if isinstance(value, str) else value
    if not isinstance(names, list):
        raise _build_value_error(f"a list of {TRACK_LENGTH} space names", value)
    if len(names) != TRACK_LENGTH:
        raise InvalidValueError(
            f"must name {TRACK_LENGTH} spaces (no start or finish), not {len(names)}"
        )
    validate_space_name = make_name_validator(*TRACK_SPACES)
    spaces = []
    for number, name in enumerate(names, 1):
        try:
            spaces.append(Space(validate_space_name(name)))
        except InvalidValueError as error:
            raise InvalidValueError(f"space {number} {error}") from None
    return tuple(spaces)
