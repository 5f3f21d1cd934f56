"""A teammate lends a phone to a presenter who has none."""

import pytest

from firmware_host.config import parse_config
from firmware_host.engine.commands.lineup import AddPerson, SetCardType
from tests.board import BLUE, ORANGE, RED, BoardHarness
from tests.web.party.harness import PartyHarness
from tests.web.party.turn_helpers import (
    EXPLAINING_SPACE,
    get_button_keys,
    peek_card,
    perform_action,
)


@pytest.fixture
def board(tmp_path):
    with BoardHarness(tmp_path, parse_config(b"[oled]\nfitted = false")) as board:
        yield board.power_on()


@pytest.fixture
def party(board):
    with PartyHarness(board, switch_on=False) as party:
        board.advance_clock(0.1)
        party.wait_until_listening()
        yield party


@pytest.fixture
def guests(board, party):
    """Ann, Bob and Cy, on the turn of Kim, a child without a phone in Ann's and Bob's team."""
    board.daemon.post_event(AddPerson("Kim", BLUE))
    (kim,) = board.daemon.engine.context.party.people.members
    board.daemon.post_event(SetCardType(kim.id, "child"))
    guests = [
        party.create_guest(*guest) for guest in (("Ann", BLUE), ("Bob", BLUE), ("Cy", ORANGE))
    ]
    board.start_game(positions=[EXPLAINING_SPACE, EXPLAINING_SPACE])
    return guests


def test_lent_phone_shows_childs_card_and_cannot_guess(board, guests):
    ann, bob, cy = guests
    board.advance_clock(6)
    assert board.view.oled_view.hint == "Borrow a teammate's phone"
    assert ["lend" in get_button_keys(guest) for guest in guests] == [True, True, False]
    assert peek_card(ann) is None

    perform_action(ann, "lend")
    assert ann.page["role"] == "Kim presents with this phone"
    assert "lend" not in get_button_keys(bob)
    assert peek_card(ann)[0]["picture"]
    perform_action(ann, "start")
    assert ann.send_action("buzz") == "You cannot do that now"
    assert peek_card(bob) is None
    perform_action(bob, "buzz")
    perform_action(ann, "team:0")
    assert board.load_record().lines[-1]["presenter"] == "Kim"

    perform_action(ann, "undo")
    perform_action(ann, "nobody")
    perform_action(cy, "next")
    assert "card" not in ann.page


def test_lender_who_has_seen_card_cannot_guess_after_takeover(board, party, guests):
    ann, bob, _cy = guests
    perform_action(ann, "lend")
    peek_card(ann)
    assert bob.send_action("present")
    (request,) = board.daemon.engine.context.access.approvals.pending
    assert party.answer_as_host(request.id, approved=True) == ""
    perform_action(bob, "start")
    assert (get_button_keys(ann), peek_card(ann)) == ([], None)


def test_loan_survives_power_cut(board, party, guests):
    ann, _bob, _cy = guests
    perform_action(ann, "lend")
    card = peek_card(ann)
    party.cut_power()
    board.press_button(RED)
    assert peek_card(ann.connect_socket()) == card


def test_another_teammate_can_lend_after_lender_leaves(guests):
    ann, bob, _cy = guests
    perform_action(ann, "lend")
    assert ann.take_seat("Ann", None) == ""
    perform_action(bob, "lend")
    assert peek_card(bob)


def test_phone_cannot_be_lent_to_presenter_who_has_one(board, party):
    _ann, bob = (party.create_guest(name, BLUE) for name in ("Ann", "Bob"))
    board.start_game(positions=[EXPLAINING_SPACE, 0])
    assert bob.send_action("lend") == "You cannot do that now"
