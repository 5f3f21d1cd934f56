from functools import reduce

import pytest

from firmware_host.rules import fishbowl
from firmware_host.rules.fishbowl import RoundMode
from firmware_host.rules.referee import Illegal
from tests.soak import fishbowl_trial

HEADER = {"game": "fishbowl", "teams": 2, "terms": 12, "rounds": 3, "seed": 1}


def replay_lines(*lines, **header_overrides):
    """Replay `lines`. An integer stands for a line with only `guessed`."""
    lines = [{"guessed": line} if isinstance(line, int) else line for line in lines]
    return reduce(fishbowl.apply_line, lines, fishbowl.from_header(HEADER | header_overrides))


def test_teams_alternate_and_presenters_rotate_within_each_team():
    games = [replay_lines(*[0] * count, teams=3, players=[2, 3, 2]) for count in range(9)]
    assert [game.turn for game in games] == [0, 1, 2] * 3
    assert [game.presenters[game.turn] for game in games] == [0, 0, 0, 1, 1, 1, 0, 2, 0]


def test_absent_team_takes_no_turn_and_shares_no_win():
    assert replay_lines(1, teams=3, absent_teams=[1]).turn == 2
    assert replay_lines(6, 6, teams=3, rounds=1, absent_teams=[0]).winners == (1, 2)


def test_each_round_refills_bowl_and_has_next_mode():
    games = [replay_lines(*[12] * count, rounds=4) for count in range(4)]
    assert [game.mode for game in games] == [*RoundMode]
    assert {game.bowl for game in games} == {tuple(range(12))}


def test_presenter_who_empties_bowl_continues_with_remaining_time():
    game = replay_lines(5, {"guessed": 7, "seconds_left": 9.5})
    assert (game.round, game.turn, game.presenters) == (2, 1, (1, 0))
    assert game.get_time_limit() == game.get_time_limit(is_child=True) == 9.5


@pytest.mark.parametrize("line", [{"guessed": 12}, {"guessed": 11, "seconds_left": 9}])
def test_turn_passes_unless_bowl_empties_with_time_left(line):
    game = replay_lines(line)
    assert (game.turn, game.get_time_limit()) == (1, 45)


def test_child_has_half_as_long_again():
    assert replay_lines().get_time_limit(is_child=True) == 67.5


@pytest.mark.parametrize(
    ("lines", "rounds", "winner", "winners"),
    [([5, 7], 1, 1, (1,)), ([6, 6], 1, None, (0, 1)), ([12, 12, 12], 3, 0, (0,))],
)
def test_most_points_after_last_round_win_and_tie_is_shared(lines, rounds, winner, winners):
    assert replay_lines(*lines[:-1], rounds=rounds).winners == ()
    game = replay_lines(*lines, rounds=rounds)
    assert (game.turn, game.winner, game.winners) == (None, winner, winners)
    with pytest.raises(Illegal, match="the game is over"):
        fishbowl.apply_line(game, {"guessed": 0})


@pytest.mark.parametrize(("players", "expected"), [([2, 2], 16), ([4, 5], 36), ([12, 12], 60)])
def test_bowl_holds_four_terms_per_person_by_default(players, expected):
    assert fishbowl.from_header({"teams": 2, "players": players}).setup.terms == expected


def test_position_is_share_of_all_points():
    assert replay_lines(12, 1).positions == (11, 1)
    assert replay_lines(12, rounds=1).positions == (33, 0)


def test_skipped_fouled_held_and_taken_back_terms_return_to_bowl():
    game = replay_lines()
    skipped, fouled, taken_back, credited, held = game.draw_order[:5]
    run = fishbowl.start_run(game).skip_term().call_foul().guess_term().guess_term()
    assert (run.term, run.queue[-1], fouled in run.queue) == (held, skipped, False)
    game = fishbowl.play(game, run.set_credited(taken_back, is_credited=False).to_run())
    assert (set(range(12)) - set(game.bowl), game.scores) == ({credited}, (1, 0))


def test_one_skip_per_turn_even_across_rounds():
    with pytest.raises(Illegal, match="one skip"):
        fishbowl.start_run(replay_lines()).skip_term().skip_term()
    first_run = {"guessed": 12, "seconds_left": 5, "skipped": True}
    assert not fishbowl.start_run(replay_lines(first_run)).can_skip
    assert fishbowl.start_run(replay_lines(first_run, 1)).can_skip
    with pytest.raises(Illegal, match="already skipped"):
        replay_lines(first_run, {"guessed": 1, "skipped": True})


def test_last_term_cannot_be_skipped():
    assert not fishbowl.start_run(replay_lines(11)).can_skip


def test_bowl_is_shuffled_for_each_run():
    assert len({replay_lines(*[0] * count).draw_order for count in range(5)}) == 5


def test_simulated_games_end_credit_each_term_once_per_round_and_replay():
    for seed in range(45):
        fishbowl_trial.play_game(seed)
