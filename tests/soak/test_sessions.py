"""Short trials, each in a subprocess: one forks, and the other counts all allocations."""

import subprocess
import sys
from pathlib import Path


def run_module(*arguments):
    command = [sys.executable, "-m", *arguments]
    return subprocess.check_output(command, cwd=Path(__file__).parents[2], text=True, timeout=300)


def test_sigkill_loses_no_displayed_score():
    assert "15 kills" in run_module("tests.soak.kills", "15")


def test_memory_does_not_grow_between_games():
    assert len(run_module("tests.soak.long_session", "1.2").split(":")[1].split()) >= 3
