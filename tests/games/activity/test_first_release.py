"""Games stored by the first release keep their original results."""

import io
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from firmware_host.games.activity.pages.public import build_public_page
from firmware_host.storage import history, records
from tests.board import BACK, BLUE, ORANGE, RED, BoardHarness

JOURNAL_SQL_PATH = Path(__file__).with_name("first-release-last-rounds.sql")
EXPECTED_RESULTS = {
    1: ([7, 6], BLUE, "Blue won"),  # a correction broke the tie, and Blue played on
    2: ([6, 7, 5], ORANGE, "Orange won"),  # White joined, and Orange played twice
    3: ([7, 5, 5], None, "unfinished"),  # the same, but ended before White's turn
    4: ([8, 7, 3], BLUE, "Blue won"),  # Blue left, came back and played twice
    # Ends at the broken tie, where no winner was shown.
    5: ([5, 6], ORANGE, "Orange won"),
    6: ([7, 6], BLUE, "Blue won"),  # same as game 1, but still open
}


@pytest.fixture
def state_dir(tmp_path):
    with closing(sqlite3.connect(tmp_path / "journal.db")) as db:
        db.executescript(JOURNAL_SQL_PATH.read_text())
    return tmp_path


def test_history_and_exported_records_match_expected_results(state_dir):
    games = history.list_games(state_dir)
    results = {
        game.id: (game.summary["positions"], game.summary["winner"], game.standing)
        for game in games
    }
    assert results == EXPECTED_RESULTS
    for game in games:
        header, lines, _ = history.get_record(state_dir, game.id)
        exported = io.BytesIO(records.serialize_record(header, lines).encode())
        assert records.replay_record(exported, "game.jsonl").summary == game.summary


def test_open_game_resumes_with_winner_recap_and_undo(state_dir):
    with BoardHarness(state_dir) as board:
        board.power_on().select_rows("See who won")
        assert board.is_text_displayed("Blue wins!")
        engine = board.daemon.engine
        assert build_public_page(engine.screen, engine.context).recap.race.title.endswith("3 turns")
        board.press_button(BACK)
        board.press_button(RED)
        board.turn_dial(1)
        assert board.is_text_displayed("Nobody")
        board.press_button(RED)
        assert board.game.winner == board.replay_record().summary["winner"] == ORANGE
        board.press_button(RED)
        board.press_button(RED)
        board.select_rows("Rematch")
        assert board.load_record().header["rules_version"] == 3
