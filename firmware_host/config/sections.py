"""The config schema: every setting with its default and its validator."""

from dataclasses import dataclass, field, fields
from itertools import count
from pathlib import Path
from typing import Any

from firmware_host.board.gestures import Button
from firmware_host.board.track import DEFAULT_TRACK, FINISH, Track
from firmware_host.config import mqtt, validation
from firmware_host.config.mqtt import BrokerAddress
from firmware_host.config.strip_target import validate_strip_target

POSITION_COUNT = FINISH + 1
BACKENDS = ("gpiod", "lgpio", "rpigpio")
OLED_DRIVERS = ("ssd1306", "ssd1309", "sh1106")
USB_MILLIAMPS = 250
"""Maximum strip current through a Nano: the diode on a clone is rated for 350 mA or less."""


def define_setting[T](default: T, validator: validation.Validator) -> T:
    return field(default=default, metadata={"validator": validator})


@dataclass(frozen=True)
class PinsConfig:
    """BCM pin numbers. None means that the component is not fitted."""

    red: int | None = define_setting(17, validation.validate_pin)
    dial_a: int | None = define_setting(27, validation.validate_pin)
    dial_b: int | None = define_setting(22, validation.validate_pin)
    dial_push: int | None = define_setting(23, validation.validate_pin)
    back: int | None = define_setting(24, validation.validate_pin)
    team1: int | None = define_setting(5, validation.validate_pin)
    team2: int | None = define_setting(6, validation.validate_pin)
    team3: int | None = define_setting(16, validation.validate_pin)
    team4: int | None = define_setting(26, validation.validate_pin)
    buzzer: int | None = define_setting(12, validation.validate_pin)
    backend: str = define_setting("gpiod", validation.make_name_validator(*BACKENDS))
    chip: str | None = define_setting(None, validation.validate_chip)
    # If False, the other keys take their defaults from `NO_PINS`.
    fitted: bool = define_setting(True, validation.validate_bool)

    def get_used_pins(self) -> dict[str, int]:
        """Return the pin of each fitted component, by config key."""
        values = {key.name: getattr(self, key.name) for key in fields(self)}
        return {key: value for key, value in values.items() if type(value) is int}

    def get_input_pins(self) -> dict[str, int]:
        """Return each fitted input's pin, by line: a `Button` value, "dial_a" or "dial_b"."""
        return {
            Button.DIAL.value if key == "dial_push" else key: pin
            for key, pin in self.get_used_pins().items()
            if key != "buzzer"
        }


_UNASSIGNED_PINS: dict[str, Any] = dict.fromkeys(PinsConfig().get_used_pins())
NO_PINS = PinsConfig(fitted=False, **_UNASSIGNED_PINS)


@dataclass(frozen=True)
class DialConfig:
    """The rotary encoder's resolution and direction."""

    edges_per_click: int = define_setting(4, validation.make_int_choice_validator(4, 2, 1))
    reverse: bool = define_setting(False, validation.validate_bool)


@dataclass(frozen=True)
class UsbConfig:
    """Whether keyboards, gamepads and other USB buttons are read."""

    fitted: bool = define_setting(True, validation.validate_bool)


@dataclass(frozen=True)
class BuzzerConfig:
    """The buzzer's polarity."""

    active_high: bool = define_setting(True, validation.validate_bool)


@dataclass(frozen=True)
class OledConfig:
    """The panel's controller and its I²C bus and address."""

    driver: str = define_setting("ssd1306", validation.make_name_validator(*OLED_DRIVERS))
    bus: int = define_setting(1, validation.make_int_validator(0, 255))
    address: int = define_setting(
        0x3C, validation.make_int_validator(0x08, 0x77, "an I²C address such as 0x3C or 0x3D")
    )
    column_offset: int | None = define_setting(None, validation.make_int_validator(0, 4))
    rotate: int = define_setting(0, validation.make_int_choice_validator(0, 180))
    contrast: int = define_setting(207, validation.make_int_validator(1, 255))
    fitted: bool = define_setting(True, validation.validate_bool)

    @property
    def first_column(self) -> int:
        """The first visible column in the controller's memory. An SH1106 has 132 columns."""
        if self.driver != "sh1106":
            return 0
        return 2 if self.column_offset is None else self.column_offset


@dataclass(frozen=True)
class StripConfig:
    """The bridge's port or WLED's address, and the LED layout along the track."""

    port: str | None = define_setting(None, validate_strip_target)
    baud: int = define_setting(500_000, validation.make_int_validator(9600, 4_000_000))
    brightness: float = define_setting(0.6, validation.validate_fraction)
    max_milliamps: int = define_setting(USB_MILLIAMPS, validation.make_int_validator(100, 60_000))
    reverse: bool = define_setting(False, validation.validate_bool)
    first_led: int = define_setting(
        0, validation.make_int_validator(0, validation.MAX_LED_COUNT - POSITION_COUNT)
    )
    leds_per_space: int = define_setting(1, validation.make_int_validator(1, 16))
    skip: tuple[int, ...] = define_setting((), validation.validate_led_indexes)
    fitted: bool = define_setting(True, validation.validate_bool)

    def compute_layout(self) -> tuple[tuple[int, ...], ...]:
        """Return each position's LED indexes, start to finish, counted from the strip's input."""
        skipped = set(self.skip)
        leds = (led for led in count(self.first_led) if led not in skipped)
        spaces = [
            tuple(next(leds) for _ in range(self.leds_per_space)) for _ in range(POSITION_COUNT)
        ]
        return tuple(reversed(spaces) if self.reverse else spaces)

    @property
    def led_count(self) -> int:
        """The number of LEDs in a frame, including unused ones."""
        return max(max(leds) for leds in self.compute_layout()) + 1


@dataclass(frozen=True)
class GameConfig:
    """Defaults that the players can change on the board."""

    track: Track = define_setting(DEFAULT_TRACK, validation.validate_track)  # noqa: RUF009
    language: str | None = define_setting(None, validation.validate_language)  # None: prompt


@dataclass(frozen=True)
class WebConfig:
    """The web server for the TV and the phones."""

    port: int = define_setting(8080, validation.make_int_validator(1, 65535))
    at_start: bool = define_setting(False, validation.validate_bool)


@dataclass(frozen=True)
class MqttConfig:
    """The broker that the board publishes to."""

    url: BrokerAddress | None = define_setting(None, mqtt.parse_broker_url)  # noqa: RUF009
    user: str = define_setting("", mqtt.validate_credential)
    password: str = field(default="", repr=False, metadata={"validator": mqtt.validate_credential})
    topic_prefix: str = define_setting("partyboard", mqtt.validate_topic_prefix)
    ca_file: Path | None = define_setting(None, mqtt.validate_ca_file)  # noqa: RUF009


@dataclass(frozen=True)
class Config:
    """The whole config file, with one field per section."""

    pins: PinsConfig = field(default_factory=PinsConfig)
    dial: DialConfig = field(default_factory=DialConfig)
    buzzer: BuzzerConfig = field(default_factory=BuzzerConfig)
    oled: OledConfig = field(default_factory=OledConfig)
    strip: StripConfig = field(default_factory=StripConfig)
    game: GameConfig = field(default_factory=GameConfig)
    web: WebConfig = field(default_factory=WebConfig)
    usb: UsbConfig = field(default_factory=UsbConfig)
    mqtt: MqttConfig = field(default_factory=MqttConfig)

    def get_absent_parts(self) -> frozenset[str]:
        """Return which of "oled", "strip", "buzzer" and "dial" (the encoder) are not fitted."""
        fitted = {
            "oled": self.oled.fitted,
            "strip": self.strip.fitted,
            "buzzer": self.pins.buzzer is not None,
            "dial": self.pins.dial_a is not None,
        }
        return frozenset(part for part, is_fitted in fitted.items() if not is_fitted)
