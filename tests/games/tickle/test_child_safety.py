"""No adult content is visible or reachable from the game, in any state of the lock."""

import re

import pytest

from firmware_host.board.gestures import TEAM_BUTTONS, DialTurn, Press, Release
from firmware_host.engine.journal_entries import SettingChanged
from firmware_host.engine.screens.home import HomeScreen
from firmware_host.engine.views import ListView, PickerView
from tests.board import BACK, DIAL, RED
from tests.games.tickle.helpers import press_red_until, start_game

ADULT_PATTERN = re.compile(
    r"adult|vuxen|\b18\b|\bPIN\b|club|statue|staty|polka|naughty", re.IGNORECASE
)
PRESSES = [(button, 0.05) for button in (RED, DIAL, BACK, TEAM_BUTTONS[0])] + [(BACK, 1.0)]


def iter_successor_states(engine):
    now = engine.context.now + 0.5
    yield engine.handle_gesture(DialTurn(1, now))
    for button, hold_seconds in PRESSES:
        yield engine.handle_gesture(Press(button, now)).handle_gesture(
            Release(button, now + hold_seconds)
        )


def get_screen_key(engine):
    """Return the search key of the current screen.

    Lists are distinguished by their rows. Other screens with the same text are equivalent.
    """
    _, picture, hint = engine.get_view().oled_view
    if isinstance(picture, ListView):
        return tuple(label for label, _ in picture.rows), picture.selected_index
    return type(engine.screen), picture.prompt if isinstance(picture, PickerView) else hint


def find_reachable_states(engine):
    """Return one engine per screen key that gestures can reach without entering the game list."""
    visited, queue = {get_screen_key(engine): engine}, [engine]
    while queue:
        for successor in iter_successor_states(queue.pop().drain_effects()[0]):
            if (
                not isinstance(successor.screen, HomeScreen)
                and get_screen_key(successor) not in visited
            ):
                visited[get_screen_key(successor)] = successor
                queue.append(successor)
    return list(visited.values())


def find_adult_content(engines):
    displayed_texts = (
        f"{engine.get_view().oled_view} {engine.get_view().notice}" for engine in engines
    )
    adult_texts = [text for text in displayed_texts if ADULT_PATTERN.search(text)]
    unlocked_engines = [engine for engine in engines if engine.context.unlocked]
    return adult_texts + unlocked_engines


def unlock_adult_content(board):
    board.select_from_menu("Adult content", "Yes, 18 or over")
    board.press_button(BACK)
    assert board.daemon.engine.context.unlocked


def simulate_adult_session(board):
    unlock_adult_content(board)
    engine = board.daemon.engine
    board.daemon.engine = engine.apply_transition(
        engine.screen.with_effects(SettingChanged("team_names", ["Naughty"] * 4))
    )
    board.start_game(decks=["club"], adult=True)
    board.cut_power()
    board.select_rows("New game")
    board.press_button(RED)
    unlock_adult_content(board)


@pytest.mark.parametrize(
    "prepare_board", [lambda board: None, unlock_adult_content, simulate_adult_session]
)
def test_adult_content_is_unreachable_from_setup_and_game(board, prepare_board):
    prepare_board(board)
    board.select_rows("Tickling Contest")
    engines = find_reachable_states(board.daemon.engine)
    screens = {type(engine.screen).__name__ for engine in engines}
    assert screens >= {
        "TickleSetupScreen",
        "MapEditorScreen",
        "TickleLessonScreen",
        "TickleMoveScreen",
        "MenuScreen",
        "ConfirmScreen",
    }
    assert not find_adult_content(engines)


def test_adult_content_is_unreachable_from_game_over_screen(board):
    unlock_adult_content(board)
    board.select_rows("Tickling Contest", "Feathers")
    board.turn_dial(-4)
    board.press_button(RED)
    board.select_rows("Start the game")
    press_red_until(board, "TickleGameOverScreen")
    assert not find_adult_content(find_reachable_states(board.daemon.engine))


def test_resuming_game_locks_unlocked_board(board):
    start_game(board)
    board.cut_power()
    board.select_rows("New game")
    board.press_button(RED)
    unlock_adult_content(board)
    board.press_button(BACK)
    board.select_rows("Go on with the game")
    assert not find_adult_content(find_reachable_states(board.daemon.engine))


def test_adult_content_is_unreachable_from_resume_screen(board):
    start_game(board)
    board.cut_power()
    assert not find_adult_content(find_reachable_states(board.daemon.engine))


def test_leaving_setup_returns_to_locked_game_list(board):
    unlock_adult_content(board)
    board.select_rows("Tickling Contest")
    board.press_button(BACK)
    assert board.screen_name == "HomeScreen" and not find_adult_content([board.daemon.engine])


def test_search_finds_adult_content_from_game_list(board):
    board.select_from_menu()
    assert find_adult_content(find_reachable_states(board.daemon.engine))
