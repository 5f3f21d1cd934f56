"""Unplug and replug the OLED and the strip at random times: `python -m tests.soak.replug`.

The drivers run on a fake clock, so the reported seconds are simulated. The strip is tested twice:
with a model of a resetting Arduino, and on real pseudo-terminals, whose descriptors can leak.
"""

import argparse
import gc
import logging
import os
import random
import select
import sys
import tempfile
import threading
import tracemalloc
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path

from tests.devices.harness import DeviceHarness, get_lit_leds, make_noise_image, make_piece_frame

MAX_RECOVERY_SECONDS = 3.0
MAX_GROWTH_BYTES = 32 * 1024
WARM_UP_CYCLES = 5


@dataclass
class TrialResult:
    max_recovery_seconds: float
    descriptor_growth: int
    thread_growth: int
    memory_growth: int

    @property
    def passed(self):
        is_leak_free = (
            self.descriptor_growth <= 0
            and self.thread_growth <= 0
            and self.memory_growth < MAX_GROWTH_BYTES
        )
        return is_leak_free and self.max_recovery_seconds <= MAX_RECOVERY_SECONDS


@contextmanager
def open_oled_trial(rng):
    def run_cycle():
        harness.oled.unplug(rng.choice([None, rng.randrange(1000)]))
        if rng.random() < 0.8 or harness.oled.is_plugged_in:
            harness.show_image(make_noise_image(rng.random()))
            harness.advance_clock(rng.uniform(0, 5))
        harness.oled.plug_in()
        harness.hardware.show_image(image := make_noise_image(rng.random()))
        return harness.measure_seconds_until(lambda: harness.oled.get_pixels() == image.tobytes())

    with DeviceHarness() as harness:
        yield harness, run_cycle


@contextmanager
def open_strip_trial(rng):
    def run_cycle():
        harness.strip.unplug(rng.choice([None, rng.randrange(108)]))
        harness.set_led_colours(make_piece_frame(position := rng.randrange(34)))
        harness.advance_clock(rng.uniform(0, 5))
        harness.strip.unplug()
        harness.strip.boot_seconds, harness.strip.sends_greeting = (
            rng.uniform(0, 2),
            rng.random() < 0.5,
        )
        harness.strip.plug_in()
        waited_seconds = harness.measure_seconds_until(
            lambda: get_lit_leds(harness.strip) == [position]
        )
        return waited_seconds - harness.strip.boot_seconds

    with DeviceHarness(usb=True) as harness:
        yield harness, run_cycle


@contextmanager
def open_terminal_trial(rng):
    def run_cycle():
        master_fd, slave_fd = os.openpty()
        link.symlink_to(os.ttyname(slave_fd))
        received = bytearray()

        def has_frame_arrived():
            while select.select([master_fd], [], [], 0)[0]:
                received.extend(os.read(master_fd, 4096))
            return b"Ada" in received

        harness.hardware.set_led_colours(make_piece_frame(rng.randrange(34)))
        waited_seconds = harness.measure_seconds_until(has_frame_arrived)
        link.unlink()
        os.close(slave_fd)
        os.close(master_fd)
        harness.advance_clock(rng.uniform(0, 5))
        return waited_seconds

    with tempfile.TemporaryDirectory() as directory:
        link, harness = Path(directory, "strip"), DeviceHarness()
        harness.config = replace(
            harness.config, strip=replace(harness.config.strip, port=str(link))
        )
        with harness:
            yield harness, run_cycle


TRIALS = {
    "OLED": open_oled_trial,
    "strip": open_strip_trial,
    "strip on a terminal": open_terminal_trial,
}


def measure_resources(harness):
    harness.posted_events.clear()
    sys._clear_type_cache()  # the type attribute cache holds up to 4,096 names
    gc.collect()
    handle_count = (
        len(list(Path("/dev/fd").iterdir()))
        + harness.oled.open_handle_count
        + harness.strip.open_handle_count
    )
    return handle_count, threading.active_count(), tracemalloc.get_traced_memory()[0]


def run_trial(trial_name, cycle_count, seed=1):
    logging.disable(logging.WARNING)
    try:
        with TRIALS[trial_name](random.Random(seed)) as (harness, run_cycle):
            tracemalloc.start()
            for _ in range(WARM_UP_CYCLES):
                run_cycle()
            harness.advance_clock(5)
            baseline = measure_resources(harness)
            max_recovery_seconds = max(run_cycle() for _ in range(cycle_count))
            harness.advance_clock(5)
            return TrialResult(
                max_recovery_seconds,
                *(new - old for old, new in zip(baseline, measure_resources(harness), strict=True)),
            )
    finally:
        tracemalloc.stop()
        logging.disable(logging.NOTSET)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--cycles", type=int, default=1000)
    cycle_count = parser.parse_args().cycles
    failed = False
    for trial_name in TRIALS:
        result = run_trial(trial_name, cycle_count)
        failed |= not result.passed
        status = "ok" if result.passed else "FAILED"
        print(
            f"{trial_name}: {cycle_count} cycles, back within {result.max_recovery_seconds:.2f} s; "
            f"descriptors {result.descriptor_growth:+}, threads {result.thread_growth:+}, "
            f"Python heap {result.memory_growth / 1024:+.1f} KiB: {status}"
        )
    return int(failed)


if __name__ == "__main__":
    sys.exit(main())
