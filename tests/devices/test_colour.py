import colorsys

import pytest
from hypothesis import given
from hypothesis import strategies as st

from firmware_host.config import StripConfig
from firmware_host.devices.colour import PixelEncoder

colours = st.tuples(*[st.integers(0, 255)] * 3)


def encode_colour(colour, **strip_settings):
    return tuple(
        PixelEncoder(StripConfig(**strip_settings)).encode_frame([colour] + [(0, 0, 0)] * 33)[:3]
    )


def test_gamma_and_brightness():
    assert encode_colour((255, 128, 0), brightness=1) == (255, 56, 0)
    assert encode_colour((255, 128, 0), brightness=0.5) == (128, 28, 0)


@given(colours, st.floats(0.01, 1))
def test_only_black_encodes_to_zero(colour, brightness):
    assert any(encode_colour(colour, brightness=brightness)) == any(colour)


@pytest.mark.parametrize("colour", [(255, 120, 0), (0, 110, 255), (200, 0, 255), (255, 220, 0)])
@pytest.mark.parametrize("level", [0.05, 0.1, 0.15, 0.2, 0.3])
def test_dim_colour_keeps_hue(colour, level):
    encoded = encode_colour(tuple(round(level * channel) for channel in colour))
    perceived_hsv = colorsys.rgb_to_hsv(*(channel ** (1 / 2.2) for channel in encoded))
    assert abs(perceived_hsv[0] - colorsys.rgb_to_hsv(*colour)[0]) * 360 < 15


def test_dim_grey_stays_grey():
    assert encode_colour((9, 9, 9)) == (8, 8, 8)


@given(st.lists(colours, min_size=34, max_size=34), st.integers(100, 2500), st.integers(1, 2))
def test_current_stays_within_limit(frame, max_milliamps, leds_per_space):
    config = StripConfig(brightness=1, max_milliamps=max_milliamps, leds_per_space=leds_per_space)
    assert (
        config.led_count + sum(PixelEncoder(config).encode_frame(frame)) * 20 / 255 <= max_milliamps
    )


def test_current_limit_dims_minimally_and_keeps_faint_spaces():
    pixels = PixelEncoder(StripConfig(brightness=1)).encode_frame(
        [(255, 255, 255)] * 33 + [(20, 0, 0)]
    )
    assert 240 < 34 + sum(pixels) * 20 / 255 <= 250
    assert tuple(pixels[-3:]) == (8, 0, 0)


@given(st.lists(colours, min_size=34, max_size=34), st.floats(0.01, 1), st.integers(100, 600))
def test_channel_is_zero_or_at_least_8(frame, brightness, max_milliamps):
    pixels = PixelEncoder(
        StripConfig(brightness=brightness, max_milliamps=max_milliamps)
    ).encode_frame(frame)
    assert not set(pixels) & set(range(1, 8))


def test_low_current_limit_turns_spaces_off_and_keeps_piece_bright():
    config = StripConfig(leds_per_space=3, max_milliamps=204)
    pixels = PixelEncoder(config).encode_frame([(255, 255, 255)] + [(67, 67, 67)] * 33)
    assert min(pixels[:9]) >= 60
    assert set(pixels[9:]) == {0, 8}
