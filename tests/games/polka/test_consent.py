"""Each of the two players must consent individually, and any player can stop a set."""

import pytest

from firmware_host.board.gestures import Button
from firmware_host.games.polka.screens.consent import ANSWER_TIMEOUT_SECONDS
from firmware_host.games.polka.screens.timer import LEAD_IN_SECONDS
from firmware_host.rules import polka
from firmware_host.rules.polka import Phase
from tests.board import BACK, BLUE, RED
from tests.games.polka.helpers import (
    confirm_consent,
    get_game,
    make_legal_move_predicate,
    make_phase_predicate,
    play_move,
    start_game,
    start_timer,
)


def press_red_repeatedly(board, interval_seconds):
    for _ in range(12):
        board.press_button(RED, hold_seconds=0.04, wait_seconds=interval_seconds)


def count_pending_answers(board):
    return len(get_game(board).set_in_play.waiting_for)


def resume_and_unlock(board):
    board.press_button(RED)
    board.select_rows("Yes, 18 or over")


@pytest.mark.parametrize("interval_seconds", [0.05, 0.2, 0.33, 0.6])
def test_repeated_red_presses_do_not_consent_to_set(board, interval_seconds):
    start_game(board, make_legal_move_predicate(polka.PlaySet))
    play_move(board, polka.PlaySet)
    press_red_repeatedly(board, interval_seconds)
    assert count_pending_answers(board) == 2
    assert board.view.notice.endswith("turns the dial first")
    board.advance_clock(0.5)
    board.turn_dial(1)
    press_red_repeatedly(board, interval_seconds)
    assert count_pending_answers(board) == 1


def test_repeated_red_presses_do_not_accept_trade(board):
    start_game(board, make_phase_predicate(Phase.ANSWER))
    press_red_repeatedly(board, 0.4)
    assert get_game(board).phase is Phase.ANSWER


def test_unconfirmed_yes_expires(board):
    start_game(board, make_phase_predicate(Phase.CONSENT))
    board.turn_dial(1)
    board.advance_clock(ANSWER_TIMEOUT_SECONDS)
    assert board.is_text_displayed("Dial it yourself.")
    board.press_button(RED)
    assert count_pending_answers(board) == 2


@pytest.mark.parametrize("control", ["dial", BACK, BLUE])
def test_decline_has_no_penalty_and_cannot_be_undone(board, control):
    start_game(board, make_phase_predicate(Phase.CONSENT))
    before = get_game(board)
    confirm_consent(board)
    if control == "dial":
        board.turn_dial(-1)
    board.press_button(RED if control == "dial" else control)
    assert board.is_text_displayed("That's fine")
    assert (get_game(board).players, get_game(board).set_in_play) == (before.players, None)
    assert board.load_record().lines[-1] == {"move": "decline", "player": before.turn}
    board.press_button(BACK)
    assert board.view.notice == "A no stays a no"


@pytest.mark.parametrize("button", Button)
@pytest.mark.parametrize("delay_seconds", [0, 12])
def test_any_button_stops_timer_on_press(board, button, delay_seconds):
    start_timer(board)
    before = get_game(board)
    board.advance_clock(delay_seconds)
    board.set_contact(button, closed=True)
    board.advance_clock(0.05)
    assert board.is_text_displayed("Called off")
    board.set_contact(button, closed=False)
    board.advance_clock(70)
    assert board.is_text_displayed("Called off")
    assert get_game(board).players == before.players


def test_double_tap_on_second_consent_does_not_stop_timer(board):
    start_game(board, make_phase_predicate(Phase.CONSENT))
    confirm_consent(board)
    board.turn_dial(1)
    board.press_button(RED, wait_seconds=0.1)
    board.press_button(RED)
    assert board.screen_name == "SetTimerScreen"


@pytest.mark.parametrize("seconds", [30, 60])
def test_timer_runs_full_duration_and_marks_rung_for_both_players(board, seconds):
    start_game(board, lambda game: game.set_in_play and game.set_in_play.seconds == seconds)
    player, (rung, _, partner, _) = get_game(board).turn, get_game(board).set_in_play
    confirm_consent(board)
    assert len(board.get_lit_pieces()) == 15
    confirm_consent(board)
    board.advance_clock(LEAD_IN_SECONDS + seconds / 2)
    assert len(board.get_lit_pieces()) == 17
    board.advance_clock(seconds / 2 - 0.6)
    assert board.screen_name == "SetTimerScreen"
    board.beep_times.clear()
    board.advance_clock(1.5)
    assert len(board.beep_times) > 10
    assert all(rung in get_game(board).players[seat].rungs for seat in (player, partner))


@pytest.mark.parametrize(("is_clean_shutdown", "elapsed_seconds"), [(False, 10), (True, 12)])
def test_restart_stops_timer_and_requests_consent_again(board, is_clean_shutdown, elapsed_seconds):
    start_timer(board)
    before = get_game(board).set_in_play
    board.advance_clock(LEAD_IN_SECONDS + 12)
    if is_clean_shutdown:
        board.daemon.close()
        board.power_on()
    else:
        board.cut_power()
    resume_and_unlock(board)
    board.advance_clock(70)
    assert count_pending_answers(board) == 2
    assert get_game(board).set_in_play.partner == before.partner

    confirm_consent(board)
    board.cut_power()
    resume_and_unlock(board)
    assert count_pending_answers(board) == 2
    confirm_consent(board)
    confirm_consent(board)
    assert board.daemon.engine.screen.remaining_seconds == before.seconds - elapsed_seconds
    assert [line["move"] for line in board.load_record().lines[-3:]] == ["set", "agree", "agree"]


def test_leave_between_consents_persists_after_power_loss(board):
    start_game(board, make_phase_predicate(Phase.CONSENT), players=6)
    uninvolved_seat = min({*range(6)} - {get_game(board).turn, get_game(board).set_in_play.partner})
    confirm_consent(board)
    board.select_from_menu("Leave the game", f"Player {uninvolved_seat + 1}")
    board.press_button(RED)
    confirm_consent(board)
    board.cut_power()
    resume_and_unlock(board)
    assert count_pending_answers(board) == 2
    assert get_game(board).players[uninvolved_seat].left is True
