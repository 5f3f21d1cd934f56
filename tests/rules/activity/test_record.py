import json
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from firmware_host.cli import main
from firmware_host.rules import activity
from firmware_host.rules.activity import Drop, Guess, Join, LastRound, Miss, Place, Resize
from firmware_host.rules.referee import Illegal

teams = st.integers(0, 3)
guesses = st.builds(Guess, teams, st.floats(0, 70))
corrections = st.one_of(
    st.builds(Place, teams, st.integers(0, 33)),
    st.builds(Resize, teams, st.integers(1, 5)),
    st.builds(Join, teams),
    st.builds(Drop, teams),
    st.just(LastRound()),
)


@st.composite
def new_games(draw):
    count = draw(st.integers(2, 4))
    return activity.new_game(
        count,
        three_players=count == 3 and draw(st.booleans()),
        bonus=draw(st.integers(0, 2)),
        positions=draw(st.tuples(*[st.integers(0, 32)] * count)),
        track=draw(st.permutations(activity.DEFAULT_TRACK)),
    )


@given(
    new_games(), st.lists(guesses | st.sampled_from(Miss) | corrections, min_size=30, max_size=90)
)
def test_random_game_stays_in_bounds_and_replays_from_record(game, moves):
    replayed_game = activity.from_header(json.loads(json.dumps(activity.to_header(game))))
    for move in moves:
        with suppress(Illegal):
            game = activity.play(game, move)
            line = json.loads(json.dumps(activity.to_line(move)))
            replayed_game = activity.apply_line(replayed_game, line)
        assert replayed_game == game
        assert all(0 <= position <= 33 for position in game.positions)
        assert game.turn in game.teams
        assert game.winner is not None or 33 not in game.positions


def run_replay(tmp_path, *lines):
    path = tmp_path / "game.jsonl"
    path.write_text("\n".join(lines))
    return main(["replay", "--json", str(path)])


def test_replay_prints_positions_turn_and_winner(tmp_path, capsys):
    turns = ['{"guesser": 0, "seconds": 12.4}', '{"guesser": 1, "seconds": 29.0}']
    misses = ['{"guesser": null}', '{"foul": true}']
    assert run_replay(tmp_path, '{"game": "activity", "teams": 3}', *turns, *misses) == 0
    assert json.loads(capsys.readouterr().out) == {
        "positions": [1, 2, 0],
        "turn": 1,
        "winner": None,
    }


TWO_TEAM_HEADER = '{"game": "activity", "teams": 2}'
NEAR_FINISH_HEADER = '{"game": "activity", "teams": 2, "positions": [32, 0]}'


@pytest.mark.parametrize(
    ("lines", "cause"),
    [
        (['{"game": "activity", "teams": 5}'], "must be 2 to 4, not 5"),
        (['{"game": "activity"}'], '"teams" is missing'),
        (['{"game": "activity", "teams": true}'], "whole number"),
        (['{"game": "activity", "teams": 2, "three_players": true}'], "3 teams"),
        (['{"game": "activity", "teams": 2, "positions": [1]}'], "need 2 positions"),
        (['{"game": "activity", "teams": 2, "positions": [1, 34]}'], "not 34"),
        (['{"game": "activity", "teams": 2, "track": ["red"]}'], "32 spaces, not 1"),
        (['{"game": "activity", "teams": 2, "track": [["red"]]}'], "space 1"),
        ([TWO_TEAM_HEADER, '{"guesser": 1, "seconds": 3}'], "closed round"),
        ([TWO_TEAM_HEADER, '{"guesser": -1, "seconds": 3}'], "no team -1"),
        ([TWO_TEAM_HEADER, '{"guesser": 0, "seconds": -3}'], "not negative"),
        ([TWO_TEAM_HEADER, '{"guesser": 0, "seconds": "3"}'], "must be a number"),
        ([TWO_TEAM_HEADER, '{"guesser": 7, "foul": true}'], "no team 7"),
        ([TWO_TEAM_HEADER, '{"guesser": 0}'], 'needs its "seconds"'),
        ([TWO_TEAM_HEADER, '{"gueser": 0}'], 'needs "guesser"'),
        ([NEAR_FINISH_HEADER, '{"guesser": 0}', '{"guesser": null}'], "already won"),
    ],
)
def test_invalid_record_error_names_file_line_and_cause(tmp_path, capsys, lines, cause):
    assert run_replay(tmp_path, *lines) == 2
    error = capsys.readouterr().err
    assert f"game.jsonl, line {len(lines)}: " in error
    assert cause in error
