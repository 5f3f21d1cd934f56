"""Translated texts of Lost Statues. A hidden card is named only if the caller passes it in."""

from firmware_host.api import N_, Context, Message, _, ngettext, use_language
from firmware_host.api.party import TEAM_NAMES
from firmware_host.games.statues.match import StatuesMatch, get_human_seats, get_last_move, is_shout
from firmware_host.rules import statues
from firmware_host.rules.referee import Line
from firmware_host.rules.statues import Kind, Played
from firmware_host.rules.statues.moves import Shouts

SEAT_NAMES = (*TEAM_NAMES, N_("Green"), N_("Yellow"))
FIGURE_NAMES = (N_("Apollo"), N_("Ares"), N_("Hermes"), N_("Poseidon"))
_CARD_TEMPLATES = {
    Kind.STATUE: N_("{figure} statue"),
    # Translators: a piece is the part that broke off a statue, not a pawn.
    Kind.PIECE: N_("{figure} piece {size}"),
    Kind.MULTI_STATUE: N_("Multi-statue"),
    Kind.MULTI_PIECE: N_("Multi-piece"),
    Kind.ZEUS: N_("Zeus"),
}
_MATCH_HINTS = {
    Kind.STATUE: N_("needs his piece"),
    Kind.PIECE: N_("needs its statue"),
    Kind.MULTI_STATUE: N_("takes any piece"),
    Kind.MULTI_PIECE: N_("takes any statue"),
    Kind.ZEUS: N_("takes any card"),
}


def get_shouts(context: Context) -> Shouts:
    """Return the shouts in the board's language on every phone, as all players must know them."""
    with use_language(context.language):
        # Translators: shouted before playing one's last card; the statues have lost this part.
        last_card = _("PENIS!")
        # Translators: shouted before drawing a card.
        loss = _("LOST THE PENIS!")
    return Shouts(last_card[:], loss[:])  # plain `str` copies are never retranslated


def get_seat_label(header: Line, seat: int) -> str:
    """Return the colour of `seat`, marked as a bot's if `header` gives the seat to a bot."""
    colour, bot_count = _(SEAT_NAMES[seat]), header.get("bots")
    is_bot = isinstance(bot_count, int) and seat >= header["players"] - bot_count
    return _("{name} bot").format(name=colour) if is_bot else colour


def get_player_name(match: StatuesMatch, seat: int, context: Context) -> str:
    """Return the name of the participant in `seat`, or else the seat's label."""
    name = context.get_seat_name(seat) if seat in get_human_seats(match) else ""
    return name or get_seat_label(match.header, seat)


def format_figure(card: statues.Card) -> str:
    return _(card.figure) if card.figure in FIGURE_NAMES else card.figure


def format_card(card: statues.Card) -> str:
    return _(_CARD_TEMPLATES[card.kind]).format(figure=format_figure(card), size=card.size)


def format_match_hint(top: statues.Card) -> str:
    return _(_MATCH_HINTS[top.kind])


def format_card_count(count: int) -> str:
    return ngettext("{count} card", "{count} cards", count).format(count=count)


def describe_move(move: statues.Move) -> tuple[str, str]:
    """Return the title and the detail line of `move`, for its own player only."""
    if isinstance(move, statues.Draw):
        return _("Draw a card"), _("No single card fits")
    if not isinstance(move, statues.Play):
        return _("Pass"), _("Nothing fits, no pile left")
    if move.under:
        return format_card(move.card), _("Pair, on {card}").format(card=format_card(move.under))
    return format_card(move.card), _("He goes on anything") if move.card.kind is Kind.ZEUS else ""


def format_last_move(match: StatuesMatch, context: Context) -> str:
    """Return a description of the last move, using only public information."""
    move = get_last_move(match)
    if move is None:
        return _("The first card is up")
    match [event for event in match.game.events if not isinstance(event, statues.Sipped)]:
        case [Played(), statues.ForgotShout(), *_rest]:
            template = _("{name} forgot to shout")
        case [statues.Drew(), Played(), *_rest]:
            template = _("{name} drew it and played it")
        case [statues.Drew(), *_rest]:
            template = _("{name} drew a card")
        case [statues.Passed(), *_rest]:
            template = _("{name} passed")
        case [Played(out_of_turn=True), *_rest]:
            template = _("{name} cut in!")
        case [Played(cards=[_under, _top]), *_rest]:
            template = _("{name} played a pair")
        case _:
            template = _("{name} played it")
    return template.format(name=get_player_name(match, move.player, context))


def build_shout_message(match: StatuesMatch, context: Context) -> Message | None:
    """Return the message for a shout or for the penalty for omitting one, or else None."""
    move, game, shouts = get_last_move(match), match.game, get_shouts(context)
    if move is None or game.outcome:
        return None
    name = get_player_name(match, move.player, context)
    if statues.ForgotShout(move.player) in game.events:
        template = _("{name} takes a penalty card.")
        return Message(_("No shout!"), template.format(name=name))
    if statues.Sipped(move.player) in game.events:
        template = _("{name} drew without calling out. Any drink will do.")
        return Message(_("Take a sip!"), template.format(name=name), icon="statues-goblet")
    if is_shout(move) and isinstance(move, statues.Play):
        return Message(shouts.last_card, _("{name} is early. No harm done.").format(name=name))
    if is_shout(move) and game.setup.forfeit:
        return Message(shouts.loss, name)
    return None


def build_outcome_message(
    match: StatuesMatch, outcome: statues.Outcome, context: Context
) -> Message:
    names = [get_player_name(match, seat, context) for seat in outcome.winners]
    headline = _("{name} wins!").format(name=names[0]) if len(names) == 1 else _("A tie!")
    if outcome.ending is statues.Ending.EMPTY_HAND:
        detail = get_shouts(context).last_card
    elif outcome.piece:
        detail = _("Smallest piece: size {size}").format(size=outcome.piece.size)
    elif len(names) > 2:
        detail = _("{count} players share the fewest cards").format(count=len(names))
    else:
        detail = _("Fewest cards: {names}").format(names=", ".join(names))
    return Message(headline, detail, icon="trophy")
