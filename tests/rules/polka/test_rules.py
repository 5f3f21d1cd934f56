"""One test or more for each rule of Red Polka Dots."""

from collections import Counter
from dataclasses import replace
from functools import reduce

import pytest

from firmware_host.rules.chance import Chance
from firmware_host.rules.polka import (
    DOT,
    LADDER,
    SYMBOLS,
    Action,
    Agree,
    Ask,
    Colour,
    Deck,
    Decline,
    Discarded,
    Drew,
    Ending,
    EndTurn,
    Exchange,
    Finale,
    Keep,
    Leave,
    NothingToDraw,
    Outcome,
    Phase,
    Pick,
    Player,
    PlaySet,
    Reshuffled,
    Rise,
    Setup,
    Take,
    TimeUp,
    Trade,
    Traded,
    bot_move,
    can_undo,
    legal_moves,
    new_game,
    play,
    view,
)
from firmware_host.rules.polka.record import parse_card
from firmware_host.rules.referee import Illegal

FIRST_RUNG_SET = "dot, pink A, pink B"
ALL_RUNGS = frozenset(range(1, 9))


def make_card(name):
    return parse_card(name, "a card")


def parse_cards(text):
    return tuple(make_card(name) for name in text.split(", ") if name)


def create_game(*hands, deck="pink F, pink F, pink F", **options):
    """Return a game with all players at stage 2. The first card in `deck` is drawn first."""
    game = new_game(Setup(len(hands), seed=1, **options))
    players = tuple(
        reduce(Player.add_card, parse_cards(hand), Player(player.colour, stage=2))
        for hand, player in zip(hands, game.players, strict=True)
    )
    return replace(game, players=players, deck=parse_cards(deck)[::-1], discards=(), events=())


def update_player(game, seat, **changes):
    players = list(game.players)
    players[seat] = players[seat]._replace(**changes)
    return replace(game, players=tuple(players))


def play_moves(game, *moves):
    return reduce(play, moves, game)


def offer_trade(game, give, want):
    return play_moves(game, Trade(0), Ask(0, 1), Pick(0, make_card(give)), Pick(0, make_card(want)))


def play_set(game):
    return play(game, next(move for move in legal_moves(game) if isinstance(move, PlaySet)))


def start_timer(game):
    game = play_set(game)
    return play_moves(game, Agree(game.turn), Agree(game.set_in_play.partner))


def complete_set(game):
    return play(start_timer(game), TimeUp(game.turn))


def get_legal_move_types(game):
    return {type(move) for move in legal_moves(game)}


def test_default_deck_has_148_cards():
    counts = Counter(Deck().build_cards())
    assert counts.total() == 148
    assert [count for card, count in counts.items() if card.symbol] == [8] * 12
    assert [count for card, count in counts.items() if card.finale] == [4] * 4
    assert counts[DOT] == 36


def test_view_reveals_hands_and_hides_deck():
    game = create_game("pink A", "blue B", deck="pink F")
    assert [player.symbols for player in view(game).players] == [
        parse_cards("pink A"),
        parse_cards("blue B"),
    ]
    assert "symbol='F'" not in repr(view(game, 0))
    assert "seed" not in repr(view(game, 0))


def test_empty_deck_is_refilled_from_discards():
    game = play(
        replace(create_game("", "", deck=""), discards=parse_cards("blue C, blue C")), Take(0)
    )
    assert game.events == (Reshuffled(2), Drew(0, make_card("blue C")))
    assert (game.deck, game.discards) == (parse_cards("blue C"), ())


@pytest.mark.parametrize("players", [1, 9])
def test_player_count_must_be_two_to_eight(players):
    with pytest.raises(Illegal, match="from 2 to 8"):
        Setup(players, seed=1)


def test_setup_assigns_player_colours():
    colours = (Colour.BLUE, Colour.BLUE, Colour.PINK)
    assert tuple(player.colour for player in new_game(Setup(3, 1, colours)).players) == colours


def test_default_ladder_has_eight_distinct_rungs_with_balanced_symbols():
    symbol_counts = Counter("".join(LADDER))
    assert len(set(LADDER)) == 8
    assert (set(symbol_counts), set(symbol_counts.values())) == (set(SYMBOLS), {2, 3})


def test_custom_ladder_rung_can_repeat_symbol():
    assert PlaySet not in get_legal_move_types(create_game("dot, pink C", "", ladder=("CC",)))
    assert (
        complete_set(create_game("dot, pink C, pink C", "", ladder=("CC",))).get_open_rungs(0) == []
    )


def test_deal_gives_three_symbols_and_spends_dots_on_stages_first():
    dealt_dots = set()
    for seed in range(30):
        game = new_game(Setup(4, seed))
        for seat, player in enumerate(game.players):
            dots = game.events.count(Drew(seat, DOT))
            dealt_dots.add(dots)
            assert (len(player.symbols), player.stage) == (3, min(dots, 2))
            assert player.dots == dots - player.stage
        assert game.discards.count(DOT) == sum(player.stage for player in game.players)
    assert dealt_dots >= {0, 1, 2, 3}


def test_player_after_dealer_starts():
    assert [new_game(Setup(3, 1, dealer=dealer)).turn for dealer in (0, 2, None)] == [1, 0, 0]


def test_drawn_finale_is_set_aside_and_replaced():
    player = play(create_game("", "", deck="finale 2, pink A"), Take(0)).players[0]
    assert (player.finales, player.hand) == (parse_cards("finale 2"), parse_cards("pink A"))


def test_player_selects_one_finale_to_keep():
    game = play(create_game("finale 1", "", deck="finale 2, finale 1, pink A"), Take(0))
    assert legal_moves(game) == (
        Keep(0, make_card("finale 1")),
        Keep(0, make_card("finale 2")),
        Leave(0),
    )
    game = play(game, Keep(0, make_card("finale 2")))
    assert game.players[0].finales == parse_cards("finale 2")
    assert (game.discards, game.phase) == (parse_cards("finale 1, finale 1"), Phase.ACT)


def test_turn_allows_at_most_two_distinct_actions():
    game = create_game("pink A", "blue B")
    assert get_legal_move_types(game) == {Take, Trade, Exchange, EndTurn, Leave}
    game = play(game, Take(0))
    with pytest.raises(Illegal, match="two different actions"):
        play(game, Take(0))
    assert get_legal_move_types(play_moves(game, Exchange(0), Pick(0, make_card("pink A")))) == {
        EndTurn,
        Leave,
    }


def test_trade_requires_partner_consent():
    game = offer_trade(create_game("pink A", "blue B"), "pink A", "blue B")
    with pytest.raises(Illegal, match="for player 1 to agree"):
        play(game, Agree(0))
    game = play(game, Agree(1))
    assert [player.hand for player in game.players] == [
        parse_cards("blue B"),
        parse_cards("pink A"),
    ]
    assert game.done == {Action.TRADE}


def test_declined_trade_costs_no_action_and_excludes_partner():
    before = create_game("pink A", "blue B", "blue C")
    game = play(offer_trade(before, "pink A", "blue B"), Decline(1))
    assert (game.players, game.done) == (before.players, set())
    assert legal_moves(play(game, Trade(0))) == (Ask(0, 2), Decline(0), Leave(0))


def test_exchange_discards_before_drawing():
    game = play_moves(create_game("pink A", ""), Exchange(0), Pick(0, make_card("pink A")))
    assert game.events == (Discarded(0, parse_cards("pink A")), Drew(0, make_card("pink F")))


def test_hand_limit_is_six_symbols_excluding_dots_and_finales():
    five_symbol_hand = "dot, dot, finale 1, " + "pink C, " * 5
    assert Take in get_legal_move_types(create_game(five_symbol_hand, ""))
    with pytest.raises(Illegal, match="nobody may take"):
        play(create_game(five_symbol_hand + "pink C", ""), Take(0))
    with pytest.raises(Illegal, match="player 0 a seventh"):
        offer_trade(create_game(five_symbol_hand + "pink C", "blue A"), "dot", "blue A")
    with pytest.raises(Illegal, match="player 1 a seventh"):
        offer_trade(create_game("blue A", five_symbol_hand + "pink C"), "blue A", "dot")


def test_dot_below_stage_2_raises_stage_ends_turn_and_is_replaced():
    game = update_player(create_game(FIRST_RUNG_SET, "", deck="dot"), 0, stage=0)
    assert PlaySet not in get_legal_move_types(game)
    game = play(game, Rise(0))
    assert (game.players[0].stage, game.players[0].dots, game.turn) == (1, 1, 1)
    assert Rise not in get_legal_move_types(create_game(FIRST_RUNG_SET, ""))


def test_replacement_dot_is_playable_only_in_later_turn():
    game = play(update_player(create_game("dot", "", deck="dot"), 0, stage=0), Rise(0))
    with pytest.raises(Illegal, match="for player 1"):
        play(game, Rise(0))
    assert play_moves(game, EndTurn(1), Rise(0)).players[0].stage == 2


def test_seventh_symbol_from_replacement_forces_discard():
    game = play(update_player(create_game("dot, dot, " + "pink C, " * 6, ""), 0, stage=1), Rise(0))
    assert legal_moves(game) == (
        Pick(0, make_card("pink C")),
        Pick(0, make_card("pink F")),
        Leave(0),
    )
    assert play(game, Pick(0, make_card("pink C"))).decider == 1


def test_draw_is_skipped_if_deck_and_discards_are_empty():
    assert play(create_game("", "", deck=""), Take(0)).events == (NothingToDraw(0),)
    assert NothingToDraw(0) in play(create_game("finale 1", "", deck="finale 1"), Take(0)).events


def test_set_requires_dot_and_symbols_of_lowest_open_rung_in_any_colour():
    game = create_game("dot, pink A, blue A, pink B, blue C, pink D", "")
    assert sum(isinstance(move, PlaySet) for move in legal_moves(game)) == 2
    second_rung = PlaySet(0, make_card("blue C"), make_card("pink D"))
    with pytest.raises(Illegal, match="rung 1 needs A and B"):
        play(game, second_rung)
    assert second_rung in legal_moves(update_player(game, 0, rungs=frozenset({1, 3})))
    assert PlaySet not in get_legal_move_types(update_player(game, 0, dots=0))


def test_die_counts_clockwise_over_stage_2_players_of_other_colour():
    game = update_player(
        create_game("", "", FIRST_RUNG_SET, "", "", "", "", "", dealer=1), 5, stage=1
    )
    rolls = {play_set(replace(game, chance=Chance(seed))).events[0] for seed in range(60)}
    assert {roll.result: roll.partner for roll in rolls} == {1: 3, 2: 7, 3: 1, 4: 3, 5: 7, 6: 1}


def test_set_is_rejected_without_eligible_partner():
    with pytest.raises(Illegal, match="keep the set"):
        play(
            update_player(create_game(FIRST_RUNG_SET, "", ""), 1, stage=1),
            PlaySet(0, *parse_cards("pink A, pink B")),
        )


def test_timer_is_30_seconds_for_one_colour_and_60_for_two():
    assert start_timer(create_game(FIRST_RUNG_SET, "")).set_in_play.seconds == 30
    assert start_timer(create_game("dot, pink A, blue B", "")).set_in_play.seconds == 60


def test_completed_set_marks_both_players_discards_three_and_draws_one():
    game = complete_set(
        update_player(create_game("dot, pink C, pink D", ""), 0, rungs=frozenset({1}))
    )
    assert [player.rungs for player in game.players] == [{1, 2}, {2}]
    assert (game.discards, game.players[0].hand) == (
        parse_cards("dot, pink C, pink D"),
        parse_cards("pink F"),
    )


def test_partner_with_rung_already_marked_takes_next_turn():
    game = create_game(
        FIRST_RUNG_SET, "", "", "", colours=(Colour.PINK, Colour.PINK, Colour.BLUE, Colour.PINK)
    )
    assert complete_set(game).turn == 1
    game = complete_set(update_player(game, 2, rungs=frozenset({1})))
    assert game.turn == 2
    assert play(game, EndTurn(2)).turn == 3


@pytest.mark.parametrize(("finale", "kind"), [("finale 3", 3), ("", 1)])
def test_finale_wins_in_later_turn_with_all_rungs_and_dot(finale, kind):
    game = update_player(
        create_game(f"dot, dot, pink B, pink D, {finale}", ""), 0, rungs=ALL_RUNGS - {8}
    )
    with pytest.raises(Illegal, match="rung 8 is not marked"):
        play(game, Finale(0))
    game = complete_set(game)
    assert (game.outcome, game.turn) == (None, 1)
    game = play(game, EndTurn(1))
    assert Finale not in get_legal_move_types(update_player(game, 0, dots=0))
    assert play(game, Finale(0)).outcome == Outcome(Ending.FINALE, 0, kind)


@pytest.mark.parametrize("first", [0, 1])
def test_timer_requires_consent_from_each_of_both_players(first):
    game = play(play_set(create_game(FIRST_RUNG_SET, "", "")), Agree(first))
    for move in (TimeUp(0), Agree(first), Agree(2)):
        with pytest.raises(Illegal):
            play(game, move)
    assert play(game, Agree(1 - first)).phase is Phase.TIMER


@pytest.mark.parametrize("decliner", [0, 1, 2])
@pytest.mark.parametrize("reach_state", [play_set, start_timer])
def test_any_player_can_decline_set_and_cards_stay_in_hand(reach_state, decliner):
    before = create_game(FIRST_RUNG_SET, "", "")
    game = play(reach_state(before), Decline(decliner))
    assert (game.players, game.set_in_play, game.turn) == (before.players, None, 1)
    assert not can_undo(game)


@pytest.mark.parametrize("leaver", [0, 1])
@pytest.mark.parametrize(
    "reach_state", [play_set, start_timer, lambda game: offer_trade(game, "dot", "blue C")]
)
def test_leaving_cancels_proposal_involving_leaver(reach_state, leaver):
    game = update_player(create_game(FIRST_RUNG_SET, "blue C", "", ""), 3, stage=0)
    game = play(reach_state(game), Leave(leaver))
    assert (game.offer, game.set_in_play, game.phase, game.outcome) == (None, None, Phase.ACT, None)
    assert (game.players[leaver].hand, legal_moves(game, leaver), can_undo(game)) == ((), (), False)
    assert leaver not in [game.turn, *game.get_other_players(game.turn)]


@pytest.mark.parametrize("leaver", [0, 1])
def test_leaving_two_player_game_stops_timer_and_ends_game(leaver):
    game = play(start_timer(create_game(FIRST_RUNG_SET, "")), Leave(leaver))
    assert (game.outcome, game.set_in_play) == (Outcome(Ending.TOO_FEW), None)


def test_cancelling_incomplete_offer_has_no_effect():
    game = play_moves(create_game("pink A", "blue B"), Trade(0), Ask(0, 1), Decline(0))
    assert (game.events, can_undo(game)) == ((), True)
    assert Trade in get_legal_move_types(game)


def test_any_partner_ignores_colour():
    game = create_game(FIRST_RUNG_SET, *[""] * 7, any_partner=True)
    rolls = (play_set(replace(game, chance=Chance(seed))) for seed in range(80))
    assert {roll.set_in_play.partner for roll in rolls} == set(range(1, 8))


def test_game_requires_both_colours_by_default():
    with pytest.raises(Illegal, match="both colours"):
        Setup(2, 1, (Colour.PINK, Colour.PINK))
    assert play(create_game("", "", ""), Leave(1)).outcome == Outcome(Ending.TOO_FEW)
    game = play(create_game("", "", "", any_partner=True), Leave(1))
    assert game.outcome is None
    assert play(game, Leave(0)).outcome == Outcome(Ending.TOO_FEW)


def test_draw_and_roll_cannot_be_undone():
    game = create_game(FIRST_RUNG_SET, "blue C")
    assert can_undo(play(offer_trade(game, "pink A", "blue C"), Agree(1)))
    for state in (game, play(game, Take(0)), play_set(game), complete_set(game)):
        assert not can_undo(state)


def test_bot_trades_spare_card_and_keeps_needed_card():
    game = create_game("dot, pink A, " + "pink F, " * 5, "pink B, pink B", "")
    for _ in range(5):
        game = play(game, bot_move(game))
    assert game.events == (Traded(0, 1, make_card("pink F"), make_card("pink B")),)
    assert bot_move(offer_trade(create_game("pink F", "pink A"), "pink F", "pink A")) == Decline(1)
