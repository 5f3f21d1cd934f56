import pytest

from firmware_host.rules.activity import (
    Drop,
    Guess,
    Join,
    LastRound,
    Miss,
    Place,
    Resize,
    new_game,
    play,
)
from firmware_host.rules.referee import Illegal


def play_moves(game, *moves):
    for move in moves:
        game = play(game, move)
    return game


def test_place_causes_no_hit_and_keeps_turn():
    game = play_moves(new_game(positions=(3, 9)), Place(0, 9))
    assert (game.positions, game.turn) == ((9, 9), 0)


def test_joined_team_starts_at_last_position_and_gets_turn():
    game = play_moves(new_game(positions=(12, 7)), Join(2), Miss.NOBODY, Miss.NOBODY)
    assert (game.positions, game.turn) == ((12, 7, 7), 2)


def test_shrunk_team_keeps_valid_presenter():
    game = play_moves(new_game(players=(3, 2)), *[Miss.NOBODY] * 4, Resize(0, 2))
    assert game.presenters[0] == 0


def test_dropped_team_is_skipped_cannot_be_hit_and_can_rejoin():
    game = play_moves(new_game(3, positions=(3, 5, 1)), Drop(1), Guess(0, 5))
    assert (game.positions, game.turn) == ((5, 5, 1), 2)
    assert play_moves(game, Join(1)).positions == (5, 1, 1)


def test_dropping_presenting_team_passes_turn():
    assert play_moves(new_game(3), Drop(0)).turn == 1


def test_leader_wins_after_last_round():
    game = play_moves(new_game(3, positions=(10, 9, 2)), LastRound(), Miss.NOBODY, Guess(1))
    assert game.winner is None
    assert play_moves(game, Miss.NOBODY).winner == 1


def test_tied_last_round_continues_until_sole_leader():
    game = play_moves(new_game(positions=(5, 5)), LastRound(), Miss.NOBODY, Miss.NOBODY)
    assert game.winner is None
    assert play_moves(game, Guess(0, 50)).winner == 0


def test_last_round_does_not_wait_for_dropped_team():
    game = play_moves(
        new_game(3, positions=(5, 3, 9)), LastRound(), Miss.NOBODY, Miss.NOBODY, Drop(2)
    )
    assert game.winner == 0


@pytest.mark.parametrize(
    ("game", "move"),
    [
        (new_game(), Place(0, 33)),
        (new_game(), Place(2, 5)),
        (new_game(), Drop(0)),
        (new_game(), Join(1)),
        (new_game(), Join(3)),
        (new_game(4), Join(4)),
        (new_game(), Resize(0, 1)),
        (new_game(3, three_players=True), Join(3)),
        (new_game(3, three_players=True), Drop(1)),
        (play_moves(new_game(), LastRound()), LastRound()),
        (play_moves(new_game(positions=(32, 0)), Guess(0)), Place(1, 3)),
    ],
)
def test_invalid_correction_raises_illegal(game, move):
    with pytest.raises(Illegal):
        play(game, move)


def test_team_joining_in_last_round_gets_turn():
    game = play_moves(new_game(positions=(5, 3)), LastRound(), Join(2), Miss.NOBODY, Miss.NOBODY)
    assert (game.turn, game.winner) == (2, None)
