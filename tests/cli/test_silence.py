import gpiod
import pytest
from gpiod.line import Direction, Value

from firmware_host.cli import silence
from firmware_host.devices import backends
from tests.devices.fake_gpiod import FakeGpioKernel, FakeLineRequest


@pytest.fixture
def released_pins(tmp_path, monkeypatch):
    """The direction and level of each pin at the time of its release."""
    kernel, states, original_release = FakeGpioKernel(tmp_path), {}, FakeLineRequest.release
    kernel.add_chip(0, "pinctrl-bcm2835")

    def record_release(request):
        states[request.offset] = request.settings.direction, request.settings.output_value
        original_release(request)

    monkeypatch.setattr(FakeLineRequest, "release", record_release)
    monkeypatch.setattr(gpiod, "Chip", kernel.open_chip)
    monkeypatch.setattr(backends, "DEVICE_DIRECTORY", tmp_path)
    monkeypatch.delenv("GPIOZERO_PIN_FACTORY", raising=False)
    monkeypatch.setenv("XDG_CONFIG_HOME", str(tmp_path))
    (tmp_path / "partyboard").mkdir()
    return states


@pytest.mark.parametrize(
    ("config", "expected"),
    [
        ("", {12: (Direction.OUTPUT, Value.INACTIVE)}),
        (
            "[pins]\nbuzzer = 4\n[buzzer]\nactive_high = false",
            {4: (Direction.OUTPUT, Value.ACTIVE)},
        ),
        ("[pins]\nbuzzer = false", {}),
    ],
)
def test_silence_deactivates_only_buzzer_pin(tmp_path, released_pins, config, expected):
    (tmp_path / "partyboard/config.toml").write_text(config)
    assert silence.main() == 0
    assert released_pins == expected
