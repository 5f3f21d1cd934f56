"""Turns the buzzer off. The service runs this after a crash, because a pin keeps its level."""

import sys
import time
from dataclasses import replace

from firmware_host.config import NO_PINS, load_config
from firmware_host.devices.pins import Pins
from firmware_host.util.errors import InputError


def main() -> int:
    try:
        config = load_config()
        pins = config.pins
        buzzer_only = replace(NO_PINS, buzzer=pins.buzzer, backend=pins.backend, chip=pins.chip)
        Pins(replace(config, pins=buzzer_only), lambda edge: None, time.monotonic, None).close()
    except InputError as error:
        print(f"partyboard: the buzzer was not silenced: {error}", file=sys.stderr)
        return 1
    return 0


if __name__ == "__main__":
    sys.exit(main())
