import socket
from contextlib import contextmanager
from dataclasses import replace

import pytest

from firmware_host.cli import main
from firmware_host.config import NO_PINS, Config, OledConfig, StripConfig, parse_config
from firmware_host.devices import wled
from firmware_host.devices.hardware import Hardware
from firmware_host.util.errors import InputError
from tests.devices.fake_wled import LOOPBACK, FakeWled
from tests.devices.harness import DeviceHarness, make_piece_frame


@pytest.fixture
def device(monkeypatch):
    with FakeWled(monkeypatch) as device:
        yield device


@contextmanager
def open_wled_harness(target, **strip_settings):
    harness = DeviceHarness(Config(oled=OledConfig(fitted=False)))
    harness.config = replace(harness.config, strip=StripConfig(port=target, **strip_settings))
    with harness:
        yield harness


def get_lit_leds(pixels):
    return [index // 3 for index in range(0, len(pixels), 3) if pixels[index]]


@pytest.mark.parametrize(
    ("led_count", "headers"),
    [  # captured from LedFx
        (34, ["41020b01000000000066"]),
        (480, ["41020b010000000005a0"]),
        (544, ["40020b010000000005a0", "41020b01000005a000c0"]),
    ],
)
def test_ddp_packets_match_reference_sender(led_count, headers):
    pixels = bytes(index % 251 for index in range(3 * led_count))
    packets = wled.build_ddp_packets(pixels, sequence=2)
    assert [packet[:10].hex() for packet in packets] == headers
    assert b"".join(packet[10:] for packet in packets) == pixels


def test_frame_is_sent_immediately_repeated_and_blanked_on_close(device):
    with open_wled_harness(device.target) as harness:
        harness.advance_clock()
        harness.set_led_colours(make_piece_frame(7))
        assert get_lit_leds(device.receive_latest_frame()) == [7]
        harness.advance_clock(0.06)
        assert device.receive_latest_frame() and len(device.frames) == 2
        harness.advance_clock(16.1)
        assert device.receive_latest_frame() and len(device.frames) == 22
        assert [packet[1] for packet in device.packets] == [*range(1, 16), *range(1, 8)]
        assert harness.health_events == []
    assert device.receive_latest_frame() == bytes(102)


def test_multi_packet_frame_is_displayed_atomically(device):
    with open_wled_harness(device.target, leds_per_space=16, max_milliamps=3000) as harness:
        harness.set_led_colours(make_piece_frame(33))
        assert get_lit_leds(device.receive_latest_frame()) == list(range(528, 544))
        assert len(device.frames) == 1


def test_outage_is_reported_once_and_latest_frame_is_restored(device):
    with open_wled_harness(device.target) as harness:
        harness.set_led_colours(make_piece_frame(1))
        device.receive_latest_frame()
        device.on = False
        # One failure is tolerated.
        assert 5 < harness.measure_seconds_until(lambda: harness.health_events) <= 6
        harness.set_led_colours(make_piece_frame(2))
        harness.advance_clock(30)
        assert get_lit_leds(device.receive_latest_frame()) == [1]
        device.on = True
        harness.advance_clock(1)
        assert get_lit_leds(device.receive_latest_frame()) == [2]
        assert harness.health_events == [
            ("strip", f"no WLED answers at {LOOPBACK}"),
            ("strip", None),
        ]


def test_hostname_lookup_is_retried_until_it_resolves(device, monkeypatch):
    dns_records = {}

    def resolve_hostname(name):
        if name not in dns_records:
            raise socket.gaierror
        return dns_records[name]

    monkeypatch.setattr(socket, "gethostbyname", resolve_hostname)
    with open_wled_harness(device.target.replace(LOOPBACK, "wled.local")) as harness:
        harness.set_led_colours(make_piece_frame(3))
        harness.advance_clock(5)
        dns_records["wled.local"] = LOOPBACK
        harness.advance_clock(1)
        assert get_lit_leds(device.receive_latest_frame()) == [3]
        assert harness.health_events == [
            ("strip", "the network knows no wled.local"),
            ("strip", None),
        ]


def test_hung_http_request_does_not_delay_frames(device, monkeypatch):
    monkeypatch.setattr(wled, "HTTP_TIMEOUT_SECONDS", 600)
    device.http_unblocked.clear()
    config = Config(NO_PINS, oled=OledConfig(fitted=False), strip=StripConfig(port=device.target))
    with Hardware(config, lambda _: None) as hardware:
        for position in range(5):
            hardware.set_led_colours(make_piece_frame(position))
            device.wait_for_frame(lambda pixels, index=position: get_lit_leds(pixels) == [index])
        device.http_unblocked.set()


@pytest.mark.parametrize("body", [b"<html>", b"[]", b'{"ver": 1}', b"[" * 100_000])
def test_non_wled_response_is_reported_as_fault(device, body):
    device.body = body
    with open_wled_harness(device.target) as harness:
        harness.advance_clock(3)
        assert harness.health_events == [("strip", f"no WLED answers at {LOOPBACK}")]


def test_insufficient_led_count_is_logged_once(device, caplog):
    device.leds = 30
    with open_wled_harness(device.target) as harness:
        harness.advance_clock(20)
    assert caplog.text.count("set to 30 LEDs; the track needs 34") == 1


@pytest.mark.parametrize(
    "target", ["ddp://", "ddp:wled", "ddp://a b", "ddp://a:0", "ddp://a:99999"]
)
def test_invalid_ddp_url_is_rejected_with_line_number(target):
    with pytest.raises(InputError, match=r"line 2: \[strip\] port must be ddp://"):
        parse_config(f'[strip]\nport = "{target}"'.encode())


@pytest.mark.parametrize("address", ["127.0.0.1", "http://127.0.0.1/", "http://127.0.0.1/#Colors"])
def test_sim_suggests_ddp_url_for_wled_app_address(address, capsys):
    with pytest.raises(SystemExit, match="2"):
        main(["sim", "--strip", address])
    assert "write ddp://127.0.0.1\n" in capsys.readouterr().err
