import atexit
import logging
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image, ImageDraw, ImageFont

from firmware_host.config import Config, OledConfig
from tests.devices.harness import DeviceHarness, get_lit_leds, make_noise_image, make_piece_frame

DRIVERS = ["ssd1306", "ssd1309", "sh1106"]
BLANK = bytes(1024)
LUMA_FULL_FRAME_BYTES = 1034

points = st.tuples(st.integers(0, 127), st.integers(0, 63))
strokes = st.tuples(
    st.sampled_from(["line", "rectangle", "ellipse"]), points, points, st.booleans()
)


def create_oled_harness(**settings):
    return DeviceHarness(Config(oled=OledConfig(**settings)))


@pytest.mark.parametrize(
    "oled_settings",
    [
        *({"driver": driver} for driver in DRIVERS),
        {"driver": "sh1106", "column_offset": 0, "rotate": 180},
        {"driver": "ssd1306", "rotate": 180, "bus": 3, "address": 0x3D},
    ],
    ids=str,
)
@settings(max_examples=40)
@given(st.integers(0, 3), st.lists(st.lists(strokes, max_size=4), max_size=6))
def test_partial_updates_produce_complete_image(oled_settings, seed, frames):
    with create_oled_harness(**oled_settings) as harness:
        image = make_noise_image(seed) if seed else Image.new("1", (128, 64))
        for frame in [[], *frames]:
            for shape, start, end, is_lit in frame:
                box = [*map(min, start, end, strict=True), *map(max, start, end, strict=True)]
                getattr(ImageDraw.Draw(image), shape)(box, fill=255 * is_lit)
            harness.show_image(image)
            assert harness.oled.get_pixels() == image.tobytes()


@pytest.mark.parametrize("driver", DRIVERS)
def test_one_pixel_sends_few_bytes_and_unchanged_frame_sends_none(driver):
    with create_oled_harness(driver=driver) as harness:
        harness.show_image(image := make_noise_image(1))
        initial_byte_count = harness.oled.bytes_received
        harness.show_image(image.copy())
        assert harness.oled.bytes_received == initial_byte_count
        image.putpixel((127, 63), 255 - image.getpixel((127, 63)))
        harness.show_image(image)
        assert 0 < harness.oled.bytes_received - initial_byte_count <= 9


@pytest.mark.parametrize("driver", DRIVERS)
def test_countdown_second_sends_under_one_fifth_of_full_frame(driver):
    font = ImageFont.load_default(44)
    with create_oled_harness(driver=driver) as harness:
        for second in range(60, -1, -1):
            image = Image.new("1", (128, 64))
            ImageDraw.Draw(image).text((36, 4), f"{second:02}", 255, font)
            harness.show_image(image)
            if second == 60:
                initial_byte_count = harness.oled.bytes_received
            harness.advance_clock(1)
        assert (harness.oled.bytes_received - initial_byte_count) / 60 < 0.2 * LUMA_FULL_FRAME_BYTES


def test_only_latest_frame_is_sent(harness):
    for seed in range(5):
        harness.hardware.show_image(make_noise_image(seed))
    harness.advance_clock()
    assert harness.oled.get_pixels() == make_noise_image(4).tobytes()
    assert harness.oled.bytes_received < 1100


def test_uninitialised_panel_memory_is_never_displayed(harness):
    displayed_frames = set()
    harness.board.on_change = lambda: displayed_frames.add(harness.oled.get_pixels())
    harness.advance_clock(5)
    harness.show_image(make_noise_image(1))
    assert displayed_frames - {BLANK} == {make_noise_image(1).tobytes()}


def test_brightness_dims_turns_off_and_restores_panel(harness):
    harness.show_image(make_noise_image(1))
    assert harness.oled.contrast == 207
    harness.hardware.set_oled_brightness(0.1)
    harness.advance_clock()
    assert (harness.oled.contrast, harness.oled.get_pixels()) == (21, make_noise_image(1).tobytes())
    harness.hardware.set_oled_brightness(0)
    harness.show_image(make_noise_image(2))
    harness.advance_clock(200)
    assert harness.oled.get_pixels() == BLANK
    harness.hardware.set_oled_brightness(1)
    harness.advance_clock()
    assert (harness.oled.contrast, harness.oled.get_pixels()) == (
        207,
        make_noise_image(2).tobytes(),
    )


@pytest.mark.parametrize("driver", DRIVERS)
@pytest.mark.parametrize("failure_point", ["at start", "on a command", "in mid-frame"])
def test_panel_is_reinitialised_after_bus_failure(driver, failure_point, caplog, monkeypatch):
    hooks = []
    with create_oled_harness(driver=driver) as harness, caplog.at_level(logging.WARNING):
        monkeypatch.setattr(atexit, "register", hooks.append)
        if failure_point != "at start":
            harness.show_image(make_noise_image(1))
        harness.oled.unplug(
            {"at start": None, "on a command": 2, "in mid-frame": 500}[failure_point]
        )
        for second in range(20):
            harness.show_image(make_noise_image(second + 2))
            harness.set_led_colours(make_piece_frame(second))
            harness.advance_clock(0.004)  # A keep-alive may just have gone out.
            assert get_lit_leds(harness.strip) == [second]
            harness.advance_clock(1)
        harness.oled.plug_in()
        assert (
            harness.measure_seconds_until(
                lambda: harness.oled.get_pixels() == make_noise_image(21).tobytes()
            )
            <= 2
        )
        assert harness.health_events == [("oled", "not connected"), ("oled", None)]
        assert (len(caplog.records), harness.oled.open_handle_count, hooks) == (1, 1, [])


@pytest.mark.parametrize("readable", [True, False])
@pytest.mark.parametrize("brightness", [1, 0.5])
def test_panel_is_reinitialised_after_undetected_power_loss(harness, readable, brightness):
    harness.oled.is_status_readable = readable
    harness.show_image(make_noise_image(1))
    harness.oled.unplug()
    harness.oled.plug_in()
    harness.hardware.set_oled_brightness(brightness)
    assert (
        harness.measure_seconds_until(
            lambda: harness.oled.get_pixels() == make_noise_image(1).tobytes()
        )
        <= 2
    )
    assert harness.health_events == []


def test_corrupted_pixels_are_refreshed_without_flicker(harness):
    harness.show_image(make_noise_image(1))
    harness.oled.write(0x3C, b"\x40spoilt")
    lit_states = []
    harness.board.on_change = lambda: lit_states.append(harness.oled.is_lit)
    assert (
        harness.measure_seconds_until(
            lambda: harness.oled.get_pixels() == make_noise_image(1).tobytes(), timeout_seconds=63
        )
        >= 60
    )
    assert set(lit_states) == {True}


def test_unplugged_panel_is_detected_while_idle(harness):
    harness.show_image(make_noise_image(1))
    harness.oled.unplug()
    assert (
        harness.measure_seconds_until(lambda: harness.health_events == [("oled", "not connected")])
        <= 2
    )


def test_missing_bus_reports_fix(harness):
    harness.hardware.reconfigure_oled(OledConfig(bus=7))
    harness.advance_clock()
    assert harness.health_events == [("oled", "no I²C bus 7; switch I²C on")]


def test_reconfiguring_to_matching_driver_restores_image():
    with create_oled_harness(driver="sh1106") as harness:
        harness.hardware.reconfigure_oled(replace(harness.config.oled, driver="ssd1306"))
        harness.show_image(make_noise_image(1))
        assert harness.oled.get_pixels() not in (make_noise_image(1).tobytes(), BLANK)
        harness.hardware.reconfigure_oled(harness.config.oled)
        harness.advance_clock()
        assert (harness.oled.get_pixels(), harness.oled.open_handle_count) == (
            make_noise_image(1).tobytes(),
            1,
        )


def test_invalid_image_raises_value_error(harness):
    with pytest.raises(ValueError, match="128x64"):
        harness.hardware.show_image(Image.new("L", (128, 64)))
