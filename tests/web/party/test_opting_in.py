"""Each adult opts in to an adult game; other phones receive none of its content."""

import re

import pytest

from firmware_host.engine.party.participants import assign_seats
from firmware_host.rules.polka import Colour, Finale
from firmware_host.storage import history
from tests.board import BACK, BLUE, ORANGE, PINK, RED
from tests.games.polka import helpers as polka
from tests.games.statues.helpers import start_game, unlock_adult_content
from tests.web.host.helpers import OPT_IN, HostClient
from tests.web.party.turn_helpers import DRAWING_SPACE, peek_card


def get_side_index(guest, name):
    return [side["name"] for side in guest.state["lobby"]["opt_in"]["sides"]].index(name)


def test_polka_seats_opted_in_guests_with_chosen_colours(board, party):
    ann, bob, cy, kid = (party.create_guest(name, BLUE) for name in ("Ann", "Bob", "Cy", "Kid"))
    polka.open_setup(board)
    assert ann.opt_in() == ""
    assert ann.opt_in(get_side_index(ann, "Pink")) == bob.opt_in(get_side_index(ann, "Pink")) == ""
    board.select_rows("Who plays", "Cy", "Cy", "Done")
    assert cy.wait_for_sync()["lobby"]["opt_in"]["side"] == get_side_index(ann, "Blue")
    polka.start_from_setup(board)

    colours = [player.colour for player in polka.get_game(board).players]
    assert colours == [Colour.PINK, Colour.BLUE, Colour.PINK]
    seats = ann.wait_for_sync()["party"]["seats"]
    assert [(seat["member_names"], seat["badge"]) for seat in seats] == [
        (["Ann"], PINK),
        (["Cy"], BLUE),
        (["Bob"], PINK),
    ]
    assert (
        bob.take_seat("Robert", 2)
        == kid.send_command(
            {"type": "take_seat", "seat": ORANGE, "name": "Kid", "expected_seating": "teams"}
        )
        == ""
    )
    assert kid.send_action("leave") == "No game is being played."
    kid.disconnect_socket()
    assert kid.connect_socket("tv").page is None
    assert not re.search("rung|Player|Robert joins", kid.received, re.IGNORECASE)


def test_polka_seats_survive_power_cut_and_are_erased_with_game(board, party):
    ann, _bob = party.create_guest("Ann", BLUE), party.create_guest("Bob", ORANGE)
    before = history.read_settings(board.state_dir)
    polka.start_game(board)
    assert ann.take_seat("Ann", 2) == ""
    party.cut_power()
    assert ann.connect_socket().page is None
    board.select_rows("Go on with the game", "Yes, 18 or over")
    assert (ann.page["players"][2]["name"], ann.state["identity"]["seat"]) == ("Ann", 2)

    board.select_from_menu("End the game")
    board.press_button(RED)
    assert history.read_settings(board.state_dir) == before
    assert not re.search(b'polka|"seat"', polka.read_state_bytes(board))
    assert polka.read_state_bytes(board).count(b'"adult_opt_ins":[]') == 1


def test_statues_deals_to_opted_in_guests(board, party):
    guests = [party.create_guest(name, BLUE) for name in ("Ann", "Bob", "Cy", "Kid")]
    unlock_adult_content(board)
    board.select_rows("Lost Statues")
    assert [guest.opt_in() for guest in guests] == [""] * 4
    assert guests[-1].send_command({"type": "opt_out"}) == ""
    board.select_rows("Start the game")
    while board.daemon.engine.context.game is None:
        board.press_button(RED)
    assert board.game.setup.players == 3
    assert [guest.wait_for_sync()["identity"]["seat"] for guest in guests[:3]] == [0, 1, 2]
    assert guests[-1].page is None
    assert board.replay_record().standing == "Ann is next"


def test_opt_in_applies_to_one_game(board, party):
    ann = party.create_guest("Ann", BLUE)
    unlock_adult_content(board)
    board.select_rows("Lost Statues")
    ann.opt_in()
    board.press_button(BACK)
    assert "opt_in" not in ann.wait_for_sync()["lobby"]
    board.select_rows("Red Polka Dots")
    assert not ann.wait_for_sync()["lobby"]["opt_in"]["is_accepted"]


def test_adult_can_start_and_stop_watching(board, party):
    ann = party.create_guest("Ann", BLUE)
    start_game(board)
    assert ann.opt_in() == ""
    assert ann.page["players"] and "hand" not in ann.page
    assert ann.send_command({"type": "opt_out"}) == ""
    assert ann.page is None


def test_activity_with_adult_cards_requires_opt_in(board, party):
    ann, kid = party.create_guest("Ann", BLUE), party.create_guest("Kid", ORANGE)
    unlock_adult_content(board)
    board.start_game(positions=[DRAWING_SPACE, 0], adult=True)
    assert (ann.page, ann.opt_in()) == (None, "")
    assert peek_card(ann)
    term = board.term.text
    board.play_turn(BLUE)
    assert (ann.page["term"], kid.page) == (term, None)
    assert term not in kid.received


def test_opt_in_names_its_game_and_is_rejected_for_another(board, party):
    ann = party.create_guest("Ann", BLUE)
    unlock_adult_content(board)
    board.select_rows("Lost Statues")
    offer = ann.wait_for_sync()["lobby"]["opt_in"]
    assert offer["offer"] == "On offer for adults: Lost Statues"
    board.press_button(BACK)
    board.select_rows("Red Polka Dots")
    late_opt_in = {"type": "opt_in", "game": offer["game"], "name": "Ann"}
    assert ann.send_command(late_opt_in) == "That game is no longer on offer."
    assert not ann.wait_for_sync()["lobby"]["opt_in"]["is_accepted"]


def test_opt_in_during_setup_does_not_open_saved_game(board, party):
    ann = party.create_guest("Ann", BLUE)
    start_game(board)
    party.cut_power()
    board.select_rows("New game")
    board.press_button(RED)
    unlock_adult_content(board)
    board.select_rows("Red Polka Dots")
    assert ann.connect_socket().opt_in() == ""
    board.press_button(BACK)
    board.press_button(BACK)
    board.select_rows("Go on with the game")
    assert board.game.setup.players == 2
    assert (ann.page, ann.state["lobby"]["opt_in"]["is_accepted"]) == (None, False)


def test_opt_in_without_colour_gets_rarer_colour(board, party):
    guests = [party.create_guest(name, BLUE) for name in ("Ann", "Bob")]
    polka.open_setup(board)
    assert [guest.opt_in() for guest in guests] == ["", ""]
    polka.start_from_setup(board)
    assert [guest.wait_for_sync()["identity"]["seat"] for guest in guests] == [0, 1]


def test_polka_rematch_asks_everybody_again(board, party):
    guests = [party.create_guest(name, BLUE) for name in ("Ann", "Bob")]
    people = board.daemon.engine.context.party.people.members
    participants = assign_seats(zip(people, range(2), strict=True))
    can_win = polka.make_legal_move_predicate(Finale)
    polka.start_game(board, can_win, players=4, ladder=["AB"], seed=77, **participants.to_header())
    assert all(guest.page for guest in guests)
    board.press_button(RED)
    board.press_button(RED)
    board.select_rows("Rematch")
    for guest in guests:
        assert (guest.page, guest.state["lobby"]["opt_in"]["is_accepted"]) == (None, False)
    assert guests[1].opt_in() == ""
    polka.start_from_setup(board)
    assert [guest.page is not None for guest in guests] == [False, True]


@pytest.mark.parametrize("title", ["Lost Statues", "Red Polka Dots"])
def test_host_who_opts_in_on_host_page_plays(board, party, title):
    host = HostClient(party)
    assert host.request_host_role()
    assert host.phone.connect_socket().take_seat("Ann", BLUE) == ""
    unlock_adult_content(board)
    board.select_rows(title)
    host.tap_controls(OPT_IN)
    board.select_rows("Start the game")
    for _ in range(20):
        if board.daemon.engine.context.game is None:
            board.press_button(RED)
    assert host.phone.page and host.phone.state["identity"]["seat"] is not None
