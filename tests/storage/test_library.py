"""Tests for the deck snapshot that the engine uses."""

import threading
from queue import SimpleQueue

from firmware_host.decks.cards import Deck, Term
from firmware_host.storage.deck_store import DeckStore
from firmware_host.storage.library import LibraryReader
from tests.board import RED

PETS = Deck("Pets", ((Term("hamster"),),))


def test_slow_deck_load_does_not_block_snapshot(tmp_path, monkeypatch):
    DeckStore(tmp_path).add_deck(PETS)
    disk_ready, loaded = threading.Event(), SimpleQueue()
    monkeypatch.setattr(DeckStore, "load_for_play", lambda self, name: disk_ready.wait() and PETS)
    reader = LibraryReader(tmp_path, lambda: loaded.put(True))
    assert reader.get_snapshot(["Pets"]).loading == {"Pets"}
    disk_ready.set()
    loaded.get(timeout=60)
    library = reader.get_snapshot(["Pets"])
    assert (library.loaded["Pets"], library.loading) == (PETS, set())


def test_only_changed_deck_is_reloaded(tmp_path):
    deck_store, reader = DeckStore(tmp_path), LibraryReader(tmp_path)
    deck_store.add_deck(PETS)
    first = reader.get_snapshot(["Pets"]).loaded["Pets"]
    deck_store.add_deck(PETS._replace(name="Other"))
    assert reader.get_snapshot(["Pets"]).loaded["Pets"] is first
    deck_store.add_deck(Deck("Pets", ((Term("newt"),),)), replace=True)
    assert reader.get_snapshot(["Pets"]).loaded["Pets"].terms == [Term("newt")]


def test_game_start_is_rejected_while_deck_is_loading(board, monkeypatch):
    DeckStore(board.state_dir).add_deck(PETS)
    board.select_rows("Activity", "Cards", "Pets", "Done")
    get_snapshot = LibraryReader.get_snapshot
    with monkeypatch.context() as patch:
        patch.setattr(
            LibraryReader,
            "get_snapshot",
            lambda *a: get_snapshot(*a)._replace(loaded={}, loading={"Pets"}),
        )
        board.select_rows("Start the game")
    assert board.view.notice == "The cards are still loading"
    board.press_button(RED)
    assert board.load_record().header["decks"] == ["family", "Pets"]
