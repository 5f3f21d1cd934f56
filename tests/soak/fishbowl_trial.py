"""Simulated presenters play seeded games of Fishbowl: `python -m tests.soak.fishbowl_trial [N]`.

Fishbowl has no legal-move list for `bots.py` to audit, so its runs are generated term by term.
"""

import json
import random
import sys
from collections import Counter, defaultdict
from functools import reduce

from firmware_host.rules import fishbowl
from firmware_host.rules.track import FINISH
from tests.soak.bots import format_distribution

MAX_RUN_COUNT = 2000
MEAN_SECONDS_PER_TERM = 8  # an assumption, not a measurement


def build_header(seed):
    team_count = fishbowl.TEAM_COUNTS[seed % 3]
    return {
        "game": "fishbowl",
        "teams": team_count,
        "players": [2 + (seed // 9 + team) % 5 for team in range(team_count)],
        "rounds": fishbowl.ROUND_COUNTS[seed // 3 % 3],
        "seed": seed,
    }


def simulate_run(game, rng):
    """Return a run with random guesses, skips, fouls and terms taken back."""
    open_run = fishbowl.start_run(game)
    seconds_left = game.get_time_limit(is_child=rng.random() < 0.1)
    while open_run.term is not None:
        seconds_left -= rng.expovariate(1 / MEAN_SECONDS_PER_TERM)
        if seconds_left <= 0:
            break
        if rng.random() < 0.05:
            open_run = open_run.call_foul()
        elif open_run.can_skip and rng.random() < 0.1:
            open_run = open_run.skip_term()
        else:
            open_run = open_run.guess_term()
    for term in open_run.guessed:
        open_run = open_run.set_credited(term, is_credited=rng.random() > 0.03)
    return open_run.to_run(max(round(seconds_left, 1), 0))


def play_game(seed):
    """Play one audited game. Return its header, its lines and its final state."""
    header, rng, lines, credit_counts = build_header(seed), random.Random(seed), [], Counter()
    game = fishbowl.from_header(header)
    while game.turn is not None:
        assert len(lines) < MAX_RUN_COUNT, f"seed {seed} did not end in {MAX_RUN_COUNT} runs"
        run = simulate_run(game, rng)
        credit_counts.update((game.round, term) for term in run.terms)
        lines.append(json.loads(json.dumps(fishbowl.to_line(run))))
        game = fishbowl.play(game, run)
        assert sum(game.round_scores[-1]) + len(game.bowl) == game.setup.terms
        assert all(0 <= position <= FINISH for position in game.positions)
    assert [*credit_counts.values()] == [1] * game.setup.terms * game.setup.rounds
    assert reduce(fishbowl.apply_line, lines, fishbowl.from_header(header)) == game
    return header, lines, game


def run_trial(game_count):
    games_by_group = defaultdict(list)
    for seed in range(game_count):
        header, _lines, game = play_game(seed)
        games_by_group[header["rounds"], header["teams"]].append(game)
    print(f"fishbowl: {game_count} games; median (10th to 90th percentile, max)")
    for (round_count, team_count), games in sorted(games_by_group.items()):
        winners = Counter(game.winner for game in games)
        print(
            f"  {round_count} rounds, {team_count} teams: "
            f"runs {format_distribution(game.run_count for game in games)}; "
            f"team 0 won {winners[0] / len(games):.0%}, ties {winners[None] / len(games):.0%}"
        )


if __name__ == "__main__":
    run_trial(int(sys.argv[1]) if sys.argv[1:] else 10_000)
