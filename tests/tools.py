"""Locates the system tools that some tests require."""

import os
import shutil

import pytest


def skip_or_fail(reason):
    """Skip the test locally. Fail it in CI, where every dependency is installed."""
    if os.environ.get("CI"):
        pytest.fail(reason)
    pytest.skip(reason)


def require_program(*names):
    """Return the path of the first installed program in `names`."""
    for name in names:
        if path := shutil.which(name):
            return path
    return skip_or_fail(f"{names[0]} is not installed")
