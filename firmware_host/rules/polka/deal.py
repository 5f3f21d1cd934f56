"""Dealing, drawing and discarding."""

from itertools import cycle, islice

from firmware_host.rules.chance import Chance
from firmware_host.rules.polka.cards import DOT, Card, Colour
from firmware_host.rules.polka.events import Discarded, Drew, NothingToDraw, Reshuffled, Rose
from firmware_host.rules.polka.game import (
    MAX_STAGE,
    Game,
    Player,
    Setup,
    add_events,
    replace_player,
)

__all__ = ["DEALT_SYMBOL_COUNT", "discard_cards", "draw_card", "new_game", "raise_stage"]

DEALT_SYMBOL_COUNT = 3


def new_game(setup: Setup) -> Game:
    deck, rng = Chance(setup.seed).shuffle(setup.deck.build_cards())
    players = tuple(map(Player, setup.colours or islice(cycle(Colour), setup.players)))
    dealer = setup.players - 1 if setup.dealer is None else setup.dealer
    game = Game(setup, rng, players, deck, turn=(dealer + 1) % setup.players)
    pending_seats = [*game.get_other_players(dealer), dealer]
    while pending_seats:
        for seat in pending_seats:
            game = draw_card(game, seat)
            if game.players[seat].dots and game.players[seat].stage < MAX_STAGE:
                game = raise_stage(game, seat)
        pending_seats = [
            seat for seat in pending_seats if len(game.players[seat].symbols) < DEALT_SYMBOL_COUNT
        ]
    return game


def draw_card(game: Game, seat: int) -> Game:
    """Draw one card for `seat`. Each finale drawn is set aside and replaced by another draw."""
    while game.deck or game.discards:
        if not game.deck:
            deck, rng = game.chance.shuffle(game.discards)
            game = add_events(game, Reshuffled(len(deck)), deck=deck, discards=(), chance=rng)
        card = game.deck[-1]
        player = game.players[seat].add_card(card)
        game = replace_player(game, seat, player, Drew(seat, card), deck=game.deck[:-1])
        if not card.finale:
            break
    else:
        game = add_events(game, NothingToDraw(seat))
    # Discard duplicate finales last, or they could be reshuffled and redrawn indefinitely.
    finales = game.players[seat].finales
    return discard_cards(
        game, seat, *(finale for index, finale in enumerate(finales) if finale in finales[:index])
    )


def discard_cards(game: Game, seat: int, *cards: Card) -> Game:
    if not cards:
        return game
    player = game.players[seat]
    for card in cards:
        player = player.remove_card(card)
    return replace_player(
        game, seat, player, Discarded(seat, cards), discards=game.discards + cards
    )


def raise_stage(game: Game, seat: int) -> Game:
    game = discard_cards(game, seat, DOT)
    stage = game.players[seat].stage + 1
    return replace_player(game, seat, game.players[seat]._replace(stage=stage), Rose(seat, stage))
