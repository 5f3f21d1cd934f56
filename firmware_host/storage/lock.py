"""An exclusive lock that allows one daemon per state directory.

The lock is on the directory itself: it needs no file, so it works on a read-only disk, and the
kernel releases it however the process exits. Windows cannot open a directory, so a file is locked
there.
"""

import os
import struct
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
lazy import fcntl

import portalocker

from firmware_host.util.errors import InputError

MAX_ATTEMPTS = 5  # `is_locked` briefly holds the lock, which must not fail a daemon's start
LOCK_FILE = "" if hasattr(os, "O_DIRECTORY") else "lock"
_HAS_OFD_LOCKS = sys.platform == "linux" and not LOCK_FILE
_FLOCK_STRUCT = struct.Struct("hhqqi0q")  # Linux: l_type, l_whence, l_start, l_len, l_pid


class DirectoryLockedError(InputError):
    """Another process holds the lock on the state directory."""


def acquire_lock(state_dir: Path) -> int:
    """Lock `state_dir` and return a descriptor. Closing the descriptor releases the lock."""
    descriptor = _open_lock_target(state_dir)
    for _ in range(MAX_ATTEMPTS):
        if _try_lock(descriptor):
            return descriptor
        time.sleep(0.01)
    os.close(descriptor)
    cause = (
        "another partyboard is already running on this state directory; "
        "stop it first, or choose another with --state-dir"
    )
    raise DirectoryLockedError(cause, state_dir)


def is_lock_valid(descriptor: int, state_dir: Path) -> bool:
    """Return whether `descriptor` still refers to `state_dir`, which may have been replaced."""
    path = state_dir / LOCK_FILE
    return path.exists() and os.path.samestat(os.fstat(descriptor), path.stat())


def is_locked(state_dir: Path) -> bool:
    try:
        descriptor = _open_lock_target(state_dir)
    except OSError:
        return False
    try:
        return not _try_lock(descriptor)
    finally:
        os.close(descriptor)


@contextmanager
def hold_lock(directory: Path) -> Iterator[None]:
    """Wait for the exclusive lock on `directory`, and hold it in the block. Not reentrant."""
    descriptor = _open_lock_target(directory)
    try:
        while not _try_lock(descriptor):
            time.sleep(0.01)
        yield
    finally:
        os.close(descriptor)


def publish_unsaved_count(descriptor: int, move_count: int | None) -> None:
    """Publish the number of unsaved moves, or None if no entry of any kind is unsaved.

    A full disk cannot store the number, so it is the offset of a record lock on `descriptor`.
    """
    if _HAS_OFD_LOCKS:
        with suppress(OSError):
            fcntl.fcntl(descriptor, fcntl.F_OFD_SETLK, _pack_flock(fcntl.F_UNLCK, 0))
            if move_count is not None:
                fcntl.fcntl(descriptor, fcntl.F_OFD_SETLK, _pack_flock(fcntl.F_RDLCK, move_count))


def read_unsaved_count(state_dir: Path) -> int | None:
    """Return what the running daemon last passed to `publish_unsaved_count`, or None."""
    if _HAS_OFD_LOCKS:
        with suppress(OSError):
            descriptor = _open_lock_target(state_dir)
            try:
                result = fcntl.fcntl(descriptor, fcntl.F_OFD_GETLK, _pack_flock(fcntl.F_WRLCK, 0))
            finally:
                os.close(descriptor)
            lock_type, _whence, offset, *_rest = _FLOCK_STRUCT.unpack(result)
            return None if lock_type == fcntl.F_UNLCK else int(offset)
    return None


def _pack_flock(lock_type: int, offset: int) -> bytes:
    return _FLOCK_STRUCT.pack(lock_type, os.SEEK_SET, offset, 0, 0)


def _open_lock_target(state_dir: Path) -> int:
    if LOCK_FILE:
        return os.open(state_dir / LOCK_FILE, os.O_RDWR | os.O_CREAT, 0o644)
    return os.open(state_dir, os.O_RDONLY | os.O_DIRECTORY)


def _try_lock(descriptor: int) -> bool:
    try:
        portalocker.lock(descriptor, portalocker.LOCK_EX | portalocker.LOCK_NB)
    except portalocker.AlreadyLocked:
        return False
    except portalocker.LockException:
        pass  # continue without a lock if the file system does not support locking
    return True
