"""Atomic file writes. Under sudo, new files are assigned to their directory's owner."""

import errno
import os
import stat
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

# Windows has no owners, cannot open a directory, and translates newlines without O_BINARY.
_IS_POSIX = hasattr(os, "geteuid")
_NOFOLLOW_BINARY_FLAGS = getattr(os, "O_NOFOLLOW", 0) | getattr(os, "O_BINARY", 0)
TEMP_FILE_GLOB = ".partyboard-*.draft"
PRIVATE_FILE_MODE = 0o600
PRIVATE_DIRECTORY_MODE = 0o700
_DESCRIPTORS_DIR = Path("/proc/self/fd")


@contextmanager
def create_temp_file(directory: Path, mode: int = PRIVATE_FILE_MODE) -> Iterator[Path]:
    """Yield an empty file that matches `TEMP_FILE_GLOB`, and delete it on exit."""
    temp_path = _generate_temp_path(directory)
    try:
        os.close(_open_exclusive(temp_path, mode))
        yield temp_path
    finally:
        if os.path.lexists(temp_path):
            temp_path.unlink()


@contextmanager
def replace_atomically(path: Path, mode: int = 0o644, *, unnamed: bool = False) -> Iterator[Path]:
    """Yield an empty temporary file beside `path`, and rename it to `path` on success.

    A reader, or the next boot after a power cut, sees either the old file or the new one. With
    `unnamed`, a killed process leaves no temporary file if the file system supports `O_TMPFILE`.
    SQLite cannot open an unnamed file.
    """
    if unnamed and (descriptor := _open_unnamed(path.parent, mode)) is not None:
        temp_path = _generate_temp_path(path.parent)
        try:
            yield (descriptor_path := _DESCRIPTORS_DIR / str(descriptor))
            os.fsync(descriptor)
            os.link(descriptor_path, temp_path, follow_symlinks=True)
            _chown_to_parent_owner(temp_path)
            temp_path.replace(path)
        finally:
            os.close(descriptor)
            temp_path.unlink(missing_ok=True)
    else:
        with create_temp_file(path.parent, mode) as temp_path:
            yield temp_path
            fsync_path(temp_path)
            temp_path.replace(path)
    fsync_path(path.parent)


def replace_file(path: Path, content: bytes, mode: int = 0o644) -> None:
    with replace_atomically(path, mode) as temp_path, open_temp_file(temp_path) as file:
        file.write(content)


def open_temp_file(temp_path: Path) -> BinaryIO:
    """Open without following symlinks: root may be writing in a directory owned by the service."""
    flags = 0 if temp_path.parent == _DESCRIPTORS_DIR else _NOFOLLOW_BINARY_FLAGS
    return os.fdopen(os.open(temp_path, os.O_WRONLY | os.O_TRUNC | flags), "wb")


def chown_to_sudo_user(path: Path) -> None:
    """Under sudo, assign the root-owned output file `path` to the user who invoked sudo."""
    with suppress(KeyError, ValueError, OSError):  # not under sudo, or FAT, which has no owners
        if _IS_POSIX and os.geteuid() == 0 and path.lstat().st_uid == 0:
            user_id, group_id = int(os.environ["SUDO_UID"]), int(os.environ["SUDO_GID"])
            os.chown(path, user_id, group_id, follow_symlinks=False)


def write_output(path: Path, content: bytes, *, replace: bool) -> None:
    """Write to a user-supplied `path`, preserving symlinks, device files and permissions."""
    if not replace and os.path.lexists(path):
        raise FileExistsError(errno.EEXIST, os.strerror(errno.EEXIST))
    try:
        old_stat = path.stat()
    except FileNotFoundError:
        replace_file(real_path := Path(os.path.realpath(path)), content, 0o666)
        return chown_to_sudo_user(real_path)
    if not stat.S_ISREG(old_stat.st_mode):  # such as /dev/stdout
        path.write_bytes(content)
        return None
    os.close(os.open(path, os.O_WRONLY))  # a rename would ignore that the file is read-only
    with replace_atomically(path.resolve(), 0o600) as temp_path:
        temp_path.write_bytes(content)
        # FAT has no permissions, and only root can chown.
        with suppress(PermissionError):
            temp_path.chmod(stat.S_IMODE(old_stat.st_mode))
            if _IS_POSIX:
                os.chown(temp_path, old_stat.st_uid, old_stat.st_gid)
    return None


def create_file(path: Path, mode: int = PRIVATE_FILE_MODE) -> None:
    """Create an empty file. Raise `FileExistsError` if `path` exists."""
    os.close(_open_exclusive(path, mode))
    fsync_path(path.parent)


def create_directory(directory: Path, mode: int = PRIVATE_DIRECTORY_MODE) -> None:
    """Create `directory` with `mode`, and any missing parents with the default mode."""
    if directory.is_dir():
        return
    create_directory(directory.parent, 0o777)
    directory.mkdir(mode, exist_ok=True)
    _chown_to_parent_owner(directory)
    fsync_path(directory.parent)


def fsync_path(path: Path) -> None:
    if not _IS_POSIX and path.is_dir():
        return
    descriptor = os.open(path, os.O_RDONLY if _IS_POSIX else os.O_RDWR)
    try:
        os.fsync(descriptor)
    finally:
        os.close(descriptor)


def get_file_size(path: Path) -> int:
    """Return the size of `path` in bytes, or 0 if it does not exist."""
    try:
        return path.stat().st_size
    except FileNotFoundError:
        return 0


def _generate_temp_path(directory: Path) -> Path:
    return directory / TEMP_FILE_GLOB.replace("*", os.urandom(4).hex())


def _open_unnamed(directory: Path, mode: int) -> int | None:
    if hasattr(os, "O_TMPFILE") and _DESCRIPTORS_DIR.is_dir():
        with suppress(OSError):
            return os.open(directory, os.O_TMPFILE | os.O_WRONLY, mode)
    return None


def _open_exclusive(path: Path, mode: int) -> int:
    descriptor = os.open(path, os.O_WRONLY | os.O_CREAT | os.O_EXCL, mode)
    _chown_to_parent_owner(path)
    return descriptor


def _chown_to_parent_owner(path: Path) -> None:
    if _IS_POSIX and os.geteuid() == 0 and (parent_stat := path.parent.stat()).st_uid != 0:
        with suppress(PermissionError):  # FAT has no owners
            os.chown(path, parent_stat.st_uid, parent_stat.st_gid, follow_symlinks=False)
