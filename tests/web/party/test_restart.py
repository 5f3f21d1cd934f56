"""State that a restart must keep, besides the party's people and the game's moves."""

from tests.board import BLUE, ORANGE, RED
from tests.games.tickle import helpers as tickle


def test_picked_stack_survives_power_cut_before_first_look(board):
    board.start_game()
    board.turn_dial(1)
    board.press_button(RED)
    turn = board.daemon.engine.screen.turn

    board.cut_power()
    board.select_rows("Go on with the game")

    assert board.screen_name == "TermSelectionScreen"
    assert board.daemon.engine.screen.turn == turn


def test_seat_change_after_win_survives_power_cut(board, party):
    ann, _bob = party.create_guest("Ann", BLUE), party.create_guest("Bob", ORANGE)
    board.start_game(positions=[32, 0])
    board.play_turn(BLUE)
    board.press_button(RED)
    assert ann.take_seat("Ann", ORANGE) == ""

    party.cut_power()
    board.select_rows("See who won")

    assert ann.connect_socket().state["identity"]["seat"] == ORANGE
    assert board.daemon.engine.context.result.get_member_names(BLUE)[0] == "Ann"


def test_requester_is_told_that_restart_dropped_request(party):
    party.create_guest("Ann", BLUE)
    requester = party.create_anonymous_client().join_party().connect_socket()
    requester.send_command({"type": "assume_identity", "name": "Ann"})

    party.cut_power()

    outgoing = requester.connect_socket().state["approvals"]["outgoing"]
    assert outgoing["text"] == "Nobody answered. Ask again."
    party.cut_power()
    assert requester.connect_socket().state["approvals"]["outgoing"] is None


def test_tickle_win_survives_power_cut_during_its_animation(board, party):
    tickle.start_game(board, robot=True, feathers=1)
    party.create_guest("Ann", 0)
    while not tickle.get_game(board).outcome:
        board.press_button(RED)
    assert board.screen_name != "TickleGameOverScreen"

    party.cut_power()

    assert len(board.daemon.engine.context.party.tally) == 1
