"""Bots play seeded games to the end: `python -m tests.soak.bots [--games N] [GAME...]`."""

import argparse
import json
import random
import statistics
from collections import Counter, defaultdict
from dataclasses import replace
from functools import reduce

from firmware_host.rules.referee import Illegal
from tests.soak.bot_trials import TRIALS

MAX_MOVES = 20_000
AUDIT_INTERVAL_MOVES = 16
RANDOMISED_GAME_INTERVAL = 10
"""In one of this many games, a third of the moves are random, to reach states that bots avoid."""
MAX_BLOCKED_FRACTION = 0.10


def audit_state(trial, game, past_moves, rng):
    """Check conservation, and that a move is accepted exactly if it is in `legal_moves`."""
    rules = trial.rules
    trial.check_conservation(game)
    rules.play(game, rng.choice(rules.legal_moves(game)))
    for player in (game.decider, rng.randrange(game.setup.players)):
        move = replace(rng.choice(past_moves), player=player)
        is_legal = trial.normalise_move(move) in rules.legal_moves(game, player)
        try:
            rules.play(game, move)
        except Illegal:
            assert not is_legal, f"rejected the legal move {move}"
        else:
            assert is_legal, f"accepted the illegal move {move}"


def choose_random_move(trial, game, rng):
    random_player_moves = trial.rules.legal_moves(game, rng.randrange(game.setup.players))
    moves = [*trial.rules.legal_moves(game), *random_player_moves]
    return rng.choice([move for move in moves if not trial.is_rare(move) or rng.random() < 0.01])


def play_game(trial, seed, is_randomised=False):
    """Play one audited game; return its final state and its move count."""
    rules, rng = trial.rules, random.Random(seed)
    header = trial.build_header(seed)
    game, moves = rules.from_header(header), []
    while game.decider is not None:
        assert len(moves) < MAX_MOVES, f"the game did not end within {MAX_MOVES} moves"
        use_random_move = is_randomised and rng.random() < 1 / 3
        moves.append(
            choose_random_move(trial, game, rng) if use_random_move else rules.bot_move(game)
        )
        if (len(moves) + seed) % AUDIT_INTERVAL_MOVES == 0:
            audit_state(trial, game, moves, rng)
        game = rules.play(game, moves[-1])
    trial.check_conservation(game)
    record = json.loads(json.dumps([rules.to_line(move) for move in moves]))
    assert reduce(rules.apply_line, record, rules.from_header(header)) == game, (
        "replayed state differs"
    )
    return game, len(moves)


def format_distribution(values):
    values = sorted(values)
    low, high = values[len(values) // 10], values[len(values) * 9 // 10]
    return f"{statistics.median(values):.0f} ({low} to {high}, max {values[-1]})"


def run_trial(name, game_count):
    """Play `game_count` games, print their lengths, and return whether few enough were blocked."""
    trial, results = TRIALS[name], defaultdict(list)
    for seed in range(game_count):
        is_randomised = seed // 100 % RANDOMISED_GAME_INTERVAL == RANDOMISED_GAME_INTERVAL - 1
        try:
            game, move_count = play_game(trial, seed, is_randomised)
        except Exception as error:
            error.add_note(f"in {trial.build_header(seed)}, is_randomised={is_randomised}")
            raise
        group = "partly random" if is_randomised else f"{game.setup.players} players"
        results[group].append((game.turns_played, move_count, trial.rules.summary(game)))
    print(f"{name}: {game_count} games; median (10th to 90th percentile, max)")
    passed = True
    for group, rows in sorted(results.items()):
        turn_counts, move_counts, summaries = zip(*rows, strict=True)
        endings = Counter(summary["ending"] for summary in summaries)
        shares = ", ".join(
            f"{ending} {count / len(rows):.1%}" for ending, count in endings.most_common()
        )
        first_player_win_rate = sum(summary["winner"] == 0 for summary in summaries) / len(rows)
        print(
            f"  {group}: {len(rows)} games, turns {format_distribution(turn_counts)}, "
            f"moves {format_distribution(move_counts)}"
        )
        print(f"    {shares}; player 0 won {first_player_win_rate:.0%}", flush=True)
        blocked_count = sum(endings[ending] for ending in trial.blocked_endings)
        passed &= blocked_count < MAX_BLOCKED_FRACTION * len(rows)
    return passed


def main(arguments=None):
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", metavar="GAME", help=", ".join(TRIALS))
    parser.add_argument("--games", type=int, default=10_000)
    options = parser.parse_args(arguments)
    if unknown := set(options.names) - set(TRIALS):
        parser.error(f"no such game: {', '.join(sorted(unknown))}")
    failed = [name for name in options.names or TRIALS if not run_trial(name, options.games)]
    for name in failed:
        print(f"FAILED: {MAX_BLOCKED_FRACTION:.0%} or more of the {name} games ended blocked")
    return 1 if failed else 0


if __name__ == "__main__":
    raise SystemExit(main())
