"""The party, its drawings and its results outlast a restart."""

import time

import pytest

from firmware_host.engine.journal_entries import SettingChanged
from firmware_host.render.drawing import unpack_drawing
from firmware_host.storage import history
from firmware_host.storage.backup import create_backup, restore_backup
from tests.board import BACK, BLUE, ORANGE, RED
from tests.storage.helpers import load_saved_state, read_all_bytes
from tests.web.party.test_ending import (
    STROKE,
    apply_effect,
    cast_vote,
    get_gallery_column,
    play_drawing_game,
)
from tests.web.party.turn_helpers import DRAWING_SPACE, perform_action, start_turn

DOT = [[9, 9, 0, 2, 0]]
MAX_INK_LOSS_SECONDS = 2.0


def get_party_state(board):
    return board.daemon.engine.context.party


def get_standing(board):
    return history.list_games(board.state_dir)[0].standing


def play_deciding_turn(board):
    board.play_turn(BLUE)
    assert (board.screen_name, board.game.winner) == ("TurnResultScreen", BLUE)


def test_power_cut_in_lobby_keeps_guests_terms_browsers_and_code(board, party):
    ann, tv = party.create_guest("Ann", BLUE), party.create_tv_client()
    nameless = party.create_anonymous_client().join_party()
    assert ann.send_command({"type": "add_term", "text": "Quokka disco"}) == ""
    expected_state, expected_code = get_party_state(board), party.code
    party.cut_power()
    assert board.is_text_displayed("Go on with the party")
    board.press_button(RED)
    assert board.screen_name == "HomeScreen"
    assert (get_party_state(board), party.code) == (expected_state, expected_code)
    assert ann.connect_socket().state["identity"]["name"] == "Ann"
    tv.connect_socket("tv")
    nameless.connect_socket()


def test_power_cut_in_gallery_keeps_tally_and_allows_no_second_vote(board, party):
    ann, bob = party.create_guest("Ann", BLUE), party.create_guest("Bob", ORANGE)
    cy = party.create_guest("Cy", BLUE)
    play_drawing_game(board, ann, bob)
    assert cast_vote(cy, 0) == ""
    expected_state = get_party_state(board)
    party.cut_power()
    board.press_button(RED)
    assert cast_vote(cy.connect_socket(), 0) == ""
    assert get_gallery_column(cy, "favourite") == ["Favourite: 1 vote", "", ""]
    assert get_party_state(board) == expected_state


def test_power_off_keeps_child_mark(board):
    board.start_game()
    board.select_from_menu("Children", "Add a child: Blue", "Done")
    board.select_from_menu("Power off")
    board.press_button(RED)
    board.daemon.close()
    board.power_on().press_button(RED)
    assert [child.name for child in get_party_state(board).people.children] == ["Child 1"]


@pytest.mark.parametrize("has_game", [False, True])
def test_only_confirmed_new_party_forgets_guests_and_leaves_no_trace(board, party, has_game):
    guest = party.create_guest("Zebedee", None)
    assert guest.send_command({"type": "add_term", "text": "Quokka disco"}) == ""
    old_state = get_party_state(board)
    if has_game:
        board.start_game()
    party.cut_power()
    board.select_rows("New party")
    board.press_button(BACK)
    assert get_party_state(board) == old_state
    board.select_rows("New party")
    board.press_button(RED)
    assert board.screen_name == "HomeScreen"
    assert not get_party_state(board).has_begun
    party.wait_until(lambda: party.code != old_state.join_code)
    assert guest.fetch_path("POST", "/join") == (200, "code")
    stored_bytes = read_all_bytes(board.state_dir)
    for secret in ("Zebedee", "Quokka", old_state.join_code, *old_state.browsers):
        assert secret.encode() not in stored_bytes


def test_backup_has_no_party(board, party, tmp_path):
    party.create_guest("Zebedee", None)
    create_backup(board.state_dir, tmp_path / "party.zip")
    restore_backup(tmp_path / "restored", tmp_path / "party.zip")
    assert load_saved_state(tmp_path / "restored").party is None


def test_drawing_is_stored_while_drawn_and_continues_after_power_cut(board, party):
    ann = party.create_guest("Ann", BLUE)
    board.start_game(positions=[DRAWING_SPACE, 0])
    start_turn(ann)
    assert ann.send_command({"type": "draw", "ink": STROKE}) == ""
    drawn_at = time.monotonic()
    party.wait_until(lambda: board.daemon.engine.context.attachments)
    assert time.monotonic() - drawn_at < MAX_INK_LOSS_SECONDS
    party.cut_power()
    board.press_button(RED)
    assert ann.connect_socket().state["ink"]["points"] == STROKE
    board.press_button(RED)
    assert ann.send_command({"type": "draw", "ink": DOT}) == ""
    for key in ("stop", "nobody"):
        perform_action(ann, key)
    ann.wait_for_sync()
    (name,) = history.list_attachment_names(board.state_dir, None)
    assert unpack_drawing(history.get_attachment(board.state_dir, None, name)) == STROKE + DOT


@pytest.mark.parametrize("restarts", [False, True])
def test_seat_change_after_deciding_verdict_keeps_result(board, party, restarts):
    ann, bob = party.create_guest("Ann", BLUE), party.create_guest("Bob", ORANGE)
    party.create_guest("Cy", BLUE)
    board.start_game(positions=[32, 0])
    play_deciding_turn(board)
    expected_tally = get_party_state(board).tally
    if restarts:
        party.cut_power()
        ann, bob = ann.connect_socket(), bob.connect_socket()
    assert ann.take_seat("Anna", ORANGE) == bob.take_seat("Bob", BLUE) == ""
    board.press_button(RED)
    assert board.is_text_displayed("Ann, Cy")
    assert get_standing(board) == "Blue won (Ann, Cy)"
    assert len(expected_tally) == 1
    assert get_party_state(board).tally == expected_tally
    assert "Anna" not in bob.fetch_path("GET", "/album")[1]


def test_team_wins_under_its_name_at_deciding_verdict(board):
    apply_effect(board, SettingChanged("team_names", ["Owls"]))
    board.start_game(positions=[32, 0])
    apply_effect(board, SettingChanged("team_names", ["Foxes"]))
    play_deciding_turn(board)
    apply_effect(board, SettingChanged("team_names", ["Newts"]))
    board.press_button(RED)
    assert board.view.oled_view.picture.headline == "Foxes wins!"
    assert get_standing(board) == "Foxes won"


def test_team_with_child_wins_with_all_its_players(board):
    board.select_rows("Activity", "Children", "Add a child: Blue", "Done")
    board.start_game(positions=[32, 0])
    play_deciding_turn(board)
    assert get_standing(board).startswith("Blue won (Child 1, Player 2")
