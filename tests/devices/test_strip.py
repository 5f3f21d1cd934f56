import logging
import os
import select
import time

import pytest

from firmware_host.config import Config, StripConfig
from firmware_host.devices import strip as driver
from tests.devices.harness import DeviceHarness, get_lit_leds, make_piece_frame

PIXELS = bytes(range(102))
FRAME = bytes.fromhex("41 64 61 00 21 74") + PIXELS


def test_adalight_frame_encoding_and_duration():
    assert driver.build_adalight_frame(PIXELS) == FRAME
    assert driver.build_adalight_frame(bytes(900))[3:6] == bytes((1, 43, 1 ^ 43 ^ 0x55))
    assert driver.compute_frame_seconds(34, 500_000) == pytest.approx(0.0035, abs=5e-5)


def test_configured_layout_is_applied():
    strip = StripConfig(first_led=2, leds_per_space=2, skip=(3,), reverse=True)
    with DeviceHarness(Config(strip=strip)) as harness:
        harness.set_led_colours(make_piece_frame(33))
        assert (get_lit_leds(harness.strip), len(harness.strip.leds)) == ([2, 4], 71)


def test_first_frame_is_sent_immediately_then_only_latest(harness):
    for position in (1, 2, 3):
        harness.set_led_colours(make_piece_frame(position))
    assert get_lit_leds(harness.strip) == [1]
    assert harness.measure_seconds_until(
        lambda: get_lit_leds(harness.strip) == [3]
    ) == pytest.approx(0.00348)
    assert harness.strip.frame_count == 2


@pytest.mark.parametrize("baud", [115_200, 500_000])
def test_no_byte_is_lost_at_max_frame_rate(baud):
    with DeviceHarness(Config(strip=StripConfig(baud=baud)), simulate_timing=True) as harness:
        for step in range(1000):
            harness.set_led_colours(make_piece_frame(step % 31))
            harness.advance_clock(0.0005)
        harness.advance_clock(0.02)
        assert (harness.strip.bytes_lost, get_lit_leds(harness.strip)) == (0, [999 % 31])
        assert harness.strip.frame_count >= 0.5 / driver.compute_frame_seconds(34, baud)


def test_last_frame_of_burst_is_sent_twice(harness):
    harness.set_led_colours(make_piece_frame(1))
    harness.set_led_colours(make_piece_frame(2))
    harness.advance_clock(0.5)
    assert harness.strip.frame_count == 3


def test_unchanged_frame_is_resent_every_second(harness):
    for _ in range(105):
        harness.set_led_colours(make_piece_frame(1))
        harness.advance_clock(0.1)
    assert harness.strip.frame_count == 11


@pytest.mark.parametrize("usb", [True, False])
@pytest.mark.parametrize("sends_greeting", [True, False])
def test_strip_recovers_from_mid_frame_unplug_and_boot_delay(usb, sends_greeting, caplog):
    with DeviceHarness(usb=usb) as harness, caplog.at_level(logging.WARNING):
        harness.set_led_colours(make_piece_frame(1))
        harness.advance_clock(3)
        harness.strip.unplug(after_bytes=50)
        harness.set_led_colours(make_piece_frame(2))
        harness.advance_clock(20)
        harness.strip.boot_seconds, harness.strip.sends_greeting = 1.5, sends_greeting
        harness.strip.plug_in()
        assert harness.measure_seconds_until(lambda: get_lit_leds(harness.strip) == [2]) <= 3
        assert harness.health_events == [("strip", "not connected"), ("strip", None)]
        assert (len(caplog.records), harness.strip.open_handle_count) == (1, 1)


def test_no_frames_are_streamed_until_booting_arduino_sends_greeting():
    with DeviceHarness(usb=True) as harness:
        harness.strip.boot_seconds = 0.95
        for step in range(30):
            harness.set_led_colours(make_piece_frame(step))
            harness.advance_clock(0.03)
        assert harness.strip.bytes_received == len(FRAME)
        assert harness.measure_seconds_until(lambda: get_lit_leds(harness.strip) == [29]) < 0.15


def test_bridge_is_resynchronised_after_truncated_frame(harness, monkeypatch):
    def write_truncated(data, baud):
        monkeypatch.undo()
        harness.strip.write(data[:20], baud)
        return False

    monkeypatch.setattr(harness.strip, "write", write_truncated)
    harness.set_led_colours(make_piece_frame(30))
    displayed_frames = []
    harness.board.on_change = lambda: displayed_frames.append(get_lit_leds(harness.strip))
    harness.advance_clock(0.9)
    assert displayed_frames == [[30]]


class FakeSerialAdapters:
    """Pseudo-terminals in a temporary /dev, opened by the real pyserial."""

    def __init__(self, directory):
        self.directory = directory
        self.pty_fds = {}
        self.now = 0.0
        self.faults = []

    def plug_in(self, name):
        self.pty_fds[name] = os.openpty()
        (self.directory / name).symlink_to(os.ttyname(self.pty_fds[name][1]))

    def unplug(self, name):
        (self.directory / name).unlink()
        for fd in self.pty_fds.pop(name):
            os.close(fd)

    def create_driver(self, **config):
        strip = driver.SerialStrip(
            StripConfig(**config),
            lambda health: self.faults.append(health.fault),
            lambda: self.now,
        )
        strip.set_pixels(PIXELS)
        return strip

    def poll_driver(self, strip, seconds):
        end = self.now + seconds
        while self.now <= end:
            self.now = strip.poll(self.now)

    def read(self, name, size):
        data = b""
        while len(data) < size and select.select([self.pty_fds[name][0]], [], [], 10)[0]:
            data += os.read(self.pty_fds[name][0], size - len(data))
        return data


@pytest.fixture
def adapters(tmp_path, monkeypatch):
    monkeypatch.setattr(driver, "DEVICE_DIRECTORY", tmp_path)
    adapters = FakeSerialAdapters(tmp_path)
    yield adapters
    for name in list(adapters.pty_fds):
        adapters.unplug(name)


def test_single_adapter_is_detected_and_redetected_under_new_name(adapters):
    strip = adapters.create_driver()
    adapters.poll_driver(strip, 5)
    adapters.plug_in("ttyUSB0")
    adapters.poll_driver(strip, 0)
    assert adapters.read("ttyUSB0", 108) == FRAME
    adapters.unplug("ttyUSB0")
    adapters.plug_in("ttyACM1")
    adapters.poll_driver(strip, 1)
    assert adapters.read("ttyACM1", 216) == bytes(108) + FRAME
    assert adapters.faults == ["not connected", None] * 2
    strip.close()


def test_multiple_adapters_require_explicit_port(adapters):
    adapters.plug_in("ttyUSB0")
    adapters.plug_in("ttyUSB1")
    adapters.poll_driver(adapters.create_driver(), 5)
    assert adapters.faults == ["several USB serial adapters; set [strip] port"]
    strip = adapters.create_driver(port=str(adapters.directory / "ttyUSB1"))
    adapters.poll_driver(strip, 0)
    strip.close()
    assert adapters.read("ttyUSB1", 216) == FRAME + FRAME[:6] + bytes(102)


def test_locked_port_is_reported_as_held(adapters):
    adapters.plug_in("ttyUSB0")
    first_strip = adapters.create_driver()
    adapters.poll_driver(first_strip, 0)
    adapters.poll_driver(adapters.create_driver(), 0)
    assert adapters.faults == ["port held by another program"]
    first_strip.close()


def test_write_to_unread_port_times_out(adapters):
    adapters.plug_in("ttyUSB0")
    strip = adapters.create_driver()
    deadline = time.monotonic() + 20
    while not adapters.faults and time.monotonic() < deadline:
        adapters.poll_driver(strip, 0)
    assert adapters.faults == ["takes no data"]


def test_invalid_url_is_reported_as_fault(adapters):
    adapters.poll_driver(adapters.create_driver(port="nonsense://x"), 5)
    assert adapters.faults == ["bad [strip] port or baud"]
