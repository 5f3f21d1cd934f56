from functools import partial
from itertools import pairwise
from random import Random

import pytest

from firmware_host.config import StripConfig
from firmware_host.devices.colour import estimate_milliamps
from firmware_host.devices.strip import build_adalight_frame, compute_frame_seconds
from tests.hardware.host_driver import BOOT_SECONDS, extract_pixels, record_driver_writes
from tests.hardware.nano import (
    TimingError,
    build_firmware,
    build_simulator,
    run_make,
    run_simulation,
)
from tests.tools import require_program

WHITE = [(255, 255, 255)] * 34
UNCAPPED = {"brightness": 1.0, "max_milliamps": 60_000}
# The chip buffers two bytes while a third arrives; simavr would buffer 64.
UART_BUFFER_BYTES = 2


@pytest.fixture(scope="module")
def simulator(tmp_path_factory):
    return build_simulator(tmp_path_factory.mktemp("simulator"))


@pytest.fixture(scope="module")
def run_nano(simulator, tmp_path_factory):
    return partial(run_simulation, simulator, build_firmware(tmp_path_factory.mktemp("firmware")))


def make_random_frames(count):
    rng = Random(count)
    return [[tuple(rng.randbytes(3)) for _ in range(34)] for _ in range(count)]


def make_dim_frame(led_count, seed=0):
    return build_adalight_frame(bytes(Random(seed).choices(range(1, 9), k=3 * led_count)))


def test_bridge_sends_greeting_and_clears_strip_at_power_on(run_nano):
    trace = run_nano([])
    assert bytes(trace.get_values("uart_output")) == b"Ada\n"
    assert [frame.grb for frame in trace.decode_frames()] == [bytes(3 * 512)]


def test_uart_is_8n1_at_default_baud(run_nano):
    trace = run_nano([])
    assert trace.get_values("baud") == [StripConfig().baud]
    assert trace.get_values("format") == [0b110]


def test_colours_are_output_in_grb_order(run_nano):
    red_green_blue = [(255, 0, 0), (0, 255, 0), (0, 0, 255)] + [(0, 0, 0)] * 31
    trace = run_nano(record_driver_writes([red_green_blue], brightness=1.0))
    assert trace.decode_frames()[-1].grb == bytes.fromhex("00ff00 ff0000 0000ff") + bytes(93)


@pytest.mark.parametrize(("leds_per_space", "frame_count"), [(1, 300), (3, 40), (8, 12)])
def test_no_byte_is_lost_at_max_host_frame_rate(simulator, tmp_path, leds_per_space, frame_count):
    run_nano = partial(run_simulation, simulator, build_firmware(tmp_path, "MAX_MILLIAMPS=2000"))
    writes = record_driver_writes(
        make_random_frames(frame_count), leds_per_space=leds_per_space, max_milliamps=2000
    )
    gaps = [later - earlier for (earlier, _), (later, _) in pairwise(writes)]
    assert gaps == pytest.approx(
        [compute_frame_seconds(34 * leds_per_space, 500_000)] * (frame_count - 1)
    )
    trace = run_nano(writes)
    assert trace.get_displayed_pixels() == extract_pixels(writes)
    assert trace.get_values("max_queue_depth")[0] <= UART_BUFFER_BYTES


@pytest.mark.parametrize("leds_per_space", [1, 3])
def test_no_byte_is_lost_when_usb_coalesces_frames(run_nano, leds_per_space):
    writes = record_driver_writes(make_random_frames(40), leds_per_space=leds_per_space)
    trace = run_nano([(BOOT_SECONDS, data) for _, data in writes])
    assert trace.get_displayed_pixels() == extract_pixels(writes)
    assert trace.get_values("max_queue_depth")[0] <= UART_BUFFER_BYTES


@pytest.mark.parametrize(
    "noise",
    [
        Random(1).randbytes(2000),
        bytes(108),
        b"A",
        b"AdAda",
        b"Ada\x00",
        b"Ada\x00\x21\x75" + bytes(range(102)),
        b"Ada\xff\xff\x55",
    ],
    ids=["random", "padding", "A", "AdAda", "half a header", "bad checksum", "65536 LEDs"],
)
def test_noise_is_ignored_and_drops_no_frame(run_nano, noise):
    writes = record_driver_writes(make_random_frames(2))
    assert run_nano([(BOOT_SECONDS, noise), *writes]).get_displayed_pixels() == extract_pixels(
        writes
    )


@pytest.mark.parametrize("prefix_length", [3, 6, 7, 50, 102, 107])
def test_truncated_frame_is_discarded_after_timeout(run_nano, prefix_length):
    complete_frame = make_dim_frame(34)
    writes = [
        (BOOT_SECONDS, make_dim_frame(34, seed=1)[:prefix_length]),
        (BOOT_SECONDS + 0.07, bytes(108) + complete_frame),
    ]
    assert run_nano(writes).get_displayed_pixels() == [complete_frame[6:]]


def test_truncation_at_any_offset_keeps_next_frame(run_nano):
    truncated, writes = make_dim_frame(34), record_driver_writes(make_random_frames(107))
    stream = [
        (BOOT_SECONDS, truncated[:prefix_length] + data)
        for prefix_length, (_, data) in enumerate(writes, 1)
    ]
    displayed = run_nano(stream).get_displayed_pixels()
    assert [frame for frame in displayed if frame in extract_pixels(writes)] == extract_pixels(
        writes
    )
    # Only a frame that is short by less than a header's length is completed by that header.
    assert len(displayed) == len(writes) + 5


def test_frame_survives_usb_pause(run_nano):
    complete_frame = make_dim_frame(34)
    assert run_nano(
        [(BOOT_SECONDS, complete_frame[:64]), (BOOT_SECONDS + 0.04, complete_frame[64:])]
    ).get_displayed_pixels() == [complete_frame[6:]]


@pytest.mark.parametrize("led_count", [1, 33, 35])
def test_non_default_led_count_is_displayed(run_nano, led_count):
    frames = [make_dim_frame(led_count, seed) for seed in range(10)]
    assert run_nano([(BOOT_SECONDS, frame) for frame in frames]).get_displayed_pixels() == [
        frame[6:] for frame in frames
    ]


def test_leds_beyond_shorter_frame_are_turned_off(run_nano):
    frames = [make_dim_frame(led_count) for led_count in (35, 33, 34)]
    displayed = run_nano([(BOOT_SECONDS, frame) for frame in frames]).get_displayed_pixels()
    assert displayed == [frames[0][6:], frames[1][6:] + bytes(6), frames[2][6:]]


def test_oversized_frame_is_truncated_to_buffer_size(simulator, tmp_path):
    long_frame, next_frame = make_dim_frame(1000), make_dim_frame(34)
    firmware = build_firmware(tmp_path, "MAX_MILLIAMPS=3000")
    displayed = run_simulation(
        simulator, firmware, [(BOOT_SECONDS, long_frame), (0.2, next_frame)]
    ).get_displayed_pixels()
    assert displayed == [long_frame[6 : 6 + 3 * 512], next_frame[6:].ljust(3 * 512, b"\0")]


def test_bridge_limits_current_when_host_does_not(run_nano):
    writes = record_driver_writes(
        [WHITE, *make_random_frames(20), [(255, 186, 0)] * 34], **UNCAPPED
    )
    assert min(map(estimate_milliamps, extract_pixels(writes))) > 500
    displayed = run_nano(writes).get_displayed_pixels()
    assert len(displayed) == len(writes)
    assert all(235 < estimate_milliamps(frame) <= 250 for frame in displayed)
    red, green, blue = displayed[-1][:3]
    assert (green / red, blue) == (pytest.approx(0.5, abs=0.02), 0)


def test_build_with_higher_current_limit_allows_more_current(simulator, tmp_path):
    firmware = build_firmware(tmp_path, "MAX_MILLIAMPS=2000")
    [white] = run_simulation(
        simulator, firmware, record_driver_writes([WHITE], **UNCAPPED)
    ).get_displayed_pixels()
    assert 1950 < estimate_milliamps(white) <= 2000


def test_build_for_115200_baud_drops_no_frame(simulator, tmp_path):
    writes = record_driver_writes(make_random_frames(10), baud=115_200)
    trace = run_simulation(simulator, build_firmware(tmp_path, "BAUD=115200"), writes, baud=115_200)
    assert trace.get_values("baud") == [pytest.approx(115_200, rel=0.025)]
    assert trace.get_displayed_pixels() == extract_pixels(writes)


def test_keep_alive_retains_frame(run_nano):
    writes = record_driver_writes(make_random_frames(1), extra_seconds=8)
    assert set(run_nano(writes, extra_seconds=1).get_displayed_pixels()) == set(
        extract_pixels(writes)
    )


def test_idle_animation_starts_after_three_seconds_without_data(run_nano):
    trace = run_nano(record_driver_writes([WHITE]), extra_seconds=6.55)
    _, last, *pattern = trace.decode_frames()
    assert pattern[0].timestamp - last.timestamp == pytest.approx(3, abs=0.02)
    assert {frame.rgb[1::3].index(max(frame.rgb)) for frame in pattern} == set(range(34))
    assert all(estimate_milliamps(frame.rgb) < 40 for frame in pattern)
    assert trace.get_values("status_led")[-2:] == [1, 0]
    assert bytes(trace.get_values("uart_output")) == b"Ada\n" * 4


def test_idle_animation_runs_before_first_frame_and_stops_on_data(run_nano):
    frame = make_dim_frame(34)
    # The pause in the frame spans a step of the pattern.
    *pattern, last = run_nano(
        [(3.5, frame[:50]), (3.53, frame[50:])], extra_seconds=1
    ).get_displayed_pixels()
    assert len(pattern) == 5
    assert last == frame[6:]


def test_strip_stays_off_after_host_shutdown(run_nano):
    writes = record_driver_writes([WHITE], include_shutdown=True)
    assert run_nano(writes, extra_seconds=10).get_displayed_pixels() == [
        extract_pixels(writes)[0],
        bytes(102),
    ]


@pytest.mark.parametrize("fault", ["ZERO_HIGH_CYCLES=7", "ZERO_HIGH_CYCLES=3", "ONE_HIGH_CYCLES=9"])
def test_mistimed_build_raises_timing_error(simulator, tmp_path, fault):
    firmware = build_firmware(tmp_path, f"AVR_FLAGS=-D{fault}")
    with pytest.raises(TimingError):
        run_simulation(
            simulator, firmware, record_driver_writes(make_random_frames(1))
        ).get_displayed_pixels()


@pytest.mark.parametrize("setting", ["BAUD=460800", "BAUD=1000000", "MAX_MILLIAMPS=5"])
def test_invalid_build_setting_fails_compilation(tmp_path, setting):
    require_program("avr-gcc")
    result = run_make("firmware", f"BUILD={tmp_path}", setting)
    assert result.returncode != 0
    assert "#error" in result.stderr
    assert not (tmp_path / "bridge.hex").exists()
