"""Loads the user's decks and label files into the `Library` snapshot that the engine uses."""

import logging
import os
import threading
from collections.abc import Callable, Iterable, Mapping
from concurrent.futures import Future
from contextlib import suppress
from functools import partial
from pathlib import Path

from firmware_host.config.document import MAX_CONFIG_BYTES, decode_toml
from firmware_host.decks.library import LabelFile, Library, PlayableDeck
from firmware_host.decks.shipped import ADULT_DECKS, FAMILY, SHIPPED_DECKS, load_shipped_deck
from firmware_host.storage.deck_store import DeckStore, get_deck_file_name
from firmware_host.util.errors import InputError

log = logging.getLogger(__name__)


class LibraryReader:
    """Caches decks, and reloads one only when its file changes.

    With `on_loaded`, each user deck is loaded on a background thread, which then calls `on_loaded`.
    """

    def __init__(self, state_dir: Path, on_loaded: Callable[[], None] | None = None) -> None:
        self.deck_store = DeckStore(state_dir)
        self._labels_dir = state_dir / "labels"
        self._on_loaded = on_loaded
        self._file_versions: Mapping[str, object] | None = None
        self._user_decks: dict[str, bool] = {}
        self._available_decks: dict[str, bool] = {}
        # Keyed by deck name and file version.
        self._futures: dict[tuple[str, object], Future[PlayableDeck | None]] = {}

    def get_snapshot(self, requested_names: Iterable[str], *, wait: bool = False) -> Library:
        if (file_versions := self.deck_store.get_file_versions()) != self._file_versions:
            self._file_versions = file_versions
            self._user_decks = {deck.name: deck.adult for deck in self.deck_store.list_decks()[0]}
            # A user deck takes precedence over a deck that a later release ships under its name.
            shipped_decks = {name: name in ADULT_DECKS for name in SHIPPED_DECKS}
            self._available_decks = shipped_decks | self._user_decks
        requested_names = dict.fromkeys((FAMILY, *requested_names))
        names = [name for name in requested_names if name in self._available_decks]
        unlisted_files = file_versions.keys() - set(map(get_deck_file_name, self._user_decks))
        # A deck with a damaged header is not available, but its file is still there.
        unreadable_names = {
            name
            for name in requested_names
            if unlisted_files and get_deck_file_name(name) in unlisted_files
        }
        user_deck_versions = {
            name: file_versions.get(get_deck_file_name(name))
            for name in names
            if name in self._user_decks
        }
        keys = [(name, user_deck_versions.get(name)) for name in names]
        self._futures = {
            key: self._futures.get(key) or self._start_load(key[0], wait) for key in keys
        }
        completed = {
            name: future.result() for (name, _), future in self._futures.items() if future.done()
        }
        loaded = {name: deck for name, deck in completed.items() if deck}
        return Library(
            self._available_decks,
            loaded,
            self._read_label_files(),
            frozenset(names - completed.keys()),
            frozenset((completed.keys() | unreadable_names) - loaded.keys()),
        )

    def _start_load(self, name: str, wait: bool) -> Future[PlayableDeck | None]:
        future: Future[PlayableDeck | None] = Future()
        if (on_loaded := self._on_loaded) and not wait and name in self._user_decks:
            future.add_done_callback(lambda _: on_loaded())
            arguments = name, future, self.deck_store.load_for_play
            threading.Thread(
                target=self._load_deck, args=arguments, name="deck", daemon=True
            ).start()
        else:  # the caller may be the daemon thread, which must not wait for a worker process
            self._load_deck(name, future, partial(self.deck_store.load_for_play, use_worker=False))
        return future

    def _load_deck(
        self,
        name: str,
        future: Future[PlayableDeck | None],
        load_deck: Callable[[str], PlayableDeck],
    ) -> None:
        deck = None
        try:
            deck = load_deck(name) if name in self._user_decks else load_shipped_deck(name)
        except InputError as error:
            log.warning("%s", error)
        finally:
            future.set_result(deck)

    def _read_label_files(self) -> dict[str, LabelFile]:
        with suppress(OSError), os.scandir(self._labels_dir) as entries:
            paths = [Path(entry) for entry in entries if entry.name.endswith(".toml")]
            return {path.stem: LabelFile(path, _read_label_file(path)) for path in paths}
        return {}


def _read_label_file(path: Path) -> str | InputError:
    if not path.is_file():  # reading a pipe would block the daemon
        return InputError("this is not a plain file", path)
    try:
        with path.open("rb") as file:
            return decode_toml(file.read(MAX_CONFIG_BYTES + 1), path)
    except InputError as error:
        return error
    except OSError as error:
        return InputError(f"cannot read it: {error.strerror}", path)
