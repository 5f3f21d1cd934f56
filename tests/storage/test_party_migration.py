"""Journals of versions 1 and 2 migrate to the schema that stores `PartyState`."""

import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from firmware_host.engine.journal_entries import PartySaved
from firmware_host.engine.party.state import PartyState
from firmware_host.storage import history, schema
from firmware_host.storage.database import DATABASE_FILE
from firmware_host.storage.journal import Journal
from tests.storage.helpers import load_saved_state, read_all_bytes

FIXTURES_DIR = Path(__file__).parent / "fixtures"


def load_fixture(state_dir, path, extra_sql=""):
    state_dir.mkdir(parents=True, exist_ok=True)
    with closing(sqlite3.connect(state_dir / DATABASE_FILE)) as db:
        db.executescript(path.read_text(encoding="utf-8") + extra_sql)


@pytest.mark.parametrize(("version", "member_count"), [(1, 0), (2, 4)])
def test_migration_keeps_games_and_party(state_dir, version, member_count):
    load_fixture(state_dir, FIXTURES_DIR / f"journal-{version}.sql")
    expected_games = history.list_games(state_dir)
    with closing(Journal(state_dir)) as journal:
        assert journal.fault is None
    with closing(sqlite3.connect(state_dir / DATABASE_FILE)) as db:
        assert schema.get_version(db) == len(schema.MIGRATIONS)
    saved = load_saved_state(state_dir)
    assert len((saved.party or PartyState()).people.members) == member_count
    assert not {"people", "evening"} & saved.settings.keys()
    assert history.list_games(state_dir) == expected_games


def test_migrated_party_is_erased_without_trace(state_dir):
    load_fixture(state_dir, FIXTURES_DIR / "journal-2.sql")
    with closing(Journal(state_dir)) as journal:
        journal.write([PartySaved(None)])
        assert b"Quokka" not in read_all_bytes(state_dir)


@pytest.mark.parametrize("value", ["{", "[]", '{"everyone": [null], "tvs": []}'])
def test_malformed_version_2_party_is_dropped(state_dir, value):
    update_sql = f"UPDATE fleeting_settings SET value = '{value}' WHERE key = 'people';"
    load_fixture(state_dir, FIXTURES_DIR / "journal-2.sql", update_sql)
    with closing(Journal(state_dir)) as journal:
        assert (journal.fault, journal.saved_state.party) == (None, None)
        assert journal.saved_state.game
