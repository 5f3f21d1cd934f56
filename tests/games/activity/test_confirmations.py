"""The board reports each action's effect and asks before discarding state."""

import pytest

from firmware_host.storage import history
from tests.board import BACK, BLUE, DIAL, ORANGE, RED, WHITE

ALL_EXPLAIN_HEADER = {"track": ["grey-explain"] * 32}


def call_last_round(board):
    board.select_from_menu("Call the last round")
    assert all(map(board.is_text_displayed, ("tie", "plays", "on.")))
    board.press_button(RED)


def move_piece(board, team, clicks):
    board.select_from_menu("Put a piece right", team)
    board.turn_dial(clicks)
    board.press_button(RED)


def play_turns(board, *guessers):
    for guesser in guessers:
        board.play_turn(guesser)
        board.press_button(RED)


def test_moving_presenting_piece_asks_before_discarding_card_and_clock(board):
    board.start_game(positions=[1, 9])
    board.prepare_turn()
    term = board.term
    board.press_button(RED)
    move_piece(board, "Blue", 1)
    assert board.is_text_displayed("card and clock")
    board.press_button(BACK)
    assert (board.screen_name, board.term, board.load_record().lines) == ("PausedScreen", term, ())
    move_piece(board, "Blue", 1)
    board.press_button(RED)
    assert board.game.positions == (2, 9) and board.term != term
    board.prepare_turn()
    board.press_button(BACK)
    assert board.is_text_displayed("The turn under way")


def test_dropping_presenting_team_warns_about_card_and_clock(board):
    board.start_game(teams=3)
    board.prepare_turn()
    board.select_from_menu("Drop a team", "Blue")
    assert board.is_text_displayed("card and clock")


def test_tie_is_announced_and_tie_breaking_correction_asks_first(board):
    board.start_game(positions=[5, 5])
    call_last_round(board)
    assert board.is_text_displayed("Last round: Blue") and board.is_text_displayed("Player 1")
    play_turns(board, None)
    board.play_turn()
    assert board.is_text_displayed("A tie! Play on")
    board.press_button(RED)
    assert board.is_text_displayed("Tie-break: Blue") and board.is_text_displayed("Player 2")
    move_piece(board, "Orange", 1)
    assert board.is_text_displayed("That ends the game") and board.game.winner is None
    board.press_button(RED)
    assert board.is_text_displayed("Orange wins!")
    assert board.replay_record().summary["winner"] == ORANGE


def test_explain_result_shows_hit_win_and_definition(board):
    board.start_game(positions=[5, 3], **ALL_EXPLAIN_HEADER)
    call_last_round(board)
    play_turns(board, None)
    board.prepare_turn()
    term = board.term
    board.play_turn(ORANGE)
    assert all(
        map(board.is_text_displayed, ("Orange +2", "Hit! Blue", "decides", "Hold dial: lexicon"))
    )
    with board.hold_button(DIAL):
        assert all(map(board.is_text_displayed, term.definition.split()))


def test_win_can_be_undone_after_repeated_red_presses(board):
    board.start_game(positions=[31, 5])
    board.play_turn(BLUE)
    for _ in range(9):
        board.press_button(RED)
    board.press_button(BACK)
    board.press_button(RED)
    assert board.game.positions == (31, 5)


@pytest.mark.parametrize(
    ("start_position", "positions", "winner"), [(10, (5, 12, 7), None), (31, (5, 33), ORANGE)]
)
def test_last_verdict_can_be_corrected_after_team_joins(board, start_position, positions, winner):
    board.start_game(positions=[4, start_position])
    play_turns(board, BLUE)
    board.select_from_menu("Add a latecomer", "White")
    move_piece(board, "White", 0)
    board.select_from_menu("Correct last verdict", "Orange")
    if winner:
        assert board.is_text_displayed("That ends the game")
        board.press_button(RED)
    assert (board.game.positions, board.game.winner) == (positions, winner)
    assert board.replay_record().summary["positions"] == list(positions)
    verdict, *later_lines = board.load_record().lines
    assert verdict["corrects"]["guesser"] == BLUE and verdict["term"]
    assert later_lines == ([] if winner else [{"join": WHITE}, {"place": WHITE, "position": 7}])


def test_new_game_from_resume_screen_asks_and_marks_old_game_unfinished(board):
    board.start_game()
    board.cut_power()
    board.select_rows("New game")
    assert board.is_text_displayed("The saved game ends")
    board.press_button(BACK)
    board.select_rows("New game")
    board.press_button(RED)
    board.select_rows("Activity", "Start the game")
    standings = [game.standing for game in history.list_games(board.state_dir)]
    assert standings == ["Blue is next", "unfinished"]


def test_resume_screen_does_not_offer_to_continue_won_game(board):
    board.start_game(positions=[31, 5])
    board.play_turn(BLUE)
    board.cut_power()
    assert board.is_text_displayed("See who won") and not board.is_text_displayed("Go on")
    board.select_rows("New game")
    assert board.screen_name == "HomeScreen"
