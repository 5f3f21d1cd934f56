"""All data that each page receives is recorded and searched for the term."""

import json

import pytest

from firmware_host.engine.screen import SetAdultUnlocked
from tests.board import BLUE, DIAL, ORANGE, RED
from tests.web.party.turn_helpers import (
    DRAWING_SPACE,
    EXPLAINING_SPACE,
    OPEN_SPACE,
    get_button_keys,
    peek_card,
    perform_action,
    start_turn,
)


def has_received_term(guest, term):
    """Return whether `guest` received `term`: whole, split in two parts, or its definition."""
    guest.wait_for_sync()
    parts = [term.text[: term.split], term.text[term.split or len(term.text) :]]
    forms = [json.dumps(term.text)[1:-1], json.dumps(parts), json.dumps(term.definition or 0.5)]
    return any(form in guest.received for form in forms)


@pytest.mark.parametrize("space", [DRAWING_SPACE, OPEN_SPACE, EXPLAINING_SPACE])
def test_term_is_not_sent_to_guessers_or_tv_before_turn_ends(board, party, space):
    tv = party.create_tv_client()
    ann = party.create_guest("Ann", BLUE)
    bob = party.create_guest("Bob", BLUE)
    board.start_game(positions=[space, 0])
    term = board.term

    def attempt_peek():
        assert peek_card(bob) is None
        bob.send_action("buzz" if board.screen_name == "ReadyScreen" else "", hold=True)
        for guest, kind in ((bob, "phone"), (tv, "tv")):
            guest.wait_for_sync()
            guest.disconnect_socket()
            guest.fetch_path("GET", "/join")
            guest.fetch_path("GET", "/join")
            guest.join_party().connect_socket(kind)

    attempt_peek()
    assert peek_card(ann)
    attempt_peek()
    perform_action(ann, "start")
    with board.hold_button(DIAL):
        ann.send_action("peek", hold=True)
        attempt_peek()
    board.advance_clock(10)
    perform_action(ann, "pause")
    attempt_peek()
    late_guest = party.create_guest("Cy", BLUE)
    perform_action(ann, "run")
    perform_action(bob, "buzz")
    attempt_peek()

    assert has_received_term(ann, term)
    assert not any(has_received_term(guest, term) for guest in (tv, bob, late_guest))
    assert "seed" not in tv.received + bob.received
    perform_action(ann, "team:0")
    assert all(has_received_term(guest, term) for guest in (tv, bob, late_guest))


def test_presenter_receives_card_only_while_holding(board, party):
    ann = party.create_guest("Ann", BLUE)
    board.start_game(positions=[EXPLAINING_SPACE, 0])
    with board.hold_button(DIAL):
        assert not has_received_term(ann, board.term)
    (face,) = peek_card(ann)
    assert ("".join(face["parts"]), face["definition"]) == (board.term.text, board.term.definition)
    assert ann.page["card"]["secret"] is None

    ann.send_action("peek", hold=True)
    ann.disconnect_socket()
    assert ann.connect_socket().page["card"]["secret"] is None


def test_definition_is_not_sent_when_lexicon_is_disabled(board, party):
    ann = party.create_guest("Ann", BLUE)
    board.start_game(positions=[EXPLAINING_SPACE, 0], lexicon=False)
    assert "definition" not in peek_card(ann)[0]


def test_other_teams_can_peek_in_closed_round_after_presenter(board, party):
    ann, cy = party.create_guest("Ann", BLUE), party.create_guest("Cy", ORANGE)
    board.start_game(positions=[DRAWING_SPACE, 0])
    assert peek_card(cy) is None
    assert peek_card(ann) == peek_card(cy)


@pytest.mark.parametrize(
    "header",
    [
        {"positions": [OPEN_SPACE, 0]},
        {
            "positions": [DRAWING_SPACE, 0, 0],
            "teams": 3,
            "three_players": True,
            "players": [2, 2, 2],
        },
    ],
)
def test_only_presenter_can_peek_when_all_teams_guess(board, party, header):
    ann, cy = party.create_guest("Ann", BLUE), party.create_guest("Cy", ORANGE)
    board.start_game(**header)
    start_turn(ann)
    assert peek_card(cy) is None
    assert not has_received_term(cy, board.term)
    assert get_button_keys(cy) == ["buzz"]


def test_card_hold_does_not_reveal_next_card(board, party):
    _, cy = party.create_guest("Ann", BLUE), party.create_guest("Cy", ORANGE)
    board.start_game(positions=[DRAWING_SPACE, EXPLAINING_SPACE])
    board.press_button(DIAL)
    cy.send_action("peek", hold=True)
    board.play_turn(BLUE)
    board.press_button(RED)
    board.press_button(DIAL)
    assert not has_received_term(cy, board.term)


def test_presenter_takeover_is_announced(board, party):
    tv = party.create_tv_client()
    ann = party.create_guest("Ann", BLUE)
    bob = party.create_guest("Bob", BLUE)
    board.start_game(positions=[DRAWING_SPACE, 0])
    beep_count = len(board.beep_times)
    perform_action(bob, "present")
    assert board.view.notice == tv.wait_for_sync()["notification"] == "Bob takes over as presenter"
    assert board.is_text_displayed("Bob")
    board.advance_clock(1)
    assert len(board.beep_times) > beep_count
    assert peek_card(bob)
    assert peek_card(ann) is None


def test_team_change_is_announced_and_does_not_reassign_presenter(board, party):
    tv = party.create_tv_client()
    ann = party.create_guest("Ann", BLUE)
    bob = party.create_guest("Bob", BLUE)
    board.start_game(positions=[DRAWING_SPACE, 0])
    ann.take_seat("Ann", ORANGE)
    assert board.view.notice == tv.wait_for_sync()["notification"] == "Ann joins Orange"
    assert peek_card(bob) is None


def test_adult_lock_applies_to_pages(board, party):
    tv = party.create_tv_client()
    board.start_game(adult=True)
    assert tv.page is None
    board.daemon.engine = board.daemon.engine.apply_transition(
        board.daemon.engine.screen.with_effects(SetAdultUnlocked(True))
    )
    board.advance_clock(0.1)
    assert tv.page["phase"] == "pick"


def test_locked_game_files_are_not_served(board, party):
    ann = party.create_anonymous_client()
    assert ann.fetch_path("GET", "/games/statues.js")[0] == 404
    board.daemon.engine = board.daemon.engine.with_access(unlocked=True)
    board.advance_clock(0.1)
    assert ann.fetch_path("GET", "/games/statues.js")[0] == 200
