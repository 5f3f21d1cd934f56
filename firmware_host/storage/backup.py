"""Backup and restore of all stored state. Every failure raises `InputError`."""

import os
import shutil
import sqlite3
import threading
from collections import Counter
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path

from firmware_host.config import parse_config
from firmware_host.locales import N_, _
from firmware_host.storage import (
    archive,
    attachments,
    automatic_copy,
    database,
    directories,
    history,
    lock,
    quarantine,
    recovery,
    rows,
    swap,
)
from firmware_host.storage.archive import CONFIG, BackupContents
from firmware_host.storage.database import COPY_FILE, DATABASE_FILE
from firmware_host.storage.deck_store import DeckStore
from firmware_host.storage.directories import DECK_COPIES_DIR, DECKS_DIR, LABELS_DIR
from firmware_host.storage.write_queue import UnsavedState
from firmware_host.util import files
from firmware_host.util.errors import InputError

_CANNOT_WRITE = N_("cannot write the backup: {cause}")
_CANNOT_RESTORE = N_("cannot restore: {cause}")

_staging_lock = threading.Lock()


def create_backup(
    state_dir: Path,
    target: Path,
    config: bytes | None = None,
    *,
    force: bool = False,
    unsaved_state: UnsavedState | None = None,
) -> BackupContents:
    """Back up `state_dir` to `target`, recovering what is readable if the state is corrupt.

    Safe during play and on any thread. The file is renamed to `target` only after it is read back
    and validated and, unless `force` is set, only if an existing backup there holds no data that
    the new one lacks. `unsaved_state` is included; without it, a warning names the daemon's
    unsaved moves.
    """
    with _convert_errors(target, _CANNOT_WRITE):
        if target.exists() and not (target.is_file() and archive.is_backup(target)):
            raise InputError("this exists and is not a backup; choose another name", target)
        real_path = Path(os.path.realpath(target))
        with (
            files.replace_atomically(real_path, files.PRIVATE_FILE_MODE, unnamed=True) as temp_path,
            # The disk is full or failing if there is unsaved state.
            closing(database.create_temp_db(spill_to_disk=not unsaved_state)) as backup_db,
        ):
            warnings = _write_backup(state_dir, temp_path, target, config, unsaved_state)
            try:
                contents = archive.extract_archive(temp_path, backup_db)._replace(warnings=warnings)
            except InputError as error:
                raise InputError(f"the backup does not read back: {error.cause}", target) from None
            if target.exists() and not force:
                _check_no_data_loss(target, backup_db, contents, state_dir)
    files.chown_to_sudo_user(real_path)
    return contents


def restore_backup(
    state_dir: Path, source: Path, config_path: Path | None = None
) -> tuple[BackupContents, Path | None]:
    """Restore `source` while the daemon is stopped.

    Nothing is replaced until all data is validated and synced. Return the backup's contents and the
    directory that holds the replaced files.
    """
    directories.check_state_dir(state_dir)
    with archive.open_archive(source):
        pass  # an invalid `source` must not create the state directory
    with _convert_errors(state_dir, _CANNOT_RESTORE), ExitStack() as stack:
        _lock_directory(state_dir, stack)
        old_config = config_path.read_bytes() if config_path and config_path.exists() else None
        with _stage_backup(state_dir, source) as contents:
            if config_path:
                config = _validate_config(contents.config, source)
                files.create_directory(config_path.parent, 0o777)
                temp_path = stack.enter_context(files.replace_atomically(config_path))
                with files.open_temp_file(temp_path) as temp_file:
                    temp_file.write(config)
        if quarantine_dir := swap.finish_restore(state_dir):
            quarantine.erase_private_data(quarantine_dir)
        if old_config is not None:
            quarantine_dir = quarantine_dir or directories.create_numbered_directory(
                state_dir, "replaced"
            )
            files.replace_file(quarantine_dir / CONFIG, old_config, files.PRIVATE_FILE_MODE)
    return contents, quarantine_dir


def stage_restore(state_dir: Path, source: Path) -> BackupContents:
    """Validate and stage `source` for the next `Journal` to install.

    Safe during play, on any thread.
    """
    with _convert_errors(state_dir, _CANNOT_RESTORE), _stage_backup(state_dir, source) as contents:
        return contents


def format_omission_warning(error: InputError) -> str:
    return _("left out of the backup: {cause}").format(cause=error)


def _write_backup(
    state_dir: Path,
    temp_path: Path,
    target: Path,
    config: bytes | None,
    unsaved_state: UnsavedState | None,
) -> tuple[str, ...]:
    """Write the archive to `temp_path` and return the warnings."""
    directories.check_state_dir(state_dir)
    with database.convert_errors(state_dir, "read"):
        has_journal = swap.has_database_files(state_dir) or (state_dir / COPY_FILE).exists()
        if not (has_journal or unsaved_state or (state_dir / DECKS_DIR).exists()):
            raise InputError("nothing is stored here; is --state-dir right?", state_dir)
    deck_store = DeckStore(state_dir)
    extra_members, errors = _collect_user_files(state_dir, deck_store)
    unsaved_move_count = None if unsaved_state else lock.read_unsaved_count(state_dir)
    if config is not None:
        extra_members[CONFIG] = config

    def write_snapshot(db: sqlite3.Connection) -> None:
        automatic_copy.verify_journal(db, state_dir)
        try:
            with files.open_temp_file(temp_path) as file, ExitStack() as stack:
                if unsaved_state:
                    stored_db, db = db, stack.enter_context(closing(database.create_temp_db()))
                    stored_db.backup(db)
                    unsaved_state.apply_to(db)
                archive.write_archive(file, db, extra_members)
        except OSError as error:
            raise InputError(_(_CANNOT_WRITE).format(cause=error.strerror), target) from None

    _result, corruption_message = recovery.query_with_recovery(state_dir, write_snapshot)
    if (
        has_journal
        and not unsaved_state
        and not corruption_message
        and not files.get_file_size(state_dir / DATABASE_FILE)
    ):
        corruption_message = (
            "the journal is empty, and has no automatic copy; any games and settings are lost"
        )
    warnings = [f"{state_dir / DATABASE_FILE}: {corruption_message}"] if corruption_message else []
    if unsaved_move_count is not None:
        warnings.append(_format_unsaved_warning(unsaved_move_count))
    return (*warnings, *dict.fromkeys(deck_store.warnings), *map(format_omission_warning, errors))


def _format_unsaved_warning(move_count: int) -> str:
    moves = f", including {move_count} move{'s' * (move_count > 1)}" if move_count else ""
    return (
        f"left out of the backup: the changes that the running board could not save yet{moves};"
        " download a backup on the host's page, which includes them"
    )


def _collect_user_files(
    state_dir: Path, deck_store: DeckStore
) -> tuple[dict[str, Path | bytes], list[InputError]]:
    """Return the decks and label files by member name, and the errors of those left out."""
    deck_paths, errors = archive.validate_decks(deck_store)
    members: dict[str, Path | bytes] = {f"{DECKS_DIR}/{path.name}": path for path in deck_paths}
    for path in sorted((state_dir / LABELS_DIR).glob("*.toml")):
        is_readable = os.access(path, os.R_OK) and path.is_file() and path.name.isprintable()
        if is_readable and files.get_file_size(path) <= archive.MAX_MEMBER_BYTES:
            members[f"{LABELS_DIR}/{path.name}"] = path
        else:
            errors.append(InputError("this is not a label file that can be read", path))
    return members, errors


def _check_no_data_loss(
    target: Path, new_db: sqlite3.Connection, contents: BackupContents, state_dir: Path
) -> None:
    with closing(database.create_temp_db(spill_to_disk=True)) as old_db:
        try:
            missing_items = _describe_missing_items(
                old_db, archive.extract_archive(target, old_db), new_db, contents, state_dir
            )
        except archive.NewerBackupError:
            cause = "a newer partyboard made this backup"
        except InputError:
            if not contents.warnings:
                return
            cause = "this backup is damaged, but may hold what a new one would lack"
        else:
            if not missing_items:
                return
            cause = f"this backup holds {', '.join(missing_items)} that a new one would lack"
    message = f"{cause}, so it was kept; choose another name, or add --force"
    raise InputError("\n".join([message, *contents.warnings]), target)


def _describe_missing_items(
    old_db: sqlite3.Connection,
    old_contents: BackupContents,
    new_db: sqlite3.Connection,
    new_contents: BackupContents,
    state_dir: Path,
) -> list[str]:
    """Describe what `new_db` lacks. Games and settings are never deleted, so they always count.

    Users can delete other items, so those count only after corruption.
    """
    counts = {
        "game": _count_missing_games(old_db, new_db),
        "setting": len(rows.read_settings(old_db).keys() - rows.read_settings(new_db).keys()),
    }
    missing_file_dirs = [
        name.partition("/")[0] for name in old_contents.file_names - new_contents.file_names
    ]
    # Deleting a deck keeps the directory.
    if new_contents.warnings or not (state_dir / DECKS_DIR).is_dir():
        counts["deck"] = missing_file_dirs.count(DECKS_DIR)
    if new_contents.warnings:
        counts["label file"] = missing_file_dirs.count(LABELS_DIR)
        old_attachment_count = attachments.count_attachments(old_db)
        counts["attachment"] = old_attachment_count - attachments.count_attachments(new_db)
    return [
        f"{count} {item_type}{'s' * (count > 1)}"
        for item_type, count in counts.items()
        if count > 0
    ]


def _count_missing_games(old_db: sqlite3.Connection, new_db: sqlite3.Connection) -> int:
    """Count games that `new_db` lacks or has altered. IDs are ignored: lost IDs are reused."""
    old_counts, new_counts = (
        Counter(game.fingerprint for _id, game in rows.iter_past_games(db))
        for db in (old_db, new_db)
    )
    open_game = rows.read_open_game(old_db)
    is_open_game_missing = open_game is not None and not any(
        game.is_same_game(open_game) and game.starts_with(open_game)
        for _id, game in history.iter_newest_first(new_db)
    )
    return (old_counts - new_counts).total() + is_open_game_missing


def _validate_config(config: bytes | None, source: Path) -> bytes:
    if config is None:
        raise InputError("this backup holds no config; leave out --config", source)
    parse_config(config, source / CONFIG)
    return config


def _lock_directory(state_dir: Path, stack: ExitStack) -> None:
    files.create_directory(state_dir)
    try:
        stack.callback(os.close, lock.acquire_lock(state_dir))
    except lock.DirectoryLockedError:
        cause = "the board is running; stop it first, as with `sudo systemctl stop partyboard`"
        raise InputError(cause, state_dir) from None


def _check_schema_version(state_dir: Path) -> None:
    with database.convert_errors(state_dir, "read"):
        try:
            with database.open_for_reading(state_dir):
                pass
        except database.READ_ERRORS as error:
            if not database.is_corruption(error):
                raise


@contextmanager
def _stage_backup(state_dir: Path, source: Path) -> Iterator[BackupContents]:
    """Extract `source` to a staging directory, renamed to `swap.RESTORE_READY_DIR` on success."""
    _check_schema_version(state_dir)
    staging_dir = state_dir / swap.RESTORE_STAGING_DIR
    with _staging_lock, closing(database.create_temp_db(spill_to_disk=True)) as db:
        shutil.rmtree(staging_dir, ignore_errors=True)
        try:
            for name in ("", DECKS_DIR, DECK_COPIES_DIR):
                files.create_directory(staging_dir / name)
            contents = archive.extract_archive(source, db, staging_dir)
            swap.prepare_swap(staging_dir, db)
            swap.finish_swap(staging_dir, None)
            automatic_copy.update_copy(staging_dir)
            DeckStore(staging_dir).update_copies()
            yield contents
            # Remove an earlier staged restore atomically.
            if (state_dir / swap.RESTORE_READY_DIR).exists():
                (state_dir / swap.RESTORE_READY_DIR).rename(staging_dir / "superseded")
            staging_dir.rename(state_dir / swap.RESTORE_READY_DIR)
            files.fsync_path(state_dir)
        finally:
            shutil.rmtree(staging_dir, ignore_errors=True)


@contextmanager
def _convert_errors(path: Path, message_template: str) -> Iterator[None]:
    try:
        yield
    except (OSError, sqlite3.OperationalError) as error:
        cause = getattr(error, "strerror", None) or error
        raise InputError(_(message_template).format(cause=cause), path) from None
