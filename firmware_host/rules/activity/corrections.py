"""Corrections between turns: piece positions, team changes and the last round."""

from dataclasses import dataclass, replace

from firmware_host.rules.activity.game import (
    TEAM_COUNTS,
    TEAM_SIZES,
    Game,
    Team,
    advance_turn,
    replace_item,
    require_active_team,
    require_in_range,
    require_unfinished,
    resolve_last_round,
)
from firmware_host.rules.referee import Illegal
from firmware_host.rules.track import FINISH

__all__ = [
    "Correction",
    "Drop",
    "Join",
    "LastRound",
    "Place",
    "Resize",
    "correct",
    "may_drop",
    "may_join",
]


@dataclass(frozen=True, slots=True)
class Place:
    """Set a piece's position. It causes no hit, and `position` cannot be `FINISH`."""

    team: Team
    position: int


@dataclass(frozen=True, slots=True)
class Join:
    """Add a new team of two, or a dropped team, at the position of the last piece."""

    team: Team


@dataclass(frozen=True, slots=True)
class Resize:
    """Change the number of players in a team."""

    team: Team
    players: int


@dataclass(frozen=True, slots=True)
class Drop:
    team: Team


@dataclass(frozen=True, slots=True)
class LastRound:
    """Start the last round: the current turn plus one for each other team.

    After that, the first sole leader wins.
    """


Correction = Place | Join | Resize | Drop | LastRound


def correct(game: Game, correction: Correction) -> Game:
    """Return `game` after `correction`. Raise `Illegal` if the result would be unplayable."""
    require_unfinished(game)
    match correction:
        case Place(team, position):
            require_active_team(game, team)
            require_in_range(range(FINISH), position, "a position")
            game = replace(game, positions=replace_item(game.positions, team, position))
            return resolve_last_round(game) if game.rules_version > 1 else game
        case Join(team):
            return _join_team(game, team)
        case Resize(team, players):
            return _resize_team(game, team, players)
        case Drop(team):
            return _drop_team(game, team)
        case LastRound():
            if game.last_round is not None:
                raise Illegal("the last round has already been called")
            return replace(game, last_round=frozenset(game.teams))


def may_join(game: Game) -> tuple[Team, ...]:
    """Return the dropped teams, plus the next new team if below the maximum team count."""
    if game.three_players:
        return ()
    seats = range(min(len(game.positions) + 1, TEAM_COUNTS[-1]))
    return tuple(team for team in seats if team not in game.teams)


def may_drop(game: Game) -> tuple[Team, ...]:
    has_enough_teams = len(game.teams) > TEAM_COUNTS[0] and not game.three_players
    return game.teams if has_enough_teams else ()


def _join_team(game: Game, team: Team) -> Game:
    if team not in may_join(game):
        raise Illegal(f"team {team} cannot join: it is playing, or there is no such seat")
    last_position = min(game.positions[other] for other in game.teams)
    pending_teams = game.last_round
    if pending_teams is not None and (team not in game.had_last_turn or game.rules_version == 1):
        pending_teams |= {team}
    return replace(
        game,
        positions=replace_item(game.positions, team, last_position),
        players=replace_item(game.players, team, TEAM_SIZES.start),
        presenters=replace_item(game.presenters, team, 0),
        dropped=game.dropped - {team},
        last_round=pending_teams,
    )


def _resize_team(game: Game, team: Team, players: int) -> Game:
    require_active_team(game, team)
    if game.three_players:
        raise Illegal("three players have no teams to join")
    require_in_range(TEAM_SIZES, players, "the number of players in a team")
    return replace(
        game,
        players=replace_item(game.players, team, players),
        presenters=replace_item(game.presenters, team, game.presenters[team] % players),
    )


def _drop_team(game: Game, team: Team) -> Game:
    require_active_team(game, team)
    if team not in may_drop(game):
        raise Illegal(f"team {team} cannot leave: too few would be left to play")
    game = replace(game, dropped=game.dropped | {team})
    return advance_turn(game) if team == game.turn else resolve_last_round(game)
