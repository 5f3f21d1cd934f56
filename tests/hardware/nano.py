"""The compiled firmware on a simulated Nano, and a WS2812B strip that reads its data pin."""

import subprocess
import tempfile
from array import array
from dataclasses import dataclass
from pathlib import Path

from tests.tools import require_program, skip_or_fail

ROOT = Path(__file__).parents[2]
CPU_HERTZ = 16_000_000

# The WS2812B's timing limits, in nanoseconds.
ZERO_HIGH_NS, ONE_HIGH_NS, BIT_PERIOD_NS, LATCH_NS = (220, 380), (580, 1000), (1100, 1400), 300_000


class TimingError(AssertionError):
    pass


def run_make(*arguments, **options):
    command = [require_program("make"), "--no-print-directory", "-C", ROOT, *arguments]
    return subprocess.run(command, capture_output=True, text=True, timeout=120, **options)


def build_firmware(directory, *settings):
    require_program("avr-gcc")
    result = run_make("firmware", f"BUILD={directory}", *settings)
    assert result.returncode == 0, result.stderr
    assert "warning" not in result.stderr
    return directory / "bridge.elf"


def build_simulator(directory):
    if not Path("/usr/include/simavr").is_dir():
        skip_or_fail("libsimavr-dev is not installed")
    source, program = Path(__file__).with_suffix(".c"), directory / "nano"
    libraries = ["-I/usr/include/simavr", "-lsimavr", "-lelf"]
    subprocess.run(
        [require_program("cc", "gcc"), "-O2", source, *libraries, "-o", program], check=True
    )
    return program


@dataclass
class LatchedFrame:
    timestamp: float
    grb: bytes

    @property
    def rgb(self):
        rgb = bytearray(self.grb)
        rgb[0::3], rgb[1::3] = self.grb[1::3], self.grb[0::3]
        return bytes(rgb)


@dataclass
class Trace:
    edges: array
    reports: list

    def get_values(self, name):
        return [value for report_name, _, value in self.reports if report_name == name]

    def decode_frames(self):
        """Return all latched frames. Raise `TimingError` at the first pulse outside its limits."""
        times = [cycle * 1e9 / CPU_HERTZ for cycle in self.edges]
        rises = times[0::2]
        frames, bits = [], []
        for rise, fall, next_rise in zip(rises, times[1::2], [*rises[1:], 1e18], strict=True):
            bits.append(_decode_bit(fall - rise))
            if next_rise - fall >= LATCH_NS:
                assert len(bits) % 24 == 0
                grb = int("".join(bits), 2).to_bytes(len(bits) // 8, "big")
                frames.append(LatchedFrame(fall / 1e9, grb))
                bits = []
            elif not BIT_PERIOD_NS[0] <= next_rise - rise <= BIT_PERIOD_NS[1]:
                raise TimingError(
                    f"bit period is {next_rise - rise} ns; the limits are {BIT_PERIOD_NS}"
                )
        return frames

    def get_displayed_pixels(self):
        """Return the RGB bytes of each frame after the one that clears the strip at power-on."""
        return [frame.rgb for frame in self.decode_frames()[1:]]


def _decode_bit(high_ns):
    for bit, (minimum, maximum) in (("0", ZERO_HIGH_NS), ("1", ONE_HIGH_NS)):
        if minimum <= high_ns <= maximum:
            return bit
    raise TimingError(
        f"pulse was high for {high_ns} ns; the limits are {ZERO_HIGH_NS} and {ONE_HIGH_NS}"
    )


def run_simulation(simulator, firmware, writes, extra_seconds=0.05, baud=500_000):
    """Run `firmware`, sending each (seconds, bytes) of `writes` after any pending bytes."""
    lines, cycle = [], 1
    for timestamp, data in writes:
        cycle = max(cycle, round(timestamp * CPU_HERTZ))
        for byte in data:
            lines.append(f"{cycle} {byte}\n")
            cycle += 10 * CPU_HERTZ // baud
    with tempfile.NamedTemporaryFile() as edge_file:
        output = subprocess.run(
            [simulator, firmware, str(cycle + round(extra_seconds * CPU_HERTZ)), edge_file.name],
            input="".join(lines),
            capture_output=True,
            text=True,
            check=True,
            timeout=120,
        ).stdout
        rows = [line.split() for line in output.splitlines() if not line.startswith("Loaded")]
        reports = [(name, int(cycle) / CPU_HERTZ, int(value)) for name, cycle, value in rows]
        return Trace(array("Q", edge_file.read()), reports)
