"""A seat change never exposes a secret or another person's consent, and is always announced."""

import pytest

from firmware_host.rules.polka import Phase, Take
from firmware_host.web.party import limits
from tests.board import BACK, BLUE, DIAL, ORANGE, RED
from tests.games.polka import helpers as polka
from tests.games.statues.helpers import start_game, start_game_with_hands, take_turn
from tests.web.party.turn_helpers import (
    DRAWING_SPACE,
    OPEN_SPACE,
    get_button_keys,
    peek_card,
    perform_action,
    start_turn,
)

SEAT_LOCKED_MESSAGE = "Seats cannot be changed just now."
PENDING_MESSAGE = "Waiting for a yes from the host."


def approve_on_board(board, name):
    board.select_from_menu(f"{name} asks")
    board.turn_dial(1)
    board.press_button(RED)


def test_guesser_cannot_switch_team_to_see_card(board, party):
    ann, bob = party.create_guest("Ann", BLUE), party.create_guest("Bob", BLUE)
    board.start_game(positions=[DRAWING_SPACE, 0])
    start_turn(ann)
    assert bob.take_seat("Bob", ORANGE) == SEAT_LOCKED_MESSAGE
    assert peek_card(bob) is None
    assert bob.take_seat("Robert", BLUE) == ""

    perform_action(bob, "buzz")
    perform_action(ann, "team:0")
    assert bob.take_seat("Robert", ORANGE) == ""


def test_open_round_presenter_cannot_switch_team_to_buzz(board, party):
    ann = party.create_guest("Ann", BLUE)
    board.start_game(positions=[OPEN_SPACE, 0])
    start_turn(ann)
    assert ann.take_seat("Ann", ORANGE) == SEAT_LOCKED_MESSAGE


def test_guesser_cannot_take_name_of_disconnected_presenter(board, party):
    ann, bob = party.create_guest("Ann", BLUE), party.create_guest("Bob", BLUE)
    board.start_game(positions=[DRAWING_SPACE, 0])
    start_turn(ann)
    ann.disconnect_socket()
    assert bob.take_seat("Ann", BLUE) == "Ann is here already. Pick another name."
    assert bob.send_command({"type": "assume_identity", "name": "Ann"}) == SEAT_LOCKED_MESSAGE


def test_newcomer_in_presenter_slot_needs_approval_to_see_card(board, party):
    board.start_game(positions=[DRAWING_SPACE, 0])
    board.press_button(DIAL)
    ann = party.create_guest("Ann", BLUE)
    assert peek_card(ann) is None
    assert ann.send_action("present") == PENDING_MESSAGE
    approve_on_board(board, "Ann")
    assert board.view.notice == "Ann takes over as presenter"
    assert peek_card(ann)


def test_guest_who_saw_card_cannot_guess(board, party):
    ann, bob, cy = (party.create_guest(name, BLUE) for name in ("Ann", "Bob", "Cy"))
    board.start_game(positions=[DRAWING_SPACE, 0])
    perform_action(bob, "present")
    card = peek_card(bob)
    assert "Waiting for a yes from Bob" in ann.send_action("present")
    assert peek_card(ann) is None
    assert bob.answer_request(approved=True) == ""
    assert peek_card(ann) == card
    perform_action(ann, "start")
    assert (get_button_keys(bob), get_button_keys(cy)) == ([], ["buzz"])
    assert bob.page["role"] == "You have seen the card: no guessing"


def test_guest_who_lost_cookie_sees_no_card_and_can_recover_identity(board, party):
    ann, bob = party.create_guest("Ann", BLUE), party.create_guest("Bob", BLUE)
    board.start_game(positions=[DRAWING_SPACE, 0])
    start_turn(ann)
    bob.disconnect_socket()
    rejoined = party.create_guest("Bobby", ORANGE)
    assert peek_card(rejoined) is None
    assert rejoined.take_seat("Bobby", BLUE) == ""
    assert get_button_keys(rejoined) == []

    assert "Waiting for a yes from Bob" in rejoined.send_command(
        {"type": "assume_identity", "name": "Bob"}
    )
    assert party.answer_as_host(rejoined.state["approvals"]["outgoing"]["id"], approved=True) == ""
    assert get_button_keys(rejoined) == ["buzz"]
    assert rejoined.state["party"]["seats"][BLUE]["member_names"] == ["Ann", "Bob"]
    assert bob.connect_socket().state["identity"] == {"name": "", "seat": None}


def test_red_alone_does_not_approve_request(board, party):
    party.create_guest("Ann", BLUE)
    other = party.create_anonymous_client().join_party().connect_socket()
    other.send_command({"type": "assume_identity", "name": "Ann"})
    board.select_from_menu("A new phone asks")
    assert board.is_text_displayed("May I play as Ann?")
    board.press_button(RED)
    assert other.wait_for_sync()["identity"]["name"] == ""
    assert other.state["approvals"]["outgoing"]["status"] == "declined"


def test_partner_seat_is_locked_while_timer_runs(board, party):
    polka.start_game(board, polka.make_phase_predicate(Phase.CONSENT))
    seats = board.daemon.engine.screen.match.pair
    ann, bob = (
        polka.join_before_first_move(board, party.create_guest, *name_and_seat)
        for name_and_seat in zip(("Ann", "Bob"), seats, strict=True)
    )
    cy = party.create_anonymous_client().join_party().connect_socket()
    for guest in (ann, bob):
        perform_action(guest, "yes")
        assert cy.take_seat("Cy", seats[1]) == SEAT_LOCKED_MESSAGE
    assert bob.find_action("no")["label"] == "Stop"


@pytest.mark.parametrize("phase", [Phase.ANSWER, Phase.CONSENT, Phase.TIMER])
def test_newcomer_cannot_take_seat_of_player_answering_on_board(board, party, phase):
    polka.start_game(board, polka.make_phase_predicate(phase))
    game, cy = polka.get_game(board), party.create_anonymous_client().join_party().connect_socket()
    for seat in (game.turn, (game.offer or game.set_in_play).partner):
        assert cy.take_seat("Cy", seat) == SEAT_LOCKED_MESSAGE


def test_seat_played_on_board_requires_approval(board, party):
    polka.start_game(board)
    seat = polka.get_game(board).turn
    polka.play_move(board, Take)
    assert (
        party.create_anonymous_client().join_party().connect_socket().take_seat("Cy", seat)
        == PENDING_MESSAGE
    )
    assert party.create_guest("Bob", (seat + 1) % 3).page["actions"]


def test_taking_hand_requires_approval_while_win_can_be_undone(board, party):
    start_game_with_hands(board, "Ares statue", ["Ares piece 2"], ["Apollo piece 1"])
    ann = party.create_guest("Ann", 0)
    take_turn(board, shout=True)
    assert board.game.outcome
    assert ann.take_seat("Ann", 1) == PENDING_MESSAGE
    assert "Apollo" not in ann.received
    assert party.answer_as_host(ann.state["approvals"]["outgoing"]["id"], approved=True) == ""
    board.advance_clock(3)
    board.press_button(BACK)
    board.press_button(RED)
    assert (board.game.outcome, board.load_record().header["people"][0]["seat"]) == (None, 1)


def test_undo_restores_roles(board, party):
    ann = party.create_guest("Ann", BLUE)
    bob = party.create_guest("Bob", BLUE)
    cy = party.create_guest("Cy", ORANGE)
    board.start_game(positions=[DRAWING_SPACE, 0])
    start_turn(ann)
    for guest, key in ((bob, "buzz"), (ann, "team:0"), (ann, "undo")):
        perform_action(guest, key)
    roles = [guest.page["role"] for guest in (ann, bob, cy)]
    assert roles == ["You present!", "You guess!", "You watch for fouls"]


def test_hand_played_on_board_requires_approval(board, party):
    start_game(board, players=3)
    take_turn(board)
    assert (
        party.create_anonymous_client().join_party().connect_socket().take_seat("Ann", 0)
        == PENDING_MESSAGE
    )
    assert party.create_guest("Bob", 2).page["hand"]


def test_hand_viewed_on_board_requires_approval(board, party):
    start_game(board, players=3)
    board.press_button(DIAL)
    assert (
        party.create_anonymous_client().join_party().connect_socket().take_seat("Ann", 0)
        == PENDING_MESSAGE
    )
    # The record stores the held seat, so that it survives a power cut.
    assert board.load_record().header["people"][0]["held"] == [0]
    approve_on_board(board, "Ann")
    assert board.daemon.engine.context.get_seat_name(0) == "Ann"


def test_one_phone_cannot_consent_for_both_players(board, party):
    polka.start_game(board, polka.make_phase_predicate(Phase.CONSENT))
    player, partner = board.daemon.engine.screen.match.pair
    ann = polka.join_before_first_move(board, party.create_guest, "Ann", player)
    perform_action(ann, "yes")
    assert ann.take_seat("Ann", partner) == SEAT_LOCKED_MESSAGE
    assert ann.send_action("yes")
    assert board.screen_name == "ConsentScreen"


def test_player_cannot_switch_hand_after_first_round(board, party):
    start_game(board, players=2)
    ann, bob = party.create_guest("Ann", 0), party.create_guest("Bob", 1)
    while board.game.turns_played < 2:
        guest = (ann, bob)[board.game.turn]
        assert guest.send_action(guest.page["actions"][0]["id"]) == ""
    assert ann.take_seat("Ann", 1) == SEAT_LOCKED_MESSAGE


def test_occupied_hand_transfers_only_with_owner_approval(board, party):
    start_game(board, players=3)
    ann = party.create_guest("Ann", 0)
    cy = party.create_anonymous_client().join_party().connect_socket()
    hand = ann.page["hand"]
    assert "Waiting for a yes from Ann" in cy.take_seat("Cy", 0)
    request_id = cy.state["approvals"]["outgoing"]["id"]
    assert (
        cy.send_command({"type": "answer_request", "request_id": request_id, "approved": True})
        == "That is not yours to answer."
    )
    assert ann.answer_request(approved=False) == ""
    assert (ann.page["hand"], cy.page) == (hand, None)

    cy.take_seat("Cy", 0)
    assert ann.answer_request(approved=True) == ""
    assert board.view.notice == "Cy takes over Blue"
    assert cy.page["hand"] == hand
    assert "Waiting for a yes from Cy" in ann.take_seat("Ann", 0)
    assert ann.take_seat("Ann", 1) == PENDING_MESSAGE
    assert "hand" not in ann.page


def test_renames_are_rate_limited(party):
    ann = party.create_guest("Ann", BLUE)
    rejections = [
        ann.take_seat(f"Ann {number}", BLUE) for number in range(2 * limits.SEATINGS_PER_MINUTE)
    ]
    assert rejections[0] == ""
    assert rejections[-1] == "Too many requests. Wait a minute."


@pytest.mark.parametrize("name", ["\u0301" * 12, "😀" * 12, "\ufdfd" * 12, "{0}{name}%s", "W" * 12])
def test_unusual_names_do_not_crash_daemon(board, party, name):
    party.create_guest(name, 0)
    board.start_game(positions=[DRAWING_SPACE, 0])
    start_game(board, players=2)
    assert board.screen_name == "HumanTurnScreen"
    polka.start_game(board, polka.make_phase_predicate(Phase.CONSENT))
    polka.confirm_consent(board)
    polka.confirm_consent(board)
    assert board.screen_name == "SetTimerScreen"
