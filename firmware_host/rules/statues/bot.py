"""A bot for an empty seat. It uses only its own `View`, so it has no hidden information."""

from firmware_host.rules.referee import Illegal
from firmware_host.rules.statues.cards import ZEUS
from firmware_host.rules.statues.game import Game
from firmware_host.rules.statues.moves import Draw, Move, Play
from firmware_host.rules.statues.views import View, view

__all__ = ["bot_move"]


def bot_move(game: Game) -> Move:
    """Return a move for the decider. The bot never omits a shout and never plays out of turn."""
    if game.decider is None:
        raise Illegal("the game is over")
    player_view = view(game, game.decider)
    return max(player_view.moves, key=lambda move: _score_move(player_view, move))


def _score_move(player_view: View, move: Move) -> float:
    if not isinstance(move, Play):
        return 1 if isinstance(move, Draw) and move.shout else 0
    if move.shout:
        return 100
    if move.card == ZEUS:
        return 2
    remaining_cards = list(player_view.hand)
    for card in move.cards:
        remaining_cards.remove(card)
    # Keep pairs, which can be played on any card, and small pieces, which win a blocked game.
    keeps_pair = any(a.forms_pair_with(b) for a in remaining_cards for b in remaining_cards)
    multi_card_count = sum(not card.figure for card in move.cards)
    size = max(card.size for card in move.cards)
    return 10 + 2 * len(move.cards) + 3 * keeps_pair - 3 * multi_card_count + size / 1000
