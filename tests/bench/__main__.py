"""Benchmark the installed board against Mission Pinball Framework. See docs/performance.md."""

import argparse
import os
import platform
import shutil
import sys
import time
from pathlib import Path

from tests.bench import gameplay, latency, pages, startup
from tests.bench.process import SCRATCH_DIR, MeasurementError
from tests.bench.results import ResultRow, format_table

BENCHMARKS = {
    "start": startup.measure_startup,
    "idle": startup.measure_idle,
    "dial": latency.measure_dial,
    "button": latency.measure_button,
    "fast-dial": latency.measure_fast_dial,
    "phones": pages.measure_press_with_phones,
    "session": pages.measure_session_memory,
    "fan-out": pages.measure_fan_out,
    "oled": gameplay.measure_oled_traffic,
    "timing": gameplay.measure_timing_error,
}


def main():
    parser = argparse.ArgumentParser(
        prog="make bench ARGS=",
        description=__doc__,
        epilog="\n".join(f"{name:12}{benchmark.__doc__}" for name, benchmark in BENCHMARKS.items()),
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.add_argument("benchmarks", nargs="*", metavar="BENCHMARK", help="by default, all")
    selected = parser.parse_args().benchmarks or list(BENCHMARKS)
    if unknown := [name for name in selected if name not in BENCHMARKS]:
        parser.error(f"unknown benchmark {unknown[0]!r}; choose from {', '.join(BENCHMARKS)}")

    shutil.rmtree(SCRATCH_DIR, ignore_errors=True)
    SCRATCH_DIR.mkdir(parents=True)
    rows, loads, start_time = [], [os.getloadavg()[0]], time.monotonic()
    for name in selected:
        print(f"{name}: {BENCHMARKS[name].__doc__}", file=sys.stderr)
        try:
            rows += BENCHMARKS[name]()
        except MeasurementError as error:
            print(f"{name} has no valid measurement: {error}", file=sys.stderr)
            rows.append(ResultRow(name, "invalid", target="a valid result", passed=False))
        loads.append(os.getloadavg()[0])
    shutil.rmtree(SCRATCH_DIR)

    print(f"\n{format_table(rows)}\n\n{describe_machine()}, Python {platform.python_version()}.")
    print(
        f"{time.monotonic() - start_time:.0f} s, at a load of {min(loads):.1f} to {max(loads):.1f}."
    )
    return 0 if all(row.passed for row in rows) else 1


def describe_machine():
    lines = (line.partition(":") for line in Path("/proc/cpuinfo").read_text().splitlines())
    cpu_info = {name.strip(): value.strip() for name, _, value in lines}
    model = cpu_info.get("Model") or cpu_info.get("model name") or platform.machine()
    return f"{model}, {os.cpu_count()} cores"


if __name__ == "__main__":
    sys.exit(main())
