"""One test or more for each rule of Lost Statues."""

from collections import Counter
from dataclasses import replace

import pytest

from firmware_host.rules.referee import Illegal
from firmware_host.rules.statues import (
    SHOUTS,
    Deck,
    Draw,
    Drew,
    Ending,
    ForgotShout,
    Outcome,
    Pass,
    Play,
    Played,
    Reshuffled,
    Setup,
    Sipped,
    bot_move,
    can_undo,
    legal_moves,
    new_game,
    play,
    summary,
    view,
)
from firmware_host.rules.statues.record import parse_card


def parse_cards(text):
    return tuple(parse_card(name) for name in text.split(", ") if name)


def create_game(
    *hands, top="Ares statue", pile="Hermes statue, Hermes statue", reshuffles=0, **options
):
    """Return a game with these cards. The last card in `top` and in `pile` is on top."""
    game = new_game(Setup(len(hands), seed=1, reshuffles=reshuffles, **options))
    return replace(
        game,
        hands=tuple(map(parse_cards, hands)),
        discards=parse_cards(top),
        draw_pile=parse_cards(pile),
    )


def get_playable_cards(game):
    return {
        str(move.card) for move in legal_moves(game) if isinstance(move, Play) and not move.under
    }


def pass_all_turns(game):
    for _ in game.hands:
        assert game.outcome is None
        game = play(game, Pass(game.turn))
    return game


@pytest.mark.parametrize("players", [1, 7])
def test_player_count_must_be_two_to_six(players):
    with pytest.raises(Illegal, match="from 2 to 6"):
        Setup(players, seed=1)


def test_default_deck_has_four_figures_and_sizes_1_to_24():
    deck = Deck().build_cards()
    expected_counts = {"statue": 24, "piece": 24, "multi-statue": 2, "multi-piece": 2, "zeus": 2}
    assert Counter(card.kind for card in deck) == expected_counts
    figure_counts = Counter((card.figure, card.kind) for card in deck if card.figure)
    assert list(figure_counts.values()) == [6] * 8
    assert sorted(card.size for card in deck if card.size) == list(range(1, 25))


@pytest.mark.parametrize("players", range(2, 7))
def test_deal_gives_six_cards_each_and_one_discard(players):
    game = new_game(Setup(players, seed=5))
    assert [len(hand) for hand in game.hands] == [6] * players
    assert len(game.discards) == 1
    assert sorted(sum(game.hands, game.draw_pile + game.discards)) == sorted(Deck().build_cards())


def test_turn_order_is_clockwise():
    game = create_game(
        "Apollo statue", "Apollo statue", "Apollo statue", first=1, pile="zeus, zeus, zeus"
    )
    game = play(game, Draw(1))
    assert game.decider == 2
    with pytest.raises(Illegal, match="turn of player 2"):
        play(game, Draw(0))
    assert play(game, Draw(2)).decider == 0


def test_matching_card_must_be_played():
    game = create_game("Ares piece 2, Apollo statue", "zeus")
    assert legal_moves(game) == (Play(0, parse_card("Ares piece 2")),)
    with pytest.raises(Illegal, match="holds a match"):
        play(game, Draw(0))


def test_statue_and_piece_of_same_figure_match_each_other():
    hand = "Ares statue, Ares piece 2, Apollo statue, Apollo piece 1"
    assert get_playable_cards(create_game(hand, "zeus", top="Ares statue")) == {"Ares piece 2"}
    assert get_playable_cards(create_game(hand, "zeus", top="Ares piece 6")) == {"Ares statue"}
    with pytest.raises(Illegal, match="Apollo piece 1 does not match Ares statue"):
        play(create_game(hand, "zeus"), Play(0, parse_card("Apollo piece 1")))


def test_multi_cards_match_any_figure_and_zeus_is_always_playable():
    hand = "multi-statue, multi-piece, zeus"
    assert get_playable_cards(create_game(hand, "zeus", top="Hermes piece 3")) == {
        "multi-statue",
        "zeus",
    }
    assert get_playable_cards(create_game(hand, "zeus", top="Hermes statue")) == {
        "multi-piece",
        "zeus",
    }


def test_multi_cards_match_each_other_and_stay_wild_on_top():
    hand = "multi-statue, multi-piece, Ares statue, Apollo piece 1"
    assert get_playable_cards(create_game(hand, "zeus", top="multi-statue")) == {
        "multi-piece",
        "Apollo piece 1",
    }
    assert get_playable_cards(create_game(hand, "zeus", top="multi-piece")) == {
        "multi-statue",
        "Ares statue",
    }


def test_any_card_is_playable_on_zeus():
    hand = "multi-statue, Ares statue, Apollo piece 1, zeus"
    assert get_playable_cards(create_game(hand, "zeus", top="zeus")) == set(hand.split(", "))


def test_zeus_out_of_turn_does_not_advance_turn():
    game = create_game("Apollo statue", "Apollo statue", "zeus, Ares piece 2")
    assert legal_moves(game, 1) == ()
    assert legal_moves(game, 2) == (Play(2, parse_card("zeus")),)
    game = play(game, Play(2, parse_card("zeus")))
    assert (game.decider, game.top) == (0, parse_card("zeus"))
    assert game.events == (Played(2, parse_cards("zeus"), out_of_turn=True),)


def test_zeus_and_pairs_are_optional():
    game = play(create_game("zeus, Apollo statue, Apollo piece 1", "zeus", pile="zeus"), Draw(0))
    assert game.hands[0] == parse_cards("Apollo statue, Apollo piece 1, zeus, zeus")


def test_drawn_match_is_played_immediately():
    game = play(create_game("Apollo statue", "zeus", pile="Ares piece 2"), Draw(0))
    assert game.events == (
        Drew(0, parse_card("Ares piece 2")),
        Played(0, parse_cards("Ares piece 2")),
    )
    assert (game.hands[0], game.decider) == (parse_cards("Apollo statue"), 1)


def test_drawn_non_match_is_kept_and_ends_turn():
    game = play(create_game("Apollo statue", "zeus"), Draw(0))
    assert (game.hands[0], game.decider) == (parse_cards("Apollo statue, Hermes statue"), 1)


def test_statue_and_its_piece_can_be_played_as_pair():
    game = create_game("Apollo statue, Apollo piece 1, Hermes piece 3", "zeus")
    next_state = play(
        game, Play(0, parse_card("Apollo statue"), under=parse_card("Apollo piece 1"))
    )
    assert next_state.hands[0] == parse_cards("Hermes piece 3")
    with pytest.raises(Illegal, match="not a statue and its piece"):
        play(game, Play(0, parse_card("Apollo statue"), under=parse_card("Hermes piece 3")))


@pytest.mark.parametrize(
    "pair",
    ["Apollo statue, Apollo piece 1", "multi-piece, Apollo statue", "multi-statue, multi-piece"],
)
def test_pair_is_playable_on_any_card_in_either_order_and_ends_turn(pair):
    game = create_game(f"{pair}, zeus", "zeus")
    for top, under in (parse_cards(pair), parse_cards(pair)[::-1]):
        assert Play(0, top, under) in legal_moves(game)
        next_state = play(game, Play(0, top, under))
        assert (next_state.discards[-2:], next_state.decider) == ((under, top), 1)


def test_emptying_hand_with_shout_wins():
    game = play(
        create_game("Ares piece 2", "zeus"), Play(0, parse_card("Ares piece 2"), shout=True)
    )
    assert (game.outcome, game.decider) == (Outcome(Ending.EMPTY_HAND, (0,)), None)
    with pytest.raises(Illegal, match="over"):
        play(game, Play(1, parse_card("zeus")))


def test_missing_shout_draws_penalty_card_that_is_kept_even_if_matching():
    game = play(
        create_game("Ares piece 2", "zeus", pile="Ares statue"), Play(0, parse_card("Ares piece 2"))
    )
    assert game.events[1:] == (ForgotShout(0), Drew(0, parse_card("Ares statue")))
    assert (game.hands[0], game.decider) == (parse_cards("Ares statue"), 1)


def test_shout_wins_with_last_pair_or_zeus_and_has_no_effect_earlier():
    pair = Play(0, *parse_cards("Apollo statue, Apollo piece 1"), shout=True)
    game = create_game("Apollo statue, Apollo piece 1", "zeus")
    assert play(game, pair).outcome.winners == (0,)
    assert play(game, Play(1, parse_card("zeus"), shout=True)).outcome.winners == (1,)
    assert play(create_game("Apollo statue, Apollo piece 1, zeus", "zeus"), pair).decider == 1


def test_penalty_card_comes_from_bottom_discard_if_draw_pile_is_empty():
    game = create_game("Ares piece 2", "zeus", top="multi-piece, Ares statue", pile="")
    game = play(game, Play(0, parse_card("Ares piece 2")))
    assert game.hands[0] == parse_cards("multi-piece")
    assert game.discards == parse_cards("Ares statue, Ares piece 2")


def test_smallest_piece_wins_blocked_game():
    game = pass_all_turns(create_game("Apollo piece 5", "Hermes piece 3, Hermes piece 23", pile=""))
    assert game.outcome == Outcome(Ending.SMALLEST_PIECE, (1,), parse_card("Hermes piece 3"))


def test_discards_are_reshuffled_only_once():
    game = create_game("zeus", "zeus", top="Apollo statue, Ares statue", pile="zeus", reshuffles=1)
    game = play(game, Draw(0))
    assert (game.draw_pile, game.discards) == (
        parse_cards("Apollo statue"),
        parse_cards("Ares statue"),
    )
    assert game.events[-1] == Reshuffled(1)
    game = play(play(game, Play(1, parse_card("zeus"), shout=False)), Play(0, parse_card("zeus")))
    assert game.draw_pile == ()
    assert Setup(2, seed=1).reshuffles == 1


def test_only_consecutive_passes_block_game():
    game = play(
        create_game("Apollo statue, zeus", "Hermes statue, Hermes statue", pile=""), Pass(0)
    )
    game = play(play(game, Play(0, parse_card("zeus"))), Play(1, parse_card("Hermes statue")))
    assert pass_all_turns(game).outcome.ending is Ending.FEWEST_CARDS


def test_pass_requires_empty_pile_and_draw_requires_non_empty_pile():
    with pytest.raises(Illegal, match="cards to draw"):
        play(create_game("zeus", "zeus"), Pass(0))
    with pytest.raises(Illegal, match="pass instead"):
        play(create_game("zeus", "zeus", pile=""), Draw(0))


def test_fewest_cards_share_win_if_only_multi_pieces_remain():
    hands = "multi-piece, Ares statue", "Ares statue", "Hermes statue"
    game = pass_all_turns(create_game(*hands, top="Apollo piece 1", pile=""))
    assert game.outcome == Outcome(Ending.FEWEST_CARDS, (1, 2))
    assert summary(game)["winners"] == [1, 2]


def test_draw_without_shout_costs_sip_in_forfeit_variant():
    game = create_game("zeus", "zeus", forfeit=True)
    assert Sipped(0) in play(game, Draw(0)).events
    assert Sipped(0) not in play(game, Draw(0, shout=True)).events


def test_forfeit_variant_is_off_by_default():
    assert Sipped(0) not in play(create_game("zeus", "zeus"), Draw(0)).events


def test_shouts_are_defined_in_english_and_swedish():
    assert SHOUTS == {"en": ("PENIS!", "LOST THE PENIS!"), "sv": ("PENIS!", "TAPPAT PENISEN!")}


@pytest.mark.parametrize("viewer", [None, 1, -2, 9])
def test_view_hides_other_hands_drawn_card_and_draw_pile(viewer):
    game = play(
        create_game("Apollo statue", "zeus", pile="Poseidon statue, Hermes statue"), Draw(0)
    )
    for secret in ("Apollo", "Hermes", "Poseidon", "seed"):
        assert secret not in repr(view(game, viewer))
    assert view(game, viewer).cards_held == (2, 1)
    assert view(game, 0).events == (Drew(0, parse_card("Hermes statue")),)


def test_play_can_be_undone_but_draw_and_penalty_cannot():
    assert can_undo(
        play(create_game("Ares piece 2, zeus", "zeus"), Play(0, parse_card("Ares piece 2")))
    )
    assert not can_undo(
        play(create_game("Ares piece 2", "zeus"), Play(0, parse_card("Ares piece 2")))
    )
    assert not can_undo(play(create_game("zeus", "zeus"), Draw(0)))


def test_bot_shouts_and_keeps_multi_cards():
    assert bot_move(create_game("Ares piece 2", "zeus")).shout
    assert bot_move(create_game("Apollo statue", "zeus", forfeit=True)) == Draw(0, shout=True)
    move = bot_move(create_game("multi-piece, Ares piece 2, zeus", "zeus"))
    assert move.card == parse_card("Ares piece 2")
