"""The emulators are tested against stock luma and pyserial, not against our own drivers."""

import atexit

import luma.oled.device
import pytest
import serial
import smbus2
from luma.core.interface.serial import i2c

from firmware_host.board.debounce import Debouncer
from firmware_host.board.gestures import Button
from firmware_host.config import Config, DialConfig, OledConfig
from firmware_host.virtual.board import VirtualBoard
from tests.devices.harness import DeviceHarness, make_noise_image, make_piece_frame

HEADER = bytes.fromhex("41 64 61 00 21 74")


@pytest.mark.filterwarnings("ignore:.*getdata:DeprecationWarning")
@pytest.mark.parametrize("driver", ["ssd1306", "ssd1309", "sh1106"])
def test_controller_matches_stock_luma_output(driver, monkeypatch):
    monkeypatch.setattr(atexit, "register", lambda hook: None)
    with VirtualBoard(Config(oled=OledConfig(driver=driver))) as board:
        device = getattr(luma.oled.device, driver)(i2c())
        device.display(make_noise_image(1))
        assert board.oled.get_pixels() == make_noise_image(1).tobytes()
        device.command(0xA7)
        assert board.oled.get_pixels() == bytes(
            255 - byte for byte in make_noise_image(1).tobytes()
        )
        device.hide()
        assert board.oled.get_pixels() == bytes(1024)
        board.oled.unplug()
        board.oled.plug_in()
        device.display(make_noise_image(1))
        assert board.oled.get_pixels() == bytes(1024)


def test_real_smbus_is_restored_on_exit():
    real_smbus = smbus2.SMBus
    with VirtualBoard(Config()):
        assert smbus2.SMBus is not real_smbus
    assert smbus2.SMBus is real_smbus


def test_bridge_skips_noise_and_bad_headers_and_reassembles_frame():
    with VirtualBoard(Config()) as board, serial.serial_for_url(board.config.strip.port) as port:
        assert port.read(10) == b"Ada\n"
        for byte in b"AdAda\0\x21\0" + HEADER + bytes(range(102)):
            port.write(bytes([byte]))
        assert board.strip.frame_count == 1
        assert (board.strip.leds[0], board.strip.leds[33]) == ((0, 1, 2), (99, 100, 101))


def test_back_to_back_frame_is_lost_with_simulated_timing():
    with VirtualBoard(Config(), lambda: 0, simulate_timing=True) as board:
        with serial.serial_for_url(board.config.strip.port, baudrate=500_000) as port:
            port.write(HEADER + bytes(102))
            port.write(HEADER + bytes(102))
        assert board.strip.frame_count == 1
        assert board.strip.bytes_lost == pytest.approx(51, abs=1)


@pytest.mark.parametrize("reverse", [False, True])
@pytest.mark.parametrize("edges_per_click", [4, 2, 1])
def test_dial_emulates_configured_encoder(edges_per_click, reverse):
    with DeviceHarness(Config(dial=DialConfig(edges_per_click, reverse))) as harness:
        debouncer = Debouncer(harness.config.dial, harness.hardware.read_levels(), harness.now)
        harness.board.turn_dial(3)
        harness.advance_clock(0.1)
        harness.board.turn_dial(-2)
        clicks = [
            gesture.clicks
            for edge in harness.posted_events
            for gesture in debouncer.feed_edge(edge)
        ]
        assert clicks == [1, 1, 1, -1, -1]


def test_on_change_fires_for_visible_changes_but_not_keep_alives():
    with DeviceHarness() as harness:
        changes = []
        harness.board.on_change = lambda: changes.append(None)
        for action in (
            lambda: harness.show_image(make_noise_image(1)),
            lambda: harness.set_led_colours(make_piece_frame(1)),
            lambda: harness.hardware.play_sound((0.1,)),
            lambda: harness.hardware.set_oled_brightness(0.5),
            harness.oled.unplug,
            harness.strip.unplug,
        ):
            changes.clear()
            action()
            harness.advance_clock(1)
            assert changes
            changes.clear()
            harness.board.press_button(Button.RED)
            harness.advance_clock(5)
            assert not changes
