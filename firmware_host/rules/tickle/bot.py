"""A bot for children to play against. It prefers tickles and eggs, and has no lookahead."""

from firmware_host.rules.referee import Illegal
from firmware_host.rules.tickle.game import Figure, Game, Phase
from firmware_host.rules.tickle.hexes import Hex, get_walk_distances
from firmware_host.rules.tickle.moves import Choose, Go, Move, Spin, Tickle
from firmware_host.rules.tickle.validation import MAX_WALK_DISTANCE, legal_moves

__all__ = ["bot_move"]


def bot_move(game: Game) -> Move:
    """Return a move for the decider. The bot enters no results and never reads future rolls."""
    if game.decider is None:
        raise Illegal("the game is over")
    scores = {move: _score_move(game, move) for move in legal_moves(game)}
    best_score = max(scores.values())
    tie_break_rng = game.chance.derive_stream(game.moves_played)
    return tie_break_rng.choose_item([move for move in scores if scores[move] == best_score])[0]


def _score_move(game: Game, move: Move) -> int:
    match move:
        case Tickle(result=None):
            return 100 if game.figures[move.target].giggles else 101
        case Spin(result=None):
            return 0
        case Choose():
            figure = game.figures[move.figure]
            assert figure.at
            distance = _get_opponent_distance(game, figure, figure.at)
            return -100 if figure.puffed and distance else -max(distance, MAX_WALK_DISTANCE)
        case Go():
            distance = _get_opponent_distance(game, game.figures[move.figure], move.to)
            has_egg = move.to in game.eggs
            if game.phase is Phase.ACT:
                # Hexes within `MAX_WALK_DISTANCE` of an opponent differ only by the egg bonus.
                return 50 if distance == 0 else 3 * has_egg - 2 * max(distance, MAX_WALK_DISTANCE)
            return 2 * has_egg + min(distance, MAX_WALK_DISTANCE + 1) - 1
        case _:
            return -1000


def _get_opponent_distance(game: Game, figure: Figure, position: Hex) -> int:
    """Return the walking distance from `position` to the nearest opponent of `figure`."""
    distances = get_walk_distances(position, game.setup.blocked)
    return min(
        distances[opponent.at]
        for opponent in game.get_team_figures(1 - figure.owner)
        if opponent.at
    )
