"""Two players alternately turn off one to three lights. Whoever turns off the last one wins."""

from typing import Any, NamedTuple

from firmware_host.rules.referee import Illegal, Line, parse_int_field

MAX_TAKE = 3


class Game(NamedTuple):
    lights: int
    turn: int = 0

    @property
    def winner(self) -> int | None:
        return None if self.lights else 1 - self.turn

    @property
    def legal_takes(self) -> range:
        return range(1, min(self.lights, MAX_TAKE) + 1)


def from_header(header: Line) -> Game:
    lights = parse_int_field(header, "lights")
    if lights < 1:
        raise Illegal(f'"lights" must be at least 1, not {lights}')
    return Game(lights)


def apply_line(game: Game, line: Line) -> Game:
    take = parse_int_field(line, "take")
    if take not in game.legal_takes:
        raise Illegal(f"cannot take {take} lights; legal values are {list(game.legal_takes)}")
    return Game(game.lights - take, 1 - game.turn)


def summary(game: Game) -> dict[str, Any]:
    return {"turn": game.turn if game.lights else None, "winner": game.winner}
