"""Test harness: the drivers on a virtual board with a simulated clock, without a game."""

import random
import threading
from contextlib import contextmanager
from dataclasses import replace

from PIL import Image

from firmware_host.config import Config
from firmware_host.devices.hardware import Hardware
from firmware_host.devices.health import HealthEvent
from firmware_host.virtual.board import VirtualBoard

BLANK_STRIP = [(0, 0, 0)] * 34


def make_noise_image(seed):
    return Image.frombytes("1", (128, 64), random.Random(seed).randbytes(1024))


def make_piece_frame(position):
    return [(255, 255, 255) if index == position else (0, 0, 0) for index in range(34)]


def get_lit_leds(strip):
    return [led for led, colour in enumerate(strip.leds) if any(colour)]


class DeviceHarness:
    def __init__(self, config=None, *, usb=False, **board_options):
        self.now = 1000.0
        self.posted_events = []
        self.wakeup_count = 0
        self.board = VirtualBoard(
            config or Config(), self.get_time, sleep=self.skip_time, **board_options
        )
        self.oled, self.strip = self.board.oled, self.board.strip
        self.config = self.board.config
        if usb:
            strip = replace(self.config.strip, port=f"{self.config.strip.port}/ttyUSB0")
            self.config = replace(self.config, strip=strip)

    def __enter__(self):
        self.board.__enter__()
        self.power_on()
        return self

    def __exit__(self, *exception):
        self.hardware.close()
        self.board.__exit__(*exception)

    @property
    def health_events(self):
        return [
            (event.device, event.fault)
            for event in self.posted_events
            if isinstance(event, HealthEvent)
        ]

    def get_time(self):
        return self.now

    def skip_time(self, seconds):
        self.now += seconds

    def power_on(self):
        self.hardware = Hardware(
            self.config,
            self.posted_events.append,
            clock=self.get_time,
            pin_factory=self.board.pin_factory,
            threaded=False,
        )

    def show_image(self, image):
        self.hardware.show_image(image)
        self.advance_clock()

    def set_led_colours(self, colours):
        self.hardware.set_led_colours(colours)
        self.advance_clock()

    def advance_clock(self, seconds=0):
        end = self.now + seconds
        while (deadline := self.hardware.poll(self.now)) is not None and deadline <= end:
            self.now = max(self.now, deadline)
            self.wakeup_count += 1
        self.now = max(self.now, end)

    def measure_seconds_until(self, condition, timeout_seconds=10):
        start = self.now
        while True:
            deadline = self.hardware.poll(self.now)
            if condition():
                return self.now - start
            assert deadline - start < timeout_seconds, (
                f"condition not met within {timeout_seconds} simulated seconds"
            )
            self.now = max(self.now, deadline)


@contextmanager
def open_threaded_harness(config=None, **board_options):
    """Run with real workers and real time. Yield the board, the hardware and `wait_until`."""
    changed = threading.Condition()

    def notify_waiters(*_):
        with changed:
            changed.notify_all()

    def wait_until(condition):
        with changed:
            assert changed.wait_for(condition, timeout=20), "condition not met within 20 s"

    with VirtualBoard(config or Config(), **board_options) as board:
        board.on_change = notify_waiters
        with Hardware(board.config, notify_waiters, pin_factory=board.pin_factory) as hardware:
            yield board, hardware, wait_until
