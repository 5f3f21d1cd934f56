"""Quarantined journals must not contain an erase-on-close game or the party."""

import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from firmware_host.engine.journal_entries import GameClosed, GameStarted, PartySaved
from firmware_host.engine.party.people import People, Person
from firmware_host.engine.party.state import PartyState
from firmware_host.storage import history
from firmware_host.storage.backup import create_backup, restore_backup, stage_restore
from firmware_host.storage.database import DATABASE_FILE
from firmware_host.storage.journal import Journal
from tests.storage.helpers import (
    RACE_HEADER,
    load_saved_state,
    make_move,
    overwrite_bytes,
    read_all_bytes,
    write_entries,
)

PARTY = PartyState(people=People((Person("id", "Secret Sam"),)))
ERASED_GAME_ENTRIES = [
    GameStarted({"game": "dare", "names": ["Secret Sam"]}),
    make_move(1, note="Secret move"),
]


@pytest.mark.parametrize("restore_function", [restore_backup, stage_restore])
def test_restore_erases_game_from_replaced_journal(state_dir, tmp_path, restore_function):
    write_entries(state_dir, GameStarted(RACE_HEADER), make_move(10))
    create_backup(state_dir, tmp_path / "valid.zip")
    write_entries(state_dir, GameStarted(RACE_HEADER), make_move(7), *ERASED_GAME_ENTRIES)
    restore_function(state_dir, tmp_path / "valid.zip")
    load_saved_state(state_dir)
    assert b"Secret" not in read_all_bytes(state_dir)
    assert history.get_record(state_dir / "replaced-1").lines == ({"steps": 7},)


def test_game_is_erased_after_corruption_of_any_page(tmp_path, state_dir):
    write_entries(state_dir, *ERASED_GAME_ENTRIES)
    for page in range((state_dir / DATABASE_FILE).stat().st_size // 4096):
        directory = tmp_path / str(page)
        write_entries(directory, GameStarted(RACE_HEADER), make_move(10), *ERASED_GAME_ENTRIES)
        overwrite_bytes(directory / DATABASE_FILE, page * 4096, bytes(4096))
        for _ in range(2):  # some corruption is detected only after the game ends
            with closing(Journal(directory)) as journal:
                journal.write([GameClosed(erase=True)])
        assert b"Secret" not in read_all_bytes(directory), page


@pytest.mark.parametrize("restore_function", [restore_backup, stage_restore])
def test_restore_erases_party_from_replaced_journal(state_dir, tmp_path, restore_function):
    write_entries(state_dir, GameStarted(RACE_HEADER), make_move(7), PartySaved(PARTY))
    create_backup(state_dir, tmp_path / "valid.zip")
    restore_function(state_dir, tmp_path / "valid.zip")
    load_saved_state(state_dir)
    assert b"Secret" not in read_all_bytes(state_dir)
    assert history.get_record(state_dir / "replaced-1").lines == ({"steps": 7},)


def test_party_is_erased_from_damaged_journal_and_kept_in_recovered_one(state_dir):
    write_entries(state_dir, GameStarted(RACE_HEADER), PartySaved(PARTY))
    overwrite_bytes(state_dir / DATABASE_FILE, 0, bytes(100))
    assert load_saved_state(state_dir).party == PARTY
    assert b"Secret" not in read_all_bytes(state_dir / "damaged-1")


def test_start_erases_guest_terms_that_earlier_release_left(state_dir):
    (directory := state_dir / "replaced-1").mkdir(parents=True)
    with closing(sqlite3.connect(directory / DATABASE_FILE)) as db:
        db.executescript((Path(__file__).parent / "fixtures" / "journal-2.sql").read_text("utf-8"))
    load_saved_state(state_dir)
    assert b"Quokka" not in read_all_bytes(state_dir)
    assert len(history.list_games(directory)) == 3


def test_lost_party_is_reported(state_dir, caplog):
    write_entries(state_dir, GameStarted(RACE_HEADER), PartySaved(PARTY))
    (state_dir / DATABASE_FILE).unlink()
    assert load_saved_state(state_dir).party is None
    assert "their unplayed terms and the tally are lost" in caplog.text
