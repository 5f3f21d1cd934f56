"""Every screen fits the OLED, and random input neither corrupts a game nor reveals a hand."""

import random
from functools import reduce

import pytest

from firmware_host.board.gestures import Button, DialTurn, Press, Release
from firmware_host.engine.context import MAX_NAME_LENGTH, Context
from firmware_host.engine.engine import Engine
from firmware_host.engine.journal_entries import GameStarted, MovePlayed, MoveUndone
from firmware_host.engine.party.participants import Participant, Participants
from firmware_host.games import registry
from firmware_host.games.statues.flow import FLOW
from firmware_host.games.statues.match import get_human_seats
from firmware_host.games.statues.screens.base import StatuesScreen
from firmware_host.games.statues.views import SecretHandView
from firmware_host.locales import LANGUAGES
from firmware_host.render.oled import render_oled
from firmware_host.render.strip import render_strip
from firmware_host.rules import statues
from tests.board import DIAL, RED
from tests.games.statues.helpers import start_game, visit_all_screens

EXPECTED_SCREENS = {
    "StatuesSetupScreen",
    "StatuesLessonScreen",
    "HumanTurnScreen",
    "CutInScreen",
    "StatuesBotTurnScreen",
    "ShoutScreen",
    "StatuesGameOverScreen",
    "ChoiceScreen",
    "ConfirmScreen",
}


@pytest.mark.parametrize("name", ["", "Maximilianus"[:MAX_NAME_LENGTH]])
def test_every_screen_fits(board, name):
    participants = (Participant(f"{seat}", name, seat) for seat in range(6))
    board.daemon.engine = board.daemon.engine.with_current(
        participants=Participants(participants if name else ())
    )
    visited = set()
    for checkpoint in visit_all_screens(board):
        visited.add(board.screen_name)
        assert not render_oled(board.view).truncated_texts, checkpoint
        assert not render_oled(board.view._replace(notice="")).truncated_texts, checkpoint
    assert visited >= EXPECTED_SCREENS


def test_custom_figure_without_emblem_is_drawn_as_initial(board):
    start_game(board, deck={"figures": ["Thor", "Oden"]})
    with board.hold_button(DIAL):
        assert {card.figure for card in board.view.oled_view.picture.cards} >= {"Thor"}
        assert board.is_text_displayed("T")


def generate_random_gestures(rng):
    now, pressed_buttons = 0.0, set()
    while True:
        now += rng.choice((0.02, 0.1, 0.1, 0.4, 0.4, 0.7, 3))
        button = rng.choices([*Button, None], (8, 8, 1, 0.2, 0.2, 0.2, 0.2, 2))[0]
        if button is None:
            yield DialTurn(rng.choice((-2, -1, 1, 1)), now)
        elif button in (RED, DIAL):
            pressed_buttons ^= {button}
            yield (Press if button in pressed_buttons else Release)(button, now)
        else:  # too short to open the menu, which could end the game
            yield Press(button, now)
            yield Release(button, now)


@pytest.mark.parametrize("seed", range(10))
def test_random_input_keeps_record_consistent_and_hands_hidden(seed):
    rng, players = random.Random(seed), 2 + seed % 5
    header = {"game": "statues", "players": players, "bots": seed % players, "forfeit": seed > 4}
    context = Context(registry.GAMES, library=None, seed=seed).with_stored(
        settings={"language": rng.choice([*LANGUAGES])}
    )
    transition = FLOW.start_match(header, context)
    engine = Engine(transition.screen, context).apply_transition(transition)
    lines = []
    move_count = 0
    for _, gesture in zip(range(1200), generate_random_gestures(rng), strict=False):
        engine, effects = engine.handle_gesture(gesture).drain_effects()
        for effect in effects:
            if isinstance(effect, GameStarted):
                header, lines = effect.header, []
            elif isinstance(effect, MovePlayed):
                lines.append(effect.line)
                move_count += 1
            elif isinstance(effect, MoveUndone):
                lines.pop()
        screen, view = engine.screen.base_screen, engine.get_view()
        if not isinstance(screen, StatuesScreen):
            break
        if isinstance(view.oled_view.picture, SecretHandView):
            assert DIAL in engine.context.controls.held_buttons
            assert screen.player in get_human_seats(screen.match)
        if any(isinstance(effect, MovePlayed | MoveUndone) for effect in effects):
            assert (
                reduce(statues.apply_line, lines, statues.from_header(header)) == screen.match.game
            )
            assert not render_oled(view).truncated_texts
            assert len(render_strip(view, gesture.timestamp).colours) == 34
    assert move_count >= 8
