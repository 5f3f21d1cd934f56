"""Estimate a game's duration, and call the last round to meet the planned duration."""

from dataclasses import replace
from itertools import islice
from math import ceil
from statistics import fmean

from firmware_host.api import Context, Cue, Effect, MovePlayed, Notify, _
from firmware_host.games.activity import pace
from firmware_host.games.activity.match import ActivityMatch
from firmware_host.rules import activity
from firmware_host.rules.activity import FINISH, Game, LastRound, Space, to_line
from firmware_host.rules.activity.turns import compute_spaces_won
from firmware_host.rules.referee import Line

# Assumed averages for a typical group. `make soak-pace` simulates other groups against them.
CLOSED_ROUND_GUESS_RATE = 0.7  # fraction of terms guessed when one team guesses
OPEN_ROUND_GUESS_RATE = 0.85
TIMER_USAGE = 0.65  # fraction of the timer
TURN_OVERHEAD_SECONDS = 45  # reading the card, the verdict and conversation
LEADER_MARGIN_PER_TEAM = 0.05  # the leader's margin over the mean grows with the team count
ROUNDING_MINUTES = 5  # granularity of the estimate


def estimate_minutes(game: Game, planned_minutes: int) -> int:
    """Return the duration of the unstarted `game`. A `planned_minutes` of 0 means no limit."""
    team_count = len(game.teams)
    spaces_per_round = fmean(
        _estimate_spaces_per_round(game, team_count, space) for space in game.track
    )
    round_count = FINISH / (spaces_per_round * (1 + LEADER_MARGIN_PER_TEAM * team_count))
    minutes = round_count * team_count * _estimate_turn_minutes(game)
    rounded_minutes = max(round(minutes / ROUNDING_MINUTES), 1) * ROUNDING_MINUTES
    if not planned_minutes:
        return rounded_minutes
    return min(rounded_minutes, max(planned_minutes, estimate_minutes_for_everybody(game)))


def estimate_minutes_for_everybody(game: Game) -> int:
    """Return the duration of the rounds in which the largest team's players all present once."""
    round_count = max(game.players[team] for team in game.teams)
    return ceil(round_count * len(game.teams) * _estimate_turn_minutes(game))


def _estimate_turn_minutes(game: Game) -> float:
    return (TIMER_USAGE * game.timer + TURN_OVERHEAD_SECONDS) / 60


def _estimate_spaces_per_round(game: Game, team_count: int, space: Space) -> float:
    """Return the expected spaces that all teams together gain from one turn on `space`.

    This equals what one team gains from a full round of such turns.
    """
    if not (space.is_open or game.three_players):
        quick_guess, late_guess = (activity.Guess(0, seconds) for seconds in (0, game.timer))
        return CLOSED_ROUND_GUESS_RATE * fmean(
            _count_total_spaces(game, space, guess) for guess in (quick_guess, late_guess)
        )
    guessers = range(game.three_players, team_count)
    return OPEN_ROUND_GUESS_RATE * fmean(
        _count_total_spaces(game, space, activity.Guess(team)) for team in guessers
    )


def _count_total_spaces(game: Game, space: Space, guess: activity.Guess) -> int:
    game_on_space = replace(game, positions=(game.track.index(space) + 1,) * len(game.positions))
    bonus = game.bonus + game.pick_difficulty  # a medium card gains one space more
    return sum(spaces + bonus for spaces in compute_spaces_won(game_on_space, guess).values())


def build_elapsed_field(match: ActivityMatch, context: Context) -> Line:
    """Return the elapsed-time key for a verdict line, so the pace survives power loss."""
    plan_minutes = pace.get_planned_minutes(match.header)
    return {pace.ELAPSED_KEY: round(context.now - match.started_at)} if plan_minutes else {}


def estimate_minutes_left(match: ActivityMatch) -> int | None:
    """Return the planned minutes left as of the last verdict.

    Return None without a planned duration, and in the last round.
    """
    plan_minutes = pace.get_planned_minutes(match.header)
    if not plan_minutes or match.game.last_round is not None:
        return None
    turn_end_times = pace.get_turn_end_times(turn.line for turn in islice(match.iter_turns(), 1))
    return max(round(plan_minutes - sum(turn_end_times) / 60), 1)


def call_last_round_if_due(
    match: ActivityMatch, context: Context
) -> tuple[ActivityMatch, list[Effect]]:
    """Call the last round if it is due; return the match and its effects.

    It is called only between rounds, so that all teams get the same number of turns, and only if
    everybody will have presented by its end.
    """
    game, plan_minutes = match.game, pace.get_planned_minutes(match.header)
    is_open_ended = game.winner is None and game.last_round is None
    if not (plan_minutes and is_open_ended and game.turn == game.teams[0]):
        return match, []
    current_pace = pace.Pace(
        plan_minutes, pace.get_turn_end_times(turn.line for turn in match.iter_turns())
    )
    if not current_pace.is_last_round_due(context.now - match.started_at, len(game.teams)):
        return match, []
    if not all(_is_one_turn_enough(match, team, context) for team in game.teams):
        return match, []
    line, notification = to_line(LastRound()), _("Time for the last round! Then the leader wins")
    return match.apply_line(line), [MovePlayed(line), Cue.MARK, Notify(notification)]


def _is_one_turn_enough(match: ActivityMatch, team: int, context: Context) -> bool:
    """Return whether all players of `team` will have presented after its next turn."""
    next_turn = replace(match, game=replace(match.game, turn=team)).with_next_presenter(context)
    presenter_numbers = {next_turn.presenter_number} | {
        turn.presenter_number for turn in match.iter_turns() if turn.match_before.game.turn == team
    }
    return presenter_numbers.issuperset(match.get_player_numbers(team, context))
