"""Legal move generation, move validation and state transitions."""

from dataclasses import replace
from typing import Any

from firmware_host.rules.notation import check_range
from firmware_host.rules.referee import Illegal
from firmware_host.rules.statues import moves
from firmware_host.rules.statues.cards import ZEUS, Card
from firmware_host.rules.statues.game import Ending, Game, Outcome, sort_hand
from firmware_host.rules.statues.moves import Draw, Move, Play

__all__ = ["can_undo", "legal_moves", "play"]


def legal_moves(game: Game, player: int | None = None) -> tuple[Move, ...]:
    """Return the legal moves of `player` (default: the decider).

    Out of turn, only Zeus is legal. Where a shout matters, the move is listed both with and without
    it. A user interface should list only the moves without `shout`, so that players must remember
    it. An unnecessary shout is legal.
    """
    player = game.turn if player is None else player
    if game.outcome or player not in range(game.setup.players):
        return ()
    hand = game.hands[player]
    cards = dict.fromkeys(hand)
    candidates: list[Move] = []
    if player == game.turn:
        candidates += [Play(player, card) for card in cards if card.matches_top(game.top)]
        if not candidates:
            candidates.append(Draw(player) if game.draw_pile else moves.Pass(player))
        candidates += [
            Play(player, a, under=b) for a in cards for b in cards if a.forms_pair_with(b)
        ]
    if ZEUS in cards:
        candidates.append(Play(player, ZEUS))
    for move in tuple(candidates):
        if isinstance(move, Play) and len(move.cards) == len(hand):
            candidates.append(replace(move, shout=True))
        elif isinstance(move, Draw) and game.setup.forfeit:
            candidates.append(Draw(player, shout=True))
    return tuple(candidates)


def play(game: Game, move: Move) -> Game:
    """Return the state after `move`, or raise `Illegal` with the reason."""
    _validate_move(game, move)
    game = replace(game, events=())
    match move:
        case Play():
            game = _apply_play(game, move)
        case Draw():
            game = _apply_draw(game, move)
        case moves.Pass():
            game = _add_event(game, moves.Passed(move.player), passes=game.passes + 1)
    if move.player == game.turn:
        next_player = (game.turn + 1) % game.setup.players
        game = replace(game, turn=next_player, turns_played=game.turns_played + 1)
    if game.passes == game.setup.players:
        return replace(game, outcome=_get_blocked_outcome(game.hands))
    if not game.draw_pile and game.reshuffles_left and not game.outcome:
        return _reshuffle_discards(game)
    return game


def can_undo(game: Game) -> bool:
    """Return whether the last move can be undone: not after a draw or a reshuffle."""
    return bool(game.events) and not any(
        isinstance(event, moves.Drew | moves.Reshuffled) for event in game.events
    )


def _validate_move(game: Game, move: Move) -> None:
    if game.outcome:
        raise Illegal("the game is over")
    check_range("player", move.player, 0, game.setup.players - 1)
    if move.player != game.turn and not (isinstance(move, Play) and move.cards == (ZEUS,)):
        raise Illegal(f"it is the turn of player {game.turn}, and only Zeus may cut in")
    if isinstance(move, Play):
        _validate_cards(game, move)
    elif any(card.matches_top(game.top) for card in game.hands[move.player]):
        raise Illegal(f"player {move.player} holds a match and must play")
    elif isinstance(move, Draw) and not game.draw_pile:
        raise Illegal("the draw pile is empty: pass instead")
    elif isinstance(move, moves.Pass) and game.draw_pile:
        raise Illegal("nobody passes while there are cards to draw")


def _validate_cards(game: Game, move: Play) -> None:
    for card in move.cards:
        if card not in game.hands[move.player]:
            raise Illegal(f"player {move.player} holds no {card}")
    if move.under is not None:
        if not move.card.forms_pair_with(move.under):
            raise Illegal(f"{move.under} and {move.card} are not a statue and its piece")
    elif move.card != ZEUS and not move.card.matches_top(game.top):
        raise Illegal(f"{move.card} does not match {game.top}")


def _add_event(game: Game, event: moves.Event, **changes: Any) -> Game:
    return replace(game, events=(*game.events, event), **changes)


def _replace_hand(game: Game, player: int, hand: tuple[Card, ...]) -> tuple[tuple[Card, ...], ...]:
    return (*game.hands[:player], hand, *game.hands[player + 1 :])


def _apply_play(game: Game, move: Play) -> Game:
    hand = list(game.hands[move.player])
    for card in move.cards:
        hand.remove(card)
    game = _add_event(
        game,
        moves.Played(move.player, move.cards, out_of_turn=move.player != game.turn),
        hands=_replace_hand(game, move.player, tuple(hand)),
        discards=game.discards + move.cards,
        passes=0,
    )
    if hand:
        return game
    if move.shout:
        return replace(game, outcome=Outcome(Ending.EMPTY_HAND, (move.player,)))
    return _draw_card(_add_event(game, moves.ForgotShout(move.player)), move.player)


def _apply_draw(game: Game, move: Draw) -> Game:
    if game.setup.forfeit and not move.shout:
        game = _add_event(game, moves.Sipped(move.player))
    card = game.draw_pile[-1]
    game = _draw_card(game, move.player)
    return _apply_play(game, Play(move.player, card)) if card.matches_top(game.top) else game


def _draw_card(game: Game, player: int) -> Game:
    if game.draw_pile:
        card, game = game.draw_pile[-1], replace(game, draw_pile=game.draw_pile[:-1])
    else:
        card, game = game.discards[0], replace(game, discards=game.discards[1:])
    hand = sort_hand((*game.hands[player], card))
    return _add_event(game, moves.Drew(player, card), hands=_replace_hand(game, player, hand))


def _reshuffle_discards(game: Game) -> Game:
    pile, rng = game.chance.shuffle(game.discards[:-1])
    return _add_event(
        game,
        moves.Reshuffled(len(pile)),
        chance=rng,
        draw_pile=pile,
        discards=(game.top,),
        reshuffles_left=game.reshuffles_left - 1,
    )


def _get_blocked_outcome(hands: tuple[tuple[Card, ...], ...]) -> Outcome:
    pieces = [(card, player) for player, hand in enumerate(hands) for card in hand if card.size]
    if pieces:
        piece, holder = min(pieces, key=lambda entry: entry[0].size)
        return Outcome(Ending.SMALLEST_PIECE, (holder,), piece)
    min_hand_size = min(map(len, hands))
    winners = tuple(player for player, hand in enumerate(hands) if len(hand) == min_hand_size)
    return Outcome(Ending.FEWEST_CARDS, winners)
