"""Translated texts for cards, moves and events, shared by the OLED and the pages."""

from functools import partial

from firmware_host.api import N_, Context, _, join_translated, pgettext
from firmware_host.games.polka.match import PolkaMatch
from firmware_host.rules import polka
from firmware_host.rules.polka import Card, Colour, Event, Game, Move, Phase, Player
from firmware_host.rules.polka.game import MAX_STAGE

COLOUR_NAMES = {Colour.PINK: N_("pink"), Colour.BLUE: N_("blue")}
# Translators: a card, named by its colour and a letter. It fills {card} in other texts.
_SYMBOL_CARD_TEMPLATES = {Colour.PINK: N_("pink {symbol}"), Colour.BLUE: N_("blue {symbol}")}
_PICK_TEMPLATES = {
    Phase.EXCHANGE: N_("Exchange {card}"),
    Phase.GIVE: N_("Give {card}"),
    Phase.WANT: N_("Ask for {card}"),
    Phase.DISCARD: N_("Discard {card}"),
}
_STATIC_MOVE_TEXTS = {
    polka.Take: (N_("Take a card"), N_("One more from the deck")),
    polka.Exchange: (N_("Exchange a card"), N_("Discard one, draw one")),
    polka.Trade: (N_("Trade a card"), N_("With a player who agrees")),
    polka.Rise: (N_("Rise a stage"), N_("Spends a dot, ends the turn")),
    polka.Finale: (N_("Play your finale"), N_("Spends a dot, and wins")),
}
_PROMPTS = {
    Phase.ACT: N_("{name} is up"),
    Phase.EXCHANGE: N_("{name} picks a card to exchange"),
    Phase.ASK: N_("{name} picks whom to trade with"),
    Phase.GIVE: N_("{name} picks a card to give"),
    Phase.WANT: N_("{name} picks a card to ask for"),
    Phase.ANSWER: N_("{name} is offered a trade"),
    Phase.KEEP: N_("{name} picks the finale to keep"),
    Phase.DISCARD: N_("{name} has a card too many"),
}


def format_card(card: Card) -> str:
    if card.colour:
        return _(_SYMBOL_CARD_TEMPLATES[card.colour]).format(symbol=card.symbol)
    return _("finale {kind}").format(kind=card.finale) if card.finale else _("a dot")


def format_name_with_colour(match: PolkaMatch, player: int, context: Context) -> str:
    colour = _(COLOUR_NAMES[match.game.players[player].colour])
    return join_translated("", (match.get_player_name(player, context), " (", colour, ")"))


def format_goal(game: Game, player: int) -> str:
    """Return the next goal of `player`, short enough for the heading's corner."""
    player_state, open_rungs = game.players[player], game.get_open_rungs(player)
    if player_state.stage < MAX_STAGE:
        return _("Stage {stage}").format(stage=player_state.stage)
    if not open_rungs:
        return _("Finale!")
    return _("Needs {symbols}").format(symbols="+".join(game.setup.ladder[open_rungs[0] - 1]))


def format_player_status(match: PolkaMatch, player: int) -> str:
    player_state = match.game.players[player]
    stage_label = match.labels.get_custom_label("stages", player_state.stage)
    parts = _(COLOUR_NAMES[player_state.colour]), format_goal(match.game, player), stage_label
    return " · ".join(filter(None, parts))


def format_marked_rungs(player: Player) -> str:
    return " ".join(map(str, sorted(player.rungs))) or pgettext("rungs climbed", "none")


def format_rung(match: PolkaMatch, rung: int) -> str:
    return match.labels.get_custom_label("rungs", rung) or _("Rung {rung}").format(rung=rung)


def format_pair(match: PolkaMatch, context: Context) -> str:
    return " & ".join(match.get_player_name(player, context) for player in match.pair)


def format_prompt(match: PolkaMatch, context: Context) -> str:
    """Return the text for the decision that the game is waiting for."""
    game = match.game
    if game.set_in_play:
        return format_pair(match, context)
    return _(_PROMPTS[game.phase]).format(name=match.get_player_name(game.decider or 0, context))


def format_outcome(match: PolkaMatch, context: Context) -> tuple[str, str]:
    outcome = match.game.outcome
    assert outcome
    if outcome.winner is not None:
        headline = _("{name} wins!").format(name=match.get_player_name(outcome.winner, context))
        kind = outcome.finale or 1
        finale_label = match.labels.get_custom_label("finales", kind)
        return headline, finale_label or _("Finale {kind}").format(kind=kind)
    if sum(not player.left for player in match.game.players) < 2:
        return _("No winner"), _("It takes two to play.")
    return _("No winner"), _("It takes both colours to play.")


def format_terms(match: PolkaMatch, player: int, context: Context) -> str:
    """Return the set or trade that `player` is asked to agree to."""
    game = match.game
    if game.set_in_play:
        partner = next(seat for seat in match.pair if seat != player)
        rung_label = format_rung(match, game.set_in_play.rung)
        return _("{rung}, for {seconds} s, with {name}").format(
            rung=rung_label,
            seconds=match.remaining_seconds,
            name=match.get_player_name(partner, context),
        )
    return format_trade(match, context)


def format_trade(match: PolkaMatch, context: Context) -> str:
    game = match.game
    assert game.offer and game.offer.give is not None and game.offer.want is not None
    return _("{name} offers {give} for {want}").format(
        name=match.get_player_name(game.turn, context),
        give=format_card(game.offer.give),
        want=format_card(game.offer.want),
    )


def describe_move(match: PolkaMatch, move: Move, context: Context) -> tuple[str, str]:
    """Return the title and the detail line of a selectable `move`."""
    game = match.game
    match move:
        case polka.Pick():
            title = _(_PICK_TEMPLATES[game.phase]).format(card=format_card(move.card))
            return title, match.labels.get_card_label(move.card)
        case polka.Keep():
            title = _("Keep {card}").format(card=format_card(move.card))
            return title, match.labels.get_card_label(move.card)
        case polka.Ask():
            name = match.get_player_name(move.partner, context)
            return _("Ask {name}").format(name=name), _("These are their cards")
        case polka.PlaySet():
            seconds = polka.SetInPlay(0, (move.first, move.second), 0, ()).seconds
            title = _("Play rung {rung}").format(rung=game.get_open_rungs(move.player)[0])
            return title, f"{format_card(move.first)} + {format_card(move.second)}: {seconds} s"
        case polka.EndTurn():
            return _("End the turn"), _format_no_set_reason(match, move.player)
        case polka.Decline():
            is_asking = game.phase is Phase.ASK
            detail = _("Nobody to ask") if is_asking else _("Six symbols at most")
            return _("Drop the trade"), detail
    title, detail = _STATIC_MOVE_TEXTS[type(move)]
    return _(title), _(detail)


def _format_no_set_reason(match: PolkaMatch, player: int) -> str:
    game, player_state = match.game, match.game.players[player]
    if not player_state.dots:
        return _("You have no dot to spend")
    if player_state.stage == MAX_STAGE and (open_rungs := game.get_open_rungs(player)):
        held_symbols = {card.symbol for card in player_state.symbols}
        if not set(game.setup.ladder[open_rungs[0] - 1]) <= held_symbols:
            return _("Your set is not complete")
        if not game.get_eligible_partners(player):
            return _("No partner at stage 2 yet")
    return _("Without spending a dot")


def format_last_move(match: PolkaMatch, context: Context) -> str:
    """Return a description of the last move's events."""
    events = match.game.events if match.game.moves_played else ()
    return join_translated(
        " ", filter(None, (_format_event(match, event, context) for event in events))
    )


def format_drawn_cards(game: Game) -> str:
    """Summarise the last move's draws, for a screen that already names the player."""
    cards = [event.card for event in game.events if isinstance(event, polka.Drew)]
    if not cards:
        return _("Nothing is left to draw.")
    if len(cards) > 1:
        return _("Drew {card}, and a finale.").format(card=format_card(cards[-1]))
    return _("Drew {card}.").format(card=format_card(cards[-1]))


def _format_event(match: PolkaMatch, event: Event, context: Context) -> str:
    get_name = partial(match.get_player_name, context=context)
    match event:
        case polka.Drew():
            return _("{name} drew {card}.").format(
                name=get_name(event.player), card=format_card(event.card)
            )
        case polka.NothingToDraw():
            return _("Nothing is left to draw.")
        case polka.Reshuffled():
            return _("The discards were shuffled.")
        case polka.Traded():
            return _("{name} traded {gave} for {got}.").format(
                name=get_name(event.player),
                gave=format_card(event.gave),
                got=format_card(event.got),
            )
        case polka.Rose():
            return _("{name} rose to stage {stage}.").format(
                name=get_name(event.player), stage=event.stage
            )
        case polka.Declined():
            return _("Called off. All cards stay in hand.")
        case polka.Marked():
            return _("{first} and {second} have rung {rung}.").format(
                first=get_name(event.player), second=get_name(event.partner), rung=event.rung
            )
        case polka.Left():
            return _("{name} has left.").format(name=get_name(event.player))
    return ""
