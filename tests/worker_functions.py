"""Functions that tests call in a worker process."""

import os
import signal
from pathlib import Path

from firmware_host.locales import _
from firmware_host.util.errors import InputError


def allocate_300_mib(*_arguments):
    return len(bytearray(300 * 2**20))


def block_forever(*_arguments):
    signal.pause()


def abort_process(*_arguments):
    os.abort()


def write_pid_and_block(pid_file):
    Path(pid_file).write_text(f"{os.getpid()}\n")
    signal.pause()


def raise_input_error():
    raise InputError(_("the file is empty"), "pets.csv", 3)
