"""The version 3 journal, deck and backup load completely. `generate_fixtures` describes them."""

import shutil
import sqlite3
from contextlib import closing

import pytest

from firmware_host.engine.party.participants import Participants
from firmware_host.engine.party.votes import get_leading_drawings
from firmware_host.render.drawing import unpack_drawing
from firmware_host.storage import history
from firmware_host.storage.backup import create_backup, restore_backup
from firmware_host.storage.database import DATABASE_FILE
from firmware_host.storage.deck_store import DeckStore
from tests.board import BLUE, RED, BoardHarness
from tests.storage.generate_fixtures import CONFIG, FIXTURES_DIR, PETS, write_fixtures
from tests.storage.helpers import load_saved_state


@pytest.fixture
def journal_dir(tmp_path):
    shutil.copytree(FIXTURES_DIR / "deck-store-3", tmp_path / "journal" / "decks")
    with closing(sqlite3.connect(tmp_path / "journal" / DATABASE_FILE)) as db:
        db.executescript((FIXTURES_DIR / "journal-3.sql").read_text(encoding="utf-8"))
    return tmp_path / "journal"


@pytest.fixture
def restored_dir(tmp_path):
    restore_backup(tmp_path / "restored", FIXTURES_DIR / "backup-3.zip", tmp_path / "config.toml")
    assert (tmp_path / "config.toml").read_bytes() == CONFIG
    return tmp_path / "restored"


@pytest.fixture(params=["journal_dir", "restored_dir"])
def loaded_dir(request):
    return request.getfixturevalue(request.param)


def test_all_checksums_match(loaded_dir, tmp_path):
    assert create_backup(loaded_dir, tmp_path / "party.zip").warnings == ()


def test_deck_keeps_translations_picture_and_labels(loaded_dir):
    assert DeckStore(loaded_dir).load_deck("Pets") == PETS


def test_games_keep_result_participants_drawings_and_vote(loaded_dir):
    standings = [game.standing for game in history.list_games(loaded_dir)]
    assert standings == ["Blue is next", "Blue won (Ann, Cy)"]
    header = history.get_record(loaded_dir, 1).header
    assert [person.name for person in Participants.from_header(header)] == ["Ann", "Bob", "Cy"]
    names = history.list_attachment_names(loaded_dir, 1)
    assert len(names) == 2
    assert all(unpack_drawing(history.get_attachment(loaded_dir, 1, name)) for name in names)
    assert get_leading_drawings(header) == {names[0]: 1}


def test_open_game_resumes(loaded_dir):
    assert load_saved_state(loaded_dir).marks["dealt"]
    with BoardHarness(loaded_dir) as board:
        board.power_on().press_button(RED)
        board.play_turn(BLUE)
        assert board.load_record().lines[-1]["guesser"] == BLUE
        assert not board.daemon.engine.context.status.faults


def test_journal_restores_party(journal_dir):
    party = load_saved_state(journal_dir).party
    people = party.people.members
    assert [person.name for person in people] == ["Ann", "Bob", "Cy", "Child 1"]
    assert [term.text for person in people for term in person.terms] == ["Quokka disco"]
    assert (len(party.browsers), len(party.tally), party.phones_enabled) == (4, 1, True)


def test_current_versions_have_fixtures(tmp_path):
    write_fixtures(tmp_path)
    assert [(FIXTURES_DIR / path.name).exists() for path in tmp_path.iterdir()] == [True] * 3
