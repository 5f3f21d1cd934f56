"""Helpers that drive Red Polka Dots through the emulated pins, for board and page tests."""

import subprocess
from dataclasses import replace

from firmware_host.engine.journal_entries import GameStarted, MovePlayed, SavedGame
from firmware_host.engine.screen import SetAdultUnlocked
from firmware_host.games.polka.flow import FLOW
from firmware_host.games.polka.moves import get_selectable_moves
from firmware_host.games.polka.screens.menu import LESSON_PAGES
from firmware_host.games.polka.screens.move_selection import create_selection_screen
from firmware_host.rules import polka
from firmware_host.rules.polka import Phase, bot_move, to_line
from tests.board import RED, create_context

LONG_LABELS = "\n".join(
    [
        "[players]",
        *(f'{n} = "Maximiliane{n}"' for n in range(1, 9)),
        "[symbols]",
        *(f'{symbol} = "Some symbol called {symbol}"' for symbol in polka.SYMBOLS),
        "[stages]",
        *(f'{n} = "What the owners call stage no. {n}"' for n in range(3)),
        "[rungs]",
        *(f'{n} = "What the owners named rung no. {n}"' for n in range(1, 9)),
        "[finales]",
        *(f'{n} = "What the owners named finale # {n}"' for n in range(1, 5)),
    ]
)


def write_labels(board, content):
    path = board.state_dir / "labels" / "polka.toml"
    path.parent.mkdir(exist_ok=True)
    path.write_bytes(content if isinstance(content, bytes) else content.encode())


def get_game(board):
    return board.daemon.engine.screen.base_screen.match.game


def open_setup(board):
    board.select_from_menu("Adult content", "Yes, 18 or over", "Close the menu")
    board.select_rows("Red Polka Dots")


def set_number(board, label, clicks):
    board.select_rows(label)
    board.turn_dial(clicks)
    board.press_button(RED)


def start_from_setup(board):
    board.select_rows("Start the game")
    for _ in LESSON_PAGES:
        board.press_button(RED)


def start_game(board, until=lambda game: True, **header):
    """Start a game without the setup screen, and play bot moves until `until(state)` is true."""
    header = {"game": "polka", "players": 3, "seed": 1, **header}
    state, lines = polka.from_header(header), []
    while not until(state):
        lines.append(to_line(bot_move(state)))
        state = polka.apply_line(state, lines[-1])
    engine = board.daemon.engine.with_context(library=create_context(board.state_dir).library)
    transition = FLOW.resume_match(SavedGame(header, tuple(lines)), engine.context)
    engine = engine.apply_transition(
        transition.with_effects(
            SetAdultUnlocked(True), GameStarted(header), *map(MovePlayed, lines)
        )
    )
    board.daemon.engine = replace(engine, notice=None)
    board.advance_clock(0.5)


def join_before_first_move(board, join, *args):
    """Call `join(*args)` on the match's initial state, in which every seat is still free."""
    screen = board.daemon.engine.screen
    initial_match = FLOW.create_match(screen.match.header, board.daemon.engine.context)
    _set_screen(board, create_selection_screen(initial_match))
    guest = join(*args)
    _set_screen(board, screen)
    return guest


def _set_screen(board, screen):
    board.daemon.engine = replace(board.daemon.engine, screen=screen)
    board.advance_clock(0.01)


def make_phase_predicate(phase):
    return lambda game: game.phase is phase


def make_legal_move_predicate(move_type):
    return lambda game: any(isinstance(move, move_type) for move in polka.legal_moves(game))


def confirm_consent(board):
    board.turn_dial(1)
    board.press_button(RED)


def start_timer(board, **header):
    start_game(board, make_phase_predicate(Phase.CONSENT), **header)
    confirm_consent(board)
    confirm_consent(board)


def play_move(board, expected):
    """Select and confirm `expected`, which is a move or a move type (the first match)."""
    moves = get_selectable_moves(get_game(board))
    index = next(index for index, move in enumerate(moves) if expected in (move, type(move)))
    board.turn_dial(index - board.daemon.engine.screen.selected_index)
    board.press_button(RED)


def advance_game(board):
    """Advance by one screen, playing the bot's move and agreeing to every proposal."""
    if board.screen_name == "PolkaMoveScreen":
        play_move(board, bot_move(get_game(board)))
    elif board.screen_name == "ConsentScreen":
        confirm_consent(board)
    elif board.screen_name == "SetTimerScreen":
        board.advance_clock(board.daemon.engine.screen.remaining_seconds + 3)
    else:
        board.press_button(RED)


def read_state_bytes(board):
    """Return the contents of all files in the state directory.

    A child process reads them, because closing them here would release SQLite's locks.
    """
    files = [path for path in board.state_dir.rglob("*") if path.is_file()]
    return subprocess.run(["cat", *files], capture_output=True, check=True).stdout
