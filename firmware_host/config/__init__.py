"""The owner's configuration: its schema (`sections`) and its parser (`loading`)."""

from firmware_host.config.loading import find_config, load_config, parse_config
from firmware_host.config.sections import (
    NO_PINS,
    BuzzerConfig,
    Config,
    DialConfig,
    MqttConfig,
    OledConfig,
    PinsConfig,
    StripConfig,
)

__all__ = [
    "NO_PINS",
    "BuzzerConfig",
    "Config",
    "DialConfig",
    "MqttConfig",
    "OledConfig",
    "PinsConfig",
    "StripConfig",
    "find_config",
    "load_config",
    "parse_config",
]
