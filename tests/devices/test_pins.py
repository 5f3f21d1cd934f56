import os
import sys
import threading
import time
from pathlib import Path
from queue import SimpleQueue

import pytest
from gpiozero import Device

from firmware_host.board.debounce import Edge
from firmware_host.config import BuzzerConfig, Config, PinsConfig
from firmware_host.devices import backends
from firmware_host.devices.hardware import Hardware
from firmware_host.util.errors import InputError

gpiod = pytest.importorskip("gpiod", reason="gpiod exists on Linux only")

from gpiod.line import Bias, Direction, Value  # noqa: E402

from tests.devices.fake_gpiod import FakeGpioKernel  # noqa: E402

RED, DIAL_A, DIAL_B, BACK, BUZZER = 17, 27, 22, 24, 12


@pytest.fixture
def kernel(tmp_path, monkeypatch):
    kernel = FakeGpioKernel(tmp_path)
    monkeypatch.setattr(backends, "DEVICE_DIRECTORY", tmp_path)
    monkeypatch.setattr(gpiod, "Chip", kernel.open_chip)
    monkeypatch.delenv("GPIOZERO_PIN_FACTORY", raising=False)
    return kernel


@pytest.fixture
def pi(kernel):
    kernel.add_chip(0, "pinctrl-bcm2711")
    return kernel


def create_hardware(post_event=print, **sections):
    return Hardware(Config(**sections), post_event, threaded=False)


def get_startup_error(**pins):
    with pytest.raises(InputError) as exc_info:
        create_hardware(pins=PinsConfig(**pins))
    return exc_info.value.cause


@pytest.mark.parametrize("number", [0, 4, 15])
@pytest.mark.parametrize("label", ["pinctrl-rp1", "pinctrl-bcm2711", "pinctrl-bcm2835"])
def test_header_chip_is_found_by_label(kernel, number, label):
    for other_number in (0, 1, 10):
        kernel.add_chip(other_number, "gpio-brcmstb@107d508500")
    kernel.add_chip(number, label)
    with create_hardware():
        assert kernel.requests[RED].chip.path.endswith(f"/gpiochip{number}")


def test_config_selects_other_chip(pi):
    pi.add_chip(3, "expander")
    for name in ("expander", "gpiochip3", str(pi.directory / "gpiochip3")):
        assert backends.find_chip(name).name == "gpiochip3"
    assert "gpiochip3 (expander)" in get_startup_error(chip="gpiochip9")


def test_missing_gpio_error_suggests_simulator(kernel):
    assert "no GPIO" in get_startup_error()
    assert "partyboard sim" in get_startup_error()
    kernel.add_chip(0, "INT34C5:00")
    assert "no Raspberry Pi header among gpiochip0 (INT34C5:00)" in get_startup_error()


def test_chip_permission_error_names_group(kernel):
    kernel.add_chip(0, None)
    assert "usermod -aG gpio" in get_startup_error()


def test_busy_pin_error_names_pin_and_releases_others(pi):
    pi.requests[BACK] = "someone else's"
    assert "pin 24 for back" in get_startup_error()
    assert "systemctl stop partyboard" in get_startup_error()
    assert list(pi.requests) == [BACK]


def test_inputs_are_pulled_up_and_released_on_close(pi):
    pi.low_lines.add(BACK)
    with create_hardware() as hardware:
        assert pi.requests[RED].settings.bias == Bias.PULL_UP
        assert [line for line, high in hardware.read_levels().items() if not high] == ["back"]
        assert hardware.is_input_alive
    assert (pi.requests, hardware.is_input_alive) == ({}, False)


def test_active_low_buzzer_starts_silent(pi):
    with create_hardware(buzzer=BuzzerConfig(active_high=False)) as hardware:
        line = pi.requests[BUZZER]
        assert (line.settings.direction, line.value) == (Direction.OUTPUT, Value.ACTIVE)
        hardware.play_sound((1,))
        assert line.value == Value.INACTIVE
    assert line.value == Value.ACTIVE


def test_edges_queued_during_blocked_handler_keep_order_and_timestamps(pi):
    edges, unblock = SimpleQueue(), threading.Event()
    start_time = time.monotonic() - 1
    with create_hardware(lambda edge: (edges.put(edge), unblock.wait())):
        pi.set_line(RED, False, start_time)
        assert edges.get(timeout=20).timestamp == pytest.approx(start_time, abs=1e-6)
        dial_edges = [(DIAL_B, False), (DIAL_A, False), (DIAL_B, True), (DIAL_A, True)] * 5
        for step, (pin, high) in enumerate(dial_edges, 1):
            pi.set_line(pin, high, start_time + step / 1000)
        unblock.set()
        received_edges = [edges.get(timeout=20) for _ in dial_edges]
    assert [edge.line for edge in received_edges] == ["dial_b", "dial_a"] * 10
    assert [round((edge.timestamp - start_time) * 1000) for edge in received_edges] == list(
        range(1, 21)
    )


def test_edge_dropped_by_kernel_is_synthesised(pi):
    edges = SimpleQueue()

    def post_event(edge):
        pi.set_line(RED, True)
        edges.put(edge.high)

    with create_hardware(post_event):
        pi.set_line(RED, False, time.monotonic())
        assert [edges.get(timeout=20), edges.get(timeout=20)] == [False, True]


def test_input_is_not_alive_after_chip_removal(pi):
    initial_threads = set(threading.enumerate())
    with create_hardware() as hardware:
        (watcher,) = set(threading.enumerate()) - initial_threads
        pi.requests[RED].is_broken = True
        pi.set_line(RED, False, time.monotonic())
        watcher.join(20)
        assert not hardware.is_input_alive


def test_environment_overrides_backend(kernel, monkeypatch):
    monkeypatch.setenv("GPIOZERO_PIN_FACTORY", "mock")
    monkeypatch.setattr(Device, "pin_factory", None)
    edges = []
    with create_hardware(edges.append):
        Device.pin_factory.pin(RED).drive_low()
    assert edges == [Edge("red", False, pytest.approx(time.monotonic(), abs=60))]


def test_unknown_pin_factory_is_rejected(kernel, monkeypatch):
    monkeypatch.setenv("GPIOZERO_PIN_FACTORY", "mokc")
    monkeypatch.setattr(Device, "pin_factory", None)
    assert "mokc pin backend, chosen by GPIOZERO_PIN_FACTORY" in get_startup_error()


@pytest.mark.parametrize(("backend", "module"), [("lgpio", "lgpio"), ("rpigpio", "RPi")])
def test_missing_backend_error_names_package_extra(pi, monkeypatch, backend, module):
    monkeypatch.setitem(sys.modules, module, None)
    assert f"partyboard[{backend}]" in get_startup_error(backend=backend)


def test_rpi_gpio_edge_detection_error_suggests_gpiod():
    error = backends.build_pin_error("red", RED, RuntimeError("Failed to add edge detection"))
    assert 'backend = "gpiod"' in error.cause


def test_lgpio_needs_no_writable_working_directory(tmp_path, monkeypatch):
    (tmp_path / "lgpio.py").write_text(
        "import os\n"
        "os.chdir(os.environ.get('LG_WD', '.'))\n"
        "os.mkfifo('.lgd-nfy0')\n"
        "gpiochip_open = None\n"
    )
    (read_only_directory := tmp_path / "here").mkdir(mode=0o555)
    monkeypatch.chdir(read_only_directory)
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.delenv("LG_WD", raising=False)
    monkeypatch.delitem(sys.modules, "lgpio", raising=False)
    backends.import_lgpio()
    assert sys.modules.pop("lgpio")
    assert (Path.cwd(), list(read_only_directory.iterdir()), os.environ.get("LG_WD")) == (
        read_only_directory,
        [],
        None,
    )
