"""The moves that a player of Red Polka Dots can select, and the cards that they show."""

from firmware_host.api import PageStruct
from firmware_host.games.polka import texts
from firmware_host.games.polka.match import PolkaMatch
from firmware_host.rules import polka
from firmware_host.rules.polka import DOT, Card, Game, Move, Phase, legal_moves

_MOVE_ORDER = (
    *(polka.Finale, polka.Take, polka.PlaySet, polka.Rise, polka.Exchange, polka.Trade),
    *(polka.EndTurn, polka.Ask, polka.Pick, polka.Keep),
)


def get_selectable_moves(game: Game, player: int | None = None) -> list[Move]:
    """Return the legal moves except answering and leaving, which have their own screens."""
    moves = [move for move in legal_moves(game, player) if type(move) in _MOVE_ORDER]
    if not moves and game.phase in (Phase.ASK, Phase.WANT) and player in (None, game.turn):
        # The last possible partner has left, or each of their cards would be a seventh symbol.
        return [polka.Decline(game.turn)]
    return sorted(moves, key=lambda move: _MOVE_ORDER.index(type(move)))


def get_move_cards(move: Move) -> tuple[Card, ...]:
    match move:
        case polka.Pick() | polka.Keep():
            return (move.card,)
        case polka.PlaySet():
            return move.first, move.second, DOT
        case polka.Rise() | polka.Finale():
            return (DOT,)
    return ()


class CardView(PageStruct, frozen=True):
    kind: str
    face: str
    name: str


def build_cards_data(match: PolkaMatch, cards: tuple[polka.Card, ...]) -> list[CardView]:
    """Return the page data for `cards`. Dots are unlimited, so they share one entry."""
    return [
        CardView(
            kind=card.colour or ("finale" if card.finale else "dot"),
            face=card.symbol or str(card.finale or cards.count(card)),
            name=" ".join(
                filter(None, (texts.format_card(card), match.labels.get_card_label(card)))
            ),
        )
        for index, card in enumerate(cards)
        if card.symbol or card not in cards[:index]
    ]
