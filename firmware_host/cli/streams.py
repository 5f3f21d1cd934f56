"""Wrappers for stdout and stderr that complete short writes and defer write errors."""

import errno
import io
import os
import select
import sys
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stderr, redirect_stdout
from typing import Any, TextIO

from firmware_host.util.errors import InputError


@contextmanager
def guard_stdout() -> Iterator[None]:
    """Raise `InputError` on exit if output was lost, except to a closed pipe (as with `head`).

    The command always runs to completion, so that a closed pipe cannot hide its exit code.
    """
    with _wrap_stream("stdout") as (stream, writer), redirect_stdout(stream):
        try:
            yield
        finally:
            stream.flush()
            if writer and writer.last_error and writer.last_error.errno != errno.EPIPE:
                raise InputError(
                    f"cannot write it: {writer.last_error.strerror}", "standard output"
                )


@contextmanager
def guard_stderr() -> Iterator[None]:
    """Ignore write errors on stderr, because there is nowhere to report them."""
    with _wrap_stream("stderr") as (stream, _), redirect_stderr(stream):
        yield


class _DescriptorWriter(io.RawIOBase):
    """Writes all bytes. An error is stored in `last_error`, and the next write tries again."""

    def __init__(self, descriptor: int) -> None:
        self._descriptor = descriptor
        self.last_error: OSError | None = None

    def write(self, data: Any) -> int:
        remaining = memoryview(data)
        while remaining:
            try:
                remaining = remaining[os.write(self._descriptor, remaining) :]
            except BlockingIOError:
                select.select([], [self._descriptor], [])
            except OSError as error:
                self.last_error = error
                break
        return len(data)

    def writable(self) -> bool:
        return True

    def fileno(self) -> int:
        return self._descriptor

    def isatty(self) -> bool:
        return os.isatty(self._descriptor)


@contextmanager
def _wrap_stream(name: str) -> Iterator[tuple[TextIO, _DescriptorWriter | None]]:
    original = getattr(sys, name)  # None if it was closed before startup
    try:
        writer = _DescriptorWriter(original.fileno() if original else -1)
    except io.UnsupportedOperation:  # a caller's in-memory buffer
        writer = None
    if writer is None:
        yield original, None
        return
    stream = io.TextIOWrapper(io.BufferedWriter(writer), "utf-8", "backslashreplace")
    if original:
        original.flush()
        line_buffering = original.line_buffering or original.write_through
        stream.reconfigure(
            encoding=original.encoding, errors=original.errors, line_buffering=line_buffering
        )
    try:
        yield stream, writer
    finally:
        stream.flush()
