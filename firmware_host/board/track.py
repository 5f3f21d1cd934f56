"""Track geometry shared by the config, the LEDs, the simulator and the printed board."""

from firmware_host.rules.track import (
    DEFAULT_TRACK,
    FINISH,
    START,
    TRACK_LENGTH,
    TRACK_SPACES,
    Space,
    Track,
    space_at,
)

__all__ = ["DEFAULT_TRACK", "FINISH", "POSITION_COUNT", "START", "TRACK_LENGTH", "TRACK_SPACES"]
__all__ += ["Space", "Track", "space_at"]

POSITION_COUNT = FINISH + 1
"""The number of spaces, including start and finish: one LED each."""
