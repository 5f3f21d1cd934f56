"""Legal move generation and move validation."""

from firmware_host.rules.notation import check_range
from firmware_host.rules.referee import Illegal
from firmware_host.rules.tickle.game import Figure, Game, Phase
from firmware_host.rules.tickle.hexes import Hex, get_walk_distances
from firmware_host.rules.tickle.moves import Choose, Go, Move, Rest, Spin, Tickle

__all__ = [
    "MAX_WALK_DISTANCE",
    "get_destinations",
    "get_tickle_pairs",
    "legal_moves",
    "validate_move",
]

MAX_WALK_DISTANCE = 2

_MOVE_TYPES_BY_PHASE: dict[Phase, tuple[type, ...]] = {
    Phase.GIGGLE: (Spin, Go),
    Phase.SPIN: (Spin,),
    Phase.CHOOSE: (Choose,),
    Phase.ACT: (Tickle, Go, Rest),
    Phase.ARRIVED: (Tickle, Rest),
    Phase.RUN: (Go,),
    Phase.FREE_ROLL: (Tickle,),
    Phase.MAKE_ROOM: (Go,),
}
_MOVEMENT_RULE_TEXTS = {
    Phase.GIGGLE: "one hex further from its tickler",
    Phase.ACT: "one or two hexes, around blocking scenery",
    Phase.RUN: "to a hex next to its own",
    Phase.MAKE_ROOM: "to a nearest empty hex",
}


def legal_moves(game: Game, player: int | None = None) -> tuple[Move, ...]:
    """Return the decider's legal moves, the roll or spin first. The other player has none."""
    decider = game.decider
    if decider is None or player not in (None, decider):
        return ()
    setup, move_types = game.setup, _MOVE_TYPES_BY_PHASE[game.phase]
    moves: list[Move] = []
    if Choose in move_types:
        moves += [
            Choose(decider, figure.number)
            for figure in game.get_team_figures(decider)
            if not figure.giggles
        ]
    if Spin in move_types:
        wedges = dict.fromkeys(setup.wheel if setup.own_dice else ())
        moves += [Spin(decider, game.active, result) for result in (None, *wedges)]
    if Tickle in move_types:
        faces = dict.fromkeys(setup.die if setup.own_dice else ())
        moves += [
            Tickle(decider, *pair, face)
            for pair in get_tickle_pairs(game)
            for face in (None, *faces)
        ]
    if Go in move_types:
        moves += [Go(decider, game.active, position) for position in get_destinations(game)]
    if Rest in move_types:
        moves.append(Rest(decider))
    return tuple(moves)


def get_tickle_pairs(game: Game) -> list[tuple[int, int]]:
    """Return the legal (tickler, target) pairs on the active figure's hex."""
    occupants = game.get_figures_at(game.figures[game.active].at)
    ticklers = [
        figure.number
        for figure in occupants
        if figure.owner == game.turn and figure.number not in game.rolled
    ]
    if game.phase is Phase.FREE_ROLL:
        return [(number, game.active) for number in ticklers]
    return [(game.active, figure.number) for figure in occupants if figure.owner != game.turn]


def get_destinations(game: Game) -> list[Hex]:
    """Return the hexes that the active figure may move to in this phase, in row order."""
    figure = game.figures[game.active]
    assert figure.at
    distances = get_walk_distances(figure.at, game.setup.blocked)
    if game.phase is Phase.MAKE_ROOM:
        occupied = {other.at for other in game.figures}
        min_distance = next(
            distance for position, distance in distances.items() if position not in occupied
        )
        hexes = [
            position
            for position, distance in distances.items()
            if distance == min_distance and position not in occupied
        ]
    elif game.phase is Phase.RUN:
        hexes = [position for position, distance in distances.items() if distance == 1]
    elif figure.puffed:
        hexes = []
    elif game.phase is Phase.GIGGLE:
        hexes = [
            position
            for position, distance in distances.items()
            if distance == 1 and _is_away_from_tickler(game, figure, position)
        ]
    else:
        hexes = [
            position
            for position, distance in distances.items()
            if 1 <= distance <= MAX_WALK_DISTANCE
        ]
    return sorted(hexes, key=lambda position: (position.row, position.column))


def _is_away_from_tickler(game: Game, figure: Figure, position: Hex) -> bool:
    tickler_hex = None if figure.tickler is None else game.figures[figure.tickler].at
    return bool(
        tickler_hex
        and figure.at
        and tickler_hex.distance_to(position) > tickler_hex.distance_to(figure.at)
    )


def validate_move(game: Game, move: Move) -> None:
    """Raise `Illegal` with the reason if `move` is not legal."""
    if game.outcome:
        raise Illegal("the game is over")
    if move.player != game.decider:
        raise Illegal(f"it is for player {game.decider} to {game.phase}")
    if not isinstance(move, _MOVE_TYPES_BY_PHASE[game.phase]):
        raise Illegal(f"it is time to {game.phase}")
    if not isinstance(move, Rest):
        _validate_figure(game, move)
    if isinstance(move, Go):
        _validate_destination(game, move)
    if isinstance(move, Tickle):
        _validate_tickle(game, move)
    if isinstance(move, Tickle | Spin) and move.result is not None:
        if not game.setup.own_dice:
            raise Illegal('the board rolls and spins, unless the header says "own_dice": true')
        if move.result not in (game.setup.die if isinstance(move, Tickle) else game.setup.wheel):
            raise Illegal(f'"{move.result}" cannot come up in this game')


def _validate_figure(game: Game, move: Choose | Go | Spin | Tickle) -> None:
    check_range("figure", move.figure, 0, len(game.figures) - 1)
    figure = game.figures[move.figure]
    if figure.owner != move.player:
        raise Illegal(f"{figure.name} belongs to the other player")
    if figure.at is None:
        raise Illegal(f"{figure.name} is in the tickle bin")
    if game.phase is Phase.CHOOSE and figure.giggles:
        raise Illegal(f"{figure.name} is giggling")
    if game.phase not in (Phase.CHOOSE, Phase.FREE_ROLL) and move.figure != game.active:
        raise Illegal(f"it is for {game.figures[game.active].name} to {game.phase}")


def _validate_destination(game: Game, move: Go) -> None:
    if move.to in get_destinations(game):
        return
    figure = game.figures[move.figure]
    if move.to in game.setup.blocked:
        raise Illegal(f"scenery blocks {move.to}")
    if figure.puffed and game.phase in (Phase.GIGGLE, Phase.ACT):
        raise Illegal(f"{figure.name} has just run away and cannot move in this turn")
    raise Illegal(
        f"{figure.name} cannot reach {move.to}: it goes {_MOVEMENT_RULE_TEXTS[game.phase]}"
    )


def _validate_tickle(game: Game, move: Tickle) -> None:
    check_range("target", move.target, 0, len(game.figures) - 1)
    figure, target = game.figures[move.figure], game.figures[move.target]
    if move.figure in game.rolled:
        raise Illegal(f"{figure.name} has already rolled in this turn")
    if target.owner == figure.owner or target.at != figure.at:
        raise Illegal(f"{target.name} is not an opponent in the hex of {figure.name}")
    if (move.figure, move.target) not in get_tickle_pairs(game):
        raise Illegal(f"the free roll is against {game.figures[game.active].name}")
