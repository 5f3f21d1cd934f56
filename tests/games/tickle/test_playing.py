import pytest

from firmware_host.engine.access import is_game_in_progress
from firmware_host.games.tickle.screens.events import DISPLAY_SECONDS
from firmware_host.rules.tickle import Phase, legal_moves
from tests.board import BACK, BLUE, DIAL, ORANGE, RED
from tests.games.tickle.helpers import (
    BEAR,
    CAT,
    MOUSE,
    count_lit_feathers,
    enter_throw_result,
    get_game,
    move_figure,
    play_move,
    press_red_until,
    select_move,
    start_game,
    start_game_at_encounter,
)


def test_full_game_needs_only_dial_and_red(board):
    board.select_rows("Tickling Contest", "Start the game")
    assert board.is_text_displayed("Win 5 feathers")
    press_red_until(board, "TickleGameOverScreen")
    assert not is_game_in_progress(board.daemon.engine)

    summary = board.replay_record().summary
    assert summary["feathers"][summary["winner"]] == 5
    assert board.is_text_displayed(("Blue wins!", "Orange wins!")[summary["winner"]])
    assert list(count_lit_feathers(board)) == summary["feathers"]

    first_header = board.load_record().header
    board.press_button(RED)
    board.select_rows("Rematch")
    assert board.is_text_displayed("Dial: who goes?")  # the lesson is not repeated
    assert board.load_record().header == {**first_header, "seed": first_header["seed"] + 1}


def test_bot_moves_automatically_and_waits_for_human(board):
    board.select_rows("Tickling Contest", "Play with", "the robot", "Who begins", "Robot")
    board.select_rows("Start the game")
    board.advance_clock(20)
    assert get_game(board).moves_played == 0  # the bot waits for the lesson to close
    board.press_button(BACK)
    assert board.is_text_displayed("Robot's go") and get_game(board).moves_played == 0

    board.advance_clock(60)
    assert get_game(board).turns_played == 1
    while board.screen_name != "TickleGameOverScreen":
        assert get_game(board).decider == BLUE
        board.press_button(RED)
        while board.daemon.engine.screen.timeout_seconds:
            board.advance_clock(1)
    assert board.replay_record().summary["winner"] == get_game(board).outcome.winner


def test_setup_options_are_recorded_and_survive_power_loss(board):
    board.select_rows(
        "Tickling Contest", "Who begins", "Orange", "Map", "Forest", "Die, wheel", "our own"
    )
    board.select_rows("Feathers")
    board.turn_dial(-2)
    board.press_button(RED)
    board.cut_power()
    board.select_rows("Tickling Contest", "Start the game")
    setup = get_game(board).setup
    assert (setup.first, setup.feathers, setup.own_dice, len(setup.blocked)) == (1, 3, True, 8)
    assert board.replay_record().summary["turn"] == ORANGE


def test_map_editor_saves_scenery_and_rejects_blocked_map(board):
    board.select_rows("Tickling Contest", "Map", "Our own")
    for _ in range(8):
        board.press_button(RED)
        board.turn_dial(1)
    board.turn_dial(-1)
    board.press_button(RED)
    assert board.is_text_displayed("Leave a way through")
    board.turn_dial(1)
    board.press_button(RED)
    board.press_button(RED)
    board.press_button(BACK)
    board.select_rows("Start the game")
    blocks_by_hex = {str(piece.at): piece.blocks for piece in get_game(board).setup.scenery}
    assert [blocks_by_hex[name] for name in ("a2", "g2", "a3")] == [True, True, False]
    assert "h2" not in blocks_by_hex


def test_dial_offers_exactly_legal_moves(board):
    start_game(board, feathers=3)
    phases = set()
    while board.screen_name != "TickleGameOverScreen":
        if board.screen_name == "TickleMoveScreen":
            offered = []
            for _ in legal_moves(get_game(board)):
                board.turn_dial(1)
                offered.append(board.daemon.engine.screen.move)
            assert set(offered) == set(legal_moves(get_game(board)))
            phases.add(get_game(board).phase)
        board.press_button(RED)
    assert phases >= {Phase.CHOOSE, Phase.ACT, Phase.ARRIVED, Phase.GIGGLE, Phase.RUN}


def test_cursor_moves_clockwise_around_figure(board):
    start_game_at_encounter(board, die=["tickle"])
    play_move(board, move="rest")
    play_move(board, figure=BEAR)
    select_move(board, to="b4")
    cursor_positions = []
    for _ in range(6):
        cursor_positions.append(str(board.view.oled_view.picture.cursor))
        board.turn_dial(1)
    assert cursor_positions == ["b4", "c5", "b6", "a6", "a5", "a4"]


def test_feather_is_displayed_only_after_roll_animation(board):
    start_game_at_encounter(board, die=["tickle"])
    board.press_button(RED)
    assert board.is_text_displayed("Rolling…") and board.is_text_displayed("0 of 5")
    assert count_lit_feathers(board) == (0, 0)
    board.beep_times.clear()
    board.advance_clock(30)
    assert board.is_text_displayed("Tickle!") and board.is_text_displayed("1 of 5")
    assert count_lit_feathers(board) == (0, 1)
    assert len(board.beep_times) == 3 + 3  # the last three ticks, then the score cue


def test_runner_owner_selects_hex_and_sees_puffed_notice(board):
    start_game_at_encounter(board, own_dice=True)
    enter_throw_result(board, "run away")
    board.press_button(RED)
    assert board.is_text_displayed("Blue") and board.is_text_displayed("run where?")
    play_move(board, to="a5")
    play_move(board, figure=BEAR)
    board.turn_dial(1)
    assert board.view.notice == "Bear ran away, and is too puffed to walk"


def test_fifth_tickle_sends_figure_to_bin(board):
    start_game_at_encounter(board, die=["tickle"], feathers=9, own_dice=True)
    for _ in range(4):
        enter_throw_result(board, "tickle")
        board.press_button(RED)
        enter_throw_result(board, "keep giggling")
        board.press_button(RED)
        play_move(board, figure=CAT)
        play_move(board, move="rest")
        play_move(board, figure=MOUSE)
    enter_throw_result(board, "tickle")
    board.advance_clock(DISPLAY_SECONDS)
    assert board.is_text_displayed("Off to the tickle bin!")


@pytest.mark.parametrize(
    ("button", "reason"),
    [
        (BACK, "Nothing to take back. Hold for the menu"),
        (DIAL, "Press the red button"),
        (ORANGE, "Use the dial and the red button"),
    ],
)
def test_rejected_press_displays_reason(board, button, reason):
    start_game(board)
    board.press_button(button)
    assert board.view.notice == reason and board.get_oled_image()


def test_map_does_not_truncate_player_name(board):
    start_game(board, first=ORANGE)
    assert board.is_text_displayed("Orange")


def test_double_tap_plays_one_move(board):
    start_game(board)
    board.press_button(RED, wait_seconds=0.1)
    board.press_button(RED)
    assert len(board.load_record().lines) == 1


def test_confirmed_undo_reverts_walk_and_collected_egg(board):
    start_game(board, eggs=["b3"])
    move_figure(board, BEAR, "b3")
    assert board.is_text_displayed("An egg!")
    board.press_button(BACK)
    assert get_game(board).eggs_found == (1, 0)
    board.press_button(RED)
    assert str(board.view.oled_view.picture.cursor) == "b3" and get_game(board).eggs_found == (0, 0)
    board.press_button(BACK)
    assert board.is_text_displayed("who goes?") and not board.load_record().lines


def test_undo_reverts_move_and_bot_reply(board):
    start_game(board, robot=True, eggs=[])
    move_figure(board, BEAR, "b3")
    board.advance_clock(10)
    assert len(board.load_record().lines) == 4
    board.press_button(BACK)
    board.press_button(RED)
    assert len(board.load_record().lines) == 1 and board.is_text_displayed("Bear")


def test_roll_is_final_after_back_and_power_loss(board):
    start_game_at_encounter(board)
    board.press_button(RED, wait_seconds=0.1)
    state_after_roll = get_game(board)
    for _ in range(3):  # during the animation, on the result, and at the next move
        board.press_button(BACK)
        assert board.view.notice == "The die is rolled. It stays!"
        board.press_button(RED)
        if board.screen_name == "TickleMoveScreen":
            break
    board.cut_power()
    board.select_rows("Go on with the game")
    board.press_button(BACK)
    assert (
        board.view.notice == "The die is rolled. It stays!" and get_game(board) == state_after_roll
    )


def test_spin_cannot_be_undone(board):
    start_game_at_encounter(board, die=["tickle"])
    press_red_until(board, "TickleEventScreen")
    board.press_button(RED)
    board.press_button(RED)
    board.press_button(BACK)
    assert board.view.notice == "The wheel is spun. It stays!"


def test_entered_result_can_be_undone_after_win(board):
    start_game_at_encounter(board, own_dice=True, feathers=1)
    enter_throw_result(board, "tickle")
    board.advance_clock(DISPLAY_SECONDS)
    assert board.is_text_displayed("Orange wins!")
    board.press_button(BACK)
    board.press_button(RED)
    enter_throw_result(board, "oh dear")
    assert board.replay_record().summary["feathers"] == [0, 0]


def test_bot_game_resumes_with_feathers_lit(board):
    start_game(board, robot=True, die=["tickle"])
    while not (board.screen_name == "TickleBotTurnScreen" and sum(get_game(board).feathers)):
        board.press_button(RED)
    before = get_game(board)
    board.cut_power()
    board.advance_clock(30)
    assert count_lit_feathers(board) == before.feathers
    board.select_rows("Go on with the game")
    assert get_game(board) == before
    board.advance_clock(2)
    assert get_game(board).moves_played > before.moves_played


@pytest.mark.parametrize("goal", [1, 7, 8, 15])
def test_strip_displays_first_feather_for_any_goal(board, goal):
    start_game_at_encounter(board, die=["tickle"], feathers=goal)
    board.press_button(RED)
    board.advance_clock(2.5)
    assert set(board.get_lit_pieces().values()) == {ORANGE} and 33 in board.get_lit_pieces()
