"""In Red Polka Dots a leave gets through at any moment, and a no hits only its own proposal."""

from itertools import product

import pytest

from firmware_host.engine.commands.session import RemovePeople
from firmware_host.engine.match import get_move_id
from firmware_host.engine.sender import Sender
from firmware_host.games.polka.screens.timer import LEAD_IN_SECONDS
from firmware_host.rules import polka
from firmware_host.rules.polka import Phase
from tests.games.polka.helpers import (
    get_game,
    join_before_first_move,
    make_phase_predicate,
    read_state_bytes,
    start_game,
    start_timer,
)

PHONE = {"viewport": {"width": 360, "height": 640}, "has_touch": True}
LEAVE_MESSAGES = {
    "leave_me_out": {"type": "opt_out"},
    "just_watch": {"type": "take_seat", "seat": None, "name": "Ann"},
}
each_leave_message = pytest.mark.parametrize("message", LEAVE_MESSAGES.values(), ids=LEAVE_MESSAGES)


@each_leave_message
@pytest.mark.parametrize(
    ("phase", "is_menu_open"),
    [*product((Phase.ACT, Phase.ANSWER, Phase.CONSENT), (False, True)), (Phase.TIMER, False)],
)
def test_giving_up_seat_leaves_game(board, party, message, phase, is_menu_open):
    if phase is Phase.TIMER:
        start_timer(board, players=6)
    else:
        start_game(board, make_phase_predicate(phase), players=6)
    seat = get_game(board).turn
    ann = join_before_first_move(board, party.create_guest, "Ann", seat)
    if is_menu_open:
        board.select_from_menu()

    assert ann.send_command(message) == ""

    game = get_game(board)
    assert (game.players[seat].left, game.set_in_play, game.offer) == (True, None, None)
    assert board.load_record().lines[-1] == {"move": "leave", "player": seat}
    assert not board.daemon.engine.context.participants.get_occupants(seat)
    assert (board.screen_name == "MenuScreen") == is_menu_open
    assert (ann.page is None) == (message["type"] == "opt_out")


def test_removed_person_leaves_game(board, party):
    start_timer(board, players=6)
    seat = get_game(board).turn
    join_before_first_move(board, party.create_guest, "Ann", seat)
    (ann,) = board.daemon.engine.context.party.people.members

    board.daemon.engine = RemovePeople((ann.id,)).apply_to_engine(board.daemon.engine, Sender())
    board.advance_clock(0.1)

    assert (get_game(board).players[seat].left, get_game(board).set_in_play) == (True, None)


@each_leave_message
def test_leave_that_ends_game_erases_it(board, party, message):
    start_game(board, players=2)
    assert party.create_guest("Ann", 0).send_command(message) == ""
    assert board.screen_name == "PolkaGameOverScreen"
    assert b"polka" not in read_state_bytes(board)


def test_just_watch_is_not_rate_limited(board, party):
    start_game(board, players=6)
    ann = party.create_guest("Ann", 0)
    assert any(ann.take_seat("Ann", 0) for _ in range(100))
    assert ann.take_seat("Ann", None) == ""
    assert get_game(board).players[0].left


def test_resent_no_does_not_cancel_another_trade(board, party):
    start_game(board, make_phase_predicate(Phase.ANSWER), players=4)
    guests = [
        join_before_first_move(board, party.create_guest, name, seat)
        for seat, name in enumerate(("Ann", "Bob", "Cy", "Dee"))
    ]
    requester, partner = guests[get_game(board).turn], guests[get_game(board).offer.partner]
    messages = {
        guest: {
            "type": "action",
            "action_id": guest.find_action("no")["id"],
            "state_version": guest.page["state_version"],
        }
        for guest in (requester, partner)
    }
    assert partner.send_request(messages[partner])["status"] == "ok"
    while (game := get_game(board)).phase is not Phase.ANSWER:
        moves = polka.legal_moves(game)
        move = next(
            move for move in moves if isinstance(move, polka.Trade | polka.Ask | polka.Pick)
        )
        assert requester.send_action(get_move_id(polka.to_line(move))) == ""

    for guest, message in messages.items():
        guest.disconnect_socket()
        assert guest.connect_socket().send_request(message)["status"] == "stale"
    assert get_game(board) == game


def test_no_to_a_set_still_stops_its_timer(board, party):
    start_game(board, make_phase_predicate(Phase.CONSENT))
    seats = get_game(board).turn, get_game(board).set_in_play.partner
    ann, bob = (
        join_before_first_move(board, party.create_guest, name, seat)
        for name, seat in zip(("Ann", "Bob"), seats, strict=True)
    )
    action_id = ann.find_action("no")["id"]
    assert ann.send_action("yes") == bob.send_action("yes") == ""
    board.advance_clock(LEAD_IN_SECONDS + 1)
    assert ann.send_action(action_id) == ""
    assert get_game(board).set_in_play is None


@pytest.mark.parametrize("label", ["Stop", "Just watch", "Leave me out"])
def test_seat_form_keeps_stop_in_view_during_set(board, party, browser, label):
    start_timer(board, players=6)
    seat = get_game(board).turn
    ann = join_before_first_move(board, party.open_phone, browser, "Ann", seat, PHONE)
    party.wait_until_idle()
    ann.locator("#me").tap()
    button = ann.get_by_role("button", name=label)
    ann.get_by_role("button", name="Leave me out").scroll_into_view_if_needed()
    stop_box = ann.get_by_role("button", name="Stop").bounding_box()
    assert 0 <= stop_box["y"] <= PHONE["viewport"]["height"] - stop_box["height"]
    button.tap()
    party.wait_until(lambda: get_game(board).set_in_play is None)
    assert get_game(board).players[seat].left == (label != "Stop")
    assert not party.console_errors
