"""Tests for setup, undo and the menu's corrections."""

from firmware_host.engine.journal_entries import SettingChanged
from tests.board import BACK, BLUE, ORANGE, RED, WHITE


def test_setup_settings_persist_across_power_loss(board):
    board.select_rows("Activity", "Line-up", "3 teams", "Bonus", "+2", "Lexicon", "closed")
    board.select_rows("Players", "White")
    board.turn_dial(2)
    board.press_button(RED)
    board.cut_power()
    board.select_rows("Activity", "Start the game")
    header = board.load_record().header
    assert [header[key] for key in ("teams", "bonus", "lexicon")] == [3, 2, False]
    assert header["players"] == [2, 2, 4]


def test_three_player_scoring_and_presenter_rotation(board):
    board.select_rows("Activity", "Line-up", "3 players", "Start the game")
    board.play_turn(WHITE)
    assert board.get_piece_positions() == {BLUE: 1, ORANGE: 0, WHITE: 1}
    board.start_game(three_players=False, teams=2)
    for presenter in ("Player 1", "Player 1", "Player 2"):
        assert board.is_text_displayed(presenter)
        board.play_turn(board.game.turn)
        board.press_button(RED)


def test_repeated_undo_restores_each_previous_state(board):
    board.start_game(positions=[3, 5])
    states = []
    for _ in range(4):
        states.append(board.game)
        board.play_turn(board.game.turn)
        board.press_button(RED)
    for state in reversed(states):
        board.press_button(BACK)
        assert board.is_text_displayed("Undo this?")
        board.press_button(RED)
        assert board.game == state
        assert board.replay_record().summary["positions"] == list(state.positions)
    assert board.get_piece_positions() == {BLUE: 3, ORANGE: 5}
    board.press_button(BACK)
    assert board.is_text_displayed("Nothing to undo")


def test_double_tap_on_back_undoes_one_verdict(board):
    board.start_game()
    board.play_turn(BLUE)
    board.press_button(RED)
    board.play_turn(ORANGE)
    board.press_button(BACK, wait_seconds=0.1)
    board.press_button(BACK)
    assert board.is_text_displayed("Verdict undone") and len(board.load_record().lines) == 1


def test_replayed_turn_gets_new_card(board):
    board.start_game(positions=[1, 0])
    first_term = board.term
    board.play_turn(BLUE)
    board.press_button(BACK)
    board.turn_dial(-1)
    assert board.is_text_displayed("Play again")
    board.press_button(RED)
    assert board.screen_name == "ReadyScreen" and board.term != first_term


def test_corrected_verdict_is_stored_in_record(board):
    board.start_game(positions=[4, 10])
    board.play_turn(BLUE)
    board.press_button(RED)
    board.select_from_menu("Correct last verdict")
    board.press_button(RED)
    board.press_button(ORANGE)
    board.press_button(RED)
    (line,) = board.load_record().lines
    assert (line["guesser"], line["corrects"]["guesser"]) == (ORANGE, BLUE)
    assert board.get_piece_positions() == {BLUE: 5, ORANGE: 12}


def test_moving_other_teams_piece_keeps_current_turn(board):
    board.start_game(positions=[1, 5])
    board.prepare_turn()
    term = board.term
    board.press_button(RED)
    board.select_from_menu("Put a piece right", "Orange")
    board.turn_dial(3)
    board.press_button(RED)
    assert (board.screen_name, board.term) == ("PausedScreen", term)
    assert board.get_piece_positions() == {BLUE: 1, ORANGE: 8}
    assert board.replay_record().summary["positions"] == [1, 8]


def test_join_drop_and_last_round_produce_winner(board):
    board.start_game(positions=[10, 7])
    board.select_from_menu("Add a latecomer", "White")
    board.select_from_menu("Add a latecomer", "Orange")
    board.press_button(RED)
    assert board.get_piece_positions() == {BLUE: 10, ORANGE: 7, WHITE: 7}
    assert board.game.players == (2, 3, 2)
    board.select_from_menu("Drop a team", "Blue")
    board.press_button(RED)
    board.select_from_menu("Call the last round")
    board.press_button(RED)
    for guesser in (None, WHITE):
        assert board.is_text_displayed("Last round")
        board.play_turn(guesser)
        board.press_button(RED)
    assert board.is_text_displayed("wins!") and board.get_piece_positions() == {ORANGE: 7, WHITE: 9}
    assert board.replay_record().summary["winner"] == WHITE


def test_correction_can_be_undone(board):
    board.start_game()
    board.select_from_menu("Add a latecomer", "White")
    board.press_button(BACK)
    board.press_button(RED)
    assert board.get_piece_positions() == {BLUE: 0, ORANGE: 0} and not board.load_record().lines


def test_ending_game_requires_confirmation(board):
    board.start_game()
    board.select_from_menu("End the game")
    board.press_button(BACK)
    board.select_rows("End the game")
    board.press_button(RED)
    board.cut_power()
    assert board.screen_name == "HomeScreen"


def test_correcting_last_verdict_warns_before_discarding_current_turn(board):
    board.start_game()
    board.play_turn(BLUE)
    board.press_button(RED)
    board.prepare_turn()
    term = board.term
    board.select_from_menu("Correct last verdict")
    assert board.is_text_displayed("The turn under way")
    board.press_button(BACK)
    assert board.term == term and len(board.load_record().lines) == 1


def test_correction_cannot_discard_pending_verdict(board):
    board.start_game(positions=[1, 9])
    board.prepare_turn()
    board.press_button(RED)
    board.press_button(BLUE)
    board.select_from_menu("Put a piece right", "Blue")
    board.turn_dial(1)
    board.press_button(RED)
    assert board.is_text_displayed("verdict") and not board.load_record().lines


def test_undoing_correction_keeps_seen_card(board):
    board.start_game()
    board.prepare_turn()
    term = board.term
    board.select_from_menu("Add a latecomer", "White")
    board.press_button(BACK)
    board.press_button(RED)
    assert board.term == term


def test_rematch_uses_final_teams(board):
    board.start_game(positions=[5, 32])
    board.select_from_menu("Add a latecomer", "White")
    board.select_from_menu("Drop a team", "Blue")
    board.press_button(RED)
    board.play_turn(ORANGE)
    board.press_button(RED)
    board.press_button(RED)
    board.select_rows("Rematch")
    assert board.get_piece_positions() == {ORANGE: 0, WHITE: 0}
    assert board.replay_record().summary["turn"] == ORANGE


def test_long_team_names_fall_back_to_colour_names(board):
    names_change = SettingChanged("team_names", ["Grandma & Co", "The Wombats"])
    board.daemon.engine = board.daemon.engine.apply_transition(
        board.daemon.engine.screen.with_effects(names_change)
    )
    board.start_game(positions=[4, 9])
    assert board.is_text_displayed("Grandma & Co")
    board.play_turn(ORANGE)
    assert board.is_text_displayed("Orange +2, Blue +1")
