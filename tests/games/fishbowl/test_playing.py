"""Fishbowl on the board alone."""

import json

import pytest

from firmware_host.engine import faults
from firmware_host.engine.party.tally import compute_tally
from firmware_host.games.fishbowl.definition import GAME
from firmware_host.storage import history
from firmware_host.web.album.builder import build_album
from tests.board import BACK, BLUE, DIAL, ORANGE, RED
from tests.games.fishbowl.helpers import (
    get_current_text,
    get_screen,
    list_bowl_texts,
    play_run,
    present_terms,
    start_game,
)


def test_default_game_is_played_to_its_end_with_red_alone(board):
    board.select_rows("Fishbowl")
    for _ in range(80):
        if board.screen_name == "FishbowlResultsScreen":
            break
        board.press_button(RED)
    assert board.is_text_displayed("Blue 48")
    assert board.replay_record().summary.items() >= {"scores": [48, 0], "winner": BLUE}.items()
    assert board.get_piece_positions() == {BLUE: 33, ORANGE: 0}


def test_term_is_on_oled_only_while_clock_runs(board):
    start_game(board)
    board.press_button(RED)
    text = get_current_text(board)
    assert board.view.oled_view.picture.text == text
    board.press_button(BACK)
    assert text not in str(board.view)
    board.advance_clock(100)
    board.press_button(RED)
    assert (get_current_text(board), get_screen(board).displayed_seconds) == (text, 44)


def test_skipped_fouled_and_last_terms_return_to_bowl_unseen(board):
    start_game(board)
    board.press_button(RED)
    returned_texts = [get_current_text(board)]
    board.turn_dial(3)
    board.advance_clock(0.5)
    returned_texts.append(get_current_text(board))
    board.press_button(DIAL)
    assert board.view.notice == "One skip a turn"
    board.press_button(ORANGE)
    credited_text = get_current_text(board)
    board.press_button(RED)
    returned_texts.append(get_current_text(board))
    board.advance_clock(45)
    assert len({*returned_texts, credited_text}) == 4
    assert len(board.view.oled_view.picture.rows) == 2
    board.press_button(RED)
    assert (board.game.scores, len(board.game.bowl), board.game.turn) == ((1, 0), 11, ORANGE)
    record = json.dumps(board.load_record(), ensure_ascii=False)
    assert [text for text in list_bowl_texts(board) if f'"{text}"' in record] == [credited_text]


def test_red_press_just_after_foul_does_not_credit_next_term(board):
    start_game(board)
    board.press_button(RED)
    board.press_button(ORANGE, wait_seconds=0.1)
    board.press_button(RED)
    assert get_screen(board).state.run.guessed == ()


def test_presenter_opens_next_round_with_remaining_time(board):
    start_game(board)
    play_run(board, 5)
    play_run(board, 7)
    assert (board.game.round, board.game.turn, get_screen(board).presenter_number) == (2, ORANGE, 0)
    assert board.game.carried_seconds == pytest.approx(41.5, abs=0.05)
    assert board.is_text_displayed("Round 2/3, 42 s")
    play_run(board, 0)
    assert (board.game.turn, get_screen(board).presenter_number) == (BLUE, 1)


def test_term_taken_back_from_emptied_bowl_goes_to_next_team(board):
    start_game(board)
    present_terms(board, 12)
    board.turn_dial(1)
    board.press_button(RED)
    board.select_rows("Score it")
    assert (board.game.round, board.game.turn, board.game.scores) == (1, ORANGE, (11, 0))


def test_undo_reopens_review_and_removes_win_from_tally(board):
    start_game(board, rounds=1)
    play_run(board, 12)
    board.press_button(BACK)
    board.press_button(RED)
    assert (board.screen_name, len(get_screen(board).state.run.credited)) == ("ReviewScreen", 12)
    assert (board.load_record().lines, board.daemon.engine.context.party.tally) == ((), ())


def test_power_cut_resumes_run_paused_and_keeps_review(board):
    start_game(board)
    texts = list_bowl_texts(board)
    play_run(board, 2)
    for button in (RED, RED, DIAL):
        board.press_button(button)
    run = get_screen(board).state.run
    board.advance_clock(20)
    board.cut_power()
    board.press_button(RED)
    assert (board.screen_name, list_bowl_texts(board)) == ("PausedScreen", texts)
    assert (get_screen(board).state.run, get_screen(board).displayed_seconds) == (run, 25)
    present_terms(board, 1)
    board.turn_dial(1)
    board.press_button(RED)
    state = get_screen(board).state
    board.cut_power()
    board.press_button(RED)
    assert (board.screen_name, get_screen(board).state) == ("ReviewScreen", state)


def test_tie_is_shared_and_other_team_begins_rematch_with_new_terms(board):
    start_game(board, rounds=1)
    texts = list_bowl_texts(board)
    play_run(board, 6)
    play_run(board, 6)
    assert board.is_text_displayed("A tie!")
    assert board.replay_record().summary.items() >= {"turn": None, "winner": None}.items()
    board.press_button(RED)
    board.select_rows("Rematch")
    assert board.game.turn == ORANGE
    assert set(texts).isdisjoint(list_bowl_texts(board))
    play_run(board, 12)
    party = board.daemon.engine.context.party
    assert compute_tally(party.tally, party.people).team_wins == [(ORANGE, 2), (BLUE, 1)]


def test_album_lists_awards_and_terms(board):
    start_game(board, rounds=1)
    play_run(board, 12)
    album = build_album(board.state_dir, history.get_game(board.state_dir), "en")
    assert "Blue wins!" in album and "Best explainer" in album
    assert album.count("Blue got it") == 12


def test_clock_does_not_start_if_no_device_can_show_term(board):
    start_game(board)
    board.daemon.engine = board.daemon.engine.with_status(absent_parts=frozenset({faults.OLED}))
    board.press_button(RED)
    assert (board.screen_name, board.view.notice) == ("ReadyScreen", "Borrow a teammate's phone")


def test_status_reports_expired_timer(board):
    start_game(board)
    present_terms(board, 1)
    assert GAME.build_status(get_screen(board), board.daemon.engine.context).timer == (45, 0, False)
