"""The host's page during a game: verdicts, the host's own turn, and overlays that are withheld."""

from dataclasses import dataclass

import pytest

from firmware_host.engine.choices import ChoiceScreen, ConfirmScreen, navigate_to
from firmware_host.engine.screen import Action, Overlay
from firmware_host.engine.views import Heading, Message, OledView
from tests.board import BLUE, ORANGE, RED
from tests.web.host.helpers import get_labels
from tests.web.party.turn_helpers import EXPLAINING_SPACE


def tap_action(host, action_id):
    panel = host.panel
    (label,) = (action["label"] for action in panel["actions"] if action["id"] == action_id)
    assert host.tap_control(panel, label) == ""


def test_host_gives_new_verdict_after_undo(board, host):
    board.start_game(positions=[EXPLAINING_SPACE, 0])
    board.play_turn(BLUE)
    assert board.game.positions[BLUE] > EXPLAINING_SPACE
    host.tap_controls("Correct last verdict", "Yes")
    assert host.panel["headline"] == "Who got it?"
    tap_action(host, "nobody")
    assert board.game.positions == (EXPLAINING_SPACE, 0)
    assert "corrects" in board.load_record().lines[-1]


def test_host_stops_clock_and_gives_verdict_without_seeing_term(board, host):
    board.start_game(positions=[EXPLAINING_SPACE, 0])
    board.prepare_turn()
    term = board.term
    board.press_button(RED)
    tap_action(host, "stop")
    panel = host.panel
    assert term.text not in str(panel)
    tap_action(host, "team:0")
    assert board.game.positions == (EXPLAINING_SPACE + 2, 0)
    host.tap_controls("Next turn")
    assert board.game.turn == ORANGE


def test_host_is_told_of_own_turn(board, party, host):
    assert host.phone.connect_socket().take_seat("Ann", ORANGE) == ""
    board.start_game(positions=[EXPLAINING_SPACE, EXPLAINING_SPACE])
    assert not host.panel["turn_notice"]
    board.play_turn(BLUE)
    board.press_button(RED)
    assert host.panel["turn_notice"].startswith("It is your turn")


@dataclass(frozen=True)
class SecretOverlay(Overlay):
    def get_oled_view(self, context):
        return OledView(Heading("Secret"), Message("Secret"), "")


@pytest.mark.parametrize(
    "create_overlay",
    [
        SecretOverlay,
        lambda parent: ConfirmScreen(parent, "Secret", Message("Secret"), navigate_to(parent)),
        lambda parent: ChoiceScreen(parent, "Secret", [Action("a", "Secret", navigate_to(parent))]),
    ],
    ids=["picture", "confirmation", "list"],
)
def test_overlay_is_hidden_from_host_by_default(board, host, create_overlay):
    engine = board.daemon.engine
    board.daemon.engine = engine.apply_transition(create_overlay(engine.screen))
    board.advance_clock(0.1)
    panel = host.panel
    assert (get_labels(panel), panel["oled_mirror"]) == (["Cancel"], None)
    assert "Secret" not in str(panel)
