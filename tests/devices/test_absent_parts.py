"""Any component can be disabled in the config. It is then never opened and causes no warning."""

import pytest

from firmware_host.config import parse_config
from firmware_host.devices import backends
from firmware_host.devices.hardware import Hardware
from firmware_host.printing.pins import get_pin_labels
from firmware_host.util.errors import InputError
from tests.board import BLUE, BoardHarness

NO_DEVICES_CONFIG = b"[pins]\nfitted = false\n[oled]\nfitted = false\n[strip]\nfitted = false\n"


def test_board_without_devices_needs_no_gpio_chip_bus_or_port(tmp_path, monkeypatch, caplog):
    monkeypatch.setattr(backends, "DEVICE_DIRECTORY", tmp_path)
    monkeypatch.delenv("GPIOZERO_PIN_FACTORY", raising=False)
    posted_events = []
    with Hardware(
        parse_config(NO_DEVICES_CONFIG), posted_events.append, threaded=False
    ) as hardware:
        hardware.set_led_colours([(255, 0, 0)] * 34)
        hardware.play_sound((0.1,))
        assert hardware.poll(0.0) is None
        assert (hardware.read_levels(), hardware.is_input_alive) == ({}, True)
    assert (posted_events, caplog.text) == ([], "")


@pytest.mark.parametrize("part", ["oled", "strip"])
def test_turn_without_optional_device_logs_no_warning(tmp_path, part, caplog):
    with BoardHarness(tmp_path, parse_config(f"[{part}]\nfitted = false".encode())) as board:
        getattr(board.hardware, part).unplug()
        board.power_on().start_game()
        board.play_turn(BLUE)
        assert board.game.positions[BLUE] > 0
        assert not (board.view.has_warning or board.view.oled_failed or caplog.text)


def test_pins_fitted_false_uses_only_explicit_pins():
    config = parse_config(b"[pins]\nfitted = false\nbuzzer = 17")
    assert config.pins.get_used_pins() == {"buzzer": 17}
    assert config.get_absent_parts() == {"dial"}


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("[pins]\ndial_b = false", "line 2: the dial needs both"),
        ("[pins]\nfitted = false\ndial_a = 4", "line 3: the dial needs both"),
        ("oled = false", r"line 1: .* fitted = false under \[oled\]"),
    ],
)
def test_invalid_absent_part_config_reports_cause(text, cause):
    with pytest.raises(InputError, match=cause):
        parse_config(text.encode())


def test_header_diagram_omits_wires_of_absent_parts():
    assert get_pin_labels(parse_config(NO_DEVICES_CONFIG)) == {}
    assert set(get_pin_labels(parse_config(b"[pins]\nfitted = false"))) == {1, 3, 5, 9}
