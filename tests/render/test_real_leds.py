"""Every game's LED output, as encoded for a WS2812B strip powered from a Nano's USB port."""

from itertools import pairwise

import pytest

from firmware_host.config import StripConfig, parse_config
from firmware_host.devices.colour import PixelEncoder, estimate_milliamps
from firmware_host.engine.engine import BLANK_OLED_VIEW
from firmware_host.engine.views import (
    CelebrationLights,
    Cue,
    Flash,
    RainbowLights,
    StaticLights,
    View,
)
from firmware_host.games import registry
from firmware_host.games.activity.views import TimerBar, TrackLedView
from firmware_host.games.polka.views import ConsentLedView, FinaleLedView, TimerLedView
from firmware_host.games.statues.views import HandSizeLedView
from firmware_host.games.tickle.views import FeatherLedView
from firmware_host.render.strip import render_layers, render_strip
from firmware_host.rules.activity import DEFAULT_TRACK
from firmware_host.rules.polka import Colour
from firmware_host.virtual.strip import VirtualStrip

PIECES = ((0, 3), (1, 9), (2, 14), (3, 22))
COUPLE = (Colour.BLUE, Colour.PINK)
SCENES = {
    "rainbow": RainbowLights(),
    "self-test": StaticLights(((255, 0, 0),) * 34),
    "celebration": CelebrationLights(2, 0.0),
    "track": TrackLedView(DEFAULT_TRACK, PIECES, 0),
    "timer": TrackLedView(DEFAULT_TRACK, PIECES, 2, timer_bar=TimerBar(1.0)),
    "short timer": TrackLedView(DEFAULT_TRACK, PIECES, 0, timer_bar=TimerBar(0.2)),
    "late": TrackLedView(DEFAULT_TRACK, PIECES, 0, timer_bar=TimerBar(0.5, is_late=True)),
    "feathers": FeatherLedView(goal=5, feather_counts=(5, 3), decider=1),
    "hands": HandSizeLedView(counts=(7, 0, 9, 3), turn=2),
    "consent": ConsentLedView(COUPLE, (True, False)),
    "polka timer": TimerLedView(level=1.0, colours=COUPLE),
    "finale": FinaleLedView(colour=Colour.PINK, started_at=0.0),
}


@pytest.fixture(autouse=True)
def registered_renderers():
    for game in registry.GAMES:
        game.load()


def encode_pixels(led_view, now=2.5, **view_options):
    return PixelEncoder(StripConfig()).encode_frame(
        render_strip(View(BLANK_OLED_VIEW, led_view, **view_options), now).colours
    )


def get_peak_levels(pixels):
    return [max(pixels[index : index + 3]) for index in range(0, len(pixels), 3)]


@pytest.mark.parametrize("scene", SCENES)
@pytest.mark.parametrize("brightness", [1, 0.55])
def test_leds_respect_current_cap_and_minimum_level(scene, brightness):
    for flash in (None, *(Flash(cue, 2.4) for cue in (Cue.CLICK, Cue.NO, Cue.PEEK))):
        view_options = {"flash": flash, "brightness": brightness}
        pixels = encode_pixels(SCENES[scene], **view_options)
        frame = render_strip(View(BLANK_OLED_VIEW, SCENES[scene], **view_options), 2.5)
        assert estimate_milliamps(pixels) <= 250
        assert min(filter(None, pixels)) >= 8
        assert list(map(bool, get_peak_levels(pixels))) == list(map(any, frame.colours))


@pytest.mark.parametrize("scene", ["track", "timer", "late", "feathers", "hands", "consent"])
@pytest.mark.parametrize("brightness", [1, 0.55])
def test_pieces_are_over_twice_as_bright_as_background(scene, brightness):
    pieces = render_layers(SCENES[scene], 2.5).pieces
    levels = get_peak_levels(encode_pixels(SCENES[scene], brightness=brightness))
    others = [level for index, level in enumerate(levels) if index not in pieces]
    assert min(levels[index] for index in pieces) > 2 * max(others)


@pytest.mark.parametrize("scene", ["rainbow", "track", "timer", "short timer", "feathers"])
def test_click_flash_is_visible_at_minimum_brightness(scene):
    before = get_peak_levels(encode_pixels(SCENES[scene]))
    after = get_peak_levels(encode_pixels(SCENES[scene], flash=Flash(Cue.CLICK, 2.5)))
    assert sum(abs(old - new) >= 5 for old, new in zip(before, after, strict=True)) >= 3


def test_blink_count_identifies_each_team_below_3_hz(board):
    board.start_game(teams=4, positions=[position for _, position in PIECES])
    board.advance_clock(8 - board.now % 4 - 0.1)
    samples = []
    board.step_callbacks.append(
        lambda: samples.append((board.now, list(map(max, board.hardware.strip.leds))))
    )
    board.advance_clock(2.5)
    for team, position in PIECES:
        blink_times = [
            now
            for (_, previous_levels), (now, levels) in pairwise(samples)
            if levels[position] < 0.6 * previous_levels[position]
        ]
        assert len(blink_times) == team
        assert all(later - earlier > 1 / 3 for earlier, later in pairwise(blink_times))


def test_virtual_strip_attenuates_values_below_minimum_level():
    strip = VirtualStrip(2, lambda: None, lambda: 0.0, simulate_timing=False)
    strip.leds = [(1, 2, 6), (8, 9, 255)]
    assert tuple(strip.get_light_output()) == (0, 0, 3, 8, 9, 255)


@pytest.mark.parametrize(
    ("text", "expected_milliamps"),
    [("", 250), ("max_milliamps = 500", 500), ("leds_per_space = 7", 476)],
)
def test_default_current_cap_suits_nano_and_older_configs_load(text, expected_milliamps):
    assert parse_config(f"[strip]\n{text}".encode()).strip.max_milliamps == expected_milliamps
