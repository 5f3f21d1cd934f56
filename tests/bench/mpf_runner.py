"""Run the Mission Pinball Framework from its production bundle, on its virtual platform."""

import os
import py_compile
import shutil
import subprocess
import time
from functools import cache
from pathlib import Path

from tests.bench.process import REPO_ROOT, SCRATCH_DIR, MeasuredProcess

BIN_DIR = REPO_ROOT / ".venv-mpf" / "bin"
SWITCH_COUNT, LIGHT_COUNT = 7, 34
SWEEP_STEPS = 12  # six switches close and then open; each change sets a distinct brightness
BRIGHTNESS_STEP = 20

CONFIG = """\
#config_version=6
mpf:
  report_crashes: never
bcp:
  connections:
    _overwrite: true
  servers:
    _overwrite: true
playfields:
  playfield:
    tags: default
    default_source_device: None
custom_code: pinball.Bench
"""


class MpfRunner(MeasuredProcess):
    def __init__(self, *, use_switches=False):
        super().__init__()
        self._use_switches = use_switches
        self._step_count = 0

    def launch_program(self):
        read_fd, self._switch_fd = self.create_pipe()
        environment = {"BENCH_SWITCHES": str(read_fd)} if self._use_switches else {}
        command = [BIN_DIR / "mpf", "game", build_machine(), "-b", "-t", "-x", "-P"]
        self.spawn_child(command, [read_fd], **environment)
        self.wait_until(lambda: self.reports["ready"])
        self.ready_at = self.reports["ready"][0][0]
        self.require_no_network()

    def send_step(self, direction, gap):
        """Wait `gap` seconds, toggle one switch, and return the time of the change."""
        time.sleep(gap)
        change = bytes(_get_switch_change(self._step_count % SWEEP_STEPS))
        self._step_count += 1
        timestamp = time.monotonic()
        os.write(self._switch_fd, change)
        return timestamp

    @staticmethod
    def decode_step_count(frame, direction):
        return round(frame[0] / BRIGHTNESS_STEP)


@cache
def build_machine():
    directory = SCRATCH_DIR / "pinball"
    (directory / "config").mkdir(parents=True)
    lines = ["switches:", *(f"  s{n}:\n    number: {n}" for n in range(SWITCH_COUNT))]
    lines += [
        "lights:",
        *(f"  l{n}:\n    number: {n}\n    subtype: led" for n in range(LIGHT_COUNT)),
    ]
    lines.append("light_player:")
    for step in range(SWEEP_STEPS):
        switch, is_closed = _get_switch_change(step)
        colour = f"{(step + 1) * BRIGHTNESS_STEP:02x}" * 3
        lines.append(f'  s{switch}_{"active" if is_closed else "inactive"}:\n    l0: "{colour}"')
    (directory / "config" / "config.yaml").write_text(CONFIG + "\n".join(lines) + "\n")
    py_compile.compile(shutil.copy(Path(__file__).with_name("pinball.py"), directory))
    build_command = [BIN_DIR / "mpf", "build", "production_bundle", "-b"]
    subprocess.run(
        build_command,
        cwd=directory,
        env={"TMPDIR": str(directory)},
        check=True,
        capture_output=True,
    )
    return directory


def _get_switch_change(step):
    return step % (SWEEP_STEPS // 2), step < SWEEP_STEPS // 2
