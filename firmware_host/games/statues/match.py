"""Helpers for a Lost Statues match: human seats, the last move and the selectable moves."""

from dataclasses import replace

from firmware_host.api import Match
from firmware_host.rules import statues
from firmware_host.rules.statues import Game, Move, Play

StatuesMatch = Match[Game]


def get_human_seats(match: StatuesMatch) -> range:
    """Return the seats of the human players. Bots fill the remaining seats."""
    return range(match.game.setup.players - match.header.get("bots", 0))


def get_last_move(match: StatuesMatch) -> Move | None:
    if match.last_line is None or match.previous is None:
        return None
    return statues.from_line({"player": match.previous.game.turn, **match.last_line})


def get_selectable_moves(game: Game, player: int) -> list[Move]:
    """Return the legal moves, the most likely one first.

    Moves with `shout` are excluded, because the player must remember to shout.
    """
    moves = statues.legal_moves(game, player)
    return sorted((move for move in moves if not is_shout(move)), key=_get_sort_key)


def add_shout(move: Move) -> Move:
    return move if isinstance(move, statues.Pass) else replace(move, shout=True)


def is_shout(move: Move | None) -> bool:
    return isinstance(move, Play | statues.Draw) and move.shout


def _get_sort_key(move: Move) -> int:
    if not isinstance(move, Play):
        return 2
    return 3 if move.card.kind is statues.Kind.ZEUS else len(move.cards) - 1
