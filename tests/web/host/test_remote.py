"""The host's phone controls the board's set-up screens and menus."""

import gc
import weakref

import pytest

import partyboard_nim
from firmware_host.engine.remote_control import build_panel
from firmware_host.engine.screens.menu import MenuScreen
from firmware_host.games import registry
from tests.board import BACK, BLUE, DIAL, ORANGE, RED, BoardHarness
from tests.games.statues.helpers import start_game
from tests.web.host.helpers import OPT_IN, UNLOCK_MENU_PATH, HostClient, get_labels
from tests.web.party.harness import PartyHarness

STALE_MESSAGE = "The board has moved on. Look again."


def get_current_game_name(board):
    game = board.daemon.engine.context.game
    return game and game.name


@pytest.mark.parametrize("game", registry.GAMES, ids=lambda game: game.name)
def test_each_game_starts_shows_full_menu_and_ends(board, host, game):
    board.select_from_menu(*UNLOCK_MENU_PATH)
    host.tap_controls(game.title, *[OPT_IN] * game.adult, "Start the game")
    while host.panel["oled_mirror"]:  # a lesson
        host.tap_controls("Red button")
    assert get_current_game_name(board) == game.name

    engine = board.daemon.engine
    board_labels = [row.label for row in MenuScreen(engine.screen).get_actions(engine.context)]
    excluded = {"Close the menu", "Adult content", "Set a PIN"}
    assert get_labels(host.panel) == [row for row in board_labels if row not in excluded]
    host.tap_controls("End the game", "Yes")
    assert (get_current_game_name(board), board.screen_name) == (None, "HomeScreen")


def test_adult_game_controls_require_host_opt_in(board, host):
    before = host.panel
    start_game(board)
    assert host.tap_control(before, "Activity") == STALE_MESSAGE
    panel = host.panel
    assert (get_labels(panel), panel["title"]) == ([OPT_IN], "18+")
    host.tap_controls(OPT_IN, "End the game", "Yes", "Red Polka Dots")
    assert get_labels(host.panel) == [OPT_IN]
    assert (
        host.phone.connect_socket().send_command({"type": "opt_in", "game": "polka", "name": "Ann"})
        == ""
    )
    assert "Start the game" in get_labels(host.panel)


def test_new_game_works_without_remote_specific_code(tmp_path, monkeypatch):
    monkeypatch.setattr(registry, "GAMES", (*registry.GAMES, partyboard_nim.LISTING))
    with BoardHarness(tmp_path / "nim") as board, PartyHarness(board.power_on()) as party:
        host = HostClient(party)
        assert host.request_host_role()
        host.tap_controls("Nim")
        board.advance_clock(1)
        for _ in range(3):
            board.turn_dial(2)
            board.press_button(RED)
        assert board.is_text_displayed("Blue wins!")
        host.tap_controls("Rematch")
        assert board.game.lights == 9


def test_setup_choices_apply_to_game(board, host):
    assert host.add_deck("newt", name="Pond") == ""
    host.tap_controls("Activity", "Line-up", "3 teams", "Players", "White", "4", "Done")
    host.tap_controls("Cards", "Pond", "Family", "Done", "Start the game")
    assert (board.game.players, board.load_record().header["decks"]) == ((2, 2, 4), ["Pond"])


def test_position_correction_latecomer_and_last_round(board, host):
    board.start_game()
    host.tap_controls("Put a piece right", "Orange", "12")
    host.tap_controls("Add a latecomer", "White")
    host.tap_controls("Call the last round", "Yes")
    assert (board.game.positions, board.game.last_round is None) == ((0, 12, 0), False)


def test_state_update_does_not_pause_timer_and_menu_closes_after_tap(board, host):
    board.start_game()
    board.prepare_turn()
    board.press_button(RED)
    panel = host.panel
    board.advance_clock(5)
    assert board.screen_name == "RunningScreen"
    assert host.tap_control(panel, "Sound") == ""
    host.tap_controls("off")
    assert board.screen_name == "PausedScreen"
    assert board.daemon.engine.context.board_settings.sound is False


def test_tap_on_closed_list_is_rejected(board, host):
    board.select_rows("Activity", "Bonus")
    panel = host.panel
    board.press_button(BACK)
    board.select_rows("Timer")
    assert host.tap_control(panel, "+2") == STALE_MESSAGE
    assert not {"bonus", "timer"} & board.daemon.engine.context.stored.settings.keys()


def test_tap_from_previous_turn_is_rejected_despite_same_label(board, host):
    board.start_game(positions=[1, 1])
    board.play_turn(BLUE)
    board.press_button(RED)
    board.prepare_turn()
    panel = host.panel
    board.play_turn(ORANGE)
    board.press_button(RED)
    board.prepare_turn()
    term = board.term
    assert get_labels(host.panel) == get_labels(panel)
    assert host.tap_control(panel, "Swap the card") == STALE_MESSAGE
    assert board.term == term


def test_double_tap_applies_once_and_dial_turn_keeps_state_version(board, host):
    board.start_game()
    board.prepare_turn()
    panel = host.panel
    board.turn_dial(2)
    assert [host.tap_control(panel, "Swap the card") for _ in range(2)] == ["", STALE_MESSAGE]


def test_red_press_does_not_confirm_prompt_opened_by_host(board, host):
    board.start_game()
    host.tap_controls("End the game")
    board.advance_clock(0.5)
    board.press_button(RED)
    assert get_current_game_name(board) == "activity"


def test_host_receives_neither_card_nor_pin(board, host):
    board.start_game()
    board.prepare_turn()
    with board.hold_button(DIAL):
        assert board.view.oled_view.picture.term == board.term
        assert host.panel["oled_mirror"] is None
    assert board.term.text not in host.phone.received

    board.select_from_menu("Adult content")
    assert get_labels(host.panel) == ["Cancel"]
    board.select_rows("Yes, 18 or over")
    board.select_rows("Set a PIN")
    board.turn_dial(7)
    panel = host.panel
    assert (get_labels(panel), panel["oled_mirror"]) == (["Cancel"], None)
    host.tap_controls("Cancel")
    assert board.daemon.engine.context.board_settings.pin_hash is None


def test_host_cannot_unlock_to_resume_adult_game(board, party):
    board.select_from_menu(*UNLOCK_MENU_PATH)
    board.start_game(decks=["club"], adult=True)
    party.cut_power()
    host = HostClient(party)
    assert host.request_host_role()
    host.tap_controls("Go on with the game")
    assert get_labels(host.panel) == ["Cancel"]


def test_tap_requires_offered_action_and_current_state_version(board, host):
    state_version = host.panel["state_version"]
    for action_id in (-1, True, None):
        assert "action_id" in host.send_command(
            "action", action_id=action_id, state_version=state_version
        )
    for action_id in ("", "menu", "menu:unlock"):
        assert (
            host.send_command("action", action_id=action_id, state_version=state_version)
            == STALE_MESSAGE
        )
    assert host.send_command("action", action_id="game:activity", state_version="") == STALE_MESSAGE
    assert board.screen_name == "HomeScreen"


def test_remote_does_not_retain_previous_game(board, party):
    host = HostClient(party)
    assert host.request_host_role()
    host.start_activity()
    assert host.state
    previous_decks = weakref.ref(board.daemon.engine.screen.base_screen.match.decks)
    board.advance_clock(1)
    host.start_activity()
    board.advance_clock(1)
    assert host.state
    gc.collect()
    assert previous_decks() is None


def test_adult_game_details_are_hidden_before_opt_in(board, party, host):
    def get_visible_details():
        state = host.state
        seats = [row["seat_name"] for row in host.guests if row["name"] == "Ann"]
        requester_names = [request["name"] for request in host.approvals["incoming"]]
        return state["game_title"], *seats, requester_names

    ann = party.create_guest("Ann", ORANGE)
    start_game(board)
    assert ann.take_seat("Ann", 0) == ""
    assert "Waiting" in party.create_anonymous_client().join_party().connect_socket().take_seat(
        "Cy", 0
    )
    assert get_visible_details() == ("A game", "Orange", [])
    host.tap_controls(OPT_IN)
    assert get_visible_details() == ("Lost Statues", "Blue", ["Cy"])


def test_action_of_both_screen_and_menu_is_listed_once(party):
    party.create_guest("Ann", BLUE)
    party.cut_power()
    assert party.board.screen_name == "PartyOfferScreen"
    assert [
        action.id
        for action in build_panel(party.board.daemon.engine).actions
        if action.label == "New party"
    ] == ["new_party"]
