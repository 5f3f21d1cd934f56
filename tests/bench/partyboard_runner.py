"""Run the installed `partyboard run` with fake kernel drivers and simulated input."""

import fcntl
import os
import py_compile
import shutil
import socket
import sqlite3
import struct
import time
from contextlib import closing, contextmanager, suppress
from functools import cache
from itertools import batched
from pathlib import Path

from firmware_host.board.debounce import DIAL_A, DIAL_B
from firmware_host.board.gestures import Button
from firmware_host.config import Config
from firmware_host.storage import history
from firmware_host.storage.database import DATABASE_FILE
from firmware_host.util.errors import InputError
from firmware_host.virtual.strip import VirtualStrip
from tests.bench import state_dirs
from tests.bench.mpf_runner import SWEEP_STEPS
from tests.bench.process import REPO_ROOT, SCRATCH_DIR, MeasuredProcess, MeasurementError

BIN_DIR = REPO_ROOT / ".venv-bench" / "bin"
CONFIG = Config()
EDGE_EVENT = struct.Struct("qq")  # nanoseconds, level
DISPLAY_ON = b"\x00\xaf"


class PartyboardRunner(MeasuredProcess):
    def __init__(self, initial_state_dir):
        super().__init__()
        self.state_dir = Path(shutil.copytree(initial_state_dir, self.home / "state"))
        self._pipes = {line: self.create_pipe() for line in CONFIG.pins.get_input_pins()}

    def launch_program(self):
        master_fd, slave_fd = self.close_on_exit(*os.openpty())
        self._output_fds.append(master_fd)
        for name in ("bus.lock", "gpiochip0"):
            (self.home / name).touch()
        config = (
            f'[pins]\nchip = "{self.home}/gpiochip0"\n[strip]\nport = "{os.ttyname(slave_fd)}"\n'
        )
        config += '[game]\nlanguage = "en"\n'
        with socket.create_server(("127.0.0.1", 0)) as listener:
            self.port = listener.getsockname()[1]
        (self.home / "config.toml").write_text(f"{config}[web]\nport = {self.port}\n")
        lines = {pin: self._pipes[line][0] for line, pin in CONFIG.pins.get_input_pins().items()}
        # Otherwise the daemon's first fsync would also flush the copied state.
        os.sync()
        self.spawn_child(
            self.build_command(),
            lines.values(),
            PYTHONPATH=str(install_fakes()),
            BENCH_LINES=" ".join(f"{pin}:{pipe}" for pin, pipe in lines.items()),
        )
        self.wait_until(lambda: all(self.get_ready_times()))
        self.ready_at = max(self.get_ready_times())
        self.require_no_network()

    def build_command(self):
        return [BIN_DIR / "partyboard", "run", "--config", "config.toml", "--state-dir", "state"]

    def get_ready_times(self):
        """Return the times of input readiness, the first strip frame and OLED power-on."""
        listening = {pin: timestamp for timestamp, pin in reversed(self.reports["listening"])}
        return (
            len(listening) == len(self._pipes) and max(listening.values()),
            next((timestamp for timestamp, _ in self.reports["frame"]), None),
            next(
                (timestamp for timestamp, message in self.reports["oled"] if message == DISPLAY_ON),
                None,
            ),
        )

    # Input

    def send_edge(self, line, is_high):
        timestamp = time.monotonic_ns()
        os.write(self._pipes[line][1], EDGE_EVENT.pack(timestamp, is_high))
        return timestamp / 1e9

    def press_button(self, button, wait_seconds=0.4, hold_seconds=0.04):
        """Press with bounce, and return the first edge's time. `settled_at` is the last's."""
        timestamp = self.send_edge(button, False)
        for is_high in (True, False):
            time.sleep(0.0005)
            self.settled_at = self.send_edge(button, is_high)
        self.wait_and_collect(hold_seconds)
        self.send_edge(button, True)
        self.wait_and_collect(wait_seconds)
        return timestamp

    def send_step(self, direction, gap):
        """Wait `gap` seconds, send one dial click's four edges, and return the last's time."""
        time.sleep(gap)
        first, second = (DIAL_A, DIAL_B) if direction > 0 else (DIAL_B, DIAL_A)
        return [
            self.send_edge(line, is_high) for is_high in (False, True) for line in (first, second)
        ][-1]

    def resume_game(self):
        """Resume the stored game, and wait for its first animation to end."""
        self.press_button(Button.RED, wait_seconds=1.2)

    def set_up_game(self):
        """Start a game from the game list by accepting every default with red."""
        for _ in range(12):
            self.press_button(Button.RED)
            with suppress(InputError):
                return history.get_record(self.state_dir, None)
        raise MeasurementError("no game started after 12 presses of red")

    def enable_phones(self, initial_state_dir):
        """Enable phones through the menu. `initial_state_dir` determines the row's index."""
        self.press_button(Button.BACK, hold_seconds=1.0)
        for _ in range(state_dirs.count_clicks_to_phones(initial_state_dir)):
            self.send_step(1, 0.05)
        self.press_button(Button.RED)
        self.wait_until(self.has_network_socket)
        self.wait_and_collect(0.3)
        self.press_button(Button.RED)  # dismisses the invitation

    @contextmanager
    def stall_io(self):
        """Block all I²C transfers to the OLED and all journal writes."""
        journal = sqlite3.connect(self.state_dir / DATABASE_FILE, isolation_level=None)
        with (self.home / "bus.lock").open() as bus, closing(journal):
            fcntl.flock(bus, fcntl.LOCK_EX)
            journal.execute("BEGIN IMMEDIATE")
            yield

    # Output

    @staticmethod
    def decode_step_count(frame, direction):
        """Return the dial steps that `frame` shows, counted up from empty or down from full."""
        leds = list(batched(frame[9:-3], 3, strict=True))
        lit_leds = [led for led in leds if any(led)]
        # The timer is a bar of one colour, also during a flash. An empty timer shows the spaces.
        is_timer = len(set(lit_leds)) == 1
        step_count = len(lit_leds) * SWEEP_STEPS // len(leds) if is_timer else 0
        return step_count if direction > 0 else SWEEP_STEPS - step_count

    def require_no_lost_bytes(self):
        """Replay the frames to a virtual bridge at their real times; early frames lose bytes."""
        now = 0.0
        strip = VirtualStrip(
            CONFIG.strip.led_count, lambda: None, lambda: now, simulate_timing=True
        )
        for timestamp, frame in self.reports["frame"]:
            now = timestamp
            strip.write(frame, CONFIG.strip.baud)
        if strip.bytes_lost:
            raise MeasurementError(f"the bridge lost {strip.bytes_lost} bytes")


class DriverImportRunner(PartyboardRunner):
    """A baseline that only imports the driver libraries."""

    def build_command(self):
        script = (
            "import gpiozero, luma.oled.device, sitecustomize, time;"
            "sitecustomize.write_report('ready', time.monotonic()); time.sleep(600)"
        )
        return [BIN_DIR / "python", "-c", script]

    def get_ready_times(self):
        return [next((timestamp for timestamp, _ in self.reports["ready"]), None)]


@cache
def install_fakes():
    directory = SCRATCH_DIR / "fakes"
    directory.mkdir()
    source = Path(__file__).with_name("fakes.py")
    py_compile.compile(shutil.copy(source, directory / "sitecustomize.py"))
    return directory
