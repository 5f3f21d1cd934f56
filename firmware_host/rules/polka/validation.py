"""Legal move generation and move validation."""

from collections.abc import Iterator

from firmware_host.rules.notation import check_range
from firmware_host.rules.polka.cards import DOT, Card
from firmware_host.rules.polka.game import MAX_STAGE, MAX_SYMBOLS, Action, Game, Phase
from firmware_host.rules.polka.moves import (
    Agree,
    Ask,
    Decline,
    EndTurn,
    Exchange,
    Finale,
    Keep,
    Leave,
    Move,
    Pick,
    PlaySet,
    Rise,
    Take,
    TimeUp,
    Trade,
)
from firmware_host.rules.referee import Illegal

__all__ = ["MAX_ACTIONS_PER_TURN", "legal_moves", "validate_move"]

MAX_ACTIONS_PER_TURN = 2

_ACTION_BY_MOVE_TYPE = {Take: Action.TAKE, Exchange: Action.EXCHANGE, Trade: Action.TRADE}
_MOVE_TYPES_BY_PHASE: dict[Phase, tuple[type, ...]] = {
    Phase.ACT: (Take, Exchange, Trade, Rise, PlaySet, Finale, EndTurn),
    Phase.EXCHANGE: (Pick, Decline),
    Phase.ASK: (Ask, Decline),
    Phase.GIVE: (Pick, Decline),
    Phase.WANT: (Pick, Decline),
    Phase.ANSWER: (Agree, Decline),
    Phase.CONSENT: (Agree, Decline),
    Phase.TIMER: (TimeUp, Decline),
    Phase.KEEP: (Keep,),
    Phase.DISCARD: (Pick,),
}


def legal_moves(game: Game, player: int | None = None) -> tuple[Move, ...]:
    """Return the legal moves of `player` (default: the decider). `Leave` is always last."""
    player = game.decider if player is None else player
    if player is None or player not in range(len(game.players)):
        return ()
    phase = game.phase
    candidates = (*_iter_candidate_moves(game, phase, player), Decline(player), Leave(player))
    return tuple(move for move in candidates if _find_violation(game, phase, move) is None)


def validate_move(game: Game, move: Move) -> None:
    """Raise `Illegal` with the reason if `move` is not legal."""
    check_range("player", move.player, 0, len(game.players) - 1)
    if reason := _find_violation(game, game.phase, move):
        raise Illegal(reason)


def _iter_candidate_moves(game: Game, phase: Phase, player: int) -> Iterator[Move]:
    player_state = game.players[player]
    match phase:
        case Phase.ACT:
            yield from (Take(player), Exchange(player), Trade(player), Rise(player))
            for rung in game.get_open_rungs(player)[:1]:
                first, second = tuple(game.setup.ladder[rung - 1])
                first_cards = [
                    card for card in dict.fromkeys(player_state.symbols) if card.symbol == first
                ]
                second_cards = [
                    card for card in dict.fromkeys(player_state.symbols) if card.symbol == second
                ]
                pairs = (sorted((a, b)) for a in first_cards for b in second_cards)
                yield from dict.fromkeys(PlaySet(player, *pair) for pair in pairs)
            yield from (Finale(player), EndTurn(player))
        case Phase.ASK:
            yield from (Ask(player, partner) for partner in game.get_other_players(player))
        case Phase.KEEP:
            yield from (Keep(player, card) for card in player_state.finales)
        case Phase.ANSWER | Phase.CONSENT | Phase.TIMER:
            yield from (Agree(player), TimeUp(player))
        case _:
            holder = game.players[_get_card_holder(game, phase, player)]
            yield from (Pick(player, card) for card in dict.fromkeys(holder.hand))


def _get_card_holder(game: Game, phase: Phase, player: int) -> int:
    """Return the player from whose hand a card is picked in `phase`."""
    return game.offer.partner if game.offer and phase is Phase.WANT else player


def _find_violation(game: Game, phase: Phase, move: Move) -> str | None:
    if game.outcome:
        return "the game is over"
    if game.players[move.player].left:
        return f"player {move.player} has left"
    if isinstance(move, Leave):
        return None
    if not isinstance(move, _MOVE_TYPES_BY_PHASE[phase]):
        return f"it is time to {phase}"
    if isinstance(move, Decline):
        return None
    if game.set_in_play and phase is Phase.CONSENT:
        is_awaited = move.player in game.set_in_play.waiting_for
        return None if is_awaited else f"it is for player {game.decider} to {phase}"
    if move.player != game.decider:
        return f"it is for player {game.decider} to {phase}"
    return _find_choice_violation(game, phase, move)


def _find_choice_violation(game: Game, phase: Phase, move: Move) -> str | None:
    match move:
        case Take() | Exchange() | Trade():
            return _find_action_violation(game, _ACTION_BY_MOVE_TYPE[type(move)])
        case Rise() | PlaySet() | Finale():
            return _find_dot_violation(game, move)
        case Ask():
            return _find_partner_violation(game, move.partner)
        case Pick():
            return _find_pick_violation(game, phase, move)
        case Keep() if move.card not in game.players[move.player].finales:
            return f"{move.card} is not one of the finales of player {move.player}"
    return None


def _find_action_violation(game: Game, action: Action) -> str | None:
    player = game.players[game.turn]
    if len(game.done) == MAX_ACTIONS_PER_TURN or action in game.done:
        return "a turn has two different actions at most"
    if action is Action.TAKE:
        is_hand_full = len(player.symbols) >= MAX_SYMBOLS
        return f"with {MAX_SYMBOLS} symbol cards nobody may take another" if is_hand_full else None
    if not player.hand:
        return f"player {game.turn} has no card to {action}"
    if action is Action.TRADE and all(
        _find_partner_violation(game, seat) for seat in game.get_other_players(game.turn)
    ):
        return "there is nobody to trade with"
    return None


def _find_partner_violation(game: Game, partner: int) -> str | None:
    if partner not in game.get_other_players(game.turn):
        return "a trade needs another player who is at the table"
    if partner in game.declined:
        return f"a trade with player {partner} has been declined in this turn"
    return None if game.players[partner].hand else f"player {partner} has no card to trade"


def _find_pick_violation(game: Game, phase: Phase, move: Pick) -> str | None:
    holder = _get_card_holder(game, phase, move.player)
    if move.card.finale:
        return "finales are laid aside, and are not part of a hand"
    if move.card not in game.players[holder].hand:
        return f"player {holder} holds no {move.card}"
    if phase is Phase.DISCARD and move.card == DOT:
        return "the discard must be a symbol card"
    if phase is Phase.WANT and game.offer and (game.offer.give == DOT) != (move.card == DOT):
        recipient = holder if move.card == DOT else move.player
        if len(game.players[recipient].symbols) >= MAX_SYMBOLS:
            return f"that would give player {recipient} a seventh symbol card"
    return None


def _find_dot_violation(game: Game, move: Rise | PlaySet | Finale) -> str | None:
    player = game.players[move.player]
    if not player.dots:
        return f"player {move.player} holds no dot"
    if isinstance(move, Rise):
        return None if player.stage < MAX_STAGE else f"stage {MAX_STAGE} is the highest"
    if player.stage < MAX_STAGE:
        return f"below stage {MAX_STAGE} a dot can only raise the stage"
    rungs = game.get_open_rungs(move.player)
    if isinstance(move, Finale):
        return f"rung {rungs[0]} is not marked yet" if rungs else None
    if not rungs:
        return "every rung is marked: only the finale is left"
    return _find_set_violation(game, rungs[0], move.first, move.second)


def _find_set_violation(game: Game, rung: int, *cards: Card) -> str | None:
    required_symbols = game.setup.ladder[rung - 1]
    if sorted(card.symbol for card in cards) != sorted(required_symbols):
        return f"rung {rung} needs {required_symbols[0]} and {required_symbols[1]}"
    if any(game.players[game.turn].symbols.count(card) < cards.count(card) for card in cards):
        return f"player {game.turn} does not hold {cards[0]} and {cards[1]}"
    return (
        None
        if game.get_eligible_partners(game.turn)
        else "nobody can be a partner yet: keep the set"
    )
