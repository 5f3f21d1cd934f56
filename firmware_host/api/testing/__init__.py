"""The test kit for games; see docs/add-a-game.md. `_plugin` registers it with pytest."""

# The imports are lazy, because pytest loads `_plugin` in every run in this environment.
lazy from firmware_host.api.testing._conformance import check_conformance
lazy from firmware_host.api.testing._harness import (
    BACK,
    BLUE,
    DIAL,
    ORANGE,
    PINK,
    RED,
    WHITE,
    BoardHarness,
)

__all__ = [
    "BACK",
    "BLUE",
    "DIAL",
    "ORANGE",
    "PINK",
    "RED",
    "WHITE",
    "BoardHarness",
    "check_conformance",
]
