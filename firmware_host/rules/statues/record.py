"""The record format: a header, then one line per move."""

import re
from typing import Any

from firmware_host.rules import notation
from firmware_host.rules.referee import (
    Line,
    Malformed,
    format_value,
    parse_bool_field,
    parse_int_field,
)
from firmware_host.rules.statues.cards import (
    MAX_FIGURES,
    MULTI_PIECE,
    MULTI_STATUE,
    ZEUS,
    Card,
    Deck,
    Kind,
)
from firmware_host.rules.statues.game import Game, Setup, new_game
from firmware_host.rules.statues.moves import Draw, Move, Pass, Play
from firmware_host.rules.statues.turns import play

__all__ = ["apply_line", "from_header", "from_line", "parse_card", "summary", "to_line"]

_SPECIAL_CARDS = {str(card): card for card in (MULTI_STATUE, MULTI_PIECE, ZEUS)}
_FIGURE_CARD_PATTERN = re.compile(
    rf"(.{{1,{notation.MAX_NAME_LENGTH}}}) (?:statue|piece ([1-9][0-9]{{0,2}}))"
)


def parse_card(value: object, description: str = "this") -> Card:
    if isinstance(value, str) and value in _SPECIAL_CARDS:
        return _SPECIAL_CARDS[value]
    if (
        isinstance(value, str)
        and value.isprintable()
        and (match := _FIGURE_CARD_PATTERN.fullmatch(value))
    ):
        figure, size = match.groups()
        return Card(Kind.PIECE, figure, int(size)) if size else Card(Kind.STATUE, figure)
    raise Malformed(
        f'{description} must be a card such as "Ares statue", "Ares piece 6", "multi-piece" '
        f'or "zeus", not {format_value(value)}'
    )


_NOTATION = notation.Notation[Move](
    {"play": Play, "draw": Draw, "pass": Pass},
    {
        "card": notation.build_field_parser(parse_card),
        "under": notation.build_field_parser(parse_card),
        "shout": parse_bool_field,
    },
)
to_line = _NOTATION.to_line
from_line = _NOTATION.from_line


def from_header(header: Line) -> Game:
    notation.check_game_name(header, "statues")
    deck_section = notation.parse_object(header.get("deck", {}), '"deck"')
    counts = notation.parse_int_fields(
        deck_section, "statues", "pieces", "multi_statues", "multi_pieces", "zeus"
    )
    deck = Deck(
        **counts
        | notation.parse_list_fields(deck_section, MAX_FIGURES, figures=notation.parse_name)
    )
    return new_game(
        Setup(
            parse_int_field(header, "players"),
            parse_int_field(header, "seed"),
            deck,
            forfeit=parse_bool_field(header, "forfeit"),
            **notation.parse_int_fields(header, "first", "reshuffles"),
        )
    )


def apply_line(state: Game, line: Line) -> Game:
    return play(state, from_line({"player": state.turn, **line}))


def summary(state: Game) -> dict[str, Any]:
    winners = list(state.outcome.winners) if state.outcome else []
    return {
        "turn": state.decider,
        "winner": winners[0] if winners else None,
        "winners": winners,
        "ending": state.outcome.ending.value if state.outcome else None,
        "cards": [len(hand) for hand in state.hands],
        "top": str(state.top),
    }
