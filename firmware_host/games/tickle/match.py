"""Helpers for a Tickling Contest match: the bot's side and the selectable moves."""

import math
from dataclasses import replace

from firmware_host.api import Match
from firmware_host.rules import tickle
from firmware_host.rules.tickle import Game, Move

TickleMatch = Match[Game]

BOT_SIDE = 1
"""The side that the bot plays if the header has `"robot": true`."""


def is_bot(match: TickleMatch, player: int | None) -> bool:
    return player == BOT_SIDE and match.header.get("robot") is True


def get_selectable_moves(game: Game) -> list[Move]:
    """Return the legal moves in dial order: figures from left to right, hexes clockwise."""

    def get_sort_key(move: Move) -> tuple[float, float]:
        if isinstance(move, tickle.Choose):
            return _get_hex_centre(get_destination(game, move))
        if not isinstance(move, tickle.Go):
            return 0, isinstance(move, tickle.Rest)
        start = get_figure_position(game, move.figure)
        (x, y), (to_x, to_y) = _get_hex_centre(start), _get_hex_centre(move.to)
        return start.distance_to(move.to), math.atan2(to_x - x, y - to_y) % math.tau

    return sorted(
        (move for move in tickle.legal_moves(game) if move == strip_result(move)), key=get_sort_key
    )


def get_manual_throws(game: Game, throw: Move) -> list[tickle.Tickle | tickle.Spin]:
    """Return `throw` with each result of a physical die or wheel; [] unless `own_dice` is set."""
    manual_throws = (
        move
        for move in tickle.legal_moves(game)
        if isinstance(move, tickle.Tickle | tickle.Spin) and move.result
    )
    return [move for move in manual_throws if strip_result(move) == throw]


def strip_result(move: Move) -> Move:
    """Return `move` without its manually entered `result`."""
    return replace(move, result=None) if isinstance(move, tickle.Tickle | tickle.Spin) else move


def get_acting_figure(game: Game, move: Move) -> int:
    return game.active if isinstance(move, tickle.Rest) else move.figure


def get_destination(game: Game, move: Move) -> tickle.Hex:
    """Return the hex on which `move` ends."""
    return (
        move.to
        if isinstance(move, tickle.Go)
        else get_figure_position(game, get_acting_figure(game, move))
    )


def get_figure_position(game: Game, figure: int) -> tickle.Hex:
    position = game.figures[figure].at
    assert position
    return position


def _get_hex_centre(position: tickle.Hex) -> tuple[float, float]:
    return position.column + position.row % 2 / 2, position.row
