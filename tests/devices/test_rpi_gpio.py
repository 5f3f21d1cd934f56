"""Workarounds for rpi-lgpio. `make test-system` tests against the real library."""

import os
import sys
from types import SimpleNamespace

import gpiod
import pytest

from firmware_host.config import PinsConfig
from firmware_host.devices import backends
from tests.devices.fake_gpiod import FakeGpioKernel


class RPiGPIOFactory:
    def __init__(self):
        self.chip = os.environ["RPI_LGPIO_CHIP"]


def test_rpi_lgpio_gets_header_chip_and_its_thread_is_monitored(monkeypatch, tmp_path):
    kernel = FakeGpioKernel(tmp_path)
    monkeypatch.setattr(backends, "DEVICE_DIRECTORY", tmp_path)
    monkeypatch.setattr(gpiod, "Chip", kernel.open_chip)
    monkeypatch.delenv("GPIOZERO_PIN_FACTORY", raising=False)
    kernel.add_chip(0, "raspberrypi-exp-gpio")
    kernel.add_chip(15, "pinctrl-rp1")
    (tmp_path / "lgpio.py").write_text("gpiochip_open = None\n")
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setitem(sys.modules, "lgpio", None)  # so that teardown removes the fake
    del sys.modules["lgpio"]
    fake_module = SimpleNamespace(RPiGPIOFactory=RPiGPIOFactory)
    monkeypatch.setitem(sys.modules, "gpiozero.pins.rpigpio", fake_module)
    monkeypatch.setenv("RPI_LGPIO_CHIP", "0")
    factory = backends.open_pin_factory(PinsConfig(backend="rpigpio"))
    assert factory.chip == "15" and backends.is_input_alive(factory)
    sys.modules["lgpio"]._notify_thread = SimpleNamespace(is_alive=lambda: False)
    assert not backends.is_input_alive(factory)


@pytest.mark.parametrize(
    "error_message",
    ["Failed to add edge detection", "Cannot determine SOC peripheral base address"],
)
def test_original_rpi_gpio_errors_suggest_rpi_lgpio(error_message):
    assert "rpi-lgpio" in backends.build_pin_error("red", 17, RuntimeError(error_message)).cause
