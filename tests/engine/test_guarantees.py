"""Engine guarantees: it performs no I/O, and an exception in a screen does not stop the game."""

import builtins
import io
import os

import pytest

from firmware_host.board.gestures import DialTurn, Press, Release
from firmware_host.decks.cards import Deck, Term
from firmware_host.engine.commands.base import Command
from firmware_host.engine.screen import Screen
from firmware_host.games.activity.screens.clock import RunningScreen
from firmware_host.games.activity.views import ClockView, TrackLedView
from firmware_host.render.pictures import draw_picture
from firmware_host.render.strip import render_layers
from firmware_host.storage.deck_store import DeckStore
from tests.board import BLUE, DIAL, RED
from tests.web.party.harness import PartyHarness


def raise_error(*arguments):
    raise ZeroDivisionError


def get_logged_exception_types(caplog):
    return [record.exc_info[0] for record in caplog.records if record.exc_info]


def test_engine_opens_no_file_from_setup_to_card(board, monkeypatch):
    DeckStore(board.state_dir).add_deck(Deck("Pets", ((Term("hamster"),),)))
    board.select_rows("Activity", "Cards", "Pets", "Family", "Done")
    engine = board.daemon.engine
    gestures = [(DialTurn, -3), (Press, RED), (Press, RED), (Press, DIAL)]
    with monkeypatch.context() as patch:
        for module, name in ((builtins, "open"), (io, "open"), (os, "scandir"), (os, "listdir")):
            patch.setattr(module, name, raise_error)
        for second, (gesture_type, argument) in enumerate(gestures, start=1):
            engine = engine.handle_gesture(gesture_type(argument, board.now + second))
            view = engine.get_view()
    assert view.oled_view.picture.term.text == "hamster"
    view_after_release = engine.handle_gesture(Release(DIAL, board.now + 9)).get_view()
    assert view_after_release.oled_view.picture != view.oled_view.picture


def test_unknown_context_field_raises_type_error(board):
    with pytest.raises(TypeError, match="unlcoked"):
        board.daemon.engine.with_context(unlcoked=True)


@pytest.fixture
def break_renderer():
    originals = []

    def patch_renderer(renderer, view_type):
        originals.append((renderer, view_type, renderer.dispatch(view_type)))
        renderer.register(view_type, raise_error)

    yield patch_renderer
    for renderer, view_type, original in originals:
        renderer.register(view_type, original)


@pytest.mark.parametrize(
    "failing_callback",
    [
        "on_deadline",
        "get_deadline",
        "get_oled_view",
        "get_led_view",
        "format_standings",
        "OLED renderer",
        "LED renderer",
    ],
)
def test_screen_exception_is_logged_once_and_game_continues(
    failing_callback, board, monkeypatch, break_renderer, caplog
):
    board.suppress_errors = True
    board.start_game()
    board.prepare_turn()
    if failing_callback == "OLED renderer":
        break_renderer(draw_picture, ClockView)
    elif failing_callback == "LED renderer":
        break_renderer(render_layers, TrackLedView)
    else:
        monkeypatch.setattr(RunningScreen, failing_callback, raise_error)
    for _ in range(2):
        board.press_button(RED)
        board.advance_clock(5)
        assert board.hardware.oled.get_image().getbbox()
        board.press_button(board.game.turn)
        board.press_button(RED)
        board.press_button(RED)
        board.prepare_turn()
    assert board.game.positions == (1, 2)  # both scored 2, and Orange hit Blue
    assert get_logged_exception_types(caplog) == [ZeroDivisionError]


def test_non_advancing_deadline_does_not_hang_engine(board, monkeypatch, caplog):
    board.suppress_errors = True
    board.start_game()
    board.prepare_turn()
    monkeypatch.setattr(RunningScreen, "on_deadline", Screen.on_deadline)
    board.press_button(RED)
    board.advance_clock(2)
    assert board.is_text_displayed("That went wrong")
    assert get_logged_exception_types(caplog) == [RuntimeError]


def test_phone_action_exception_is_logged_once_and_rejected(board, monkeypatch, caplog):
    board.suppress_errors = True
    with PartyHarness(board) as party:
        ann = party.create_guest("Ann", BLUE)
        board.start_game()
        board.prepare_turn()
        board.press_button(RED)
        with monkeypatch.context() as patch:
            patch.setattr(RunningScreen, "on_red_press", raise_error)
            rejections = [ann.send_action("stop") for _ in range(2)]
        assert rejections == ["That went wrong. Play goes on"] * 2
        assert ann.send_action("stop") == ""
    assert get_logged_exception_types(caplog) == [ZeroDivisionError]


def test_command_subclass_must_implement_apply():
    class MisspeltCommand(Command, frozen=True):
        def aply(self, engine, sender):
            return engine

    with pytest.raises(NotImplementedError, match="MisspeltCommand does not implement apply"):
        MisspeltCommand().apply_to_engine(None, None)
