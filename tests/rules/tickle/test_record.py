import pytest

from firmware_host.rules import tickle
from firmware_host.rules.referee import Illegal, Malformed
from tests.rules.fuzzing import fuzz_rules, play_bot_game

HEADER = {"game": "tickle", "players": 2, "seed": 1}
CUSTOM_FIGURES = [
    {"name": f"Toy {column}{row}", "at": f"{column}{row}"} for row in (1, 8) for column in "abcd"
]
WALL = [{"name": "wall", "at": f"{column}4", "blocks": True} for column in "abcdefgh"]
CUSTOM_HEADER = HEADER | {
    "figures": CUSTOM_FIGURES,
    "scenery": WALL[:-1],
    "eggs": ["h4"],
    "die": ["tickle", "run away"],
    "wheel": ["stop giggling"],
    "feathers": 3,
    "first": 1,
    "own_dice": True,
}


def test_seed_determines_game():
    steps, final_state = play_bot_game(tickle, HEADER)
    assert (len(steps), tickle.summary(final_state)) == (
        76,
        {
            "turn": None,
            "decider": None,
            "winner": 0,
            "ending": "feathers",
            "feathers": [5, 2],
            "eggs": [1, 1],
        },
    )


def test_bots_finish_game_with_custom_header():
    _, final_state = play_bot_game(tickle, CUSTOM_HEADER | {"note": "unknown keys are allowed"})
    assert (max(final_state.feathers), final_state.figures[0].name) == (3, "Toy a1")


@pytest.mark.parametrize(
    "move", [tickle.Tickle(0, 0, 4, tickle.Face.OH_DEAR), tickle.Spin(1, 4, tickle.Wedge.STOP)]
)
def test_entered_result_round_trips_through_record(move):
    assert tickle.from_line(tickle.to_line(move)) == move


@pytest.mark.parametrize(
    ("overrides", "error", "cause"),
    [
        ({"players": 4}, Illegal, '"players" must be 2'),
        ({"feathers": 0}, Illegal, "from 1 to 99"),
        ({"die": ["oh dear"]}, Illegal, "nobody can win"),
        ({"die": ["six"]}, Malformed, "one of tickle, run away, oh dear"),
        ({"wheel": []}, Illegal, "never end"),
        ({"scenery": WALL}, Illegal, "no way between Bear and Mouse"),
        ({"scenery": [{"name": "rock", "at": "a1", "blocks": True}]}, Illegal, "taken"),
        ({"eggs": ["c4"]}, Illegal, "under blocking scenery"),
        ({"eggs": ["a1"] * 65}, Illegal, "64 entries at most"),
        ({"figures": CUSTOM_FIGURES[1:]}, Illegal, "4 for each player"),
        ({"figures": CUSTOM_FIGURES[::-1]}, Illegal, "must start on row 1"),
    ],
)
def test_invalid_header_error_names_cause(overrides, error, cause):
    with pytest.raises(error, match=cause):
        tickle.from_header(HEADER | overrides)


@pytest.mark.parametrize(
    ("line", "error", "cause"),
    [
        ({"move": "go", "figure": 0, "to": "i9"}, Malformed, "a hex from"),
        ({"move": "spin", "figure": 0, "result": "tickle"}, Malformed, "one of stop giggling"),
        ({"move": "rest"}, Illegal, "time to choose a figure"),
        ({"move": "choose", "figure": 8}, Illegal, "from 0 to 7"),
        ({"move": "choose", "figure": 4}, Illegal, "Mouse belongs to the other player"),
    ],
)
def test_invalid_line_error_names_cause(line, error, cause):
    with pytest.raises(error, match=cause):
        tickle.apply_line(tickle.from_header(HEADER), line)


def test_corrupt_records_raise_only_rule_errors():
    fuzz_rules(tickle, CUSTOM_HEADER)
