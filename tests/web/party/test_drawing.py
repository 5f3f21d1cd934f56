"""Relaying a drawing to the other pages, and saving it with its game."""

import json
from random import Random

import pytest

from firmware_host.render.drawing import unpack_drawing
from firmware_host.storage import history
from firmware_host.web.party.drawing import LiveDrawing
from tests.board import BLUE, ORANGE
from tests.web.party.turn_helpers import DRAWING_SPACE, perform_action, start_turn

RED_LINE, BLUE_DOT = [[0, 0, 0, 1, 1], [500, 500, 1]], [[9, 9, 0, 2, 0]]


@pytest.fixture
def ann(board, party):
    ann = party.create_guest("Ann", BLUE)
    board.start_game(positions=[DRAWING_SPACE, 0])
    start_turn(ann)
    assert ann.send_command({"type": "draw", "ink": RED_LINE}) == ""
    return ann


def load_saved_drawing(board):
    """Return the points of the last turn's stored drawing, or None."""
    turn = next(board.daemon.engine.screen.base_screen.match.iter_turns())
    stored = history.get_attachment(board.state_dir, None, turn.drawing_name)
    return stored and unpack_drawing(stored)


def test_strokes_are_pushed_to_other_phones(party, ann):
    for guest in (party.create_guest("Bob", BLUE), party.create_guest("Cy", ORANGE)):
        assert guest.state["ink"]["points"][:2] == RED_LINE
        guest.state.pop("ink")
        ann.send_message({"type": "draw", "ink": BLUE_DOT})
        while "ink" not in guest.state:
            guest.receive_message()
        assert guest.state["ink"]["points"] == BLUE_DOT


def test_saved_drawing_includes_strokes_added_after_pause(board, ann):
    perform_action(ann, "pause")
    perform_action(ann, "run")
    ann.send_command({"type": "draw", "ink": BLUE_DOT})
    for key in ("stop", "nobody", "next"):
        perform_action(ann, key)
    assert load_saved_drawing(board) == RED_LINE + BLUE_DOT


def test_new_verdict_keeps_drawing_and_new_card_discards_drawing(board, ann):
    for key in ("stop", "nobody", "undo", "foul"):
        perform_action(ann, key)
    assert load_saved_drawing(board) == RED_LINE
    for key in ("undo", "again"):
        perform_action(ann, key)
    start_turn(ann)
    for key in ("stop", "nobody"):
        perform_action(ann, key)
    assert load_saved_drawing(board) is None


def test_undo_restores_cleared_sheet(ann):
    ann.send_command({"type": "draw", "ink": "clear"})
    assert ann.state["ink"] == {"from": 0, "points": []}
    ann.send_command({"type": "draw", "ink": "undo"})
    assert ann.state["ink"] == {"from": 0, "points": RED_LINE}


def test_client_that_skips_deltas_converges_to_same_drawing():
    rng, drawing, client_version, client_points = Random(1), LiveDrawing(), None, []
    for step in range(3000):
        stroke = [[step % 1000, n, n] for n in range(2)]
        drawing.sync_with_game(step // 40, None)
        drawing.apply_ink(rng.choice([stroke, stroke, stroke, "undo", "undo", "clear"]), None)
        if rng.random() < 0.2 and client_version != drawing.version:
            delta, client_version = (
                json.loads(drawing.encode_delta(client_version)),
                drawing.version,
            )
            client_points = client_points[: delta["from"]] + delta["points"]
            assert client_points == json.loads(drawing.encode_delta(None))["points"]
