"""Offer withdrawal, and the hint about uneven colours."""

from dataclasses import replace

from firmware_host.engine.party.participants import Participants
from firmware_host.engine.party.people import Person
from firmware_host.rules import polka
from firmware_host.rules.polka import Phase
from tests.board import BACK
from tests.games.polka.helpers import (
    get_game,
    make_phase_predicate,
    open_setup,
    set_number,
    start_game,
)


def test_partner_can_be_asked_again_after_withdrawal_but_not_after_decline(board):
    start_game(board, make_phase_predicate(Phase.ANSWER))
    offer_state = get_game(board)
    board.select_from_menu("Withdraw the offer")
    assert board.is_text_displayed("withdrawn")
    ask_state = polka.play(get_game(board), polka.Trade(offer_state.turn))
    assert polka.Ask(offer_state.turn, offer_state.offer.partner) in polka.legal_moves(ask_state)

    start_game(board, make_phase_predicate(Phase.ANSWER))
    board.press_button(BACK)
    assert get_game(board).declined == {offer_state.offer.partner}


def test_phone_withdrawal_allows_new_offer_but_phone_decline_does_not(board):
    start_game(board, make_phase_predicate(Phase.ANSWER))
    engine = board.daemon.engine
    requester = get_game(board).turn
    partner = get_game(board).offer.partner
    for seat, expected_declined in ((requester, set()), (partner, {partner})):
        participants = Participants().with_seat(Person("ann", "Ann"), seat)
        context = replace(engine.context, viewer_id="ann").with_current(participants=participants)
        actions = engine.screen.get_actions(context)
        (decline,) = (action for action in actions if action.id.startswith("decline:"))
        transition = decline.callback(context)
        assert transition.screen.match.game.declined == expected_declined


def test_setup_names_colour_favoured_by_uneven_split(board):
    open_setup(board)
    assert not board.is_text_displayed("Favours")
    set_number(board, "Players", 1)
    assert board.is_text_displayed("Favours blue: see Partners")
    board.select_rows("Partners")
    assert not board.is_text_displayed("Favours")
