"""The user's decks: one JSON file per deck, with its metadata on the first line.

The metadata includes a checksum, and each file has an automatic copy that replaces it if damaged.
"""

import errno
import json
import logging
import os
import re
import shutil
import unicodedata
import zlib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO, NamedTuple

from firmware_host.decks.cards import Deck
from firmware_host.decks.dealing import LARGE_STACK_THRESHOLD
from firmware_host.decks.library import LargeDeck, PlayableDeck
from firmware_host.decks.packed import PackedCards, index_card_offsets, parse_card
from firmware_host.decks.shipped import SHIPPED_DECKS, load_shipped_deck
from firmware_host.locales import N_, _
from firmware_host.rules.track import Mode
from firmware_host.storage import directories, lock
from firmware_host.util.digest import compute_sha256
from firmware_host.util.errors import InputError
from firmware_host.util.files import (
    PRIVATE_FILE_MODE,
    create_directory,
    fsync_path,
    open_temp_file,
    replace_atomically,
)
lazy from firmware_host.util.worker_process import run_in_worker

log = logging.getLogger(__name__)

# Version 2 had no labels or checksum, and version 1 no translations or pictures either.
FORMAT_VERSION = 3
MAX_NAME_LENGTH = 60
MAX_HEADER_BYTES = 4096  # of the first line
CHUNK_BYTES = 2**16

_CANNOT_READ = N_("cannot read it: {cause}")


class DeckInfo(NamedTuple):
    name: str
    adult: bool
    term_count: int  # including the three terms of each grey card


class _Header(NamedTuple):
    info: DeckInfo
    checksum: str | None  # None before format version 3


class NewerDeckFormatError(InputError):
    """The deck file has a newer format version, so this release must not overwrite it."""


def list_shipped_decks(user_decks: list[DeckInfo]) -> list[DeckInfo]:
    """Return the shipped decks, except those whose name is used in `user_decks`."""
    decks = (
        load_shipped_deck(name)
        for name in SHIPPED_DECKS
        if all(name != deck.name for deck in user_decks)
    )
    return [DeckInfo(deck.name, deck.adult, len(deck.terms)) for deck in decks]


class DeckStore:
    """Stores user decks by case-insensitive name. Every failure raises `InputError`."""

    def __init__(self, state_dir: Path) -> None:
        self.warnings: list[str] = []  # one for each deck that was taken from its copy
        self._state_dir = state_dir
        self._directory = state_dir / directories.DECKS_DIR
        self._copies_dir = state_dir / directories.DECK_COPIES_DIR

    def __contains__(self, name: str) -> bool:
        return normalize_name(name) in (normalize_name(deck.name) for deck in self.list_decks()[0])

    def list_decks(self) -> tuple[list[DeckInfo], list[InputError]]:
        """Return each file's header, sorted by deck name, and the errors of unreadable files."""
        decks: list[DeckInfo] = []
        errors: list[InputError] = []
        try:
            paths = sorted(path for path in self._directory.iterdir() if path.suffix == ".json")
        except FileNotFoundError:
            paths = []
        except OSError as error:
            return [], [_build_io_error(_CANNOT_READ, self._directory, error)]
        for path in paths:
            try:
                decks.append(_read_header(path).info)
            except InputError as deck_error:
                if copy_header := self._find_replacement_header(path, deck_error):
                    decks.append(copy_header.info)
                else:
                    errors.append(deck_error)
        return sorted(decks, key=lambda deck: normalize_name(deck.name)), errors

    def get_file_versions(self) -> dict[str, tuple[int, int]]:
        """Return `(inode, mtime_ns)` by file name, to detect changes without opening any deck."""
        with suppress(OSError), os.scandir(self._directory) as entries:
            decks = (entry for entry in entries if entry.name.endswith(".json"))
            return {deck.name: (deck.inode(), deck.stat().st_mtime_ns) for deck in decks}
        return {}

    def load_deck(self, name: str) -> Deck:
        with self._open_deck(name) as (header, file):
            document = json.load(file)
            red = tuple(parse_card(card, 1) for card in document["red"])
            grey = tuple(parse_card(card, len(Mode)) for card in document["grey"])
        return Deck(header.name, red, grey, header.adult)

    def load_for_play(self, name: str, *, use_worker: bool = True) -> PlayableDeck:
        """Load deck `name`. A deck with over `LARGE_STACK_THRESHOLD` terms stays serialized."""
        with self._open_deck(name) as (header, file):
            if header.term_count <= LARGE_STACK_THRESHOLD:
                return self.load_deck(name)
            content = file.read()
            grey_offset = content.index(b'\n"grey"')
            red = _load_packed_cards(content, range(grey_offset), 1, use_worker)
            grey = _load_packed_cards(
                content, range(grey_offset, len(content)), len(Mode), use_worker
            )
            if len(red) + len(Mode) * len(grey) != header.term_count:
                raise ValueError
        return LargeDeck(header.name, red, grey, header.adult)

    @contextmanager
    def _open_deck(self, name: str) -> Iterator[tuple[DeckInfo, BinaryIO]]:
        path = self.find_intact_file(name)
        try:
            with path.open("rb") as file:
                yield _read_header(path).info, file
        except OSError as error:
            raise _build_io_error(_CANNOT_READ, path, error) from None
        except MemoryError:
            raise InputError(
                _(_CANNOT_READ).format(cause=os.strerror(errno.ENOMEM)), path
            ) from None
        except ValueError, TypeError, KeyError, RecursionError:
            raise _build_corruption_error(path) from None

    def find_intact_file(self, name: str) -> Path:
        """Return the path of a verified file of deck `name`, restoring a damaged one from its copy.

        If the directory cannot be written, return the path of the copy.
        """
        return self._verify_or_restore(self._get_existing_path(name))

    def update_copies(self) -> None:
        """Restore damaged or missing decks, add missing checksums, and update the copies.

        A deck that cannot be processed is skipped; loading it reports the error.
        """
        names = {
            path.name
            for directory in (self._directory, self._copies_dir)
            for path in directory.glob("*.json")
        }
        for path in (self._directory / name for name in sorted(names)):
            with suppress(InputError, OSError):
                if self._verify_or_restore(path) == path:
                    with self._lock_decks():
                        self._update_copy(path)

    def _update_copy(self, path: Path) -> None:
        header = _read_header(path)
        if header.checksum is None:
            _write_deck_file(path, header.info, _iter_card_chunks(path))
        with suppress(InputError):
            if _verify_file(self._copies_dir / path.name) == header:
                return
        create_directory(self._copies_dir)
        _copy_verified_file(path, self._copies_dir / path.name)

    def _verify_or_restore(self, path: Path) -> Path:
        try:
            _verify_file(path)
        except InputError as error:
            if (header := self._find_replacement_header(path, error)) is None:
                raise
            copy_path = self._copies_dir / path.name
            try:
                _verify_file(copy_path)
            except InputError:
                raise error from None
        else:
            return path
        report = f'the deck "{header.info.name}" was damaged, and is taken from its automatic copy'
        try:
            with self._lock_decks():
                if not self._restore_from_copy(path, report):
                    return path
        except OSError:
            path = copy_path
        log.warning("%s: %s", self._state_dir, report)
        self.warnings.append(report)
        return path

    def _restore_from_copy(self, path: Path, report: str) -> bool:
        """Return False if another process has restored or replaced `path` meanwhile."""
        with suppress(InputError):
            _verify_file(path)
            return False
        if path.exists():
            quarantine_dir = directories.create_numbered_directory(self._state_dir, "damaged")
            try:
                with suppress(OSError):  # FAT has no hard links
                    os.link(path, quarantine_dir / path.name)
                _copy_verified_file(self._copies_dir / path.name, path)
            except OSError:
                shutil.rmtree(quarantine_dir, ignore_errors=True)
                raise
            directories.write_report(quarantine_dir, report)
        else:
            _copy_verified_file(self._copies_dir / path.name, path)
        return True

    def _find_replacement_header(self, path: Path, error: InputError) -> _Header | None:
        """Return the header of the copy of `path`, if the copy may replace it after `error`."""
        with suppress(InputError, OSError):
            header = _read_header(self._copies_dir / path.name)
            if not isinstance(error, NewerDeckFormatError):
                return header
            # The checksum covers the version, so an equal one means that the version is damaged.
            with path.open("rb") as file:
                if f'"{header.checksum}"'.encode() in file.readline(MAX_HEADER_BYTES):
                    return header
        return None

    @contextmanager
    def _lock_decks(self) -> Iterator[None]:
        create_directory(self._state_dir)
        create_directory(self._directory)
        with lock.hold_lock(self._directory):
            yield

    def validate_new_name(self, name: str, *, replace: bool) -> str:
        """Validate `name` and return it normalized.

        Previews call this too, so they match `add_deck`.
        """
        name = validate_name(name)
        if replace:
            self._check_format_version(self._get_path(name))
        elif get_deck_file_name(name) in self.get_file_versions():
            raise InputError(_('there is already a deck called "{name}"').format(name=name))
        return name

    def add_deck(self, deck: Deck, replace: bool = False) -> None:
        name = self.validate_new_name(deck.name, replace=replace)
        path, info = self._get_path(name), DeckInfo(name, deck.adult, len(deck.terms))
        try:
            with self._lock_decks():
                self.validate_new_name(name, replace=replace)  # another process may have added it
                _write_deck_file(path, info, (text.encode() for text in _serialize_cards(deck)))
                (self._copies_dir / path.name).unlink(missing_ok=True)
                with suppress(OSError):  # `update_copies` retries
                    self._update_copy(path)
        except OSError as error:
            raise _build_io_error(N_("cannot write it: {cause}"), self._directory, error) from None

    def remove_deck(self, name: str) -> None:
        path = self._get_existing_path(name)
        try:
            with self._lock_decks():
                for file_path in (self._copies_dir / path.name, path):
                    with suppress(FileNotFoundError):
                        file_path.unlink()
                        fsync_path(file_path.parent)
        except OSError as error:
            raise _build_io_error(N_("cannot remove it: {cause}"), path, error) from None

    def _get_path(self, name: str) -> Path:
        return self._directory / get_deck_file_name(name)

    def _get_existing_path(self, name: str) -> Path:
        path = self._get_path(name)
        try:
            path.stat()
        except FileNotFoundError:
            raise InputError(f'you have no deck called "{name}"') from None
        except OSError as error:
            raise _build_io_error(_CANNOT_READ, self._directory, error) from None
        return path

    def _check_format_version(self, path: Path) -> None:
        try:
            _read_header(path)
        except NewerDeckFormatError:
            raise
        except InputError:
            return  # missing or corrupt, so it may be replaced


def get_deck_file_name(name: str) -> str:
    """Return a slug of `name` plus a digest, which keeps non-Latin names distinct."""
    key = normalize_name(name)
    digest = compute_sha256(key)[:12]
    return "-".join([*re.findall("[a-z0-9]+", key[:30]), digest]) + ".json"


def normalize_name(name: str) -> str:
    """Return a comparison key that ignores case, spacing and Unicode normalization form."""
    return unicodedata.normalize("NFC", " ".join(name.split())).casefold()


def validate_name(name: str) -> str:
    name = unicodedata.normalize("NFC", " ".join(name.split()))
    if not 0 < len(name) <= MAX_NAME_LENGTH:
        raise InputError(
            _("a deck's name must have 1 to {most} characters").format(most=MAX_NAME_LENGTH)
        )
    if any(unicodedata.category(character) in ("Cc", "Cs") for character in name):
        raise InputError(_("a deck's name must be printable text"))
    if normalize_name(name) in SHIPPED_DECKS:
        raise InputError(
            _('"{name}" is the name of a deck that comes with the board').format(name=name)
        )
    return name


def _load_packed_cards(
    content: bytes, byte_range: range, terms_per_card: int, use_worker: bool
) -> PackedCards:
    """With `use_worker`, validate in a child process: a thread would delay button handling."""
    arguments = content, byte_range, terms_per_card
    offsets = (
        run_in_worker(index_card_offsets, *arguments)
        if use_worker
        else index_card_offsets(*arguments)
    )
    return PackedCards(content, byte_range, offsets)


def _read_header(path: Path) -> _Header:
    try:
        with path.open("rb") as file:
            return _parse_header(file, path)
    except OSError as error:
        raise _build_io_error(_CANNOT_READ, path, error) from None


def _parse_header(file: BinaryIO, path: Path) -> _Header:
    try:
        header = json.loads(file.readline(MAX_HEADER_BYTES).rstrip(b",\r\n") + b"}")
    except ValueError, RecursionError:
        raise _build_corruption_error(path) from None
    match header:
        case {"format": int(version)} if version > FORMAT_VERSION:
            raise NewerDeckFormatError(
                _("a newer partyboard wrote this deck; upgrade to use it"), path
            )
        case {"format": int(version), "name": str(name), "adult": bool(adult), "size": int(size)}:
            if path.name != (expected_name := get_deck_file_name(name)):
                raise InputError(f"this deck's file must be called {expected_name}", path)
            if ("checksum" in header) == (version == FORMAT_VERSION):
                return _Header(DeckInfo(name, adult, size), header.get("checksum"))
    raise _build_corruption_error(path)


def _verify_file(path: Path) -> _Header:
    """Return the header of `path`. Raise `InputError` if the file does not match its checksum."""
    try:
        with path.open("rb") as file:
            header = _parse_header(file, path)
            checksum = _compute_header_checksum(header.info)
            for chunk in _iter_chunks(file):
                checksum = zlib.crc32(chunk, checksum)
    except OSError as error:
        raise _build_io_error(_CANNOT_READ, path, error) from None
    if header.checksum not in (None, f"{checksum:08x}"):
        raise _build_corruption_error(path)
    return header


def _compute_header_checksum(info: DeckInfo) -> int:
    return zlib.crc32(_serialize_header(info, 0))


def _iter_chunks(file: BinaryIO) -> Iterator[bytes]:
    return iter(lambda: file.read(CHUNK_BYTES), b"")


def _iter_card_chunks(path: Path) -> Iterator[bytes]:
    """Yield all after the first line, then close `path`: Windows cannot replace an open file."""
    with path.open("rb") as file:
        file.readline(MAX_HEADER_BYTES)
        yield from _iter_chunks(file)


def _write_deck_file(path: Path, info: DeckInfo, card_chunks: Iterable[bytes]) -> None:
    with (
        replace_atomically(path, PRIVATE_FILE_MODE, unnamed=True) as temp_path,
        open_temp_file(temp_path) as file,
    ):
        file.write(_serialize_header(info, 0))
        checksum = _compute_header_checksum(info)
        for chunk in card_chunks:
            file.write(chunk)
            checksum = zlib.crc32(chunk, checksum)
        file.seek(0)
        file.write(_serialize_header(info, checksum))


def _copy_verified_file(source: Path, target: Path) -> None:
    _verify_file(source)
    with (
        source.open("rb") as source_file,
        replace_atomically(target, PRIVATE_FILE_MODE, unnamed=True) as temp_path,
        open_temp_file(temp_path) as target_file,
    ):
        shutil.copyfileobj(source_file, target_file)


def _serialize_header(info: DeckInfo, checksum: int) -> bytes:
    """Return the first line, whose length does not depend on `checksum`."""
    header = {
        "format": FORMAT_VERSION,
        "name": info.name,
        "adult": info.adult,
        "size": info.term_count,
        "checksum": f"{checksum:08x}",
    }
    return f"{json.dumps(header, ensure_ascii=False)[:-1]},\n".encode(errors="replace")


def _serialize_cards(deck: Deck) -> Iterator[str]:
    encode = json.JSONEncoder(ensure_ascii=False).encode
    for opening, cards in (('"red": [\n', deck.red), (',\n"grey": [\n', deck.grey)):
        yield opening
        for index, card in enumerate(cards):
            yield ",\n" * bool(index) + encode([term.to_json() for term in card])
        yield "\n]"
    yield "}\n"


def _build_corruption_error(path: Path) -> InputError:
    return InputError(_("this deck's file is damaged; add the deck again or delete the file"), path)


def _build_io_error(message: str, path: Path, error: OSError) -> InputError:
    return InputError(_(message).format(cause=error.strerror), path)
