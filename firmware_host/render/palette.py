"""Colours, in sRGB. Gamma and the power cap are applied by the strip's driver."""

from functools import lru_cache

from firmware_host.engine.views import RGB

BLACK: RGB = (0, 0, 0)

TEAM_COLOURS: tuple[RGB, ...] = ((0, 120, 255), (255, 135, 0), (255, 255, 255), (255, 50, 190))
"""Blue, orange, white and pink: no pair that differs only along red and green."""

BACKGROUND_LEVEL = 0.38
"""The maximum level of anything but a piece, so that pieces always stand out."""

FAINT_GREY: RGB = (67, 67, 67)
"""About the minimum that a real LED displays.

The driver raises lower values, so light fewer LEDs to show less.
"""


@lru_cache(maxsize=128)
def scale_colour(colour: RGB, level: float) -> RGB:
    red, green, blue = colour
    return round(red * level), round(green * level), round(blue * level)
