"""The backup format: a zip of plain JSON, independent of the database schema version.

Members that can be large are written and read one line at a time.
"""

import base64
import shutil
import sqlite3
import zipfile
import zlib
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import IO, Any, NamedTuple

from firmware_host.locales import _
from firmware_host.storage import attachments, history, rows
from firmware_host.storage.attachments import Attachment
from firmware_host.storage.deck_store import DeckStore
from firmware_host.storage.directories import DECKS_DIR, LABELS_DIR
from firmware_host.storage.schema import CorruptDataError
from firmware_host.util import files
from firmware_host.util.errors import InputError

# Version 2 had decks without checksums and at most 16 MiB of attachments. Version 1 kept marks in
# the manifest and had no attachments or labels.
FORMAT_VERSION = 3
MANIFEST = "partyboard.json"  # format version, member names and settings
GAMES = "games.jsonl"
MARKS = "marks.jsonl"
ATTACHMENTS = "attachments.jsonl"
CONFIG = "config.toml"

MIB = 2**20
MAX_MEMBER_BYTES = 32 * MIB  # per line, and per member except decks and the JSONL files
MAX_TERM_BYTES = 5000  # JSON size of the longest term and definition, fully escaped
MAX_DECK_BYTES = 512 * MIB  # 100,000 terms of MAX_TERM_BYTES
MAX_MEMBER_COUNT = 50_000

_SUFFIXES = {DECKS_DIR: ".json", LABELS_DIR: ".toml"}
# zipfile raises any of these for a damaged file.
_CORRUPT_ZIP_ERRORS = (
    zipfile.BadZipFile,
    zlib.error,
    EOFError,
    RuntimeError,
    ValueError,
    OverflowError,
)


class BackupContents(NamedTuple):
    game_count: int
    deck_count: int
    config: bytes | None
    file_names: frozenset[str] = frozenset()  # zip member names of the decks and labels
    warnings: tuple[str, ...] = ()  # data that was damaged or omitted at backup time


class NewerBackupError(InputError):
    """The backup's format version is greater than `FORMAT_VERSION`."""


def is_backup(path: Path) -> bool:
    try:
        with zipfile.ZipFile(path) as archive:
            return MANIFEST in archive.namelist()
    except (*_CORRUPT_ZIP_ERRORS, OSError):
        return False


def validate_decks(deck_store: DeckStore) -> tuple[list[Path], list[InputError]]:
    """Return the paths of the decks that load, and the errors of those that do not.

    A deck that had to be taken from its automatic copy adds to `deck_store.warnings`.
    """
    decks, errors = deck_store.list_decks()
    valid_paths = []
    for deck in decks:
        try:
            size = files.get_file_size(path := deck_store.find_intact_file(deck.name))
            if size > min(max(MAX_MEMBER_BYTES, deck.term_count * MAX_TERM_BYTES), MAX_DECK_BYTES):
                raise InputError("this file is too large for the terms that it holds", path)
            try:
                deck_store.load_for_play(deck.name)
            except InputError:
                if size > MAX_MEMBER_BYTES:
                    raise
                # Fallback for a file without one card per line; needs more RAM.
                deck_store.load_deck(deck.name)
        except InputError as error:
            errors.append(error)
        else:
            valid_paths.append(path)
    return sorted(valid_paths), errors


def write_archive(
    file: IO[bytes], db: sqlite3.Connection, extra_members: Mapping[str, Path | bytes]
) -> None:
    names = [GAMES, MARKS, ATTACHMENTS, *extra_members]
    manifest = {
        "format": FORMAT_VERSION,
        "files": names,
        "settings": rows.read_settings(db),
    }
    marks = ([kind, key] for kind, keys in rows.read_marks(db).items() for key in sorted(keys))
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        _write_json_lines(archive, MANIFEST, [manifest])
        _write_json_lines(archive, GAMES, _iter_game_records(db))
        _write_json_lines(archive, MARKS, marks)
        _write_json_lines(archive, ATTACHMENTS, _iter_attachment_records(db))
        for name, content in extra_members.items():
            with archive.open(name, "w") as member:
                if isinstance(content, bytes):
                    member.write(content)
                else:
                    with content.open("rb") as source:
                        shutil.copyfileobj(source, member)


def extract_archive(
    path: Path, db: sqlite3.Connection, output_directory: Path | None = None
) -> BackupContents:
    """Validate the backup at `path` and load it into the empty journal `db`.

    Decks and labels are extracted to `output_directory`. If it is None, only their checksums are
    verified.
    """
    with open_archive(path) as archive, db:
        if output_directory:
            _check_disk_space(archive, output_directory, path)
        db.execute("BEGIN")
        _load_manifest(archive, db, path)
        game_count = _load_json_lines(archive, GAMES, lambda line: _insert_game(db, line), path)
        _load_json_lines(archive, MARKS, lambda line: _insert_mark(db, line), path)
        _load_json_lines(archive, ATTACHMENTS, lambda line: _insert_attachment(db, line), path)
        attachments.delete_orphans(db)
        names = frozenset(filter(_get_member_directory, archive.namelist()))
        for name in names:
            _extract_file(archive, name, output_directory)
        if output_directory and (errors := validate_decks(DeckStore(output_directory))[1]):
            name = repr(Path(errors[0].file or "").name)
            raise InputError(
                _("{name} in it: {cause}").format(name=name, cause=errors[0].cause), path
            )
        deck_count = sum(_get_member_directory(name) == DECKS_DIR for name in names)
        config = archive.read(CONFIG) if CONFIG in archive.namelist() else None
    return BackupContents(game_count, deck_count, config, names)


@contextmanager
def open_archive(path: Path) -> Iterator[zipfile.ZipFile]:
    try:
        if not path.is_file():
            raise InputError("this is not a file" if path.exists() else "no such file", path)
        with path.open("rb") as file, zipfile.ZipFile(file) as archive:
            _validate_members(archive, path)
            yield archive
    except (*_CORRUPT_ZIP_ERRORS, CorruptDataError) as error:
        message = _("this is not a whole partyboard backup ({cause})")
        raise InputError(message.format(cause=error), path) from None
    except (OSError, sqlite3.Error) as error:
        cause = getattr(error, "strerror", None) or error
        raise InputError(_("cannot unpack it: {cause}").format(cause=cause), path) from None


def _write_json_lines(archive: zipfile.ZipFile, name: str, lines: Iterable[object]) -> None:
    # `open` writes no timestamp, whereas `writestr` fails if the system clock is before 1980.
    with archive.open(name, "w") as member:
        for line in lines:
            member.write(rows.encode_json(line).encode() + b"\n")


def _iter_game_records(db: sqlite3.Connection) -> Iterator[object]:
    last_closed_id = rows.get_last_closed_id(db)
    for game_id, game in history.iter_newest_first(db):
        if not game.is_erased_on_close:
            yield {"id": game_id if game_id <= last_closed_id else None, **game._asdict()}


def _iter_attachment_records(db: sqlite3.Connection) -> Iterator[object]:
    open_game = rows.read_open_game(db)
    for game, name, content in attachments.iter_oldest_first(db):
        if game != attachments.OPEN_GAME_ID or (open_game and not open_game.is_erased_on_close):
            yield {"game": game or None, "name": name, "base64": base64.b64encode(content).decode()}


def _get_member_directory(name: str) -> str | None:
    """Return the directory of an extractable member, else None, to prevent path traversal."""
    directory, _slash, base_name = name.partition("/")
    is_known_type = directory in _SUFFIXES and base_name.endswith(_SUFFIXES[directory])
    return directory if is_known_type and "/" not in base_name else None


def _validate_members(archive: zipfile.ZipFile, path: Path) -> None:
    members = archive.infolist()
    if len(members) > MAX_MEMBER_COUNT:
        raise InputError(f"a backup may hold at most {MAX_MEMBER_COUNT:,} files", path)
    for member in members:
        max_bytes = (
            MAX_DECK_BYTES
            if _get_member_directory(member.filename) == DECKS_DIR
            else MAX_MEMBER_BYTES
        )
        if member.filename not in (GAMES, MARKS, ATTACHMENTS) and member.file_size > max_bytes:
            raise InputError(f"{member.filename!r} in it is over {max_bytes // MIB} MiB", path)
        if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise CorruptDataError("it is packed by a method other than deflate")
    for name in (MANIFEST, GAMES):
        if name not in archive.namelist():
            raise CorruptDataError(_("it has no {name}").format(name=name))


def _check_disk_space(archive: zipfile.ZipFile, output_directory: Path, path: Path) -> None:
    required_bytes = sum(member.file_size for member in archive.infolist())
    if required_bytes > (free_bytes := shutil.disk_usage(output_directory).free):
        cause = _("it unpacks to {needed:,.1f} MiB, and the disk has {free:,.1f} MiB free")
        raise InputError(cause.format(needed=required_bytes / MIB, free=free_bytes / MIB), path)


def _load_manifest(archive: zipfile.ZipFile, db: sqlite3.Connection, path: Path) -> None:
    match manifest := rows.decode_json(archive.read(MANIFEST)):
        case {"format": int(version)} if version > FORMAT_VERSION:
            raise NewerBackupError(
                _("a newer partyboard made this backup; upgrade to restore it"), path
            )
        case {"format": int(), "files": names, "settings": dict(settings)} if isinstance(
            marks := manifest.get("marks", {}), dict
        ):
            # Zip checksums do not cover the member list.
            if missing := rows.validate_keys(names) - set(archive.namelist()):
                raise CorruptDataError(f"{min(missing)!r} is missing")
            rows.write_settings(db, settings)
            for kind, keys in marks.items():
                rows.insert_marks(db, kind, rows.validate_keys(keys))
        case _:
            raise CorruptDataError(f"its {MANIFEST} is malformed")


def _load_json_lines(
    archive: zipfile.ZipFile, name: str, insert_record: Callable[[Any], None], path: Path
) -> int:
    if name not in archive.namelist():
        return 0
    line_count = 0
    with archive.open(name) as member:
        while line := member.readline(MAX_MEMBER_BYTES):
            line_count += 1
            try:
                insert_record(rows.decode_json(line))
            except CorruptDataError, sqlite3.IntegrityError:
                cause = _("line {line} of its {name} is malformed, too long or a repeat")
                raise InputError(cause.format(line=line_count, name=name), path) from None
    return line_count


def _insert_game(db: sqlite3.Connection, record: Any) -> None:
    if not isinstance(record, dict):
        raise CorruptDataError
    game = rows.validate_game(*map(record.get, rows.StoredGame._fields))
    match record:
        case {"id": None} if rows.read_open_game(db) is None:
            rows.write_open_game(db, game)
        case {"id": int(game_id)} if 0 < game_id <= rows.MAX_GAME_ID:
            rows.insert_past_game(db, game_id, game)
        case _:
            raise CorruptDataError


def _insert_mark(db: sqlite3.Connection, record: Any) -> None:
    match record:
        case [str(kind), str(key)]:
            db.execute("INSERT INTO marks VALUES (?, ?)", (kind, rows.encode_json(key)))
        case _:
            raise CorruptDataError


def _insert_attachment(db: sqlite3.Connection, record: Any) -> None:
    match record:
        case {"game": int() | None as game, "name": name, "base64": str(text)}:
            content = base64.b64decode(text, validate=True)
            if attachments.is_valid_attachment(name, content):
                attachments.insert_attachment(
                    db, Attachment(game or attachments.OPEN_GAME_ID, name, content)
                )
                return
    raise CorruptDataError


def _extract_file(archive: zipfile.ZipFile, name: str, output_directory: Path | None) -> None:
    with archive.open(name) as member:
        if output_directory is None:
            while member.read(MIB):
                pass
            return
        files.create_directory((output_directory / name).parent)
        with (
            files.replace_atomically(output_directory / name, files.PRIVATE_FILE_MODE) as temp_path,
            files.open_temp_file(temp_path) as file,
        ):
            while line := member.readline(MAX_MEMBER_BYTES + 1):
                if len(line) > MAX_MEMBER_BYTES:
                    raise CorruptDataError(
                        f"{name!r} has a line of over {MAX_MEMBER_BYTES // MIB} MiB"
                    )
                file.write(line)
