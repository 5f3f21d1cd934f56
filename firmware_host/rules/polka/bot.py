"""A bot for simulations. It agrees to every set, so it must never answer for a person."""

from functools import lru_cache

from firmware_host.rules.polka import moves
from firmware_host.rules.polka.cards import DOT, Card
from firmware_host.rules.polka.game import MAX_STAGE, MAX_SYMBOLS, Game, Phase, Player
from firmware_host.rules.polka.moves import Move
from firmware_host.rules.polka.validation import legal_moves
from firmware_host.rules.referee import Illegal

__all__ = ["MAX_CARD_VALUE", "bot_move"]

MAX_CARD_VALUE = 16
"""The value of a card that is needed to play the next dot. It halves with each later rung."""


def bot_move(game: Game) -> Move:
    """Return a move for the decider, based only on the face-up hands."""
    seat = game.decider
    if seat is None:
        raise Illegal("the game is over")
    candidates = legal_moves(game)
    match game.phase:
        case Phase.ACT:
            return _choose_action(game, seat, candidates)
        case Phase.EXCHANGE | Phase.DISCARD:
            loss_values = _get_loss_values(game, seat)
            return min(
                (move for move in candidates if isinstance(move, moves.Pick)),
                key=lambda move: loss_values[move.card],
            )
        case Phase.ASK | Phase.GIVE | Phase.WANT:
            return _choose_trade_step(game, seat, candidates)
        case Phase.ANSWER if game.offer and game.offer.give is not None:
            gain = _get_gain_values(game, seat).get(game.offer.give.symbol, 0)
            is_fair = gain >= _get_loss_values(game, seat)[game.offer.want or DOT]
            return moves.Agree(seat) if is_fair else moves.Decline(seat)
    return candidates[0]


def _choose_action(game: Game, seat: int, candidates: tuple[Move, ...]) -> Move:
    moves_by_type = {type(move): move for move in candidates}
    if moves.Finale in moves_by_type:
        return moves_by_type[moves.Finale]
    if moves.Take in moves_by_type:
        return moves_by_type[moves.Take]
    if moves.Trade in moves_by_type and _find_best_trade(game, seat):
        return moves_by_type[moves.Trade]
    if (
        moves.Exchange in moves_by_type
        and min(_get_loss_values(game, seat).values()) < MAX_CARD_VALUE // 2
    ):
        return moves_by_type[moves.Exchange]
    return (
        moves_by_type.get(moves.Rise)
        or moves_by_type.get(moves.PlaySet)
        or moves_by_type[moves.EndTurn]
    )


def _choose_trade_step(game: Game, seat: int, candidates: tuple[Move, ...]) -> Move:
    if trade := _find_best_trade(game, seat):
        partner, give, want = trade
        moves_by_phase = {Phase.ASK: moves.Ask(seat, partner), Phase.GIVE: moves.Pick(seat, give)}
        move = moves_by_phase.get(game.step, moves.Pick(seat, want))
        if move in candidates:
            return move
    return moves.Decline(seat)


def _find_best_trade(game: Game, seat: int) -> tuple[int, Card, Card] | None:
    """Return (partner, give, want) for a card that is needed now at no loss to the partner."""
    gain_values, loss_values = _get_gain_values(game, seat), _get_loss_values(game, seat)
    for partner in game.get_other_players(seat):
        if partner in game.declined:
            continue
        for want, loss in _get_loss_values(game, partner).items():
            if gain_values.get(want.symbol) != MAX_CARD_VALUE:
                continue
            for give in sorted(loss_values, key=loss_values.__getitem__):
                is_fair = _get_gain_values(game, partner).get(give.symbol, 0) >= loss
                if (
                    is_fair
                    and loss_values[give] < MAX_CARD_VALUE
                    and _has_room(game, seat, partner, give, want)
                ):
                    return partner, give, want
    return None


def _has_room(game: Game, seat: int, partner: int, give: Card, want: Card) -> bool:
    recipient = game.players[seat if give == DOT else partner]
    return DOT not in (give, want) or len(recipient.symbols) < MAX_SYMBOLS


def _get_gain_values(game: Game, seat: int) -> dict[str, int]:
    """Return the value of one more card of each symbol. The key for a dot is ""."""
    return _evaluate_hand(game.players[seat], game.setup.ladder)[0]


def _get_loss_values(game: Game, seat: int) -> dict[Card, int]:
    """Return the cost of losing each card in the hand."""
    return _evaluate_hand(game.players[seat], game.setup.ladder)[1]


@lru_cache(maxsize=64)
def _evaluate_hand(
    player: Player, ladder: tuple[str, ...]
) -> tuple[dict[str, int], dict[Card, int]]:
    open_pairs = [pair for rung, pair in enumerate(ladder, start=1) if rung not in player.rungs]
    values_by_symbol: dict[str, list[int]] = {"": [MAX_CARD_VALUE] * (1 + MAX_STAGE - player.stage)}
    values_by_symbol[""].append(MAX_CARD_VALUE // 2 if open_pairs else 0)
    for index, pair in enumerate(open_pairs):
        for symbol in pair:
            values_by_symbol.setdefault(symbol, []).append(MAX_CARD_VALUE >> index)
    held_symbols = [card.symbol for card in player.hand]

    def get_value(symbol: str, copy_index: int) -> int:
        return next(iter(values_by_symbol.get(symbol, [])[copy_index:]), 0)

    return (
        {symbol: get_value(symbol, held_symbols.count(symbol)) for symbol in values_by_symbol},
        {card: get_value(card.symbol, held_symbols.count(card.symbol) - 1) for card in player.hand},
    )
