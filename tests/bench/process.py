"""A program under measurement: its process, its reports and its /proc statistics."""

import os
import select
import subprocess
import tempfile
import time
from collections import defaultdict
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import ClassVar

REPO_ROOT = Path(__file__).parent.parent.parent
SCRATCH_DIR = REPO_ROOT / "build" / "bench"  # on disk, whereas /tmp may be a tmpfs
TIMEOUT_SECONDS = 30.0


class MeasurementError(Exception):
    """The program did not behave as the benchmark requires, so there is no valid result."""


class MeasuredProcess:
    """All timestamps use the monotonic clock, which is shared between processes."""

    _running: ClassVar[set] = set()

    def __init__(self):
        self.reports = defaultdict(list)  # by kind: (timestamp, data) pairs
        self._stack = ExitStack()
        self.home = Path(self._stack.enter_context(tempfile.TemporaryDirectory(dir=SCRATCH_DIR)))
        self._report_read_fd, self._report_write_fd = self.create_pipe()
        self._output_fds, self._partial_line = [self._report_read_fd], b""

    def __enter__(self):
        with self._stack:
            self._running.add(self)
            self._stack.callback(self._running.remove, self)
            self.launch_program()
            self._stack = self._stack.pop_all()
        return self

    def __exit__(self, *exception):
        self._stack.close()

    def launch_program(self):
        """Start the program, wait until it is ready, and set `ready_at`."""
        raise NotImplementedError

    def create_pipe(self):
        return self.close_on_exit(*os.pipe())

    def close_on_exit(self, *descriptors):
        for descriptor in descriptors:
            self._stack.callback(os.close, descriptor)
        return descriptors

    def spawn_child(self, command, inherited_fds=(), **environment):
        home = str(self.home)
        environment |= {"HOME": home, "TMPDIR": home, "BENCH_REPORTS": str(self._report_write_fd)}
        log = self._stack.enter_context((self.home / "log").open("w"))
        self.started_at = time.monotonic()
        self._child = subprocess.Popen(
            command,
            cwd=home,
            env={"PATH": os.defpath, "LANG": "C.UTF-8", **environment},
            pass_fds=(self._report_write_fd, *inherited_fds),
            stdin=subprocess.DEVNULL,
            stdout=log,
            stderr=log,
        )
        self._stack.callback(self._child.wait)
        self._stack.callback(self._child.kill)
        self._proc_dir = Path("/proc", str(self._child.pid))

    def wait_until(self, predicate):
        deadline = time.monotonic() + TIMEOUT_SECONDS
        while not predicate():
            if self._child.poll() is not None or time.monotonic() > deadline:
                raise MeasurementError(
                    f"{type(self).__name__} exited or timed out; log: {self.log}"
                )
            self.wait_and_collect(0.05)

    def wait_and_collect(self, seconds):
        """Sleep for `seconds`, reading reports only every 50 ms to keep the CPUs free."""
        end = time.monotonic() + seconds
        while (remaining := end - time.monotonic()) > 0:
            time.sleep(min(remaining, 0.05))
            for process in self._running:  # a strip's pty fills up unless it is read
                process.collect_reports()

    def collect_reports(self):
        while readable := select.select(self._output_fds, [], [], 0)[0]:
            chunks = {descriptor: os.read(descriptor, 1 << 16) for descriptor in readable}
            *lines, self._partial_line = (
                self._partial_line + chunks.get(self._report_read_fd, b"")
            ).split(b"\n")
            for line in lines:
                kind, timestamp, data = line.decode().split(" ")
                self.reports[kind].append((float(timestamp), bytes.fromhex(data)))

    def get_reports(self, kind, start, end=float("inf")):
        return [
            (timestamp, data) for timestamp, data in self.reports[kind] if start <= timestamp < end
        ]

    @property
    def log(self):
        return (self.home / "log").read_text()

    @property
    def startup_seconds(self):
        return self.ready_at - self.started_at

    @property
    def resident_mib(self):
        return _sum_fields(self._proc_dir / "smaps_rollup", "Rss:") / 1024

    @property
    def wakeup_count(self):
        threads = self._proc_dir.glob("task/*/status")
        return sum(_sum_fields(status, "voluntary_ctxt_switches:") for status in threads)

    def has_network_socket(self):
        open_files = set()
        for descriptor in self._proc_dir.glob("fd/*"):
            with suppress(OSError):
                open_files.add(str(descriptor.readlink()))
        tables = (table.read_text() for table in self._proc_dir.glob("net/[tu][cd]p*"))
        rows = (row for table in tables for row in table.splitlines())
        return any(f"socket:[{row.split()[9]}]" in open_files for row in rows)

    def require_no_network(self):
        if self.has_network_socket():
            raise MeasurementError(f"{type(self).__name__} holds a network socket")


def _sum_fields(file, *names):
    rows = (line.split() for line in file.read_text().splitlines())
    return sum(int(row[1]) for row in rows if row[0] in names)
