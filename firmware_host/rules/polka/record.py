"""The record format: a header, then one line per move."""

from typing import Any

from firmware_host.rules import notation
from firmware_host.rules.polka import moves
from firmware_host.rules.polka.cards import DOT, FINALES, LADDER, SYMBOL_CARDS, Colour, Deck
from firmware_host.rules.polka.deal import new_game
from firmware_host.rules.polka.game import MAX_PLAYERS, Game, Setup
from firmware_host.rules.polka.turns import play
from firmware_host.rules.referee import Line, parse_bool_field, parse_int_field

__all__ = ["apply_line", "from_header", "from_line", "parse_card", "summary", "to_line"]

parse_card = notation.build_choice_parser((*SYMBOL_CARDS, DOT, *FINALES))

_NOTATION = notation.Notation[moves.Move](
    {
        "take": moves.Take,
        "exchange": moves.Exchange,
        "trade": moves.Trade,
        "ask": moves.Ask,
        "pick": moves.Pick,
        "keep": moves.Keep,
        "rise": moves.Rise,
        "set": moves.PlaySet,
        "finale": moves.Finale,
        "end": moves.EndTurn,
        "agree": moves.Agree,
        "decline": moves.Decline,
        "time up": moves.TimeUp,
        "leave": moves.Leave,
    },
    dict.fromkeys(("card", "first", "second"), notation.build_field_parser(parse_card)),
)
to_line = _NOTATION.to_line
from_line = _NOTATION.from_line


def from_header(header: Line) -> Game:
    notation.check_game_name(header, "polka")
    deck = notation.parse_object(header.get("deck", {}), '"deck"')
    return new_game(
        Setup(
            parse_int_field(header, "players"),
            parse_int_field(header, "seed"),
            any_partner=parse_bool_field(header, "any_partner"),
            deck=Deck(**notation.parse_int_fields(deck, "symbols", "dots", "finales")),
            **notation.parse_int_fields(header, "dealer", "die"),
            **notation.parse_list_fields(
                header, MAX_PLAYERS, colours=notation.build_choice_parser(Colour)
            ),
            **notation.parse_list_fields(header, len(LADDER), ladder=notation.parse_name),
        )
    )


def apply_line(state: Game, line: Line) -> Game:
    """Play `line`. Its "player" defaults to the decider, except that "agree" requires one."""
    defaults = {} if line.get("move") == "agree" else {"player": state.decider or 0}
    return play(state, from_line({**defaults, **line}))


def summary(state: Game) -> dict[str, Any]:
    return {
        "turn": None if state.outcome else state.turn,
        "decider": state.decider,
        "winner": state.outcome.winner if state.outcome else None,
        "ending": state.outcome.ending.value if state.outcome else None,
        "stages": [player.stage for player in state.players],
        "rungs": [sorted(player.rungs) for player in state.players],
    }
