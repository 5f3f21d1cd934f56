"""Tests for resuming a game after power loss."""

from firmware_host.engine.journal_entries import MovePlayed, TurnProgress
from firmware_host.storage.journal import Journal
from tests.board import BACK, BLUE, ORANGE, RED


def restart_and_resume(board):
    board.cut_power()
    board.press_button(RED)


def test_restart_shows_pieces_immediately_and_red_resumes(board):
    board.start_game(positions=[3, 5])
    board.play_turn(BLUE)
    board.cut_power()
    assert board.is_text_displayed("Go on with the game")
    assert board.get_piece_positions() == {BLUE: 5, ORANGE: 4}
    board.press_button(RED)
    assert board.is_text_displayed("Orange") and board.screen_name == "ReadyScreen"


def test_running_turn_resumes_paused_with_same_card_and_can_restart(board):
    board.start_game()
    board.prepare_turn()
    term = board.term
    board.press_button(RED)
    board.advance_clock(22)
    restart_and_resume(board)
    assert board.is_text_displayed("Paused")
    assert board.is_text_displayed("40 s left")
    assert board.term == term
    board.select_rows("Restart the clock")
    assert board.view.oled_view.picture.seconds == 60


def test_clean_shutdown_saves_clock_to_millisecond(board):
    board.start_game()
    board.prepare_turn()
    board.press_button(RED)
    board.advance_clock(21.625)
    board.daemon.close()
    assert not any(map(any, board.hardware.strip.leds))
    assert not any(board.hardware.oled.get_pixels())
    board.power_on().press_button(RED)
    assert board.daemon.engine.screen.elapsed_seconds == 22.125


def test_seen_card_and_stopped_clock_are_restored(board):
    board.start_game()
    board.prepare_turn()
    term = board.term
    restart_and_resume(board)
    assert board.term == term
    board.press_button(RED)
    board.press_button(BLUE)
    restart_and_resume(board)
    board.press_button(RED)
    assert board.get_piece_positions()[BLUE] == 2


def test_winning_move_can_be_undone_after_restart(board):
    board.start_game(positions=[31, 5])
    board.play_turn(BLUE)
    restart_and_resume(board)
    assert board.is_text_displayed("wins!")
    board.press_button(BACK)
    board.press_button(RED)
    assert board.get_piece_positions() == {BLUE: 31, ORANGE: 5}
    restart_and_resume(board)
    assert board.is_text_displayed("Verdict undone")


def test_score_is_written_after_click_and_before_display(board, monkeypatch):
    board.start_game()
    board.prepare_turn()
    board.press_button(RED)
    board.press_button(BLUE)
    oled_pixels = board.hardware.oled.get_pixels()
    beep_count = len(board.beep_times)
    original_write = Journal.write
    snapshots = []

    def write_slowly(journal, entries):
        board.now += 0.005
        # Simulates the device workers during the write.
        board.daemon.hardware.poll(board.now)
        snapshots.append(
            (board.hardware.oled.get_pixels(), set(board.get_lit_pieces()), len(board.beep_times))
        )
        original_write(journal, entries)

    monkeypatch.setattr(Journal, "write", write_slowly)
    board.press_button(RED)
    assert snapshots == [(oled_pixels, {0}, beep_count + 1)]
    assert board.get_piece_positions()[BLUE] == 2


def restart_with_injected_entry(board, entry):
    board.start_game()
    board.daemon.close()
    journal = Journal(board.state_dir)
    journal.write([entry])
    journal.close()
    board.power_on()


def test_unreplayable_record_is_preserved_and_reported(board):
    restart_with_injected_entry(board, MovePlayed({"guesser": 7}))
    assert board.screen_name == "HomeScreen" and board.is_text_displayed("The last game")
    assert board.load_record().lines == ({"guesser": 7},)


def test_corrupt_turn_progress_discards_only_card(board):
    restart_with_injected_entry(board, TurnProgress({"card": 5}))
    board.press_button(RED)
    assert board.screen_name == "StackSelectionScreen"


def test_selected_verdict_is_restored(board):
    board.start_game()
    board.prepare_turn()
    board.press_button(RED)
    board.press_button(RED)
    board.turn_dial(-1)
    restart_and_resume(board)
    assert board.is_text_displayed("Foul")
