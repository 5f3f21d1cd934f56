"""Golden-image tests of the emulated OLED. `UPDATE_GOLDEN=1 make test` regenerates the images."""

import os
from pathlib import Path

from PIL import Image

from firmware_host.decks.cards import Deck, Term
from firmware_host.rules.activity import Mode
from firmware_host.storage.deck_store import DeckStore
from tests.board import BACK, BLUE, DIAL, ORANGE, RED

GOLDEN_DIRECTORY = Path(__file__).parent / "golden"

# A dedicated deck, so that editing the shipped cards changes no golden image.
DECK = Deck(
    "golden",
    red=((Term.from_marked("Light|house", Mode.DRAW, "A tower that winks at passing ships"),),),
    grey=(
        (
            Term.from_marked("Pudding |head", Mode.DRAW),
            Term.from_marked("Crème brûlée |thief", Mode.EXPLAIN, "One who steals burnt puddings"),
            Term.from_marked("Slow|coach", Mode.MIME),
        ),
    ),
)


def iter_screens(board):
    """Drive `board` through a game, yielding a name at each screen to capture."""
    DeckStore(board.state_dir).add_deck(DECK)
    board.select_rows("Activity")
    yield "set-up"
    board.start_game(decks=["golden"])
    yield "pick-stack"
    board.press_button(RED)
    yield "ready"
    board.press_button(RED)
    yield "no"
    with board.hold_button(DIAL):
        yield "card"
        board.press_button(BACK)
        yield "lexicon"
    yield "show-the-others"
    board.turn_dial(7)
    yield "winding"
    board.press_button(RED)
    board.advance_clock(11)
    yield "running"
    board.press_button(BACK)
    yield "paused"
    board.press_button(RED)
    board.press_button(BLUE)
    yield "verdict"
    board.press_button(RED)
    yield "result"
    board.press_button(RED)
    board.turn_dial(1)
    board.press_button(RED)
    with board.hold_button(DIAL):
        yield "grey-card"
    board.turn_dial(2)
    board.press_button(RED)
    yield "pantomime"
    board.press_button(BACK)
    yield "undo"
    board.start_game(decks=["golden"], teams=3, positions=[6, 31, 7])
    board.turn_dial(1)
    yield "pick-mode"
    board.play_turn(ORANGE)
    yield "definition"
    board.press_button(RED)
    yield "won"


def test_screens_match_golden_images(board, tmp_path):
    images = {name: board.get_oled_image().copy() for name in iter_screens(board)}
    if os.environ.get("UPDATE_GOLDEN"):
        for name, image in images.items():
            image.save(GOLDEN_DIRECTORY / f"{name}.png")
    assert {path.stem for path in GOLDEN_DIRECTORY.glob("*.png")} == set(images)
    for name, image in images.items():
        image.save(tmp_path / f"{name}.png")
        with Image.open(GOLDEN_DIRECTORY / f"{name}.png") as golden:
            is_identical = golden.tobytes() == image.tobytes()
        assert is_identical, f"{name} has changed; see {tmp_path / name}.png"
