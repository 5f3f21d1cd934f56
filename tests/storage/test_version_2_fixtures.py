"""The journal, deck and backup that commit 5f54d2f wrote during one party load completely.

Ann, Bob and Cy joined by phone, and one child was added on the board. Blue won two games. In the
third, Ann has drawn one term and the child has looked at the next card.
"""

import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from firmware_host.decks.cards import Deck, Term
from firmware_host.engine.party.participants import Participants
from firmware_host.engine.party.tally import compute_tally
from firmware_host.engine.party.votes import get_leading_drawings
from firmware_host.render.drawing import unpack_drawing
from firmware_host.rules.track import Mode
from firmware_host.storage import history
from firmware_host.storage.backup import restore_backup
from firmware_host.storage.database import DATABASE_FILE
from firmware_host.storage.deck_store import DeckStore
from tests.board import BLUE, ORANGE, RED, BoardHarness
from tests.storage.helpers import load_saved_state

FIXTURES_DIR = Path(__file__).parent / "fixtures"
DOG = Term("dog", Mode.MIME, None, "Barks", (("de", "Hund"), ("en", "dog")), "🐕")
PETS = Deck(
    "Pets",
    red=((DOG,), (Term("goldfish", split=4),)),
    grey=((Term("cat", Mode.DRAW), Term("newt", Mode.EXPLAIN), Term("hen", Mode.MIME)),),
)
STROKE = [[100, 100, 0, 1, 0], [900, 500, 1]]
SEATS = [("Child 1", ORANGE), ("Ann", BLUE), ("Bob", ORANGE), ("Cy", BLUE)]


@pytest.fixture
def journal_dir(tmp_path):
    shutil.copytree(FIXTURES_DIR / "deck-store-2", tmp_path / "journal" / "decks")
    with closing(sqlite3.connect(tmp_path / "journal" / DATABASE_FILE)) as db:
        db.executescript((FIXTURES_DIR / "journal-2.sql").read_text(encoding="utf-8"))
    return tmp_path / "journal"


@pytest.fixture
def restored_dir(tmp_path):
    restore_backup(tmp_path / "restored", FIXTURES_DIR / "backup-2.zip", tmp_path / "config.toml")
    return tmp_path / "restored"


@pytest.fixture(params=["journal_dir", "restored_dir"])
def loaded_dir(request):
    return request.getfixturevalue(request.param)


def test_deck_keeps_translations_and_picture(loaded_dir):
    assert DeckStore(loaded_dir).load_deck("Pets") == PETS


def test_games_keep_results_participants_drawings_and_votes(loaded_dir):
    games = history.list_games(loaded_dir)
    assert [(game.id, game.moves, game.standing) for game in games] == [
        (3, 1, "Orange is next"),
        (2, 3, "Blue won (Ann, Cy)"),
        (1, 3, "Blue won (Ann, Cy)"),
    ]
    for game in games:
        header = history.get_record(loaded_dir, game.id).header
        participants = Participants.from_header(header)
        assert [(participant.name, participant.seat) for participant in participants] == SEATS
        (name,) = history.list_attachment_names(loaded_dir, game.id)
        assert unpack_drawing(history.get_attachment(loaded_dir, game.id, name)) == STROKE
        assert get_leading_drawings(header) == ({} if game.id == 3 else {name: 2})


def test_settings_and_marks_are_loaded(loaded_dir):
    saved = load_saved_state(loaded_dir)
    assert saved.settings["last_red_card"] == ["spider's web"]
    assert len(saved.marks["dealt"]) == 18


def test_open_game_resumes_with_same_card(loaded_dir):
    with BoardHarness(loaded_dir) as board:
        board.power_on().press_button(RED)
        assert (board.screen_name, board.game.positions) == ("ReadyScreen", (7, 5))
        assert (board.term.to_language("de").text, board.term.picture) == ("Spinnennetz", "🕸")
        board.play_turn(ORANGE)
        last_line = board.load_record().lines[-1]
        assert (last_line["presenter"], last_line["timer"]) == ("Child 1", 90)


def test_journal_restores_people_guest_terms_and_tally(journal_dir):
    with BoardHarness(journal_dir) as board:
        context = board.power_on().daemon.engine.context
    people = context.party.people.members
    assert [(person.name, person.team) for person in people] == SEATS
    assert [person.name for person in people if person.phone] == ["Ann", "Bob", "Cy"]
    assert [person.name for person in people if person.child] == ["Child 1"]
    assert [(person.name, term.text) for person in people for term in person.terms] == [
        ("Bob", "Quokka disco"),
        ("Cy", "Sock puppet"),
    ]
    assert len(context.party.browsers) == 4  # three phones and a TV
    assert context.party.phones_enabled
    assert compute_tally(context.party.tally, context.party.people) == (
        2,
        [(BLUE, 2), (ORANGE, 0)],
        [("Ann", 2), ("Cy", 2)],
    )


def test_backup_restores_config(restored_dir, tmp_path):
    assert (tmp_path / "config.toml").read_text() == "[strip]\nbrightness = 0.25\n"
