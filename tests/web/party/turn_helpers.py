"""Helpers that set up and play Activity turns from a phone."""

from dataclasses import replace

# Spaces of the default track.
DRAWING_SPACE, OPEN_SPACE, EXPLAINING_SPACE = 2, 4, 8


def perform_action(guest, key):
    rejection = guest.send_action(key)
    assert rejection == "", rejection


def peek_card(guest):
    """Hold and release the card. Return its faces, or None if the peek was rejected."""
    if guest.send_action("peek", hold=True):
        return None
    secret = guest.page["card"]["secret"]
    guest.release_card()
    return secret


def start_turn(presenter):
    peek_card(presenter)
    perform_action(presenter, "start")


def get_button_keys(guest):
    return [action["id"] for action in guest.page["actions"] if action["style"] != "custom"]


def set_card_term(board, term):
    """Replace the presenter's card with `term`."""
    engine = board.daemon.engine
    turn = engine.screen.turn
    card = (term._replace(mode=turn.mode),)
    board.daemon.engine = engine.apply_transition(
        replace(engine.screen, turn=turn._replace(card=card))
    )
