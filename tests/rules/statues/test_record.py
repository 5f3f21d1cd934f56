import pytest

from firmware_host.rules import statues
from firmware_host.rules.referee import Illegal, Malformed
from tests.rules.fuzzing import fuzz_rules, play_bot_game

HEADER = {"game": "statues", "players": 4, "seed": 1}
CUSTOM_DECK = {"figures": ["Mars", "Odd piece 3"], "statues": 9, "pieces": 8, "zeus": 0}


def test_seed_determines_game():
    steps, final_state = play_bot_game(statues, HEADER)
    assert (len(steps), statues.summary(final_state)) == (
        14,
        {
            "turn": None,
            "winner": 1,
            "winners": [1],
            "ending": "empty hand",
            "cards": [4, 0, 3, 3],
            "top": "Hermes piece 7",
        },
    )


def test_custom_deck_and_unknown_keys_are_accepted():
    steps, final_state = play_bot_game(statues, HEADER | {"deck": CUSTOM_DECK, "names": ["Ann"]})
    assert len(sum(final_state.hands, final_state.draw_pile + final_state.discards)) == 38
    game, line = steps[0]
    assert statues.apply_line(game, line | {"note": 1}) == steps[1][0]


@pytest.mark.parametrize(
    ("overrides", "error", "cause"),
    [
        ({"game": "polka"}, Malformed, '"game" must be "statues"'),
        ({"seed": "x"}, Malformed, '"seed" must be a whole number'),
        ({"first": 4}, Illegal, '"first" must be from 0 to 3'),
        ({"deck": []}, Malformed, '"deck" must be a JSON object'),
        ({"deck": {"figures": ["A", "A"]}}, Illegal, "different names"),
        ({"deck": {"figures": ["A"]}}, Illegal, "26 cards or more, not 18"),
        ({"deck": {"zeus": 10**9}}, Illegal, '"zeus" must be from 0 to 24'),
    ],
)
def test_invalid_header_error_names_cause(overrides, error, cause):
    with pytest.raises(error, match=cause):
        statues.from_header(HEADER | overrides)


@pytest.mark.parametrize(
    ("line", "error", "cause"),
    [
        ({}, Malformed, '"move" is missing'),
        ({"move": "fly"}, Malformed, "one of play, draw, pass"),
        ({"move": "play"}, Malformed, '"card" is missing'),
        ({"move": "play", "card": "Ares"}, Malformed, "must be a card"),
        ({"move": "play", "card": "Thor statue"}, Illegal, "player 0 holds no Thor statue"),
        ({"move": "play", "card": "zeus", "player": -1}, Illegal, "from 0 to 3"),
    ],
)
def test_invalid_line_error_names_cause(line, error, cause):
    with pytest.raises(error, match=cause):
        statues.apply_line(statues.from_header(HEADER), line)


def test_corrupt_records_raise_only_rule_errors():
    fuzz_rules(
        statues, HEADER | {"deck": CUSTOM_DECK, "first": 1, "forfeit": True, "reshuffles": 2}
    )
