import pytest

from firmware_host.rules import polka
from firmware_host.rules.referee import Illegal, Malformed
from tests.rules.fuzzing import fuzz_rules, play_bot_game

HEADER = {"game": "polka", "players": 4, "seed": 1}
CUSTOM_HEADER = HEADER | {
    "colours": ["pink"] * 4,
    "any_partner": True,
    "dealer": 1,
    "ladder": ["AA", "FB"],
    "deck": {"symbols": 4, "dots": 20, "finales": 1},
    "die": 4,
}


def test_seed_determines_game():
    steps, final_state = play_bot_game(polka, HEADER)
    assert (len(steps), polka.summary(final_state)) == (
        311,
        {
            "turn": None,
            "decider": None,
            "winner": 1,
            "ending": "finale",
            "stages": [2, 2, 2, 2],
            "rungs": [
                [1, 2, 3, 4, 5, 6, 7],
                [1, 2, 3, 4, 5, 6, 7, 8],
                [1, 2, 3, 4, 5, 6, 7, 8],
                [1, 2, 3, 4, 5, 6, 7],
            ],
        },
    )


def test_bots_finish_game_with_custom_header():
    _, final_state = play_bot_game(polka, CUSTOM_HEADER | {"note": "unknown keys are allowed"})
    assert final_state.players[final_state.outcome.winner].rungs == {1, 2}


def test_smallest_deck_can_be_dealt_to_eight_players():
    game = polka.from_header(HEADER | {"players": 8, "deck": {"symbols": 2, "dots": 1}})
    assert [len(player.symbols) for player in game.players] == [3] * 8


@pytest.mark.parametrize(
    ("overrides", "error", "cause"),
    [
        ({"colours": ["pink", "blue"]}, Illegal, "each of the 4 players"),
        ({"colours": []}, Illegal, "each of the 4 players"),
        ({"colours": ["red"] * 4}, Malformed, "one of pink, blue"),
        ({"ladder": []}, Illegal, "1 to 8 rungs"),
        ({"ladder": ["AG"]}, Illegal, "two symbols from A to F"),
        ({"dealer": 4}, Illegal, '"dealer" must be from 0 to 3'),
        ({"deck": {"dots": 0}}, Illegal, '"dots" must be from 1'),
        ({"any_partner": "yes"}, Malformed, "true or false"),
    ],
)
def test_invalid_header_error_names_cause(overrides, error, cause):
    with pytest.raises(error, match=cause):
        polka.from_header(HEADER | overrides)


@pytest.mark.parametrize(
    ("line", "error", "cause"),
    [
        ({"move": "pick", "card": "red A"}, Malformed, '"card" must be one of pink A'),
        ({"move": "agree"}, Malformed, '"player" is missing'),
        ({"move": "time up"}, Illegal, "it is time to"),
        ({"move": "leave", "player": 4}, Illegal, "from 0 to 3"),
    ],
)
def test_invalid_line_error_names_cause(line, error, cause):
    with pytest.raises(error, match=cause):
        polka.apply_line(polka.from_header(HEADER), line)


def test_corrupt_records_raise_only_rule_errors():
    fuzz_rules(polka, CUSTOM_HEADER)
