"""Names and terms are compared as people read them, and a child can leave without being deleted."""

import pytest

from firmware_host.games.activity import guest_cards
from tests.board import BLUE, ORANGE, RED
from tests.web.party.test_guest_terms import deal_first_card


def get_people(board):
    return board.daemon.engine.context.party.people


def add_term(guest, text):
    return guest.send_command({"type": "add_term", "text": text})


@pytest.mark.parametrize(
    ("own_term", "other_term", "is_dealt"),
    [
        ("hot dog", "hot-dog", False),
        ("Grandma's hat", "Grandma’s hat", False),
        ("piñata", "pinata", False),
        ("hot dog", "hot frog", True),
    ],
)
def test_team_is_not_dealt_other_spelling_of_own_term(
    board, party, monkeypatch, own_term, other_term, is_dealt
):
    monkeypatch.setattr(guest_cards, "GUEST_CARD_PROBABILITY", 1)
    assert add_term(party.create_guest("Ann", BLUE), own_term) == ""
    assert add_term(party.create_guest("Bob", ORANGE), other_term) == ""
    assert (deal_first_card(board) == other_term) == is_dealt


def test_names_are_compared_as_read(board, party):
    for name in ("İrem", "Daniela", "Daniel A", "Jean-Baptiste"):
        party.create_guest(name, BLUE)
    guest = party.create_anonymous_client().join_party().connect_socket()
    assert guest.take_seat("irem", BLUE) == "İrem is here already. Pick another name."


def test_child_row_removes_child_only_after_confirmation(board):
    board.select_rows("Activity", "Children", "Add a child: Blue", "Child 1")
    for _ in range(5):
        board.press_button(RED)
    board.select_rows("Child 1", "Remove")
    assert len(get_people(board).members) == 1
    board.press_button(RED)
    assert get_people(board).members == ()


def test_child_prompt_precedes_age_check_and_child_who_left_is_kept(board, party):
    mia = party.create_guest("Mia", None)
    board.select_rows("Activity", "Children", "Mia", "Done")
    board.select_from_menu("Adult content")
    assert board.is_text_displayed("A child is here")
    board.press_button(RED)
    board.select_rows("Adult content")
    board.turn_dial(1)
    board.press_button(RED)
    board.select_rows("Yes, 18 or over")
    assert board.daemon.engine.context.unlocked
    (child,) = get_people(board).members
    assert (child.name, child.child, child.has_left) == ("Mia", True, True)
    mia.wait_for_close()
    assert party.create_tv_client().state["party"]["spectator_names"] == []

    board.select_rows("Close the menu", "Children", "Mia", "Is back: Orange")
    assert not board.daemon.engine.context.unlocked
    assert [(child.name, child.team) for child in get_people(board).children] == [("Mia", ORANGE)]
