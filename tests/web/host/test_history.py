import io

import pytest

from firmware_host.games import registry
from firmware_host.storage import history, records
from tests.board import BLUE, ORANGE, RED


def test_past_game_has_turn_list_and_replayable_record(board, host):
    board.start_game(positions=[1, 32])
    board.prepare_turn()
    term = board.term
    board.play_turn(BLUE, seconds=10)
    board.press_button(RED)
    board.play_turn(1)
    board.press_button(RED)

    (game,) = host.get_json("history")["games"]
    assert (game["title"], game["standing"], game["in_play"]) == ("Activity", "Orange won", False)
    first, second = (row["turn"] for row in host.get_json("history/1/turns"))
    assert (first["term"], first["mode"], first["guesser"]) == (term.text, term.mode, BLUE)
    assert (first["team"], second["team"]) == (0, 1)
    _, record = host.fetch_api("history/1/record")
    replayed = records.replay_record(io.BytesIO(record.encode()), "record")
    assert replayed.summary["positions"] == game["positions"] == list(board.game.positions)


@pytest.mark.parametrize(
    ("game_name", "expected_positions", "expected_teams"),
    [("plug-in", [4, 10], ["Blue", "Orange"]), ("fishbowl", None, []), ("uninstalled", None, [])],
)
def test_row_has_positions_only_if_definition_has_host_form(
    board, host, monkeypatch, game_name, expected_positions, expected_teams
):
    board.start_game(positions=[4, 10])
    (game,) = history.list_games(board.state_dir)
    definitions = {name: registry.find_definition(name) for name in ("activity", "fishbowl")}
    definitions["plug-in"] = definitions["activity"]
    monkeypatch.setattr(registry, "find_definition", definitions.get)
    monkeypatch.setattr(history, "list_games", lambda *_: [game._replace(game=game_name)])

    (row,) = host.get_json("history")["games"]
    assert (row["positions"], row["teams"]) == (expected_positions, expected_teams)


def test_turn_list_explains_score(board, host):
    board.start_game(positions=[4, 10])
    board.play_turn(BLUE)
    board.press_button(RED)
    board.select_from_menu("Correct last verdict")
    for button in (RED, ORANGE, RED, RED):
        board.press_button(button)
    board.select_from_menu("Put a piece right", "Blue")
    board.turn_dial(-2)
    board.press_button(RED)
    board.start_game()

    rows = host.get_json("history/1/turns")
    assert [row["correction"] for row in rows] == [
        "Corrected from: Blue got it",
        "Blue: the piece is put right",
    ]
    pieces = [[(piece["position"], piece["change"]) for piece in row["pieces"]] for row in rows]
    assert pieces == [[(5, 1), (12, 2)], [(3, -2), (12, 0)]]


def test_active_game_is_listed_without_exposing_seed(board, host):
    board.start_game()
    board.start_game()
    standings = [game["standing"] for game in host.get_json("history")["games"]]
    assert standings == ["on the table", "unfinished"]
    assert "<h1>" in host.fetch_api("history/1/album")[1]
    assert "still on" in host.fetch_api("history/2/album")[1]
    assert "still on" in host.fetch_api("history/2/record")[1]
    assert "seed" not in host.phone.received


def test_count_parameter_limits_history(board, host):
    assert host.get_json("history") == {"games": [], "more": False}
    for _ in range(3):
        board.start_game()
    two_games, three_games = host.get_json("history?count=2"), host.get_json("history?count=3")
    assert ([game["id"] for game in two_games["games"]], two_games["more"]) == ([3, 2], True)
    assert not three_games["more"]
    for count in ("0", "1001", "x", "²"):
        assert host.fetch_api(f"history?count={count}")[0] == 400


def test_unknown_game_error_contains_no_path(board, host):
    board.start_game()
    assert host.fetch_api("history/7/record") == (422, "there is no game 7")
