"""Allows importing smbus2 on Windows. It imports `fcntl.ioctl`, unused by the emulated bus."""

import errno
import sys
from importlib import import_module
from importlib.util import find_spec
from types import ModuleType
from typing import Any


def import_smbus2() -> Any:
    if "smbus2" in sys.modules or find_spec("fcntl"):
        return import_module("smbus2")
    sys.modules["fcntl"] = stub_module = ModuleType("fcntl")
    vars(stub_module)["ioctl"] = _reject_ioctl
    try:
        return import_module("smbus2")
    finally:
        del sys.modules["fcntl"]  # other libraries detect the platform by its absence


def _reject_ioctl(*arguments: object) -> None:
    raise OSError(errno.ENOSYS, "this system has no I²C")
