import errno
import os
import shutil
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from firmware_host.decks.cards import Deck, Term
from firmware_host.rules.activity import Mode
from firmware_host.storage.deck_store import DeckInfo, DeckStore
from firmware_host.util.errors import InputError

FORMAT_1_DIR = Path(__file__).parent / "fixtures" / "deck-store-1"
GARDEN = Deck(
    "Gärtnerei",
    red=((Term("Gießkanne", Mode.DRAW, 4, "Bringt Wasser zum Beet"),), (Term("Rechen"),)),
    grey=((Term("Rose", Mode.DRAW), Term("Tulpe", Mode.EXPLAIN), Term("Nelke", Mode.MIME)),),
    adult=True,
)


@pytest.fixture
def deck_store(tmp_path):
    return DeckStore(tmp_path)


@pytest.fixture
def garden_file(deck_store, tmp_path):
    """The file of a deck that has no automatic copy."""
    deck_store.add_deck(GARDEN)
    shutil.rmtree(tmp_path / "deck-copies")
    (path,) = (tmp_path / "decks").iterdir()
    return path


def test_deck_round_trips(deck_store, garden_file):
    assert deck_store.list_decks()[0] == [DeckInfo("Gärtnerei", adult=True, term_count=5)]
    assert deck_store.load_deck("GÄRTNEREI") == GARDEN


def test_format_1_deck_is_readable(tmp_path):
    shutil.copytree(FORMAT_1_DIR, tmp_path / "decks")
    assert DeckStore(tmp_path).load_deck("Gärtnerei") == GARDEN


def test_listing_creates_no_files(deck_store, tmp_path):
    assert deck_store.list_decks()[0] == []
    assert list(tmp_path.iterdir()) == []


def test_deck_name_is_never_used_as_path(deck_store, tmp_path):
    names = ["../up", "a/b", "a b", "حيوانات", "动物", ".", "ß" * 60]
    for name in names:
        deck_store.add_deck(GARDEN._replace(name=name))
    assert {deck.name for deck in deck_store.list_decks()[0]} == set(names)
    assert {path.parent for path in tmp_path.rglob("*.json")} == {
        tmp_path / "decks",
        tmp_path / "deck-copies",
    }


@pytest.mark.parametrize("name", ["", "  ", "x" * 61, "Family", "club", "bell\a", "\udcff"])
def test_invalid_names_are_rejected(deck_store, name):
    with pytest.raises(InputError, match="name"):
        deck_store.add_deck(GARDEN._replace(name=name))


def test_existing_deck_is_overwritten_only_with_replace(deck_store, garden_file):
    smaller = GARDEN._replace(grey=())
    with pytest.raises(InputError, match="already a deck"):
        deck_store.add_deck(smaller)
    deck_store.add_deck(smaller, replace=True)
    assert deck_store.load_deck(GARDEN.name) == smaller


def test_only_one_concurrent_add_of_a_name_succeeds(deck_store, monkeypatch):
    barrier, lock_decks = threading.Barrier(2, timeout=30), DeckStore._lock_decks
    monkeypatch.setattr(
        DeckStore, "_lock_decks", lambda self: (barrier.wait(), lock_decks(self))[1]
    )
    decks = GARDEN, GARDEN._replace(grey=())
    with ThreadPoolExecutor() as pool:
        futures = [pool.submit(deck_store.add_deck, deck) for deck in decks]
    errors = [future.exception() for future in futures]
    assert ["already a deck" in str(error) for error in errors if error] == [True]
    assert deck_store.load_deck(GARDEN.name) == decks[errors.index(None)]


def test_removed_deck_is_not_found(deck_store, garden_file):
    deck_store.remove_deck("gärtnerei")
    for action in (deck_store.load_deck, deck_store.remove_deck):
        with pytest.raises(InputError, match="no deck called"):
            action(GARDEN.name)


def test_full_disk_keeps_previous_deck(deck_store, garden_file, monkeypatch):
    def raise_enospc(_descriptor):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(os, "fsync", raise_enospc)
    with pytest.raises(InputError, match="No space left"):
        deck_store.add_deck(GARDEN._replace(grey=()), replace=True)
    assert deck_store.load_deck(GARDEN.name) == GARDEN
    assert list(garden_file.parent.iterdir()) == [garden_file]


@pytest.mark.parametrize("content", [b"", b"\xff\x00", b"[" * 5000, b'{"format": 1,\n'])
def test_corrupt_file_is_reported_and_not_modified(deck_store, garden_file, content):
    deck_store.add_deck(GARDEN._replace(name="Intact"))
    garden_file.write_bytes(content)
    assert [deck.name for deck in deck_store.list_decks()[0]] == ["Intact"]
    assert f"{garden_file}: this deck's file is damaged" in str(deck_store.list_decks()[1][0])
    assert garden_file.read_bytes() == content


def test_listing_reads_only_first_line(deck_store, garden_file):
    garden_file.write_bytes(garden_file.read_bytes()[:-20])
    assert len(deck_store.list_decks()[0]) == 1
    with pytest.raises(InputError, match="damaged"):
        deck_store.load_deck(GARDEN.name)


def test_newer_format_is_never_overwritten(deck_store, garden_file):
    newer = garden_file.read_bytes().replace(b'"format": 3', b'"format": 4')
    garden_file.write_bytes(newer)
    assert deck_store.list_decks()[0] == []
    with pytest.raises(InputError, match="newer partyboard"):
        deck_store.add_deck(GARDEN, replace=True)
    assert garden_file.read_bytes() == newer


def test_renamed_file_error_gives_expected_name(deck_store, garden_file):
    garden_file.rename(garden_file.with_name("copy.json"))
    decks, (error,) = deck_store.list_decks()
    assert decks == []
    assert garden_file.name in error.cause


@pytest.mark.skipif(os.geteuid() != 0, reason="chown requires root")
def test_deck_added_by_root_keeps_directory_owner(deck_store, tmp_path):
    os.chown(tmp_path, 1234, 5678)
    deck_store.add_deck(GARDEN)
    owners = [(path.stat().st_uid, path.stat().st_gid) for path in tmp_path.rglob("*")]
    assert owners == [(1234, 5678)] * 4


def test_deck_store_does_not_import_importer():
    script = "import sys, firmware_host.storage.deck_store; print(*sys.modules)"
    loaded_modules = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert not {"firmware_host.decks.importing", "openpyxl", "charset_normalizer"} & set(
        loaded_modules
    )
