"""Helpers that start a Tickling Contest and drive it with the dial and red."""

from firmware_host.engine.journal_entries import SettingChanged
from firmware_host.games.tickle.flow import FLOW
from firmware_host.games.tickle.settings import LESSON_SHOWN_SETTING
from firmware_host.rules.tickle import to_line
from tests.board import RED

BEAR, CAT, DUCK, FOX, MOUSE, OWL, PIG, RABBIT = range(8)


def start_game(board, **header):
    """Start a game without the setup screen and the lesson."""
    engine = board.daemon.engine
    engine = engine.apply_transition(
        engine.screen.with_effects(SettingChanged(LESSON_SHOWN_SETTING, True))
    )
    header = {**FLOW.plan_game(None, engine.context).header, **header}
    board.daemon.engine = engine.apply_transition(FLOW.start_match(header, engine.context))
    board.advance_clock(0.5)


def get_game(board):
    return board.daemon.engine.screen.base_screen.match.game


def select_move(board, **expected):
    """Turn the dial until the selected move's record line contains the items in `expected`."""
    for _ in range(24):
        if expected.items() <= to_line(board.daemon.engine.screen.move).items():
            return
        board.turn_dial(1)
    raise AssertionError(f"no selectable move matches {expected} within 24 dial clicks")


def play_move(board, **expected):
    select_move(board, **expected)
    board.press_button(RED)


def move_figure(board, figure, to):
    play_move(board, figure=figure)
    play_move(board, to=to)


def start_game_at_encounter(board, **header):
    """Start a game and play until Mouse has joined Bear on b5 and may tickle."""
    start_game(board, **{"eggs": [], **header})
    for figure, to in ((BEAR, "b3"), (MOUSE, "b6"), (BEAR, "b5"), (MOUSE, "b5")):
        move_figure(board, figure, to)


def enter_throw_result(board, result):
    """Enter `result` as the outcome of a physical die or wheel."""
    board.press_button(RED)
    board.turn_dial([throw.result for throw in board.daemon.engine.screen.throws].index(result))
    board.press_button(RED)


def press_red_until(board, screen):
    for _ in range(900):
        if board.screen_name == screen:
            return
        board.get_oled_image()
        board.press_button(RED)
    raise AssertionError(f"screen {screen} was not reached within 900 red presses")


def count_lit_feathers(board):
    """Return each side's feather count on the strip. With a goal of 5, a feather is two LEDs."""
    lit_teams = list(board.get_lit_pieces().values())
    return lit_teams.count(0) / 2, lit_teams.count(1) / 2
