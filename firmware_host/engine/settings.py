"""Typed settings. The journal stores one JSON value per key, and a struct declares a group of keys.

`BoardSettings` is the engine's group. Each game declares its own subclass of `Settings`.
"""

from collections.abc import Mapping
from typing import Annotated, ClassVar, Literal, Self

import msgspec

from firmware_host.engine.journal_entries import SettingChanged
from firmware_host.locales import ENGLISH, LANGUAGES

MAX_TEAM_COUNT = 4
TEAM_COUNTS = range(2, MAX_TEAM_COUNT + 1)
TEAM_SIZES = range(2, 13)


class Settings(msgspec.Struct, frozen=True):
    """Base class of a settings group. Every field has a default, and its encoded name is its key.

    Each value must be valid on its own. `__post_init__` may raise `ValueError` for a constraint
    that an annotation cannot express.
    """

    # By key: the value that applies instead of the default while the stored value is invalid.
    fallback_values: ClassVar[Mapping[str, object]] = frozendict()

    @classmethod
    def decode(cls, *layers: Mapping[str, object]) -> Self:
        """Return the group's values. For each key, the last layer with a valid value applies.

        The caller must report `find_invalid_keys` to the user.
        """
        values = {
            key: value for layer in layers for key, value in cls._select_values(layer).items()
        }
        try:
            return msgspec.convert(values, cls)
        except msgspec.ValidationError:
            values = {}
        for layer in layers:
            for key, value in cls._select_values(layer).items():
                if cls._is_valid(key, value):
                    values[key] = value
                elif key in cls.fallback_values:
                    values[key] = cls.fallback_values[key]
        return msgspec.convert(values, cls)

    @classmethod
    def find_invalid_keys(cls, stored: Mapping[str, object]) -> list[str]:
        return [
            key
            for key, value in cls._select_values(stored).items()
            if not cls._is_valid(key, value)
        ]

    @classmethod
    def get_key(cls, field_name: str) -> str:
        return cls.__struct_encode_fields__[cls.__struct_fields__.index(field_name)]

    @classmethod
    def build_change(cls, field_name: str, value: object) -> SettingChanged:
        """Return the effect that stores `value`, or restores the default if `value` is None.

        Raises `msgspec.ValidationError` if `value` violates the field's type or constraints.
        """
        key = cls.get_key(field_name)
        if value is None:
            return SettingChanged(key, None)
        validated = msgspec.structs.asdict(msgspec.convert({key: value}, cls))[field_name]
        return SettingChanged(key, msgspec.json.decode(msgspec.json.encode(validated)))

    @classmethod
    def _select_values(cls, values: Mapping[str, object]) -> dict[str, object]:
        keys = cls.__struct_encode_fields__
        return {key: value for key in keys if (value := values.get(key)) is not None}

    @classmethod
    def _is_valid(cls, key: str, value: object) -> bool:
        try:
            msgspec.convert({key: value}, cls)
        except msgspec.ValidationError:
            return False
        return True


def limit_to_range(allowed: range) -> msgspec.Meta:
    """Return the constraint for an `Annotated[int, ...]` field whose value is in `allowed`."""
    return msgspec.Meta(ge=allowed[0], le=allowed[-1])


class DialCalibration(msgspec.Struct, frozen=True, omit_defaults=True):
    """Overrides of the config's `[dial]` section. None keeps the configured value."""

    edges_per_click: Literal[1, 2, 4] | None = None
    reverse: bool | None = None


class OledCalibration(msgspec.Struct, frozen=True, omit_defaults=True):
    """Overrides of the config's `[oled]` section. None keeps the configured value."""

    driver: Literal["ssd1306", "ssd1309", "sh1106"] | None = None
    column_offset: Annotated[int, msgspec.Meta(ge=0, le=4)] | None = None


class Calibration(msgspec.Struct, frozen=True, omit_defaults=True):
    """The results of the self-test."""

    dial: DialCalibration = DialCalibration()
    oled: OledCalibration = OledCalibration()


TeamSize = Annotated[int, limit_to_range(TEAM_SIZES)]


class BoardSettings(Settings, frozen=True):
    """The settings that all games share."""

    language: str = ENGLISH
    sound: bool = True
    pin_hash: str | None = msgspec.field(default=None, name="pin")
    team_names: Annotated[tuple[str, ...], msgspec.Meta(max_length=MAX_TEAM_COUNT)] = ()
    calibration: Calibration = msgspec.field(default=Calibration(), name="tuning")
    usb_keys: tuple[tuple[str, str, str, str], ...] = ()  # the rows of a `KeyMap`
    # The number of teams, which the host's shuffle also sets. Three players form no teams.
    teams: Annotated[int, msgspec.Meta(ge=2, le=MAX_TEAM_COUNT)] | Literal["three-players"] = 2
    players: tuple[TeamSize, TeamSize, TeamSize, TeamSize] = (2, 2, 2, 2)  # minimum, by team
    decks: tuple[str, ...] = ()  # if empty, the family deck in the board's language
    guest_terms: bool = True  # whether guests' terms are dealt

    # No PIN matches the empty hash, so a damaged PIN keeps adult content locked.
    fallback_values = frozendict(pin="")

    def __post_init__(self) -> None:
        if self.language not in LANGUAGES:
            raise ValueError(f"language must be one of {', '.join(LANGUAGES)}")
