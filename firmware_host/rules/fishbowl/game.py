"""The game's state, and how a finished run changes it. A term is an index below `Setup.terms`."""

from dataclasses import dataclass, replace
from enum import StrEnum

from firmware_host.rules.chance import Chance
from firmware_host.rules.notation import check_range
from firmware_host.rules.referee import Illegal, format_value
from firmware_host.rules.track import FINISH

__all__ = [
    "ROUND_COUNTS",
    "TEAM_COUNTS",
    "TEAM_SIZES",
    "TERM_COUNTS",
    "TIMER",
    "TIMER_RANGE",
    "Game",
    "RoundMode",
    "Run",
    "Setup",
    "get_default_term_count",
    "new_game",
    "play",
]

TEAM_COUNTS = range(2, 5)
TEAM_SIZES = range(2, 13)
TERM_COUNTS = range(12, 61)
TERMS_PER_PLAYER = 4
ROUND_COUNTS = (1, 3, 4)
TIMER = 45  # seconds
TIMER_RANGE = range(10, 181)
CHILD_TIMER_FACTOR = 1.5


class RoundMode(StrEnum):
    """How terms are presented, in the order of the rounds."""

    EXPLAIN = "explain"
    ONE_WORD = "one-word"
    MIME = "mime"
    DRAW = "draw"


@dataclass(frozen=True, slots=True)
class Setup:
    players: tuple[int, ...]  # the size of each team
    terms: int
    rounds: int = 3
    seed: int = 0
    timer: int = TIMER
    first: int = 0  # the team that takes the first turn
    absent_teams: tuple[int, ...] = ()  # team indices are colours, so the teams may have gaps

    @property
    def teams(self) -> tuple[int, ...]:
        """The teams that play."""
        return tuple(team for team in range(len(self.players)) if team not in self.absent_teams)


@dataclass(frozen=True, slots=True)
class Run:
    """One presenter's result within one round."""

    guessed: int
    seconds_left: float = 0
    terms: tuple[int, ...] | None = None  # if None, the first `guessed` terms of the draw order
    skipped: bool = False


@dataclass(frozen=True, slots=True)
class Game:
    setup: Setup
    bowl: tuple[int, ...]  # the terms not yet guessed in this round, ascending
    round_scores: tuple[tuple[int, ...], ...]  # by round and team, up to the current round
    presenters: tuple[int, ...]  # each team's next presenter
    turn: int | None  # None once the game is over
    carried_seconds: float = 0  # if positive, the last run's presenter continues the same turn
    is_skip_used: bool = False  # in the turn that continues
    run_count: int = 0

    @property
    def round(self) -> int:
        """The current round, counted from 1."""
        return len(self.round_scores)

    @property
    def mode(self) -> RoundMode:
        return tuple(RoundMode)[self.round - 1]

    @property
    def scores(self) -> tuple[int, ...]:
        return tuple(map(sum, zip(*self.round_scores, strict=True)))

    @property
    def winners(self) -> tuple[int, ...]:
        """The teams with the most points, or () until the game is over."""
        scores = self.scores
        leaders = (team for team in self.setup.teams if scores[team] == max(scores))
        return tuple(leaders) if self.turn is None else ()

    @property
    def winner(self) -> int | None:
        """The only winner. None until the game is over, and after a tie."""
        return self.winners[0] if len(self.winners) == 1 else None

    @property
    def positions(self) -> tuple[int, ...]:
        """Each team's share of all the game's points, as a position from 0 to `FINISH`."""
        point_count = self.setup.terms * self.setup.rounds
        return tuple(-(-score * FINISH // point_count) for score in self.scores)

    @property
    def draw_order(self) -> tuple[int, ...]:
        """The bowl in the order in which the next run draws it."""
        return Chance(self.setup.seed).derive_stream(self.run_count).shuffle(self.bowl)[0]

    def get_time_limit(self, *, is_child: bool = False) -> float:
        """Return the duration of the next run in seconds."""
        return self.carried_seconds or self.setup.timer * (CHILD_TIMER_FACTOR if is_child else 1)


def get_default_term_count(player_count: int) -> int:
    return min(max(TERMS_PER_PLAYER * player_count, TERM_COUNTS[0]), TERM_COUNTS[-1])


def new_game(setup: Setup) -> Game:
    team_count = len(setup.players)
    check_range("teams", team_count, TEAM_COUNTS[0], TEAM_COUNTS[-1])
    for size in setup.players:
        check_range("players", size, TEAM_SIZES[0], TEAM_SIZES[-1])
    for team in setup.absent_teams:
        check_range("absent_teams", team, 0, team_count - 1)
    check_range("terms", setup.terms, TERM_COUNTS[0], TERM_COUNTS[-1])
    check_range("timer", setup.timer, TIMER_RANGE[0], TIMER_RANGE[-1])
    if setup.rounds not in ROUND_COUNTS:
        raise Illegal(f'"rounds" must be 1, 3 or 4, not {format_value(setup.rounds)}')
    if len(setup.teams) < TEAM_COUNTS[0]:
        raise Illegal(f'"absent_teams" must leave at least {TEAM_COUNTS[0]} teams')
    if setup.first not in setup.teams:
        raise Illegal(f'"first" must be a team that plays, not {format_value(setup.first)}')
    zeros = (0,) * team_count
    return Game(setup, tuple(range(setup.terms)), (zeros,), zeros, setup.first)


def play(game: Game, run: Run) -> Game:
    """Return the state after `run`. Time that is left is lost unless `run` empties the bowl."""
    if (team := game.turn) is None:
        raise Illegal("the game is over")
    _validate_run(game, run)
    setup = game.setup
    guessed_terms = game.draw_order[: run.guessed] if run.terms is None else run.terms
    scores = list(game.round_scores[-1])
    scores[team] += run.guessed
    game = replace(
        game,
        bowl=tuple(term for term in game.bowl if term not in guessed_terms),
        round_scores=(*game.round_scores[:-1], tuple(scores)),
        carried_seconds=0,
        is_skip_used=game.is_skip_used or run.skipped,
        run_count=game.run_count + 1,
    )
    if not game.bowl:
        if game.round == setup.rounds:
            return replace(game, turn=None)
        game = replace(
            game,
            bowl=tuple(range(setup.terms)),
            round_scores=(*game.round_scores, (0,) * len(scores)),
        )
        if run.seconds_left:
            return replace(game, carried_seconds=run.seconds_left)
    presenters = list(game.presenters)
    presenters[team] = (presenters[team] + 1) % setup.players[team]
    next_team = setup.teams[(setup.teams.index(team) + 1) % len(setup.teams)]
    return replace(game, turn=next_team, presenters=tuple(presenters), is_skip_used=False)


def _validate_run(game: Game, run: Run) -> None:
    if run.guessed < 0:
        raise Illegal(f'"guessed" must be 0 or more, not {format_value(run.guessed)}')
    if run.guessed > len(game.bowl):
        raise Illegal(
            f'"guessed" is {format_value(run.guessed)}, but the bowl holds only {len(game.bowl)}'
        )
    time_limit = game.get_time_limit(is_child=True)
    if not 0 <= run.seconds_left <= time_limit:
        raise Illegal(
            f'"seconds_left" must be from 0 to {time_limit:g}, not {format_value(run.seconds_left)}'
        )
    if run.skipped and game.is_skip_used:
        raise Illegal("the presenter has already skipped a term in this turn")
    if run.terms is None:
        return
    if not len(run.terms) == len(set(run.terms)) == run.guessed:
        raise Illegal(f'"terms" must list {run.guessed} different terms, as "guessed" says')
    for term in run.terms:
        if term not in game.bowl:
            raise Illegal(f"term {format_value(term)} is not in the bowl")
