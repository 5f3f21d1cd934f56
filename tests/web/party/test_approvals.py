"""A request for a lost seat: who is told how to answer it, and what its requester is told."""

import pytest

from firmware_host.engine.approval_admission import REQUESTS_PER_MINUTE
from firmware_host.engine.approval_request import OUTCOME_DISPLAY_SECONDS
from firmware_host.engine.approvals import REQUEST_TIMEOUT_SECONDS
from firmware_host.engine.faults import WARNING_ROTATION_SECONDS
from firmware_host.web.party import limits
from tests.board import BACK, BLUE, RED
from tests.web.host.helpers import HostClient

ASSUME_IDENTITY = {"type": "assume_identity", "name": "Ann"}
BOARD_HINT = "On the board: hold back, then pick “A new phone asks”."


def get_approvals(client):
    return client.wait_for_sync()["approvals"]


@pytest.fixture
def ann(party):
    return party.create_guest("Ann", BLUE)


@pytest.fixture
def new_phone(party, ann):
    phone = party.create_anonymous_client().join_party().connect_socket()
    assert phone.send_request(ASSUME_IDENTITY)["status"] == "pending"
    return phone


def test_pages_say_how_to_answer(party, ann, new_phone):
    outgoing = get_approvals(new_phone)["outgoing"]
    assert outgoing["text"] == "Waiting for a yes from Ann or the host."
    assert outgoing["hint"] == BOARD_HINT
    for client in (ann, party.create_tv_client()):
        (request,) = get_approvals(client)["incoming"]
        assert (request["question"], request["hint"]) == ("May I play as Ann?", BOARD_HINT)
    assert get_approvals(party.create_guest("Bob", BLUE))["incoming"] == []


def test_oled_says_how_to_answer_until_request_is_answered(board, new_phone):
    def list_bottom_lines():
        lines = set()
        for _ in range(4):
            board.advance_clock(WARNING_ROTATION_SECONDS)
            lines.add(board.view.oled_view.hint)
            assert board.is_text_displayed(board.view.oled_view.hint)
        return lines

    assert "A guest asks: hold back" in list_bottom_lines()
    board.select_from_menu("A new phone asks")
    board.turn_dial(1)
    board.press_button(RED)
    assert board.screen_name == "HomeScreen"
    assert "A guest asks: hold back" not in list_bottom_lines()
    assert get_approvals(new_phone)["outgoing"] is None
    assert new_phone.state["identity"]["name"] == "Ann"


def test_invitation_screen_says_how_to_answer(board, new_phone):
    board.select_from_menu("Phones")
    assert board.is_text_displayed("A guest asks")
    assert board.is_text_displayed("Hold back")


def test_host_can_answer_on_phone_page(party, new_phone):
    host = HostClient(party)
    assert host.request_host_role()
    assert host.phone.connect_socket().answer_request(approved=False) == ""
    assert get_approvals(new_phone)["outgoing"]["status"] == "declined"


@pytest.mark.parametrize("approver", ["owner", "host", "red", "back"])
def test_requester_is_shown_a_no(board, party, ann, new_phone, approver):
    if approver == "owner":
        ann.answer_request(approved=False)
    elif approver == "host":
        party.answer_as_host(get_approvals(new_phone)["outgoing"]["id"], approved=False)
    else:
        board.select_from_menu("A new phone asks")
        board.press_button(RED if approver == "red" else BACK)
    outgoing = get_approvals(new_phone.connect_socket())["outgoing"]
    assert (outgoing["status"], outgoing["text"]) == ("declined", "The answer was no.")
    dismissal = {"type": "answer_request", "request_id": outgoing["id"], "approved": False}
    assert new_phone.send_command(dismissal) == ""
    assert get_approvals(new_phone)["outgoing"] is None


def test_requester_is_shown_an_expiry(board, ann, new_phone):
    board.select_from_menu("A new phone asks")
    board.advance_clock(REQUEST_TIMEOUT_SECONDS)
    assert board.screen_name == "HomeScreen"
    outgoing = get_approvals(new_phone)["outgoing"]
    assert (outgoing["status"], outgoing["text"]) == ("expired", "Nobody answered. Ask again.")
    assert get_approvals(ann)["incoming"] == []
    late_answer = {"type": "answer_request", "request_id": outgoing["id"], "approved": True}
    assert ann.send_command(late_answer) == "That request is no longer open."
    board.advance_clock(OUTCOME_DISPLAY_SECONDS)
    assert get_approvals(new_phone)["outgoing"] is None


def test_answer_on_phone_closes_board_screen(board, ann, new_phone):
    board.select_from_menu("A new phone asks")
    assert ann.answer_request(approved=True) == ""
    assert board.screen_name == "HomeScreen"


def test_requests_are_rate_limited(monkeypatch, party, ann):
    monkeypatch.setattr(limits, "SEATINGS_PER_MINUTE", 100)
    phone = party.create_anonymous_client().join_party().connect_socket()
    replies = [phone.send_request(ASSUME_IDENTITY) for _ in range(REQUESTS_PER_MINUTE + 1)]
    assert [reply["status"] for reply in replies] == ["pending"] * REQUESTS_PER_MINUTE + [
        "rejected"
    ]
    assert len(get_approvals(ann)["incoming"]) == 1
