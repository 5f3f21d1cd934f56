"""Every screen fits the OLED, and random gestures keep the engine consistent."""

import random
from functools import reduce

import pytest

from firmware_host.board.gestures import Button
from firmware_host.games.polka.moves import get_selectable_moves
from firmware_host.games.polka.screens.menu import LESSON_PAGES
from firmware_host.render.oled import render_oled
from firmware_host.rules import polka
from firmware_host.rules.polka import Phase
from tests.board import BACK, DIAL, RED
from tests.games.polka.helpers import (
    LONG_LABELS,
    advance_game,
    get_game,
    make_phase_predicate,
    open_setup,
    play_move,
    set_number,
    start_from_setup,
    start_game,
    write_labels,
)


def install_fit_check(board):
    """Assert that each distinct view fits. Return a live set of the visited screens' names."""
    views, screens = set(), set()

    def assert_view_fits():
        view = board.view
        screens.add(board.screen_name)
        if (view.oled_view, view.notice) not in views:
            views.add((view.oled_view, view.notice))
            assert not render_oled(view).truncated_texts, view.oled_view

    board.step_callbacks.append(assert_view_fits)
    return screens


@pytest.mark.parametrize("labels", ["", LONG_LABELS], ids=["neutral", "longest labels"])
def test_every_screen_fits_with_eight_players(board, labels):
    write_labels(board, labels)
    screens = install_fit_check(board)
    open_setup(board)
    set_number(board, "Players", 6)
    board.select_rows("Colours", "Done")
    start_from_setup(board)
    board.select_from_menu("See all hands")
    board.turn_dial(8)
    board.press_button(RED)
    board.select_from_menu("How to play")
    board.turn_dial(len(LESSON_PAGES))
    board.press_button(BACK)

    for phase in Phase:
        start_game(board, make_phase_predicate(phase), players=8, labels=True, seed=2)
        board.press_button(DIAL)
        board.turn_dial(len(get_selectable_moves(get_game(board))) or 1)
        advance_game(board)
        board.press_button(BACK)

    start_game(
        board, lambda game: game.turns_played == 20, players=8, labels=True, ladder=["AB", "CD"]
    )
    play_move(board, polka.EndTurn)
    board.press_button(BACK)
    board.press_button(RED)
    board.select_from_menu("Leave the game")
    board.turn_dial(-1)
    board.press_button(RED)
    board.press_button(RED)
    while board.screen_name != "PolkaGameOverScreen":
        advance_game(board)
    board.hardware.strip.unplug()
    board.advance_clock(8)
    assert screens >= {
        "PolkaSetupScreen",
        "ColourListScreen",
        "PolkaLessonScreen",
        "HandBrowserScreen",
        "PolkaMoveScreen",
        "PartnerRollScreen",
        "ConsentScreen",
    }
    assert screens >= {"SetTimerScreen", "PolkaEventScreen", "ConfirmScreen", "PolkaGameOverScreen"}


@pytest.mark.parametrize("seed", range(3))
def test_random_input_keeps_screen_and_record_consistent(board, seed):
    rng = random.Random(seed)
    install_fit_check(board)
    start_game(board, make_phase_predicate(Phase.CONSENT), players=2 + 3 * seed, seed=seed)
    consent_count = 0
    for _ in range(250):
        if board.screen_name == "PolkaGameOverScreen":
            start_game(board, make_phase_predicate(Phase.CONSENT), seed=rng.randrange(999))
        previous_screen, previous_lines = board.daemon.engine.screen, board.load_record().lines
        (gesture,) = rng.choices(["red", "dial", "other", "wait", "power loss"], [50, 35, 9, 5, 1])
        if gesture == "red":
            board.press_button(RED, wait_seconds=rng.choice([0.05, 0.4, 0.4]))
        elif gesture == "dial":
            board.turn_dial(rng.choice([-1, 1, 1, 2]))
        elif gesture == "other":
            board.press_button(rng.choice([BACK, BACK, *Button]))
        elif gesture == "wait":
            board.advance_clock(rng.choice([1, 9, 65]))
        else:
            board.cut_power()
            board.press_button(RED)
            board.select_rows("Yes, 18 or over")
            assert get_game(board).phase is not Phase.TIMER
        if board.screen_name == "PolkaGameOverScreen":
            continue

        saved = board.load_record()
        replayed_game = reduce(polka.apply_line, saved.lines, polka.from_header(saved.header))
        assert replayed_game == get_game(board)
        assert (get_game(board).phase is Phase.TIMER) == (board.screen_name == "SetTimerScreen")
        for line in saved.lines[len(previous_lines) :]:
            if line["move"] == "agree":
                assert previous_screen.selected_answer is True
                assert previous_screen.responder == line["player"]
                consent_count += 1
    assert consent_count
