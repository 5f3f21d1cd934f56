"""State transitions for each move, including the next phase."""

from dataclasses import replace
from typing import Any

from firmware_host.rules.tickle import moves
from firmware_host.rules.tickle.game import Ending, Game, Outcome, Phase
from firmware_host.rules.tickle.moves import Gait
from firmware_host.rules.tickle.validation import get_destinations, get_tickle_pairs, validate_move

__all__ = ["HEX_CAPACITY", "can_undo", "play"]

HEX_CAPACITY = 2

_GAIT_BY_PHASE = {
    Phase.GIGGLE: Gait.STEP_AWAY,
    Phase.ACT: Gait.WALK,
    Phase.RUN: Gait.RUN_AWAY,
    Phase.MAKE_ROOM: Gait.MAKE_ROOM,
}


def play(game: Game, move: moves.Move) -> Game:
    """Return the state after `move`, or raise `Illegal` with the reason."""
    validate_move(game, move)
    game = replace(game, events=(), moves_played=game.moves_played + 1)
    match move:
        case moves.Choose():
            return replace(game, phase=Phase.ACT, active=move.figure)
        case moves.Go():
            return _advance_phase_after_go(_apply_go(game, move))
        case moves.Tickle():
            return _apply_roll(game, move)
        case moves.Spin():
            return _apply_spin(game, move)
        case moves.Rest():
            return _end_turn(_add_event(game, moves.Rested(move.player)))


def can_undo(game: Game) -> bool:
    """Return whether the last move can be undone: not after a generated roll or spin."""
    is_final = any(
        isinstance(event, moves.Rolled | moves.Spun) and not event.entered for event in game.events
    )
    return game.moves_played > 0 and not is_final


def _add_event(game: Game, event: moves.Event, **changes: Any) -> Game:
    return replace(game, events=(*game.events, event), **changes)


def _update_figure(game: Game, number: int, **changes: Any) -> Game:
    figures = list(game.figures)
    figures[number] = figures[number]._replace(**changes)
    return replace(game, figures=tuple(figures))


def _increment_count(counts: tuple[int, ...], player: int) -> tuple[int, ...]:
    return tuple(count + (index == player) for index, count in enumerate(counts))


def _apply_go(game: Game, move: moves.Go) -> Game:
    start = game.figures[move.figure].at
    assert start
    game = _update_figure(game, move.figure, at=move.to, arrived=game.moves_played)
    game = _add_event(game, moves.Moved(move.figure, start, move.to, _GAIT_BY_PHASE[game.phase]))
    if move.to not in game.eggs:
        return game
    return _add_event(
        game,
        moves.FoundEgg(move.figure, move.to),
        eggs=tuple(egg for egg in game.eggs if egg != move.to),
        eggs_found=_increment_count(game.eggs_found, move.player),
    )


def _advance_phase_after_go(game: Game) -> Game:
    match game.phase:
        case Phase.GIGGLE:
            return replace(game, phase=Phase.SPIN)
        case Phase.ACT:
            game = replace(game, phase=Phase.ARRIVED)
        case Phase.RUN:
            game = replace(_update_figure(game, game.active, puffed=True), phase=Phase.FREE_ROLL)
        case _:
            return _end_turn(game)
    return game if get_tickle_pairs(game) else _end_turn(game)


def _apply_spin(game: Game, move: moves.Spin) -> Game:
    result, rng = (
        (move.result, game.chance) if move.result else game.chance.choose_item(game.setup.wheel)
    )
    game = _add_event(game, moves.Spun(move.figure, result, entered=bool(move.result)), chance=rng)
    if result is moves.Wedge.STOP:
        game = _update_figure(game, move.figure, giggles=0, tickler=None)
    return _activate_next_giggler(game, after_figure=move.figure)


def _apply_roll(game: Game, move: moves.Tickle) -> Game:
    result, rng = (
        (move.result, game.chance) if move.result else game.chance.choose_item(game.setup.die)
    )
    roll_event = moves.Rolled(move.figure, move.target, result, entered=bool(move.result))
    game = _add_event(game, roll_event, chance=rng, rolled=game.rolled | {move.figure})
    if result is moves.Face.TICKLE:
        game = _score_tickle(game, move)
    elif result is moves.Face.RUN_AWAY:
        run_state = replace(game, phase=Phase.RUN, active=move.target)
        if get_destinations(run_state):
            return run_state
        game = _add_event(game, moves.Cornered(move.target))
    return game if game.outcome else _end_turn(game)


def _score_tickle(game: Game, move: moves.Tickle) -> Game:
    target = game.figures[move.target]
    game = replace(game, feathers=_increment_count(game.feathers, move.player))
    if target.counters > 1:
        changes = {"counters": target.counters - 1, "giggles": target.giggles + 1}
        game = _update_figure(game, move.target, tickler=move.figure, **changes)
    else:
        game = _update_figure(game, move.target, at=None, counters=0, giggles=0, tickler=None)
        game = _add_event(game, moves.Binned(move.target))
    if game.feathers[move.player] >= game.setup.feathers:
        return replace(game, outcome=Outcome(Ending.FEATHERS, move.player))
    if not game.get_team_figures(target.owner):
        return replace(game, outcome=Outcome(Ending.NO_FIGURES, move.player))
    return game


def _end_turn(game: Game) -> Game:
    positions = [figure.at for figure in game.figures]
    crowded = [
        figure for figure in game.figures if figure.at and positions.count(figure.at) > HEX_CAPACITY
    ]
    if crowded:
        last_arrived = max(crowded, key=lambda figure: figure.arrived)
        return replace(game, phase=Phase.MAKE_ROOM, active=last_arrived.number)
    for figure in game.get_team_figures(game.turn):
        if figure.puffed:
            game = _update_figure(game, figure.number, puffed=False)
    game = replace(game, turn=1 - game.turn, rolled=frozenset(), turns_played=game.turns_played + 1)
    return _activate_next_giggler(game, after_figure=-1)


def _activate_next_giggler(game: Game, after_figure: int) -> Game:
    team = game.get_team_figures(game.turn)
    for figure in team:
        if figure.giggles and figure.number > after_figure:
            return replace(game, phase=Phase.GIGGLE, active=figure.number)
    if all(figure.giggles for figure in team):
        return _end_turn(game)
    return replace(game, phase=Phase.CHOOSE)
