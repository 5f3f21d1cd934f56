from firmware_host.cli import main
from firmware_host.engine import pin
from tests.board import BLUE, DIAL, RED

UNLOCK_LABELS = ("Adult content", "Yes, 18 or over")


def get_row_labels(board):
    return [label for label, _ in board.view.oled_view.picture.rows]


def enter_pin(board, digits):
    for digit in digits:
        board.turn_dial(int(digit))
        board.press_button(RED)


def is_unlocked(board):
    return board.daemon.engine.context.unlocked


def start_club_game(board):
    board.select_from_menu(*UNLOCK_LABELS, "Close the menu")
    board.select_rows("Activity", "Cards", "Club (18+)", "Family", "Done", "Start the game")


def test_adult_games_and_decks_are_hidden_until_unlocked(board):
    assert "Lost Statues" not in get_row_labels(board)
    board.select_rows("Activity", "Cards")
    assert get_row_labels(board) == [
        "Done",
        "Family",
        "Family, German",
        "World",
        "Pictures",
        "Printed cards",
    ]
    board.select_from_menu(*UNLOCK_LABELS, "Close the menu")
    assert "Club (18+)" in get_row_labels(board)


def test_repeated_red_presses_never_unlock(board):
    board.select_from_menu("Adult content")
    for _ in range(6):
        board.press_button(RED)
    assert not is_unlocked(board)


def test_locking_closes_open_setup(board):
    board.select_from_menu(*UNLOCK_LABELS, "Close the menu")
    board.select_rows("Lost Statues")
    board.select_from_menu("Adult content")
    assert board.screen_name == "HomeScreen" and "Lost Statues" not in get_row_labels(board)


def test_resuming_adult_game_after_power_cut_requires_age_check(board):
    start_club_game(board)
    board.prepare_turn()
    term = board.term
    board.cut_power()
    board.press_button(DIAL)
    board.press_button(RED)
    assert board.is_text_displayed("Are you 18 or over?")
    board.select_rows("Yes, 18 or over")
    assert board.term == term


def test_locked_board_ignores_selected_adult_decks(board):
    start_club_game(board)
    board.cut_power()
    board.select_rows("New game")
    board.press_button(RED)
    board.select_rows("Activity", "Start the game")
    assert board.load_record().header["decks"] == ["family"]


def test_adult_terms_are_absent_from_history_and_log(board, capsys, caplog):
    caplog.set_level("DEBUG")
    start_club_game(board)
    board.play_turn(BLUE)
    term = board.load_record().lines[0]["term"]
    for command in (["list"], ["list", "--json"], ["export"]):
        assert main(["history", *command, "--state-dir", str(board.state_dir)]) == 0
    assert term not in capsys.readouterr().out + caplog.text


def test_pin_is_set_on_board_and_reset_from_cli(board):
    board.select_from_menu(*UNLOCK_LABELS, "Set a PIN")
    enter_pin(board, "2041" * 2)
    assert pin.verify_pin("2041", board.daemon.engine.context.stored.settings.get("pin"))
    for digits, should_unlock in (("2040", False), ("2041", True)):
        board.cut_power()
        board.select_from_menu(*UNLOCK_LABELS)
        enter_pin(board, digits)
        assert is_unlocked(board) == should_unlock

    board.cut_power()
    assert main(["pin", "reset", "--state-dir", str(board.state_dir)]) == 0
    board.select_from_menu(*UNLOCK_LABELS)
    assert is_unlocked(board)


def test_mismatched_new_pin_is_not_stored(board):
    board.select_from_menu(*UNLOCK_LABELS, "Set a PIN")
    enter_pin(board, "1111" + "1112")
    assert board.is_text_displayed("The PINs differ")
    assert board.daemon.engine.context.stored.settings.get("pin") is None


def test_locking_is_allowed_during_family_game_but_not_adult_game(board):
    start_club_game(board)
    board.select_from_menu("Adult content")
    assert is_unlocked(board) and board.is_text_displayed("End the game first")
    board.start_game(decks=["family"], adult=False)
    board.select_from_menu("Adult content")
    assert not is_unlocked(board)
