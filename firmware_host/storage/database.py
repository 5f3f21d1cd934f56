"""Opens the journal database for reading or writing, and classifies its errors."""

import errno
import os
import shutil
import sqlite3
import tempfile
from collections.abc import Iterator
from contextlib import AbstractContextManager, ExitStack, closing, contextmanager, suppress
from pathlib import Path
from urllib.parse import quote

from firmware_host.storage import directories, schema
from firmware_host.storage.faults import StorageFault
from firmware_host.storage.schema import CorruptDataError, NewerSchemaError
from firmware_host.util import files
from firmware_host.util.errors import InputError

DATABASE_FILE = "journal.db"
WAL_FILE = "journal.db-wal"
WAL_INDEX_FILE = "journal.db-shm"
COPY_FILE = "journal-copy.db"
COPY_FILES = (f"{COPY_FILE}-journal", COPY_FILE)
BUSY_TIMEOUT_MS = 2000  # for the lock of another writer, such as `partyboard pin`
RECOVERY_HINT = "save what can be read with `partyboard backup FILE`, then restore that file"
MIN_FREE_BYTES = 256 * 1024  # below this, the disk is reported as full

# SQLite's corruption messages quote file content, which may not be valid UTF-8.
STORAGE_ERRORS = (sqlite3.Error, OSError, UnicodeDecodeError, CorruptDataError, NewerSchemaError)
READ_ERRORS = (sqlite3.DatabaseError, UnicodeDecodeError, CorruptDataError)

_ACCESS_DENIED_CODES = {sqlite3.SQLITE_CANTOPEN, sqlite3.SQLITE_READONLY}
_DISK_ERROR_CODES = {
    sqlite3.SQLITE_BUSY,
    sqlite3.SQLITE_CANTOPEN,
    sqlite3.SQLITE_FULL,
    sqlite3.SQLITE_IOERR,
    sqlite3.SQLITE_LOCKED,
    sqlite3.SQLITE_NOMEM,
    sqlite3.SQLITE_PERM,
    sqlite3.SQLITE_PROTOCOL,
    sqlite3.SQLITE_READONLY,
}


def open_connection(path: Path, options: str = "mode=rw") -> sqlite3.Connection:
    # Not `Path.as_uri`, which imports `urllib.request` and with it OpenSSL: about 9 MiB.
    return sqlite3.connect(
        f"file:{quote(bytes(path.absolute()), safe='')}?{options}",
        uri=True,
        timeout=BUSY_TIMEOUT_MS / 1000,
        isolation_level=None,
        check_same_thread=False,
    )


def create_temp_db(spill_to_disk: bool = False) -> sqlite3.Connection:
    """Return an empty journal.

    With `spill_to_disk`, SQLite moves it to a temporary file as it grows.
    """
    db = sqlite3.connect(
        "" if spill_to_disk else ":memory:", isolation_level=None, check_same_thread=False
    )
    db.execute("PRAGMA secure_delete = ON")
    schema.apply_migrations(db)
    return db


def deserialize_db(content: bytes) -> sqlite3.Connection:
    db = sqlite3.connect(":memory:", isolation_level=None)
    db.deserialize(content)
    return db


def open_for_writing(state_dir: Path) -> sqlite3.Connection:
    with _open_read_only(state_dir) as reader:
        # Rejects a newer schema, whose file a writer would modify just by closing it.
        schema.get_version(reader)
    with suppress(FileExistsError):
        # SQLite gives its auxiliary files the same owner.
        files.create_file(state_dir / DATABASE_FILE)
    db = open_connection(state_dir / DATABASE_FILE)
    try:
        db.execute("PRAGMA synchronous = FULL")
        db.execute("PRAGMA secure_delete = ON")
        db.execute("PRAGMA journal_mode = WAL")
        schema.apply_migrations(db)
    except BaseException:
        db.close()
        raise
    return db


@contextmanager
def open_for_reading(state_dir: Path) -> Iterator[sqlite3.Connection]:
    """Yield a consistent snapshot in the current schema, creating no file in `state_dir`."""
    with ExitStack() as stack:
        db = stack.enter_context(_open_read_only(state_dir))
        db.execute("BEGIN")
        if not schema.is_current_version(db):
            stored_db, db = db, stack.enter_context(closing(create_temp_db()))
            if schema.get_version(stored_db):
                stored_db.backup(db)
                schema.apply_migrations(db)
        yield db


@contextmanager
def _open_read_only(state_dir: Path) -> Iterator[sqlite3.Connection]:
    """Open the journal without creating a missing WAL or WAL index, as `mode=ro` alone would."""
    path = state_dir / DATABASE_FILE
    has_wal = files.get_file_size(state_dir / WAL_FILE) > 0
    with ExitStack() as stack:
        if not files.get_file_size(path):
            if has_wal:
                raise CorruptDataError("only its log is left")
            if files.get_file_size(state_dir / COPY_FILE):
                raise CorruptDataError("only its automatic copy is left")
            db = create_temp_db()
        elif (state_dir / WAL_FILE).exists() and (state_dir / WAL_INDEX_FILE).exists():
            db = _open_concurrent_reader(path)
        elif has_wal:
            db = open_connection(stack.enter_context(_copy_to_temp_dir(path)))
        else:
            db = open_connection(path, "immutable=1")
        with closing(db):
            yield db


def _open_concurrent_reader(path: Path) -> sqlite3.Connection:
    db = open_connection(path, "mode=ro")
    try:
        db.execute("PRAGMA user_version")
    except sqlite3.Error:
        # A full disk has no space for the WAL index, so keep it in memory.
        db.close()
        return open_connection(path, "mode=ro&readonly_shm=1")
    return db


@contextmanager
def create_snapshot(state_dir: Path, name: str) -> Iterator[Path]:
    """Yield a temporary file with the pages of database `name`, even if it is corrupt."""
    path = state_dir / name
    with tempfile.TemporaryDirectory(prefix="partyboard-") as temp_dir:
        snapshot_path = Path(temp_dir, name)
        try:
            source = _open_read_only(state_dir) if name == DATABASE_FILE else open_copy(path)
            with source as db, closing(open_connection(snapshot_path, "mode=rwc")) as target:
                db.execute("BEGIN")
                # Times out on a lock; `backup` would block.
                db.execute("PRAGMA user_version")
                target.execute("PRAGMA synchronous = OFF")
                db.backup(target)
        except READ_ERRORS:
            pass
        else:
            yield snapshot_path
            return
    with _copy_to_temp_dir(path) as snapshot_path:
        yield snapshot_path


def open_copy(path: Path) -> AbstractContextManager[sqlite3.Connection]:
    if not files.get_file_size(path):
        raise CorruptDataError("there is no copy")
    return closing(open_connection(path, "mode=ro"))


@contextmanager
def _copy_to_temp_dir(path: Path) -> Iterator[Path]:
    """Copy the database files.

    A last resort: closing a file releases this process's locks on it.
    """
    with tempfile.TemporaryDirectory(prefix="partyboard-") as temp_dir:
        Path(temp_dir, path.name).touch()
        for name in (path.name, f"{path.name}-wal", f"{path.name}-journal"):
            with suppress(FileNotFoundError):
                shutil.copyfile(path.with_name(name), Path(temp_dir, name))
        yield Path(temp_dir, path.name)


def truncate_wal(db: sqlite3.Connection) -> bool:
    """Checkpoint and truncate the WAL. Return False if a reader blocks the checkpoint."""
    db.execute("PRAGMA busy_timeout = 0")
    is_blocked = db.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()[0]
    db.execute(f"PRAGMA busy_timeout = {BUSY_TIMEOUT_MS}")
    return not is_blocked


def is_corruption(error: Exception) -> bool:
    return (
        not isinstance(error, OSError | NewerSchemaError)
        and _get_primary_error_code(error) not in _DISK_ERROR_CODES
    )


def classify_error(error: Exception, state_dir: Path) -> StorageFault:
    if isinstance(error, NewerSchemaError):
        return StorageFault.NEWER
    is_out_of_space = getattr(error, "errno", None) in (errno.ENOSPC, errno.EDQUOT)
    if is_out_of_space or _get_primary_error_code(error) == sqlite3.SQLITE_FULL:
        return StorageFault.FULL
    with suppress(OSError):  # SQLite reports some full disks as generic I/O errors
        if shutil.disk_usage(state_dir).free < MIN_FREE_BYTES and os.access(state_dir, os.W_OK):
            return StorageFault.FULL
    return StorageFault.READ_ONLY


@contextmanager
def convert_errors(state_dir: Path, action: str) -> Iterator[None]:
    """Convert storage errors to `InputError`, for commands that exit where the daemon continues."""
    directories.check_state_dir(state_dir)
    try:
        yield
    except STORAGE_ERRORS as error:
        if isinstance(error, NewerSchemaError):
            cause = f"a newer partyboard wrote this journal ({error}); upgrade to use it"
        elif is_corruption(error):
            cause = f"the journal is damaged ({error}); {RECOVERY_HINT}"
        else:
            cause = f"cannot {action} the journal: {getattr(error, 'strerror', None) or error}"
            if (
                isinstance(error, PermissionError)
                or _get_primary_error_code(error) in _ACCESS_DENIED_CODES
            ):
                cause += "; if it belongs to the service, use sudo"
        raise InputError(cause, state_dir / DATABASE_FILE) from None


@contextmanager
def open_for_command(state_dir: Path) -> Iterator[sqlite3.Connection]:
    """Like `open_without_lock`, but raise every failure as `InputError`."""
    with convert_errors(state_dir, "read"), open_without_lock(state_dir) as db:
        yield db


@contextmanager
def open_without_lock(state_dir: Path) -> Iterator[sqlite3.Connection]:
    """Like `open_for_reading`, for callers that do not hold the state directory lock."""
    is_unlocked = not (state_dir / WAL_INDEX_FILE).exists()  # SQLite takes no lock in this case
    initial_mtime_ns = _get_mtime_ns(state_dir)
    with open_for_reading(state_dir) as db:
        yield db
    if is_unlocked and initial_mtime_ns and initial_mtime_ns != _get_mtime_ns(state_dir):
        raise OSError(errno.EAGAIN, "the board started meanwhile; try again")


def _get_mtime_ns(state_dir: Path) -> int | None:
    path = state_dir / DATABASE_FILE
    return path.stat().st_mtime_ns if path.exists() else None


def _get_primary_error_code(error: Exception) -> int:
    return getattr(error, "sqlite_errorcode", 0) & 0xFF
