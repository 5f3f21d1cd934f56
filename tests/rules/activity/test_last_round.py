"""Tests for the last round, checked against an independent model of turn counts."""

from collections import Counter
from functools import reduce

import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, precondition, rule

from firmware_host.rules import activity
from firmware_host.rules.activity import Drop, Guess, Join, LastRound, Miss, Place, Resize
from firmware_host.rules.referee import Illegal, Malformed

BLUE, ORANGE, WHITE, PINK = range(4)
MISS = Miss.NOBODY
TIE_BROKEN_BY_PLACE = [LastRound(), MISS, MISS, Place(ORANGE, 6)]
LATE_JOIN = [MISS, LastRound(), MISS, Join(WHITE), MISS]
REJOIN = [LastRound(), MISS, Drop(BLUE), Join(BLUE), MISS, MISS]


def play_moves(positions, *moves):
    return reduce(activity.play, moves, activity.new_game(len(positions), positions=positions))


def replay_moves(positions, *moves, **header):
    header = {"teams": len(positions), "positions": list(positions), **header}
    lines = [activity.to_line(move) for move in moves]
    game = activity.from_header(activity.resolve_header(header, lines))
    return reduce(activity.apply_line, lines, game)


def test_place_correction_breaks_tie():
    assert play_moves((5, 5), *TIE_BROKEN_BY_PLACE).winner == ORANGE


def test_late_team_plays_before_game_ends():
    assert play_moves((7, 5), *LATE_JOIN).turn == WHITE
    assert play_moves((7, 5), *LATE_JOIN, MISS).winner == BLUE


def test_rejoining_gives_no_second_last_turn():
    assert play_moves((1, 5, 3), *REJOIN).winner == ORANGE


def test_team_dropped_before_last_turn_gets_it_on_rejoin():
    game = play_moves((1, 5, 3), LastRound(), Drop(BLUE), MISS, Join(BLUE), MISS)
    assert (game.turn, game.winner) == (BLUE, None)


@pytest.mark.parametrize("header", [{}, {"seed": 1}])
def test_unversioned_record_ending_at_decision_has_that_winner(header):
    assert replay_moves((5, 5), *TIE_BROKEN_BY_PLACE, **header).winner == ORANGE
    assert replay_moves((1, 5, 3), *REJOIN, **header).winner == ORANGE
    assert replay_moves((7, 5), *LATE_JOIN, Guess(WHITE, 40), **header).winner == BLUE


@pytest.mark.parametrize("header", [{}, {"seed": 1}, {"rules_version": 1}])
def test_version_1_record_continuing_past_decision_keeps_winner(header):
    assert replay_moves((5, 5), *TIE_BROKEN_BY_PLACE, Guess(BLUE, 5), **header).winner == BLUE
    assert replay_moves((6, 5), *LATE_JOIN, Guess(ORANGE, 5), MISS, **header).winner == ORANGE


def test_ambiguous_record_uses_version_1_only_with_seed():
    assert replay_moves((7, 5), *LATE_JOIN, MISS).winner == BLUE
    assert replay_moves((7, 5), *LATE_JOIN, MISS, seed=1).winner is None


def test_tie_break_order_is_kept_when_joined_team_is_dropped():
    moves = [Drop(WHITE), LastRound(), MISS, MISS, Join(PINK), MISS, Drop(PINK)]
    assert play_moves((5, 5, 0), *moves).turn == ORANGE


@pytest.mark.parametrize("header", [{}, {"seed": 1, "rules_version": 2}])
def test_version_2_record_keeps_its_tie_break_order_and_winner(header):
    moves = [Drop(WHITE), LastRound(), MISS, MISS, Join(PINK), MISS, Drop(PINK), Guess(BLUE, 5)]
    assert replay_moves((5, 5, 0), *moves, **header).winner == BLUE


def test_version_2_record_rejects_move_after_win():
    with pytest.raises(Illegal, match="team 1 has already won"):
        replay_moves((5, 5), *TIE_BROKEN_BY_PLACE, Guess(BLUE, 5), rules_version=2)
    with pytest.raises(Illegal, match='"rules_version" must be 1 to 3, not 4'):
        replay_moves((5, 5), rules_version=4)


def test_record_invalid_in_both_versions_fails_at_later_line():
    with pytest.raises(Illegal, match="there is no team 3"):
        replay_moves((5, 5), *TIE_BROKEN_BY_PLACE, Place(BLUE, 6), Drop(3))


MOVES = [Guess(0, 5), Miss.FOUL, Place(0, 3), Join(2), Resize(0, 3), Drop(0), LastRound()]


@pytest.mark.parametrize("second", MOVES[2:])
def test_line_with_two_moves_is_rejected(second):
    for first in (MISS, *MOVES[: MOVES.index(second)]):
        with pytest.raises(Malformed, match="are two moves"):
            activity.from_line(activity.to_line(first) | activity.to_line(second))


indices = st.integers(0, 11)


def select_item(items, index):
    return items[index % len(items)]


class LastRoundMachine(RuleBasedStateMachine):
    """Start the pieces close together, so that ties are common."""

    @initialize(positions=st.lists(st.integers(3, 5), min_size=2, max_size=4), prelude=indices)
    def start_game(self, positions, prelude):
        self.header = {"teams": len(positions), "positions": positions, "rules_version": 3}
        self.game = activity.from_header(self.header)
        self.turn_counts = None  # per team, since the last round was called
        self.was_tied = False
        self.history = []
        for move in [MISS] * (prelude % 4) + [LastRound()] * (prelude < 9):
            self.play_move(move)

    def play_move(self, move):
        if self.game.winner is not None:
            with pytest.raises(Illegal):
                activity.play(self.game, move)
            return self.undo_move()
        self.history.append((self.game, self.turn_counts, self.was_tied, move))
        if move == LastRound():
            self.turn_counts = Counter()
        elif self.turn_counts is not None and isinstance(move, activity.Verdict):
            self.turn_counts = self.turn_counts + Counter([self.game.turn])
        passes_turn = isinstance(move, activity.Verdict) or move == Drop(self.game.turn)
        self.game = activity.play(self.game, move)
        if passes_turn:
            self.check_no_team_is_skipped()
        self.was_tied |= self.have_all_played and len(self.leaders) > 1
        return None

    @property
    def have_all_played(self):
        return self.turn_counts is not None and all(
            self.turn_counts[team] for team in self.game.teams
        )

    @property
    def leaders(self):
        positions = {team: self.game.positions[team] for team in self.game.teams}
        return [team for team in positions if positions[team] == max(positions.values())]

    @rule(verdict=st.sampled_from(Miss))
    def play_miss(self, verdict):
        self.play_move(verdict)

    @rule(index=indices, seconds=st.sampled_from([5, 50]))
    def play_guess(self, index, seconds):
        self.play_move(Guess(select_item(self.game.guessers, index), seconds))

    @rule(index=indices, gap=st.integers(0, 1))
    def place_piece(self, index, gap):
        position = min(max(self.game.positions[self.leaders[0]] - gap, 0), 32)
        self.play_move(Place(select_item(self.game.teams, index), position))

    @precondition(lambda self: activity.may_join(self.game))
    @rule(index=indices)
    def join_team(self, index):
        self.play_move(Join(select_item(activity.may_join(self.game), index)))

    @precondition(lambda self: activity.may_drop(self.game))
    @rule(index=indices)
    def drop_team(self, index):
        self.play_move(Drop(select_item(self.game.teams, index)))

    @precondition(lambda self: self.game.is_tie_break and activity.may_join(self.game))
    @rule(index=indices, is_dropped=st.booleans())
    def interrupt_tie_break(self, index, is_dropped):
        team = select_item(activity.may_join(self.game), index)
        for move in (Join(team), MISS, Drop(team) if is_dropped else MISS):
            if self.game.winner is None:
                self.play_move(move)

    @precondition(lambda self: self.turn_counts is None)
    @rule()
    def call_last_round(self):
        self.play_move(LastRound())

    @precondition(lambda self: self.history)
    @rule()
    def undo_move(self):
        self.game, self.turn_counts, self.was_tied, _ = self.history.pop()

    @invariant()
    def check_no_team_plays_twice_before_tie(self):
        if self.turn_counts is not None and not self.was_tied and self.game.winner is None:
            assert self.turn_counts[self.game.turn] == 0

    def check_no_team_is_skipped(self):
        """Assert that every other team has presented since the next team's previous turn."""
        presenters = [
            game.turn
            for game, turn_counts, _, move in reversed(self.history)
            if turn_counts is not None and isinstance(move, activity.Verdict)
        ]
        if self.game.winner is None and self.game.turn in presenters:
            later_presenters = presenters[: presenters.index(self.game.turn)]
            assert {self.game.turn, *later_presenters} >= set(self.game.teams)

    @invariant()
    def check_game_ends_exactly_when_decided(self):
        if activity.FINISH not in self.game.positions:
            is_decided = self.have_all_played and len(self.leaders) == 1
            assert self.game.winner == (self.leaders[0] if is_decided else None)
        assert self.game.turn in self.game.teams

    def teardown(self):
        if hasattr(self, "history"):
            assert (
                replay_moves(
                    self.header["positions"],
                    *(entry[-1] for entry in self.history),
                    rules_version=3,
                )
                == self.game
            )


TestLastRound = LastRoundMachine.TestCase
TestLastRound.settings = settings(
    max_examples=100, stateful_step_count=40, derandomize=True, deadline=None
)
