"""Features for waiting players: foul calls and turn alerts."""

from tests.board import BLUE, ORANGE, RED
from tests.web.party.turn_helpers import (
    EXPLAINING_SPACE,
    OPEN_SPACE,
    get_button_keys,
    perform_action,
    start_turn,
)


def test_foul_call_pauses_timer_and_counts_only_after_confirmation(board, party):
    tv = party.create_tv_client()
    ann = party.create_guest("Ann", BLUE)
    bob = party.create_guest("Bob", BLUE)
    cy = party.create_guest("Cy", ORANGE)
    board.start_game(positions=[EXPLAINING_SPACE, 0])
    assert cy.send_action("call_foul") == "You cannot do that now"
    start_turn(ann)
    board.advance_clock(12)
    assert bob.send_action("call_foul") == "You cannot do that now"
    perform_action(cy, "call_foul")
    assert (tv.page["detail"], tv.state["notification"]) == ("Foul?", "Cy calls a foul")
    assert tv.state["cue"] == "foul"
    assert cy.send_action("foul") == "You cannot do that now"

    board.advance_clock(20)
    perform_action(ann, "run")
    assert tv.page["clock"]["left"] == 48
    perform_action(cy, "call_foul")
    board.advance_clock(1)
    board.press_button(RED)
    assert board.screen_name == "TurnResultScreen"
    assert board.daemon.engine.screen.verdict.value == "foul"


def test_foul_call_is_unavailable_in_open_round_and_to_late_joiners(board, party):
    ann, cy = party.create_guest("Ann", BLUE), party.create_guest("Cy", ORANGE)
    board.start_game(positions=[OPEN_SPACE, 0])
    board.prepare_turn()
    board.press_button(RED)
    assert get_button_keys(cy) == ["buzz"]
    board.start_game(positions=[EXPLAINING_SPACE, 0])
    start_turn(ann)
    assert (get_button_keys(cy), get_button_keys(party.create_guest("Dee", ORANGE))) == (
        ["call_foul"],
        [],
    )


def test_your_turn_is_set_for_presenter_until_timer_starts(board, party):
    guests = [
        party.create_guest(*name_and_team)
        for name_and_team in (("Ann", BLUE), ("Bob", BLUE), ("Cy", ORANGE))
    ]

    def get_alerted_names():
        return [guest.state["identity"]["name"] for guest in guests if guest.page.get("your_turn")]

    board.start_game(positions=[EXPLAINING_SPACE, 0])
    assert get_alerted_names() == ["Ann"]
    start_turn(guests[0])
    for key in ("stop", "nobody", "next"):
        assert get_alerted_names() == []
        perform_action(guests[0], key)
    assert get_alerted_names() == ["Cy"]
