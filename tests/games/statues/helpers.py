"""Helpers that start a game of Lost Statues and visit each of its screens."""

from dataclasses import replace

from firmware_host.games.statues.flow import FLOW
from firmware_host.games.statues.screens.playing import create_next_screen
from firmware_host.rules.statues.game import sort_hand
from firmware_host.rules.statues.record import parse_card
from tests.board import BACK, DIAL, RED

LONG_PRESS_SECONDS = 0.7


def unlock_adult_content(board):
    board.select_from_menu("Adult content", "Yes, 18 or over", "Close the menu")


def start_game(board, **header):
    """Start a game without the lock and the setup screen."""
    engine = board.daemon.engine.with_access(unlocked=True)
    board.daemon.engine = engine.apply_transition(
        FLOW.start_match({"game": "statues", "players": 2, **header}, engine.context)
    )
    board.advance_clock(0.5)


def start_game_with_hands(board, top, *hands, pile=("Hermes statue",) * 5, bots=0, forfeit=False):
    """Start a game with exactly these cards. Its record cannot be replayed."""
    start_game(board, players=len(hands), bots=bots, forfeit=forfeit)
    engine = board.daemon.engine
    match = engine.screen.match
    game = replace(
        match.game,
        hands=tuple(sort_hand(parse_cards(hand)) for hand in hands),
        discards=parse_cards([top]),
        draw_pile=parse_cards(pile),
        reshuffles_left=0,
    )
    board.daemon.engine = engine.apply_transition(
        create_next_screen(replace(match, game=game), board.now)
    )
    board.advance_clock(0.5)


def parse_cards(names):
    return tuple(map(parse_card, names))


def take_turn(board, *, shout=False):
    """View the hand and play the first selectable move."""
    board.press_button(DIAL)
    board.press_button(RED, hold_seconds=LONG_PRESS_SECONDS if shout else 0.06)


def visit_all_screens(board):
    """Visit each screen and notice, and yield its name. Select rows by index, for any language."""

    def select_row(row):
        board.turn_dial(row - board.view.oled_view.picture.selected_index)
        board.advance_clock(0.4)
        board.press_button(RED)

    board.daemon.engine = board.daemon.engine.with_access(unlocked=True)
    select_row([game.name for game in board.daemon.engine.context.games].index("statues"))
    yield "setup"
    select_row(3)
    yield "forfeit"
    select_row(1)
    select_row(0)
    for page in range(5):
        yield f"lesson {page}"
        board.press_button(RED)
    yield "first turn"
    board.press_button(RED)
    yield "red before viewing hand"
    board.press_button(BACK)
    yield "nothing to undo"

    large_hand = ["Poseidon statue", "Poseidon piece 24", "Apollo piece 13", "Ares statue"]
    large_hand += ["Hermes piece 3", "multi-statue", "multi-piece", "zeus"]
    small_hand = ["Ares piece 2", "Apollo piece 1"]
    start_game_with_hands(
        board,
        "Poseidon piece 20",
        large_hand,
        ["zeus", *small_hand],
        small_hand,
        small_hand,
        small_hand,
        small_hand,
        bots=3,
    )
    yield "pile"
    with board.hold_button(DIAL):
        yield "hand"
        board.advance_clock(0.3)
        board.turn_dial(3)
        yield "pair"
        board.turn_dial(-4)
        yield "zeus selected"
        board.advance_clock(0.3)
    yield "hand concealed after viewing"
    board.turn_dial(1)
    yield "dial turned while released"
    board.press_button(RED)
    yield "zeus on top"
    board.press_button(BACK)
    yield "undo"
    board.press_button(RED)
    yield "undone"
    board.turn_dial(1)
    yield "cut-in player selection"
    select_row(2)
    yield "cutting in"
    with board.hold_button(DIAL):
        yield "no zeus"
    board.press_button(RED)
    board.press_button(1)
    board.press_button(2)
    yield "second cut-in rejected"
    take_turn(board)
    yield "cut-in played"
    board.press_button(BACK, hold_seconds=1.0)
    yield "menu"
    select_row(2)
    yield "cards left"

    figures = ("Apollo", "Ares", "Hermes", "Poseidon")
    pieces = [f"{figures[size % 4]} piece {size + 1}" for size in range(24)]
    for count in (14, 24):
        start_game_with_hands(
            board, "multi-statue", [*pieces[: count - 2], "Ares statue", "zeus"], small_hand
        )
        with board.hold_button(DIAL):
            yield f"hand of {count}"

    start_game_with_hands(board, "Poseidon statue", small_hand, small_hand, bots=1, forfeit=True)
    with board.hold_button(DIAL):
        yield "must draw"
    board.press_button(RED)
    yield "sip"
    board.press_button(RED)
    yield "bot"
    board.press_button(RED)
    yield "loss shout"
    board.press_button(RED)
    board.press_button(BACK)
    yield "undo rejected"
    start_game_with_hands(
        board, "Poseidon statue", small_hand, small_hand, pile=["multi-piece"] * 2
    )
    take_turn(board)
    yield "drawn card matches"
    start_game_with_hands(board, "Ares statue", small_hand, small_hand)
    take_turn(board, shout=True)
    yield "early shout"
    start_game_with_hands(board, "Ares statue", small_hand[:1], small_hand)
    take_turn(board)
    yield "no shout"
    start_game_with_hands(board, "Ares statue", small_hand[:1], small_hand)
    take_turn(board, shout=True)
    yield "game over"
    board.press_button(RED)
    yield "rematch menu"
    for ending, hand in ("smallest piece", small_hand), ("tie", ["Ares statue"] * 2):
        start_game_with_hands(
            board, "Hermes statue", hand, *[["Ares statue"] * 2] * 5, pile=(), bots=5
        )
        with board.hold_button(DIAL):
            yield f"must pass before {ending}"
        board.press_button(RED)
        board.advance_clock(15)
        yield ending
