"""Conversion of each track position's sRGB colour to the bytes for each LED."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import repeat
from operator import itemgetter

from firmware_host.config import StripConfig

RGB = tuple[int, int, int]

GAMMA = 2.2
CHANNEL_MILLIAMPS = 20  # one channel of a WS2812B at full power
IDLE_MILLIAMPS = 1  # an unlit WS2812B
MIN_CHANNEL_VALUE = 8
"""Below this value a WS2812B is off or very non-linear, so a channel is 0 or at least this."""

_BLACK = bytes(3)
_ROUND_UP_THRESHOLD = 5  # from this value, raising to the minimum preserves the hue
_MIN_HUE_RATIO = 1 / 7  # a channel below this fraction of the peak does not affect the hue
_MIN_CONTRAST_SCALE = 0.25  # below this, a piece is hard to distinguish from the minimum
_SCALES = [0.96**step for step in range(96)]  # few, so that their colours stay cached


def estimate_milliamps(pixels: bytes) -> float:
    return len(pixels) // 3 * IDLE_MILLIAMPS + sum(pixels) * CHANNEL_MILLIAMPS / 255


class PixelEncoder:
    """Applies the layout, gamma, brightness, `MIN_CHANNEL_VALUE` and the current limit."""

    def __init__(self, config: StripConfig) -> None:
        self._config = config
        layout, led_count = config.compute_layout(), config.led_count
        self._position_count = len(layout)
        available_milliamps = max(config.max_milliamps - led_count * IDLE_MILLIAMPS, 0)
        # Maximum sum of a frame's bytes.
        self._budget = available_milliamps * 255 // CHANNEL_MILLIAMPS
        position_by_led = {led: position for position, leds in enumerate(layout) for led in leds}
        self._apply_layout = itemgetter(
            *(position_by_led.get(led, len(layout)) for led in range(led_count))
        )
        self._encode_limited_cached = lru_cache(maxsize=8)(self._encode_limited)

    def encode_frame(self, colours: Sequence[RGB]) -> bytes:
        if len(colours) != self._position_count:
            raise ValueError(f"expected {self._position_count} colours, got {len(colours)}")
        pixels = b"".join(self._encode_leds(colours, self._config.brightness))
        return (
            pixels if sum(pixels) <= self._budget else self._encode_limited_cached(tuple(colours))
        )

    def _encode_leds(self, colours: Sequence[RGB], scale: float) -> Sequence[bytes]:
        leds: Sequence[bytes] = self._apply_layout(
            [*map(_encode_colour, colours, repeat(scale)), _BLACK]
        )
        return leds

    def _encode_limited(self, colours: tuple[RGB, ...]) -> bytes:
        """Dim `colours` to fit the current limit.

        Faint LEDs cannot be dimmed further, so some are turned off before the bright ones fall to
        their level.
        """
        scale = self._find_max_scale(colours)
        if scale < _MIN_CONTRAST_SCALE:
            half_peak = max(map(max, colours)) / 2
            scale = min(
                self._find_max_scale(colour for colour in colours if max(colour) > half_peak),
                _MIN_CONTRAST_SCALE,
            )
        return _drop_faintest_leds(list(self._encode_leds(colours, scale)), self._budget)

    def _find_max_scale(self, colours: Iterable[RGB]) -> float:
        counts, brightness = Counter(colours).items(), self._config.brightness

        def fits_budget(scale: float) -> bool:
            load = sum(
                sum(_encode_colour(colour, scale * brightness)) * count for colour, count in counts
            )
            return load * self._config.leds_per_space <= self._budget

        return (
            brightness * _SCALES[bisect_left(_SCALES, True, hi=len(_SCALES) - 1, key=fits_budget)]
        )


def _drop_faintest_leds(leds: list[bytes], budget: int) -> bytes:
    """Turn off the faintest LEDs, spread along the strip, until the sum fits `budget`."""
    excess = sum(map(sum, leds)) - budget
    if excess > 0:
        for led in sorted(
            range(len(leds)), key=lambda index: (max(leds[index]), index * 0.618 % 1)
        ):
            excess, leds[led] = excess - sum(leds[led]), _BLACK
            if excess <= 0:
                break
    return b"".join(leds)


@lru_cache(maxsize=512)
def _encode_colour(colour: RGB, scale: float) -> bytes:
    """Return the LED bytes for `colour`. If too faint, boost all channels to keep the hue."""
    if not any(colour):
        return _BLACK
    linear = [(channel / 255) ** GAMMA * 255 * scale for channel in colour]
    peak = max(linear)
    weakest = min(channel for channel in linear if channel >= peak * _MIN_HUE_RATIO)
    gain = max(1, MIN_CHANNEL_VALUE / peak, _ROUND_UP_THRESHOLD / weakest)
    values = (round(channel * gain) for channel in linear)
    return bytes(
        max(value, MIN_CHANNEL_VALUE) if value >= _ROUND_UP_THRESHOLD else 0 for value in values
    )
