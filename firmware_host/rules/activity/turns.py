"""Scoring a turn: who moves, who is hit and who wins."""

import math
from dataclasses import dataclass, replace
from enum import Enum
from typing import NamedTuple

from firmware_host.rules.activity.game import (
    Game,
    Team,
    advance_turn,
    replace_item,
    require_active_team,
    require_unfinished,
)
from firmware_host.rules.referee import Illegal
from firmware_host.rules.track import FINISH

__all__ = ["Guess", "Miss", "Outcome", "Shift", "Verdict", "compute_spaces_won", "judge"]


@dataclass(frozen=True, slots=True)
class Guess:
    team: Team
    # Elapsed timer seconds; required only in a closed round.
    seconds: float | None = None


class Miss(Enum):
    NOBODY = "nobody"
    FOUL = "foul"


Verdict = Guess | Miss


class Shift(NamedTuple):
    """A piece's move from `origin` to `target`."""

    team: Team
    origin: int
    target: int


class Outcome(NamedTuple):
    game: Game  # after the turn
    advances: tuple[Shift, ...] = ()  # the guesser's advance is first
    hits: tuple[Shift, ...] = ()


def judge(game: Game, verdict: Verdict) -> Outcome:
    """Apply `verdict` to the current turn. Raise `Illegal` if it is not allowed."""
    require_unfinished(game)
    if isinstance(verdict, Miss):
        return Outcome(_end_turn(game))
    _validate_guess(game, verdict)

    bonus = game.bonus + game.difficulty_bonus
    advances = tuple(
        Shift(team, game.positions[team], min(game.positions[team] + count + bonus, FINISH))
        for team, count in compute_spaces_won(game, verdict).items()
    )
    landing_position = advances[0].target
    movers = {shift.team for shift in advances}
    hits = tuple(
        Shift(team, landing_position, landing_position - 1)
        for team in game.teams
        if team not in movers and game.positions[team] == landing_position
    )

    positions = game.positions
    for shift in advances + hits:
        positions = replace_item(positions, shift.team, shift.target)
    winner = next((shift.team for shift in advances if shift.target == FINISH), None)
    return Outcome(_end_turn(replace(game, positions=positions, winner=winner)), advances, hits)


def compute_spaces_won(game: Game, guess: Guess) -> dict[Team, int]:
    """Return the spaces that each team gains from `guess`, without bonuses, guesser first."""
    if game.is_closed_round:
        if guess.seconds is None:
            raise Illegal('a guess in a closed round needs its "seconds"')
        is_quick = guess.seconds <= game.quick_guess
        return {game.turn: 2 if is_quick else 1}
    if guess.team == game.turn:
        return {game.turn: 3}
    guesser_spaces = 1 if game.three_players else 2
    return {guess.team: guesser_spaces, game.turn: 1}


def _validate_guess(game: Game, guess: Guess) -> None:
    require_active_team(game, guess.team)
    if game.pick_difficulty and game.difficulty is None:
        raise Illegal('under "pick_difficulty", a guess needs the turn\'s "difficulty"')
    if guess.seconds is not None and not 0 <= guess.seconds < math.inf:
        raise Illegal(f"seconds must be a finite number and not negative, but are {guess.seconds}")
    if guess.team in game.guessers:
        return
    if game.three_players:
        raise Illegal(f"player {guess.team} is presenting and cannot be the guesser")
    raise Illegal(
        f"team {guess.team} cannot be the guesser: this is a closed round of team {game.turn}"
    )


def _end_turn(game: Game) -> Game:
    next_presenter = (game.presenters[game.turn] + 1) % game.players[game.turn]
    presenters = replace_item(game.presenters, game.turn, next_presenter)
    finished_teams = (
        game.had_last_turn if game.last_round is None else game.had_last_turn | {game.turn}
    )
    game = replace(game, presenters=presenters, had_last_turn=finished_teams)
    if game.last_round is not None:
        other_teams = (team for team in game.tie_break_order if team != game.turn)
        game = replace(game, tie_break_order=(*other_teams, game.turn))
    return game if game.winner is not None else advance_turn(game)
