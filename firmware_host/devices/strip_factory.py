"""Selects the strip driver from `[strip] port`: a USB bridge or a networked WLED device."""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from firmware_host.config import StripConfig
from firmware_host.config.strip_target import parse_wled_address
from firmware_host.devices.health import HealthEvent
from firmware_host.devices.strip import SerialStrip
from firmware_host.devices.wled import WledMonitor, WledStrip
from firmware_host.devices.worker import DeviceWorker, OutputDriver, stop_workers


def create_strip_drivers(
    config: StripConfig, post_event: Callable[[HealthEvent], None], clock: Callable[[], float]
) -> tuple[SerialStrip | WledStrip, list[OutputDriver]]:
    """Return the frame driver and all drivers that need a worker, the frame driver first."""
    address = parse_wled_address(config.port)
    if address and config.fitted:
        wled = WledStrip(config.led_count)
        return wled, [wled, WledMonitor(address, wled, config.led_count, post_event, clock)]
    strip = SerialStrip(config, post_event, clock)
    return strip, [strip] if config.fitted else []


@contextmanager
def open_standalone_strip(config: StripConfig) -> Iterator[Callable[[bytes], None]]:
    """Open a strip without a board and yield its pixel setter. Faults are only logged."""
    strip, drivers = create_strip_drivers(config, lambda health: None, time.monotonic)
    workers = [DeviceWorker(driver, time.monotonic) for driver in drivers]

    def set_pixels(pixels: bytes) -> None:
        if strip.set_pixels(pixels):
            workers[0].wake()

    try:
        yield set_pixels
    finally:
        stop_workers(workers)
