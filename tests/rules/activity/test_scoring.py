"""One test per row of the rules table. Card rules are tested with the decks and the engine."""

from collections import Counter

import pytest

from firmware_host.rules.activity import (
    DEFAULT_TRACK,
    FINISH,
    START,
    Guess,
    Miss,
    Mode,
    Shift,
    Space,
    Stack,
    judge,
    new_game,
    space_at,
)
from firmware_host.rules.referee import Illegal

CLOSED_POSITION, OPEN_POSITION = 1, 4  # a red and a red-open space


def apply_verdict(verdict, *positions, **options):
    return judge(new_game(len(positions), positions=positions, **options), verdict).game


def test_track_has_start_32_spaces_and_finish():
    assert (START, FINISH, len(DEFAULT_TRACK)) == (0, 33, 32)
    assert space_at(DEFAULT_TRACK, 0) is Space.START
    assert space_at(DEFAULT_TRACK, 33) is Space.FINISH


def test_modes_are_draw_explain_and_mime():
    assert list(Mode) == ["draw", "explain", "mime"]


@pytest.mark.parametrize(
    ("space", "count", "stack", "mode", "guessers"),
    [
        ("red", 14, Stack.RED, None, (0,)),
        ("red-open", 6, Stack.RED, None, (0, 1, 2)),
        ("grey-draw", 2, Stack.GREY, Mode.DRAW, (0,)),
        ("grey-explain", 2, Stack.GREY, Mode.EXPLAIN, (0,)),
        ("grey-mime", 2, Stack.GREY, Mode.MIME, (0,)),
        ("grey-open", 6, Stack.GREY, None, (0, 1, 2)),
    ],
)
def test_space_determines_stack_mode_and_guessers(space, count, stack, mode, guessers):
    game = new_game(3, positions=(DEFAULT_TRACK.index(space) + 1, 0, 0))
    assert Counter(DEFAULT_TRACK)[space] == count
    assert (game.space.stack, game.space.mode, game.guessers) == (stack, mode, guessers)


def test_start_space_is_closed_with_no_fixed_stack_or_mode():
    game = new_game()
    assert (game.space.stack, game.space.mode, game.guessers) == (None, None, (0,))


def test_default_track_repeats_16_spaces_twice():
    half_track = [
        *("red", "grey-draw", "red", "red-open", "red", "grey-open", "red", "grey-explain"),
        *("red-open", "red", "grey-open", "red", "grey-mime", "red-open", "red", "grey-open"),
    ]
    assert list(DEFAULT_TRACK) == half_track + half_track


def test_custom_track_is_used_for_scoring():
    assert apply_verdict(Guess(1), 1, 0, track=(Space.RED_OPEN,) * 32).positions == (2, 2)


@pytest.mark.parametrize("teams", [2, 3, 4])
def test_two_to_four_teams_take_turns_in_order(teams):
    game, turn_order = new_game(teams), []
    for _ in range(2 * teams):
        turn_order.append(game.turn)
        game = judge(game, Miss.NOBODY).game
    assert turn_order == [*range(teams)] * 2


@pytest.mark.parametrize("options", [{"teams": 1}, {"teams": 5}, {"players": (2, 1)}, {"bonus": 3}])
def test_invalid_setup_is_rejected(options):
    with pytest.raises(Illegal):
        new_game(**options)


def test_presenter_rotates_within_each_team():
    game, presenters = new_game(players=(3, 2)), []
    for _ in range(8):
        presenters.append(game.presenters[game.turn])
        game = judge(game, Miss.FOUL).game
    assert (presenters[::2], presenters[1::2]) == ([0, 1, 2, 0], [0, 1, 0, 1])


@pytest.mark.parametrize(
    ("seconds", "gain"), [(0, 2), (12.4, 2), (30.000, 2), (30.001, 1), (60, 1), (61.5, 1)]
)
def test_closed_round_scores_two_within_30_seconds_and_one_later(seconds, gain):
    game = apply_verdict(Guess(0, seconds), CLOSED_POSITION, 20)
    assert game.positions == (CLOSED_POSITION + gain, 20)


def test_quick_guess_threshold_is_half_of_timer():
    assert apply_verdict(Guess(0, 45), 0, 20, timer=90).positions == (2, 20)
    assert apply_verdict(Guess(0, 45.001), 0, 20, timer=90).positions == (1, 20)


@pytest.mark.parametrize("seconds", [None, 1, 59])
def test_open_round_scores_three_for_presenting_team_at_any_time(seconds):
    assert apply_verdict(Guess(0, seconds), OPEN_POSITION, 20).positions == (OPEN_POSITION + 3, 20)


@pytest.mark.parametrize("seconds", [1, 59])
def test_open_round_scores_two_for_other_team_and_one_for_presenter(seconds):
    game = apply_verdict(Guess(1, seconds), OPEN_POSITION, 20, 10)
    assert game.positions == (OPEN_POSITION + 1, 22, 10)


@pytest.mark.parametrize("miss", Miss)
@pytest.mark.parametrize("position", [CLOSED_POSITION, OPEN_POSITION])
def test_miss_or_foul_moves_no_piece(miss, position):
    game = apply_verdict(miss, position, 9, bonus=2)
    assert (game.positions, game.turn) == ((position, 9), 1)


@pytest.mark.parametrize("position", [START, CLOSED_POSITION, OPEN_POSITION])
@pytest.mark.parametrize("seconds", [5, 55])
def test_three_player_guesser_and_presenter_score_one_each(position, seconds):
    game = apply_verdict(Guess(2, seconds), position, 10, 20, three_players=True)
    assert game.positions == (position + 1, 10, 21)


def test_hit_moves_occupant_back_one_space():
    outcome = judge(new_game(positions=(3, 5)), Guess(0, 12))
    assert outcome.game.positions == (5, 4)
    assert (outcome.advances, outcome.hits) == ((Shift(0, 3, 5),), (Shift(1, 5, 4),))


@pytest.mark.parametrize("position", [31, 32])
def test_reaching_or_overshooting_finish_wins_at_33(position):
    game = apply_verdict(Guess(0, 5), position, 0)
    assert (game.positions, game.winner) == ((33, 0), 0)
    with pytest.raises(Illegal, match="already won"):
        judge(game, Miss.NOBODY)


@pytest.mark.parametrize("bonus", [1, 2])
def test_every_scoring_team_gets_bonus(bonus):
    game = apply_verdict(Guess(0, 40), CLOSED_POSITION, 20, bonus=bonus)
    assert game.positions == (CLOSED_POSITION + 1 + bonus, 20)
    game = apply_verdict(Guess(1), OPEN_POSITION, 20, bonus=bonus)
    assert game.positions == (OPEN_POSITION + 1 + bonus, 22 + bonus)


def test_bonus_does_not_increase_hit_distance():
    assert apply_verdict(Guess(0, 5), 1, 5, bonus=2).positions == (5, 4)


def test_pieces_scoring_together_do_not_hit_each_other():
    game = apply_verdict(Guess(1), OPEN_POSITION, OPEN_POSITION - 1)
    assert game.positions == (OPEN_POSITION + 1, OPEN_POSITION + 1)
    game = apply_verdict(Guess(1), OPEN_POSITION, OPEN_POSITION - 2)
    assert game.positions == (OPEN_POSITION + 1, OPEN_POSITION)


def test_only_guesser_causes_hits():
    game = apply_verdict(Guess(1), OPEN_POSITION, 10, OPEN_POSITION + 1, 12)
    assert game.positions == (OPEN_POSITION + 1, 12, OPEN_POSITION + 1, 11)


def test_passing_over_piece_causes_no_hit():
    assert apply_verdict(Guess(0, 5), 1, 2).positions == (3, 2)


def test_all_occupants_move_back_without_chained_hits():
    assert apply_verdict(Guess(0, 5), 3, 5, 5, 4).positions == (5, 4, 4, 4)


def test_team_hit_back_to_start_selects_stack_again():
    game = apply_verdict(Guess(0, 45), 0, 1)
    assert (game.positions, game.turn, game.space.stack) == ((1, 0), 1, None)


def test_guesser_wins_if_two_pieces_finish_together():
    game = apply_verdict(Guess(1), 32, 31)
    assert (game.positions, game.winner) == ((33, 33), 1)


def test_presenter_wins_on_other_teams_guess_if_only_presenter_finishes():
    assert apply_verdict(Guess(1), 32, 10).winner == 0


def test_three_player_game_applies_spaces_and_hits_and_has_no_closed_round():
    game = new_game(3, three_players=True, positions=(2, 7, 8))
    assert (game.space.mode, game.is_closed_round) == (Mode.DRAW, False)
    assert judge(game, Guess(1)).game.positions == (3, 8, 7)


def test_other_team_guess_in_closed_round_is_illegal():
    with pytest.raises(Illegal, match="closed round"):
        apply_verdict(Guess(1, 5), CLOSED_POSITION, 0)


def test_presenter_guess_in_three_player_game_is_illegal():
    with pytest.raises(Illegal, match="presenting"):
        apply_verdict(Guess(0, 5), OPEN_POSITION, 0, 0, three_players=True)
