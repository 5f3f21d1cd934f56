"""The record format: a header, then one line per move."""

from typing import Any

from firmware_host.rules import notation
from firmware_host.rules.referee import (
    Line,
    Malformed,
    format_value,
    parse_bool_field,
    parse_int_field,
)
from firmware_host.rules.tickle.game import Game, new_game
from firmware_host.rules.tickle.hexes import HEXES, Hex
from firmware_host.rules.tickle.moves import Choose, Face, Go, Move, Rest, Spin, Tickle, Wedge
from firmware_host.rules.tickle.setup import Scenery, Setup, Start
from firmware_host.rules.tickle.turns import play

__all__ = ["apply_line", "from_header", "from_line", "parse_hex", "summary", "to_line"]

_HEX_BY_NAME = {str(position): position for position in HEXES}
_parse_face = notation.build_choice_parser(Face)
_parse_wedge = notation.build_choice_parser(Wedge)


def parse_hex(value: object, description: str = "this") -> Hex:
    if isinstance(value, str) and value in _HEX_BY_NAME:
        return _HEX_BY_NAME[value]
    raise Malformed(f'{description} must be a hex from "a1" to "h8", not {format_value(value)}')


def _parse_result(line: Line, key: str) -> Face | Wedge:
    return (_parse_wedge if line["move"] == "spin" else _parse_face)(line[key], f'"{key}"')


_NOTATION = notation.Notation[Move](
    {"choose": Choose, "go": Go, "tickle": Tickle, "spin": Spin, "rest": Rest},
    {"to": notation.build_field_parser(parse_hex), "result": _parse_result},
)
to_line = _NOTATION.to_line
from_line = _NOTATION.from_line


def _parse_start(value: object, description: str) -> Start:
    section = notation.parse_object(value, description)
    return Start(
        notation.parse_name(section.get("name"), f'"name" in {description}'),
        parse_hex(section.get("at"), f'"at" in {description}'),
    )


def _parse_scenery(value: object, description: str) -> Scenery:
    return Scenery(
        *_parse_start(value, description),
        blocks=parse_bool_field(notation.parse_object(value, description), "blocks"),
    )


def from_header(header: Line) -> Game:
    notation.check_game_name(header, "tickle")
    list_options = notation.parse_list_fields(
        header,
        len(HEXES),
        figures=_parse_start,
        scenery=_parse_scenery,
        eggs=parse_hex,
        die=_parse_face,
        wheel=_parse_wedge,
    )
    return new_game(
        Setup(
            parse_int_field(header, "seed"),
            parse_int_field(header, "players"),
            own_dice=parse_bool_field(header, "own_dice"),
            **notation.parse_int_fields(header, "first", "feathers") | list_options,
        )
    )


def apply_line(state: Game, line: Line) -> Game:
    return play(state, from_line({"player": state.decider or 0, **line}))


def summary(state: Game) -> dict[str, Any]:
    return {
        "turn": None if state.outcome else state.turn,
        "decider": state.decider,
        "winner": state.outcome.winner if state.outcome else None,
        "ending": state.outcome.ending.value if state.outcome else None,
        "feathers": list(state.feathers),
        "eggs": list(state.eggs_found),
    }
