"""An Xvfb display for programs that cannot run headless."""

import subprocess
from contextlib import contextmanager


@contextmanager
def start_virtual_display(width, height):
    """Start Xvfb and yield the value for `DISPLAY`."""
    command = [
        "Xvfb",
        "-displayfd",
        "1",
        "-nolisten",
        "tcp",
        "-screen",
        "0",
        f"{width}x{height}x24",
    ]
    with subprocess.Popen(command, text=True, stdout=subprocess.PIPE) as xvfb:
        try:
            yield f":{xvfb.stdout.readline().strip()}"
        finally:
            xvfb.terminate()
