"""What `partyboard history` reveals of adult games, and how it names a winner."""

import io
import json
from functools import partial

import pytest

from firmware_host.storage import records
from tests.board import BLUE
from tests.games.polka import helpers as polka
from tests.games.statues import helpers as statues
from tests.games.tickle import helpers as tickle
from tests.storage import helpers


@pytest.fixture
def run_partyboard(monkeypatch, capsys, board):
    run = helpers.create_cli_runner(monkeypatch, capsys)
    return lambda *arguments: run(*arguments, "--state-dir", board.state_dir)


@pytest.fixture
def run_history(run_partyboard):
    return partial(run_partyboard, "history")


def replay_text(text):
    return records.replay_record(io.BytesIO(text.encode()), "record")


def test_adult_export_omits_terms_in_every_language(board, run_partyboard, run_history, tmp_path):
    (tmp_path / "rude.csv").write_text("English,German\nBlush,Erröten\nKiss,Kuss\n")
    assert run_partyboard("deck", "add", tmp_path / "rude.csv", "--adult").status == 0
    statues.unlock_adult_content(board)
    board.select_from_menu("Language", "Deutsch")
    board.start_game(positions=[1, 0], adult=True, decks=["rude"])
    board.play_turn(BLUE, seconds=10)
    (line,) = board.load_record().lines
    assert line["as_written"] in run_history("export", "--adult").out

    text = run_history("export").out
    assert not {"term", "as_written"} & json.loads(text.splitlines()[1]).keys()
    assert replay_text(text).summary == board.replay_record().summary


def test_adult_export_omits_unknown_keys_at_any_depth(board, run_history):
    statues.unlock_adult_content(board)
    extra_fields = {"note": "BLUSH", "people": [{"name": "Ann", "seat": 0, "note": "BLUSH"}]}
    board.start_game(adult=True, **extra_fields)
    text = run_history("export").out
    assert "Ann" in text and "BLUSH" not in text


def test_redacted_statues_record_replays(board, run_history):
    statues.start_game(board)
    for _ in range(8):
        statues.take_turn(board)
    assert board.load_record().lines
    assert replay_text(run_history("export").out).summary == board.replay_record().summary


def test_open_polka_game_is_not_listed_or_exported(board, run_history):
    polka.start_game(board)
    assert run_history("list").out == run_history("list", "--json").out == ""
    for arguments in ([], ["1"], ["--adult"], ["1", "--adult", "--format", "html"]):
        result = run_history("export", *arguments)
        assert (result.status, result.out) == (2, "")
        assert "polka" not in result.err.replace(str(board.state_dir), "").lower()


@pytest.mark.parametrize("start_game", [statues.start_game, tickle.start_game])
def test_seat_without_person_is_named_as_on_board(board, run_history, start_game):
    start_game(board)
    game = json.loads(run_history("list", "--json").out)
    assert game["standing"] == "Blue is next"
    assert list(game) == ["id", "game", "started", "moves", "adult", "summary", "standing"]
