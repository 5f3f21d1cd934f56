"""Renders a View as LED colours, with the time at which they next change."""

import colorsys
import math
from collections.abc import Mapping
from functools import lru_cache, singledispatch
from typing import NamedTuple

from firmware_host.board.track import POSITION_COUNT
from firmware_host.engine.views import (
    RGB,
    CelebrationLights,
    Cue,
    Flash,
    RainbowLights,
    StaticLights,
    View,
)
from firmware_host.render.palette import (
    BACKGROUND_LEVEL,
    BLACK,
    FAINT_GREY,
    TEAM_COLOURS,
    scale_colour,
)

FRAME_SECONDS = 1 / 30
BLINK_INTERVAL_SECONDS = 1.0
FLASH_SECONDS = 0.18
CELEBRATION_SECONDS = 12.0
LEVEL_TOLERANCE = 0.03
OLED_FAULT_COLOUR: RGB = (108, 108, 0)
_FLASH_COLOURS: dict[Cue, RGB] = {Cue.NO: (110, 0, 0), Cue.PEEK: (96, 96, 96)}


class Layers(NamedTuple):
    """Pieces over a background. Flashes and warnings affect only `background`."""

    background: tuple[RGB, ...]
    pieces: Mapping[int, RGB] = {}
    next_change_at: float | None = None  # None if static


class StripFrame(NamedTuple):
    colours: tuple[RGB, ...]
    next_change_at: float | None


@singledispatch
def render_layers(led_view: object, now: float) -> Layers:
    """Return the layers for `led_view`. A game registers its own types through `Renderers`."""
    raise TypeError(f"no LED renderer is registered for {type(led_view).__name__}")


def render_strip(view: View, now: float) -> StripFrame:
    if not view.brightness:
        return StripFrame((BLACK,) * POSITION_COUNT, None)
    background, pieces, next_change_at = render_layers(view.led_view, now)
    change_times = [next_change_at]
    if view.flash and now < view.flash.timestamp:
        change_times.append(view.flash.timestamp)
    elif view.flash and now < view.flash.timestamp + FLASH_SECONDS:
        background = _apply_flash(background, view.flash)
        change_times.append(view.flash.timestamp + FLASH_SECONDS)
    if view.oled_failed:
        end_colour = OLED_FAULT_COLOUR if get_blink_count(now) % 2 else BLACK
        background = (end_colour, end_colour, *background[2:-2], end_colour, end_colour)
        change_times.append(get_next_interval_time(now, BLINK_INTERVAL_SECONDS))

    if view.brightness < 1 and pieces:
        # The background cannot be dimmed further, and would mask the pieces.
        background = (BLACK,) * POSITION_COUNT
    colours = list(background)
    for position, colour in pieces.items():
        colours[position] = colour
    if view.brightness < 1:
        colours = [scale_colour(colour, view.brightness) for colour in colours]
    return StripFrame(tuple(colours), get_earliest(*change_times))


@render_layers.register
def _render_static(led_view: StaticLights, now: float) -> Layers:
    return Layers(led_view.colours)


@render_layers.register
def _render_rainbow(rainbow: RainbowLights, now: float) -> Layers:
    shift = now / 30 if rainbow.drifting else 0
    hues = (
        colorsys.hsv_to_rgb((position / POSITION_COUNT - shift) % 1, 1, 130)
        for position in range(POSITION_COUNT)
    )
    colours = tuple((round(red), round(green), round(blue)) for red, green, blue in hues)
    return Layers(
        colours, next_change_at=get_next_interval_time(now, 0.125) if rainbow.drifting else None
    )


@render_layers.register
def _render_celebration(celebration: CelebrationLights, now: float) -> Layers:
    """Animate waves in the winner's colour towards the finish at 2 Hz, then a static colour."""
    colour, elapsed_seconds = TEAM_COLOURS[celebration.team], now - celebration.started_at
    if elapsed_seconds >= CELEBRATION_SECONDS:
        return Layers((scale_colour(colour, BACKGROUND_LEVEL),) * POSITION_COUNT)
    phases = ((position / 8 - 2 * elapsed_seconds) % 1 for position in range(POSITION_COUNT))
    wave_colour = scale_colour(colour, BACKGROUND_LEVEL)
    background = tuple(wave_colour if phase >= 0.5 else BLACK for phase in phases)
    return Layers(background, next_change_at=get_next_interval_time(now, FRAME_SECONDS))


def get_blink_count(now: float) -> int:
    return count_intervals(now, BLINK_INTERVAL_SECONDS)


def count_intervals(time: float, interval: float) -> int:
    """Return the number of whole intervals in `time`, tolerating floating-point error."""
    return math.floor(time / interval + 1e-6)


def get_next_interval_time(now: float, interval: float, started_at: float = 0.0) -> float:
    return started_at + (count_intervals(now - started_at, interval) + 1) * interval


def get_earliest(*times: float | None) -> float | None:
    return min((time for time in times if time is not None), default=None)


def _apply_flash(background: tuple[RGB, ...], flash: Flash) -> tuple[RGB, ...]:
    if flash.cue in _FLASH_COLOURS:
        return (_FLASH_COLOURS[flash.cue],) * POSITION_COUNT
    return tuple(map(_get_click_colour, background))


@lru_cache(maxsize=128)
def _get_click_colour(colour: RGB) -> RGB:
    """Return `colour` during a click's flash: dimmed, or grey or brighter if already faint."""
    level = max(colour) / 255
    if 0 < level < BACKGROUND_LEVEL - LEVEL_TOLERANCE:
        return scale_colour(colour, BACKGROUND_LEVEL / level)
    return (
        FAINT_GREY if 0 < level < BACKGROUND_LEVEL + LEVEL_TOLERANCE else scale_colour(colour, 0.7)
    )
