"""State of an Activity game between two turns."""

from dataclasses import dataclass, replace

from firmware_host.rules.referee import Illegal
from firmware_host.rules.track import (
    DEFAULT_TRACK,
    FINISH,
    START,
    TRACK_LENGTH,
    TRACK_SPACES,
    Space,
    Track,
    space_at,
)

__all__ = [
    "BONUSES",
    "DIFFICULTIES",
    "RULES_VERSION",
    "TEAM_COUNTS",
    "TEAM_SIZES",
    "TIMER",
    "TIMER_RANGE",
    "Game",
    "Team",
    "advance_turn",
    "new_game",
    "replace_item",
    "require_active_team",
    "require_in_range",
    "require_unfinished",
    "resolve_last_round",
    "set_difficulty",
]

Team = int
"""Zero-based team index. In a three-player game, each player is a team of one."""

TEAM_COUNTS = range(2, 5)
TEAM_SIZES = range(2, 13)
BONUSES = range(3)
DIFFICULTIES = range(1, 4)
TIMER_RANGE = range(10, 601)
TIMER = 60
RULES_VERSION = 3
"""Earlier versions differ only in the last round.

In versions 1 and 2, a tie-break goes on in seat order from the team that last had the turn, so a
team that joins can make another team lose its turn.

Also, in version 1 a `Place` correction does not break a tie, turns go in seat order even to a team
that has had its last turn, and a team that rejoins gets another turn.
"""


@dataclass(frozen=True, slots=True)
class Game:
    positions: tuple[int, ...]
    players: tuple[int, ...]  # player count per team
    presenters: tuple[int, ...]  # zero-based index of each team's next presenter
    turn: Team = 0
    track: Track = DEFAULT_TRACK
    bonus: int = 0
    three_players: bool = False
    timer: int = TIMER
    dropped: frozenset[Team] = frozenset()
    # Once called: teams that have yet to present.
    last_round: frozenset[Team] | None = None
    winner: Team | None = None
    # Prevents a second last turn after rejoining.
    had_last_turn: frozenset[Team] = frozenset()
    rules_version: int = RULES_VERSION
    # Version 1 missed this win and allowed further moves, so a further record line revokes it.
    is_win_provisional: bool = False
    # The teams that have presented since the last round was called, least recent first.
    tie_break_order: tuple[Team, ...] = ()
    # Our house rule: the presenter picks a difficulty, and a guess gains 0, 1 or 2 spaces more.
    pick_difficulty: bool = False
    difficulty: int | None = None  # of the current turn, once picked

    @property
    def difficulty_bonus(self) -> int:
        """The extra spaces for each piece that advances in this turn, besides `bonus`."""
        return self.difficulty - DIFFICULTIES.start if self.difficulty else 0

    @property
    def teams(self) -> tuple[Team, ...]:
        """The teams that are still in the game."""
        return tuple(team for team in range(len(self.positions)) if team not in self.dropped)

    @property
    def space(self) -> Space:
        """The space under the presenting team's piece."""
        return space_at(self.track, self.positions[self.turn])

    @property
    def guessers(self) -> tuple[Team, ...]:
        """The teams that may guess in this turn."""
        if self.three_players:
            return tuple(team for team in self.teams if team != self.turn)
        return self.teams if self.space.is_open else (self.turn,)

    @property
    def is_closed_round(self) -> bool:
        """Whether only the presenting team guesses.

        Only then does time affect the score, and only then do the other teams see the card.
        """
        return not self.three_players and not self.space.is_open

    @property
    def quick_guess(self) -> float:
        """The seconds within which a closed-round guess scores double: half of `timer`."""
        return self.timer / 2

    @property
    def is_tie_break(self) -> bool:
        """Whether every team has had its last turn and play continues until one team leads."""
        return self.winner is None and self.last_round is not None and not self.owed_a_turn

    @property
    def owed_a_turn(self) -> frozenset[Team]:
        """The teams that have yet to play their last-round turn."""
        return (self.last_round or frozenset()) - self.dropped

    @property
    def lone_leader(self) -> Team | None:
        max_position = max(self.positions[team] for team in self.teams)
        leaders = [team for team in self.teams if self.positions[team] == max_position]
        return leaders[0] if len(leaders) == 1 else None


def new_game(
    teams: int = 2,
    *,
    three_players: bool = False,
    bonus: int = 0,
    track: Track = DEFAULT_TRACK,
    positions: tuple[int, ...] | None = None,
    players: tuple[int, ...] | None = None,
    timer: int = TIMER,
    pick_difficulty: bool = False,
) -> Game:
    """Return a game before its first turn. Raise `Illegal` for invalid settings."""
    require_in_range(TEAM_COUNTS, teams, "the number of teams")
    require_in_range(BONUSES, bonus, "the bonus")
    require_in_range(TIMER_RANGE, timer, "the timer")
    if three_players and teams != 3:
        raise Illegal(f"three players count as 3 teams, not {teams}")
    if len(track) != TRACK_LENGTH:
        raise Illegal(f"a track has {TRACK_LENGTH} spaces, not {len(track)}")
    if not set(track) <= set(TRACK_SPACES):
        raise Illegal(f"a track is made of {', '.join(TRACK_SPACES)}")

    positions = (START,) * teams if positions is None else tuple(positions)
    players = (TEAM_SIZES.start,) * teams if players is None else tuple(players)
    for name, values in (("positions", positions), ("numbers of players", players)):
        if len(values) != teams:
            raise Illegal(f"{teams} teams need {teams} {name}, not {len(values)}")
    for position in positions:
        require_in_range(range(FINISH), position, "a starting position")
    if three_players:
        players = (1,) * teams
    else:
        for size in players:
            require_in_range(TEAM_SIZES, size, "the number of players in a team")
    spaces = tuple(Space(space) for space in track)
    game = Game(positions, players, (0,) * teams, 0, spaces, bonus, three_players, timer)
    return replace(game, pick_difficulty=pick_difficulty)


def set_difficulty(game: Game, difficulty: int) -> Game:
    """Return `game` with the `difficulty` that the presenter has picked for the current turn."""
    if not game.pick_difficulty:
        raise Illegal('a turn has a difficulty only under the house rule "pick_difficulty"')
    require_in_range(DIFFICULTIES, difficulty, "the difficulty")
    return replace(game, difficulty=difficulty)


def advance_turn(game: Game) -> Game:
    """Pass the turn to the next team, or end a last round that has a sole leader."""
    if game.difficulty is not None:
        game = replace(game, difficulty=None)
    if game.last_round is not None:
        game = replace(game, last_round=game.last_round - {game.turn})
    queue = sorted(game.owed_a_turn) if game.rules_version > 1 else []
    if not queue and game.last_round is not None and game.rules_version > 2:
        next_team = next(team for team in game.tie_break_order if team in game.teams)
        return resolve_last_round(replace(game, turn=next_team))
    queue = queue or list(game.teams)
    next_team = next((team for team in queue if team > game.turn), queue[0])
    return resolve_last_round(replace(game, turn=next_team))


def resolve_last_round(game: Game) -> Game:
    return replace(game, winner=game.lone_leader) if game.is_tie_break else game


def replace_item(values: tuple[int, ...], team: Team, value: int) -> tuple[int, ...]:
    """Return `values` with index `team` set to `value`, appending it for a new team."""
    return (*values[:team], value, *values[team + 1 :])


def require_in_range(allowed: range, value: int, description: str) -> None:
    if value not in allowed:
        raise Illegal(f"{description} must be {allowed[0]} to {allowed[-1]}, not {value}")


def require_unfinished(game: Game) -> None:
    if game.winner is not None:
        raise Illegal(f"the game is over: team {game.winner} has already won")


def require_active_team(game: Game, team: Team) -> None:
    if team in game.dropped:
        raise Illegal(f"team {team} has left the game")
    if team not in game.teams:
        raise Illegal(f"there is no team {team}; teams count from 0 to {len(game.positions) - 1}")
