"""State transitions for each move."""

from dataclasses import replace

from firmware_host.rules.polka import moves
from firmware_host.rules.polka.cards import DOT
from firmware_host.rules.polka.deal import discard_cards, draw_card, raise_stage
from firmware_host.rules.polka.events import (
    Agreed,
    Declined,
    Drew,
    Left,
    Marked,
    PlayedFinale,
    Rolled,
    Traded,
)
from firmware_host.rules.polka.game import (
    Action,
    Ending,
    Game,
    Offer,
    Outcome,
    Phase,
    SetInPlay,
    add_events,
    replace_player,
)
from firmware_host.rules.polka.moves import Pick
from firmware_host.rules.polka.validation import validate_move

__all__ = ["can_undo", "play"]


def play(game: Game, move: moves.Move) -> Game:
    """Return the state after `move`, or raise `Illegal` with the reason."""
    validate_move(game, move)
    game = replace(game, events=(), moves_played=game.moves_played + 1)
    match move:
        case moves.Take() | moves.Exchange() | moves.Trade() | moves.Ask() | Pick() | moves.Keep():
            return _apply_card_move(game, move)
        case moves.Rise():
            return _end_turn(draw_card(raise_stage(game, move.player), move.player))
        case moves.PlaySet():
            return _apply_roll(game, move)
        case moves.Finale():
            return _apply_finale(game)
        case moves.EndTurn():
            return _end_turn(game)
        case moves.Agree():
            return _apply_trade(game) if game.offer else _apply_consent(game, move.player)
        case moves.Decline():
            return _apply_decline(game, move.player)
        case moves.TimeUp():
            return _mark_rung(game)
        case moves.Leave():
            return _apply_leave(game, move.player)


def can_undo(game: Game) -> bool:
    """Return whether the last move can be undone: not after a draw, roll, decline or leave."""
    is_final = any(isinstance(event, Drew | Rolled | Declined | Left) for event in game.events)
    return game.moves_played > 0 and not is_final


def _apply_card_move(
    game: Game, move: moves.Take | moves.Exchange | moves.Trade | moves.Ask | Pick | moves.Keep
) -> Game:
    match move:
        case moves.Take():
            return _complete_action(draw_card(game, move.player), Action.TAKE)
        case moves.Exchange():
            return replace(game, step=Phase.EXCHANGE)
        case moves.Trade():
            return replace(game, step=Phase.ASK)
        case moves.Ask():
            return replace(game, step=Phase.GIVE, offer=Offer(move.partner))
        case moves.Keep():
            finales = game.players[move.player].finales
            return discard_cards(
                game, move.player, *(card for card in finales if card != move.card)
            )
        case Pick():
            return _apply_pick(game, move)


def _apply_pick(game: Game, move: Pick) -> Game:
    if game.phase is Phase.DISCARD:
        return discard_cards(game, move.player, move.card)
    if game.offer is None:
        return _complete_action(
            draw_card(discard_cards(game, move.player, move.card), move.player), Action.EXCHANGE
        )
    if game.step is Phase.GIVE:
        return replace(game, step=Phase.WANT, offer=game.offer._replace(give=move.card))
    return replace(game, step=Phase.ANSWER, offer=game.offer._replace(want=move.card))


def _complete_action(game: Game, action: Action) -> Game:
    return replace(game, step=Phase.ACT, done=game.done | {action}, offer=None)


def _apply_trade(game: Game) -> Game:
    assert game.offer
    partner, give, want = game.offer
    assert give is not None and want is not None
    game = replace_player(game, game.turn, game.players[game.turn].remove_card(give).add_card(want))
    game = replace_player(game, partner, game.players[partner].remove_card(want).add_card(give))
    return _complete_action(add_events(game, Traded(game.turn, partner, give, want)), Action.TRADE)


def _apply_roll(game: Game, move: moves.PlaySet) -> Game:
    partners = game.get_eligible_partners(move.player)
    # With seven eligible partners, a six-sided die would never select the last.
    roll_index, rng = game.chance.draw_below(max(game.setup.die, len(partners)))
    partner = partners[roll_index % len(partners)]
    rung = game.get_open_rungs(move.player)[0]
    return add_events(
        game,
        Rolled(move.player, roll_index + 1, partner),
        chance=rng,
        step=Phase.CONSENT,
        set_in_play=SetInPlay(rung, (move.first, move.second), partner, (move.player, partner)),
    )


def _apply_consent(game: Game, player: int) -> Game:
    assert game.set_in_play
    waiting_for = tuple(other for other in game.set_in_play.waiting_for if other != player)
    return add_events(
        game,
        Agreed(player),
        step=Phase.CONSENT if waiting_for else Phase.TIMER,
        set_in_play=game.set_in_play._replace(waiting_for=waiting_for),
    )


def _apply_decline(game: Game, player: int) -> Game:
    """Apply a `Decline`. Withdrawing one's own offer emits no `Declined` event."""
    if game.offer and game.step is Phase.ANSWER and player != game.turn:
        game = add_events(game, Declined(), declined=game.declined | {game.offer.partner})
    return _cancel_proposal(add_events(game, Declined()) if game.set_in_play else game)


def _cancel_proposal(game: Game) -> Game:
    """Cancel the pending action. A set also ends the turn, so declining never allows a re-roll."""
    if game.set_in_play:
        return _end_turn(game)
    return replace(game, step=Phase.ACT, offer=None)


def _mark_rung(game: Game) -> Game:
    assert game.set_in_play
    rung, cards, partner, _ = game.set_in_play
    partner_had_rung = rung in game.players[partner].rungs
    for seat in (game.turn, partner):
        player = game.players[seat]
        game = replace_player(game, seat, player._replace(rungs=player.rungs | {rung}))
    game = add_events(game, Marked(game.turn, partner, rung, partner_had_rung))
    game = draw_card(discard_cards(game, game.turn, DOT, *cards), game.turn)
    return _end_turn(game, partner if partner_had_rung else None)


def _apply_finale(game: Game) -> Game:
    finales = game.players[game.turn].finales
    kind = finales[0].finale if finales else 1
    game = discard_cards(game, game.turn, DOT, *finales)
    return add_events(
        game, PlayedFinale(game.turn, kind), outcome=Outcome(Ending.FINALE, game.turn, kind)
    )


def _apply_leave(game: Game, seat: int) -> Game:
    player = game.players[seat]
    game = discard_cards(add_events(game, Left(seat)), seat, *player.hand, *player.finales)
    game = replace_player(game, seat, game.players[seat]._replace(left=True))
    colours = [other.colour for other in game.players if not other.left]
    if len(colours if game.setup.any_partner else set(colours)) < 2:
        outcome = Outcome(Ending.TOO_FEW)
        return replace(game, outcome=outcome, step=Phase.ACT, offer=None, set_in_play=None)
    proposal = game.offer or game.set_in_play
    if seat == game.turn:
        return _end_turn(game)
    return _cancel_proposal(game) if proposal and proposal.partner == seat else game


def _end_turn(game: Game, next_player: int | None = None) -> Game:
    return replace(
        game,
        turn=game.get_other_players(game.turn)[0] if next_player is None else next_player,
        step=Phase.ACT,
        done=frozenset(),
        declined=frozenset(),
        offer=None,
        set_in_play=None,
        turns_played=game.turns_played + 1,
    )
