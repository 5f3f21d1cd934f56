"""Random input never loses state or repeats a roll."""

import random
from collections import Counter

import pytest

from firmware_host.games.tickle.flow import FLOW
from firmware_host.games.tickle.screens.base import TickleScreen
from tests.board import BACK, DIAL, ORANGE, RED
from tests.games.tickle.helpers import get_game, press_red_until, start_game

WEIGHTED_BUTTONS = (*[RED] * 9, BACK, BACK, DIAL, ORANGE)


def is_in_game(board):
    return isinstance(board.daemon.engine.screen.base_screen, TickleScreen)


def close_overlays(board):
    while board.daemon.engine.screen is not board.daemon.engine.screen.base_screen:
        board.press_button(BACK)


@pytest.mark.parametrize(
    "header",
    [{}, {"robot": True}, {"robot": True, "own_dice": True, "first": 1}],
    ids=["two humans", "bot", "bot and physical die"],
)
def test_random_input_preserves_state_and_never_rerolls(board, header):
    rng, screen_counts, draws_by_seed = random.Random(len(header)), Counter(), {}
    start_game(board, feathers=3, **header)
    for _ in range(450):
        sample = rng.random()
        if sample < 0.25:
            board.turn_dial(rng.choice((-2, -1, 1, 3)))
        elif sample < 0.97:
            board.press_button(
                rng.choice(WEIGHTED_BUTTONS), wait_seconds=rng.choice((0.05, 0.4, 0.4, 1.5))
            )
        elif sample < 0.99:
            board.select_from_menu("How to play")
        elif is_in_game(board):
            before = get_game(board)
            board.seed += 100  # a real board generates a new seed at boot
            board.cut_power()
            board.select_rows("See who won" if before.outcome else "Go on with the game")
            assert get_game(board) == before
        board.get_oled_image()
        screen_counts[board.screen_name] += 1
        if not is_in_game(board):
            start_game(board, feathers=3, **header)
        state = get_game(board)
        assert state.chance.used >= draws_by_seed.get(state.setup.seed, 0), (
            "the RNG's draw count decreased: a roll was undone"
        )
        draws_by_seed[state.setup.seed] = state.chance.used

    close_overlays(board)
    press_red_until(board, "TickleGameOverScreen")
    replayed_match = FLOW.replay_record(board.load_record(), board.daemon.engine.context)
    assert replayed_match.game == get_game(board)
    assert {
        "TickleMoveScreen",
        "ThrowAnimationScreen",
        "TickleEventScreen",
        "ConfirmScreen",
        "TickleLessonScreen",
    } <= set(screen_counts)
