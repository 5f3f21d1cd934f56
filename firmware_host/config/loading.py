"""Finds the config file and parses it into a `Config`. Errors carry the line number."""

import os
from dataclasses import fields, replace
from pathlib import Path
from typing import Any

from platformdirs.unix import Unix

from firmware_host.config.document import MAX_CONFIG_BYTES, TomlDocument, decode_toml
from firmware_host.config.sections import NO_PINS, Config
from firmware_host.config.validation import (
    MAX_LED_COUNT,
    SPI_PINS,
    InvalidValueError,
    find_closest_match,
    format_value,
)
from firmware_host.util.errors import InputError

SYSTEM_CONFIG = Path("/etc/partyboard/config.toml")
SPI_DEVICE = Path("/dev/spidev0.0")
MIN_MILLIAMPS_PER_LED = 2
MAX_DEFAULT_MILLIAMPS = 500

_DEFAULTS = Config()
_VALIDATORS = {
    section.name: {
        key.name: key.metadata["validator"] for key in fields(getattr(_DEFAULTS, section.name))
    }
    for section in fields(Config)
}


def find_config() -> Path | None:
    """Return the path of the user's config file, else the system's, else None."""
    # ~/.config is used on every platform, so that the manual applies to all of them.
    candidates = (Unix("partyboard").user_config_path / "config.toml", SYSTEM_CONFIG)
    # Unlike Path.exists, this does not raise when a service cannot access its home directory.
    return next((path for path in candidates if os.path.lexists(path)), None)


def load_config(path: Path | None = None) -> Config:
    path = path or find_config()
    if path is None:
        return Config()
    try:
        with path.open("rb") as file:
            data = file.read(MAX_CONFIG_BYTES + 1)
    except OSError as error:
        raise InputError(f"cannot read the config: {error.strerror}", path) from None
    return parse_config(data, path)


def parse_config(data: bytes, path: Path = Path("config.toml")) -> Config:
    document = TomlDocument(decode_toml(data, path), path)
    config = Config(**{name: _parse_section(document, name) for name in document.tables})
    config = _apply_default_current_limit(document, config)
    _validate_pins(document, config)
    _validate_devices(document, config)
    _validate_mqtt(document, config)
    return config


def _parse_section(document: TomlDocument, name: str) -> Any:
    table = document.tables[name]
    if table is False and "fitted" in _VALIDATORS.get(name, ()):
        raise document.build_error(f"to leave it out, write fitted = false under [{name}]", name)
    if not isinstance(table, dict):
        hint = (
            _suggest_section(name)
            or f"write it as [{find_closest_match(name, _VALIDATORS) or 'section'}] with keys"
        )
        raise document.build_error(
            f"{format_value(name)} cannot stand outside a section; {hint}", name
        )
    if name not in _VALIDATORS:
        suggestion = find_closest_match(name, _VALIDATORS)
        hint = (
            f"did you mean [{suggestion}]?" if suggestion else f"there are {', '.join(_VALIDATORS)}"
        )
        raise document.build_error(f"unknown section {format_value(name)}; {hint}", name)
    values = {}
    for key, value in table.items():
        if key not in _VALIDATORS[name]:
            cause = f"unknown key {format_value(key)} in [{name}]; {_suggest_key(name, key)}"
            raise document.build_error(cause, name, key)
        try:
            values[key] = _VALIDATORS[name][key](value)
        except InvalidValueError as error:
            raise document.build_error(f"[{name}] {key} {error}", name, key) from None
    has_no_pins = name == "pins" and values.get("fitted") is False
    return replace(NO_PINS if has_no_pins else getattr(_DEFAULTS, name), **values)


def _suggest_section(key: str) -> str | None:
    sections = [f"[{section}]" for section, keys in _VALIDATORS.items() if key in keys]
    return f"it belongs under {' or '.join(sections)}" if sections else None


def _suggest_key(section: str, key: str) -> str:
    suggestion = find_closest_match(key, _VALIDATORS[section])
    return _suggest_section(key) or (
        f'did you mean "{suggestion}"?'
        if suggestion
        else f"there are {', '.join(_VALIDATORS[section])}"
    )


def _apply_default_current_limit(document: TomlDocument, config: Config) -> Config:
    """If `max_milliamps` is unset, raise it to the minimum for a layout of up to 250 LEDs."""
    min_milliamps = min(MIN_MILLIAMPS_PER_LED * config.strip.led_count, MAX_DEFAULT_MILLIAMPS)
    if (
        "max_milliamps" in document.tables.get("strip", {})
        or min_milliamps <= config.strip.max_milliamps
    ):
        return config
    return replace(config, strip=replace(config.strip, max_milliamps=min_milliamps))


def _validate_pins(document: TomlDocument, config: Config) -> None:
    used_pins = config.pins.get_used_pins()
    if ("dial_a" in used_pins) != ("dial_b" in used_pins):
        cause = "the dial needs both dial_a and dial_b: give each a pin, or set both to false"
        key = "dial_a" if "dial_a" in document.tables["pins"] else "dial_b"
        raise document.build_error(cause, "pins", key)
    explicit_keys = [key for key in document.tables.get("pins", {}) if key in used_pins]
    owners = {
        pin: f"{key} by default" for key, pin in used_pins.items() if key not in explicit_keys
    }
    for key in explicit_keys:
        pin = used_pins[key]
        if pin in owners:
            cause = f"pin {pin} is used twice, for {key} and for {owners[pin]}; move one of them"
            raise document.build_error(cause, "pins", key)
        if pin in SPI_PINS and SPI_DEVICE.exists():
            cause = f"pin {pin} is reserved while SPI is on; move {key}, or switch SPI off"
            raise document.build_error(cause, "pins", key)
        owners[pin] = key


def _validate_mqtt(document: TomlDocument, config: Config) -> None:
    mqtt = config.mqtt
    if mqtt.password and not mqtt.user:
        raise document.build_error("[mqtt] has a password, but no user", "mqtt", "password")
    if mqtt.ca_file and mqtt.url and not mqtt.url.uses_tls:
        cause = "[mqtt] ca_file needs a url that starts with mqtts://"
        raise document.build_error(cause, "mqtt", "ca_file")


def _validate_devices(document: TomlDocument, config: Config) -> None:
    if config.oled.column_offset and config.oled.driver != "sh1106":
        cause = 'only an SH1106 has a column offset; remove it, or set driver = "sh1106"'
        raise document.build_error(cause, "oled", "column_offset")
    if (led_count := config.strip.led_count) > MAX_LED_COUNT:
        cause = f"this layout needs {led_count} LEDs, and the most is {MAX_LED_COUNT}"
        raise document.build_error(cause, "strip")
    if config.strip.max_milliamps < (min_milliamps := MIN_MILLIAMPS_PER_LED * led_count):
        cause = f"{led_count} LEDs need max_milliamps of {min_milliamps} or more just to glow"
        raise document.build_error(cause, "strip")
