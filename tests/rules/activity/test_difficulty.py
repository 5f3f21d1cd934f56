"""The house rule `pick_difficulty`."""

import pytest

from firmware_host.rules.activity import (
    Guess,
    apply_line,
    from_header,
    judge,
    new_game,
    set_difficulty,
    to_header,
)
from firmware_host.rules.referee import RuleError

GAME = new_game(pick_difficulty=True)
QUICK_GUESS = {"guesser": 0, "seconds": 5}


@pytest.mark.parametrize(("difficulty", "expected_position"), [(1, 2), (2, 3), (3, 4)])
def test_difficulty_adds_spaces_for_one_turn(difficulty, expected_position):
    game = apply_line(from_header(to_header(GAME)), QUICK_GUESS | {"difficulty": difficulty})
    assert (game.positions, game.difficulty) == ((expected_position, 0), None)


def test_difficulty_adds_to_bonus_for_each_advancing_piece():
    game = new_game(3, three_players=True, bonus=1, pick_difficulty=True)
    assert judge(set_difficulty(game, 3), Guess(1)).game.positions == (4, 4, 0)


def test_difficulty_key_is_ignored_without_house_rule():
    assert apply_line(new_game(), QUICK_GUESS | {"difficulty": 3}).positions == (2, 0)


@pytest.mark.parametrize("fields", [{}, {"difficulty": 4}, {"difficulty": "hard"}])
def test_guess_requires_valid_difficulty(fields):
    with pytest.raises(RuleError, match="difficulty"):
        apply_line(GAME, QUICK_GUESS | fields)
