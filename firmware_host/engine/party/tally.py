"""The tally: the winners of all games since the party began."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from firmware_host.engine.party.people import People

MAX_GAMES = 100


class GameWon(NamedTuple):
    """A game in the tally. Stored as an array, so a new field goes last and needs a default."""

    seed: int | None  # identifies the game's record
    adult: bool
    teams: list[int]  # empty if the game's seats are not the lobby's teams
    winner: int | None
    player_ids: list[str]  # Person.id values
    winner_ids: list[str]
    is_current: bool = True
    tied_teams: tuple[int, ...] = ()  # that share the win; `winner` is then None


class TallyCleared(NamedTuple):
    pass


class Tally(NamedTuple):
    game_count: int
    team_wins: list[tuple[int, int]]  # (team, wins), in descending order of wins
    person_wins: list[tuple[str, int]]  # (name, wins), in the same order; winners only


def find_album_game(games: Sequence[GameWon]) -> GameWon | None:
    """Return the latest team game; a short game without teams has no drawings or awards."""
    return next((game for game in reversed(games) if game.teams), None)


def compute_tally(games: Sequence[GameWon], people: People) -> Tally | None:
    """Return the win counts, or None if fewer than two games have been won."""
    teams = Counter({team: 0 for game in games for team in sorted(game.teams)})
    teams.update(game.winner for game in games if game.winner is not None)
    teams.update(team for game in games for team in game.tied_teams)
    wins = Counter(person_id for game in games for person_id in game.winner_ids).most_common()
    person_wins = [
        (person.name, count)
        for person_id, count in wins
        # A child added with the dial would be the only one named of a team without phones.
        if (person := people.find_by_id(person_id)) and not person.is_board_added
    ]
    return Tally(len(games), teams.most_common(), person_wins) if len(games) > 1 else None


def add_current_game(games: Sequence[GameWon], game: GameWon) -> tuple[GameWon, ...]:
    """Append `game`, unless the current game has a result already: only an undo changes that."""
    has_result = any(other.is_current for other in games)
    return tuple(games) if has_result else (*games, game)[-MAX_GAMES:]


def remove_current_game(games: Sequence[GameWon]) -> tuple[GameWon, ...]:
    """Remove the current game's result, because an undo has made it undecided."""
    return tuple(game for game in games if not game.is_current)


def finalize_results(games: Sequence[GameWon]) -> tuple[GameWon, ...]:
    """Clear `is_current` on all results, because a new game is starting."""
    return tuple(game._replace(is_current=False) for game in games)
