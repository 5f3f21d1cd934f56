import json
from contextlib import suppress
from functools import reduce

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from firmware_host.rules import fishbowl
from firmware_host.rules.referee import Illegal, Malformed, RuleError
from tests.rules.fuzzing import mutate_value
from tests.soak import fishbowl_trial

HEADER = {"game": "fishbowl", "teams": 2, "terms": 12, "rounds": 3, "seed": 1}


def test_summary_of_record_with_only_required_keys():
    lines = [{"guessed": 5}, {"guessed": 7, "seconds_left": 9.5}, {"guessed": 2}]
    summary = fishbowl.summary(reduce(fishbowl.apply_line, lines, fishbowl.from_header(HEADER)))
    assert summary.items() >= {"scores": [5, 9], "round": 2, "turn": 0, "winner": None}.items()


def test_header_round_trips():
    setup = fishbowl.Setup((2, 2, 5), 20, rounds=4, seed=7, timer=30, first=2, absent_teams=(1,))
    assert fishbowl.from_header(fishbowl.to_header(setup)).setup == setup


@pytest.mark.parametrize(
    ("overrides", "error", "cause"),
    [
        ({"teams": 5}, Illegal, '"teams" must be from 2 to 4'),
        ({"terms": 11}, Illegal, '"terms" must be from 12 to 60'),
        ({"terms": 61}, Illegal, '"terms" must be from 12 to 60'),
        ({"rounds": 2}, Illegal, '"rounds" must be 1, 3 or 4'),
        ({"players": [2, 13]}, Illegal, '"players" must be from 2 to 12'),
        ({"players": [2]}, Malformed, '"players" must have 2 entries'),
        ({"absent_teams": [0]}, Illegal, "at least 2 teams"),
        ({"first": 2}, Illegal, '"first" must be a team that plays'),
        ({"timer": "45"}, Malformed, '"timer" must be a whole number'),
    ],
)
def test_invalid_header_error_names_cause(overrides, error, cause):
    with pytest.raises(error, match=cause):
        fishbowl.from_header(HEADER | overrides)


@pytest.mark.parametrize(
    ("line", "error", "cause"),
    [
        ({}, Malformed, '"guessed" is missing'),
        ({"guessed": True}, Malformed, "whole number"),
        ({"guessed": -1}, Illegal, "0 or more"),
        ({"guessed": 13}, Illegal, "the bowl holds only 12"),
        ({"guessed": 12, "seconds_left": "9"}, Malformed, "must be a number"),
        ({"guessed": 12, "seconds_left": -1}, Illegal, "from 0 to 67.5"),
        ({"guessed": 12, "seconds_left": 68}, Illegal, "from 0 to 67.5"),
        ({"guessed": 2, "terms": [3, 3]}, Illegal, "2 different terms"),
        ({"guessed": 1, "terms": [12]}, Illegal, "term 12 is not in the bowl"),
    ],
)
def test_invalid_line_error_names_cause(line, error, cause):
    with pytest.raises(error, match=cause):
        fishbowl.apply_line(fishbowl.from_header(HEADER), line)


@settings(max_examples=150, deadline=None, derandomize=True, suppress_health_check=HealthCheck)
@given(st.data())
def test_corrupt_records_raise_only_rule_errors(data):
    header, lines, _game = fishbowl_trial.play_game(seed=3)
    record = [header, *lines]
    index = data.draw(st.just(0) | st.integers(0, len(lines)))
    record[index] = mutate_value(data, record[index])
    with suppress(RuleError):
        game = reduce(fishbowl.apply_line, record[1:], fishbowl.from_header(record[0]))
        json.dumps(fishbowl.summary(game), allow_nan=False)
