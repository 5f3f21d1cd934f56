"""Lost Statues, driven through the emulated pins."""

import pytest

from firmware_host.engine.access import is_game_in_progress
from firmware_host.engine.journal_entries import SavedGame
from firmware_host.engine.views import Cue
from firmware_host.games.statues.flow import FLOW
from firmware_host.games.statues.renderers.leds import get_seat_positions
from firmware_host.games.statues.views import SecretHandView
from firmware_host.rules.referee import RuleError
from tests.board import BACK, DIAL, ORANGE, PINK, RED
from tests.games.statues.helpers import (
    LONG_PRESS_SECONDS,
    start_game,
    start_game_with_hands,
    take_turn,
    unlock_adult_content,
)

NO_MATCH_HAND = ["Apollo piece 1", "Apollo piece 5"]
TWO_MATCH_HAND = ["Ares piece 2", "Ares piece 6", "Hermes piece 3"]


def get_hand_sizes(board):
    return [len(hand) for hand in board.game.hands]


def play_until_game_over(board):
    for _ in range(400):
        if board.screen_name == "StatuesGameOverScreen":
            return
        if board.screen_name == "HumanTurnScreen":
            take_turn(board, shout=len(board.game.hands[board.game.turn]) <= 2)
        else:
            board.advance_clock(2.5)
        board.get_oled_image()
    raise AssertionError("the game did not end within 400 steps")


def test_full_game_from_power_on_to_rematch(board):
    assert not board.is_text_displayed("Lost Statues")
    unlock_adult_content(board)
    board.select_rows("Lost Statues", "Bots", "1", "Start the game")
    while board.screen_name == "StatuesLessonScreen":
        board.press_button(RED)
    assert get_hand_sizes(board) == [6, 6, 6]
    assert is_game_in_progress(board.daemon.engine)

    play_until_game_over(board)
    assert not is_game_in_progress(board.daemon.engine)
    (winner,) = board.game.outcome.winners
    assert board.is_text_displayed("wins!")
    assert board.replay_record().summary["winner"] == winner

    first_seed = board.game.setup.seed
    board.press_button(RED)
    board.select_rows("Rematch")
    assert (get_hand_sizes(board), board.game.turn) == ([6, 6, 6], 1)
    assert board.game.setup.seed != first_seed


@pytest.mark.parametrize(("human_count", "bots"), [("1", ["1", "2", "3", "4", "5"]), ("6", ["0"])])
def test_setup_allows_only_two_to_six_players(board, human_count, bots):
    unlock_adult_content(board)
    board.select_rows("Lost Statues", "Bots", "3", "Players", human_count, "Bots")
    assert [label for label, _ in board.view.oled_view.picture.rows] == bots


def test_hand_is_visible_only_while_dial_is_held(board):
    start_game_with_hands(board, "Ares statue", TWO_MATCH_HAND, NO_MATCH_HAND)
    assert not board.is_text_displayed("Ares piece 2")
    with board.hold_button(DIAL):
        assert board.is_text_displayed("Ares piece 2")
        assert board.view.flash.cue is Cue.PEEK
    assert not board.is_text_displayed("Ares piece 2")


def test_display_is_independent_of_hand_while_dial_is_released(board):
    def capture_frames(hand):
        start_game_with_hands(board, "Ares statue", hand, NO_MATCH_HAND)
        board.press_button(DIAL)
        before = board.get_oled_image().tobytes()
        board.turn_dial(1)
        return before, board.get_oled_image().tobytes()

    assert capture_frames(TWO_MATCH_HAND) == capture_frames([*NO_MATCH_HAND, "zeus"])


def test_dial_held_from_previous_turn_does_not_reveal_next_hand(board):
    start_game_with_hands(board, "Ares statue", TWO_MATCH_HAND, NO_MATCH_HAND)
    with board.hold_button(DIAL):
        board.press_button(RED)
        assert board.game.turn == 1
        assert not isinstance(board.view.oled_view.picture, SecretHandView)


def test_red_is_rejected_before_hand_is_viewed(board):
    start_game_with_hands(board, "Ares statue", TWO_MATCH_HAND, NO_MATCH_HAND)
    board.press_button(RED, hold_seconds=LONG_PRESS_SECONDS)
    assert get_hand_sizes(board) == [3, 2]
    assert "hold the dial" in board.view.notice


def test_dial_offers_exactly_legal_moves(board):
    start_game_with_hands(
        board,
        "Ares statue",
        ["Ares piece 2", "Hermes statue", "Hermes piece 3", *NO_MATCH_HAND, "zeus"],
        NO_MATCH_HAND,
    )
    offered = []
    with board.hold_button(DIAL):
        board.advance_clock(0.3)
        for _ in range(5):
            offered.append(board.view.oled_view.picture.title)
            board.turn_dial(1)
    assert offered == ["Ares piece 2", "Hermes statue", "Hermes piece 3", "Zeus", "Ares piece 2"]


def test_back_selects_next_move_while_dial_is_held(board):
    start_game_with_hands(board, "Ares statue", TWO_MATCH_HAND, NO_MATCH_HAND)
    with board.hold_button(DIAL):
        board.press_button(BACK)
    board.press_button(RED)
    assert str(board.game.top) == "Ares piece 6"


@pytest.mark.parametrize(
    ("delay_before", "delay_after", "size"), [(0, 0.5, 2), (0.5, 0, 2), (0.5, 0.5, 6)]
)
def test_rotation_during_dial_press_or_release_is_ignored(board, delay_before, delay_after, size):
    start_game_with_hands(board, "Ares statue", TWO_MATCH_HAND, NO_MATCH_HAND)
    with board.hold_button(DIAL):
        board.advance_clock(delay_before)
        board.turn_dial(1)
        board.advance_clock(delay_after)
    board.press_button(RED)
    assert board.game.top.size == size


def test_holding_red_shouts_and_wins(board):
    start_game_with_hands(board, "Ares statue", ["Hermes statue", "Hermes piece 3"], NO_MATCH_HAND)
    take_turn(board, shout=True)
    assert board.is_text_displayed("Blue wins!")
    assert board.is_text_displayed("PENIS!")


def test_last_card_without_shout_draws_penalty_card(board):
    start_game_with_hands(board, "Ares statue", ["Ares piece 2"], NO_MATCH_HAND)
    take_turn(board)
    assert board.is_text_displayed("No shout!")
    assert (get_hand_sizes(board), board.game.outcome) == ([1, 2], None)
    board.advance_clock(2.5)
    assert board.is_text_displayed("Blue forgot to shout")


def test_back_cancels_pending_red_press(board):
    start_game_with_hands(board, "Ares statue", TWO_MATCH_HAND, NO_MATCH_HAND)
    board.press_button(DIAL)
    with board.hold_button(RED):
        board.press_button(BACK, wait_seconds=1)
    assert get_hand_sizes(board) == [3, 2]


@pytest.mark.parametrize("bots", [0, 1])
def test_double_tap_plays_one_move(board, bots):
    start_game_with_hands(
        board, "Ares statue", TWO_MATCH_HAND, ["Ares statue", *NO_MATCH_HAND], bots=bots
    )
    with board.hold_button(DIAL):
        board.press_button(RED, wait_seconds=0.1)
        board.press_button(RED)
    assert get_hand_sizes(board) == [2, 3]


@pytest.mark.parametrize(
    ("shout", "expected_text"), [(False, "Take a sip!"), (True, "LOST THE PENIS!")]
)
def test_forfeit_applies_only_to_draw_without_shout(board, shout, expected_text):
    start_game_with_hands(board, "Ares statue", NO_MATCH_HAND, NO_MATCH_HAND, forfeit=True)
    take_turn(board, shout=shout)
    assert board.is_text_displayed(expected_text)
    assert get_hand_sizes(board) == [3, 2]


def test_zeus_can_cut_in_without_team_buttons(board):
    start_game_with_hands(
        board, "Ares statue", TWO_MATCH_HAND, NO_MATCH_HAND, ["zeus", *NO_MATCH_HAND]
    )
    board.turn_dial(1)
    board.advance_clock(0.4)
    board.select_rows("White")
    take_turn(board)
    assert board.is_text_displayed("White cut in!")
    assert (get_hand_sizes(board), board.game.turn) == ([3, 2, 2], 0)


def test_cut_in_without_zeus_changes_nothing(board):
    start_game_with_hands(board, "Ares statue", TWO_MATCH_HAND, NO_MATCH_HAND)
    board.press_button(PINK)
    assert board.view.notice == "Nobody plays that colour"
    board.press_button(ORANGE)
    with board.hold_button(DIAL):
        assert board.is_text_displayed("No Zeus")
    board.press_button(RED)
    assert (board.screen_name, get_hand_sizes(board)) == ("HumanTurnScreen", [3, 2])


def test_bot_hides_hand_and_pauses_for_menu(board):
    start_game(board, players=3, bots=2, first=1)
    with board.hold_button(DIAL):
        assert not isinstance(board.view.oled_view.picture, SecretHandView)
    board.select_from_menu()
    board.advance_clock(60)
    board.press_button(BACK)
    board.advance_clock(10)
    assert board.game.turns_played == 0
    board.press_button(RED)
    board.advance_clock(2.5)
    assert board.game.turns_played == 2


def test_undo_reverts_move_and_bot_reply(board):
    start_game_with_hands(
        board, "Ares statue", TWO_MATCH_HAND, ["Ares statue", *NO_MATCH_HAND], bots=1
    )
    before = board.game
    take_turn(board)
    board.advance_clock(2.5)
    board.press_button(BACK)
    assert get_hand_sizes(board) == [2, 2]
    board.press_button(RED)
    assert board.game == before
    assert not board.load_record().lines


@pytest.mark.parametrize(
    ("own_hand", "bots"), [(NO_MATCH_HAND, 0), (["Ares piece 2"], 0), (TWO_MATCH_HAND, 1)]
)
def test_undo_is_rejected_after_draw(board, own_hand, bots):
    start_game_with_hands(board, "Ares statue", own_hand, NO_MATCH_HAND, bots=bots)
    take_turn(board)
    board.advance_clock(3)
    board.press_button(BACK)
    assert board.view.notice == "No undo: a card has been drawn"


def test_game_resumes_after_power_loss_and_unlock(board):
    start_game(board, players=3, bots=1)
    take_turn(board)
    take_turn(board)
    before = board.game
    board.cut_power()
    board.select_rows("Go on with the game", "Yes, 18 or over")
    board.advance_clock(10)
    assert (board.screen_name, board.game) == ("StatuesBotTurnScreen", before)
    board.press_button(RED)
    assert board.game.turn == 0


@pytest.mark.parametrize("bots", [2, -1, "1", None])
def test_saved_game_with_invalid_bot_count_is_rejected(board, bots):
    saved = SavedGame({"game": "statues", "players": 2, "seed": 1, "bots": bots})
    with pytest.raises(RuleError, match="bots"):
        FLOW.resume_match(saved, board.daemon.engine.context)


def test_strip_displays_hand_sizes_with_current_player_brightest(board):
    start_game_with_hands(board, "Ares statue", TWO_MATCH_HAND, NO_MATCH_HAND, ["zeus"])
    take_turn(board)
    board.advance_clock(1)
    bars = [
        [max(board.hardware.strip.leds[position]) for position in get_seat_positions(seat, 3)]
        for seat in range(3)
    ]
    assert [bar.count(bar[0]) for bar in bars] == [2, 2, 1]
    assert bars[1][0] > bars[0][0] > 4 * bars[0][-1] > 0


@pytest.mark.parametrize("seat_count", range(2, 7))
def test_seat_segments_fit_strip_without_overlap(seat_count):
    positions = [
        position for seat in range(seat_count) for position in get_seat_positions(seat, seat_count)
    ]
    assert positions == sorted(set(positions))
    assert (positions[0], positions[-1]) == (0, 33)


def test_resume_screen_defaults_to_new_game_if_saved_game_is_over(board):
    start_game(board)
    play_until_game_over(board)
    board.cut_power()
    assert board.is_text_displayed("See who won") and not board.is_text_displayed("Go on")
    board.press_button(RED)
    assert board.screen_name == "HomeScreen"
