"""Check that planned games end on time. `python -m tests.soak.pace` simulates 1,000 games."""

import sys
from dataclasses import dataclass, replace
from itertools import product
from random import Random
from statistics import median, quantiles

from firmware_host.decks.library import Library
from firmware_host.engine.context import Context
from firmware_host.games import registry
from firmware_host.games.activity.duration import estimate_minutes
from firmware_host.games.activity.flow import FLOW
from firmware_host.games.activity.screens.clock import VerdictScreen
from firmware_host.games.activity.settings import LESSON_SHOWN_KEY
from firmware_host.games.activity.turn import TurnCard
from firmware_host.rules.activity import FINISH, RULES_VERSION, Guess, Miss, Stack, from_header

GAME_COUNT, PLANNED_MINUTES, TOLERANCE, TARGET_ON_TIME_RATE = 1000, 45, 0.15, 0.9
BREAK_PROBABILITY = 0.01  # per turn; a break lasts 3 to 8 minutes


@dataclass
class PlayerModel:
    """Timing and skill parameters of one group. They are assumed, not measured."""

    rng: Random
    overhead_seconds: float  # mean time between timed turns
    hourly_drift: float  # factor applied to `overhead_seconds` per hour
    guess_rates: list[float]  # each team's fraction of terms guessed

    @classmethod
    def create_random(cls, rng):
        guess_rates = [rng.uniform(0.5, 0.9) for _team in range(4)]
        return cls(rng, rng.uniform(15, 75), rng.uniform(0.7, 1.4), guess_rates)

    def sample_pause(self, now):
        mean_seconds = self.overhead_seconds * self.hourly_drift ** (now / 3600)
        break_seconds = self.rng.uniform(180, 480) if self.rng.random() < BREAK_PROBABILITY else 0
        return mean_seconds * self.rng.lognormvariate(-0.08, 0.4) + break_seconds

    def sample_verdict(self, game):
        """Return a random verdict and the elapsed timer seconds."""
        guesses = [
            (round(self.rng.uniform(0.08, 1) * game.timer, 1), team)
            for team in game.guessers
            if self.rng.random() < self.guess_rates[team]
        ]
        if not guesses:
            return Miss.NOBODY, game.timer
        seconds, team = min(guesses)
        return Guess(team, seconds), seconds


def simulate_game(header, model):
    """Return the minutes until the winner is shown, and the final game state."""
    context = Context(registry.GAMES, Library({}, {}, {})).with_stored(
        settings={LESSON_SHOWN_KEY: True}
    )
    match = FLOW.start_match(
        {"game": "activity", "printed": True, "rules_version": RULES_VERSION, **header}, context
    ).screen.match
    while match.game.winner is None:
        verdict, elapsed_seconds = model.sample_verdict(match.game)
        pause_seconds = model.sample_pause(context.now)
        context = replace(context, now=context.now + 0.7 * pause_seconds + elapsed_seconds)
        result = (
            VerdictScreen(match, TurnCard(Stack.RED, None), elapsed_seconds, verdict)
            .on_red_press(context)
            .screen
        )
        context = replace(context, now=context.now + 0.3 * pause_seconds)
        match = result.on_red_press(context).screen.match
    return context.now / 60, match.game


def simulate_planned_games(count, seed=1):
    """Return the game durations in minutes, excluding games won before the tolerance window."""
    rng, durations = Random(seed), []
    for number in range(count):
        timer, bonus = rng.choice((60, 60, 90, 120)), rng.choice((0, 0, 1, 2))
        header = {
            "teams": 2 + number % 3,
            "timer": timer,
            "bonus": bonus,
            "minutes": PLANNED_MINUTES,
        }
        minutes, game = simulate_game(header, PlayerModel.create_random(rng))
        if FINISH not in game.positions or minutes >= PLANNED_MINUTES * (1 - TOLERANCE):
            durations.append(minutes)
    return durations


def compute_on_time_rate(durations):
    return sum(
        abs(minutes - PLANNED_MINUTES) <= TOLERANCE * PLANNED_MINUTES for minutes in durations
    ) / len(durations)


def main():
    rng = Random(2)
    print("Without a plan, 100 games each: the set-up's estimate, and the 10th/50th/90th centile")
    lineups = [{"teams": 2}, {"teams": 3}, {"teams": 4}, {"teams": 3, "three_players": True}]
    for lineup, overrides in product(lineups, ({}, {"bonus": 2}, {"timer": 120})):
        header = lineup | overrides
        deciles = quantiles(
            [simulate_game(header, PlayerModel.create_random(rng))[0] for _ in range(100)], n=10
        )
        percentiles = "/".join(f"{minutes:.0f}" for minutes in deciles[::4])
        estimate = estimate_minutes(from_header(header), header.get("minutes", 0))
        print(f"  {estimate:4} min {percentiles:>12}  {header}")
    durations = simulate_planned_games(GAME_COUNT)
    early_count, on_time_rate = GAME_COUNT - len(durations), compute_on_time_rate(durations)
    print(
        f"With a plan of {PLANNED_MINUTES} minutes: "
        f"{early_count} of {GAME_COUNT} games ended earlier.\n"
        f"The others took {min(durations):.0f} to {max(durations):.0f}, "
        f"median {median(durations):.1f}.\n"
        f"Within {TOLERANCE:.0%} of the plan: {on_time_rate:.1%} (target {TARGET_ON_TIME_RATE:.0%})"
    )
    return on_time_rate < TARGET_ON_TIME_RATE


if __name__ == "__main__":
    sys.exit(main())
