"""The state and the events of each game, as the publisher hands them to its worker."""

import json

import pytest

from firmware_host.config import MqttConfig
from firmware_host.daemon import mqtt_publisher
from firmware_host.engine.game_status import GameStatus
from firmware_host.engine.party.participants import assign_seats
from firmware_host.engine.party.people import Person
from firmware_host.rules.tickle import Face
from tests.board import BACK, BLUE, ORANGE, RED
from tests.games.fishbowl import helpers as fishbowl
from tests.games.polka import helpers as polka
from tests.games.statues import helpers as statues
from tests.games.tickle import helpers as tickle

IDLE_STATE = {"game": None, "positions": [], "turn": None, "winner": None, "timer": None}


class FakeWorker:
    def __init__(self):
        self.states, self.events = [], []

    def submit_messages(self, state, events):
        self.states.append(json.loads(state.payload))
        payloads = [json.loads(event.payload) for event in events]
        self.events += [(payload["event_type"], payload["seat"]) for payload in payloads]

    def close(self):
        pass


def attach_publisher(board):
    mqtt_publisher.MqttPublisher(MqttConfig()).attach_to_daemon(board.daemon)
    board.advance_clock(0.1)


@pytest.fixture
def worker(board, monkeypatch):
    worker = FakeWorker()
    monkeypatch.setattr(mqtt_publisher, "BrokerWorker", lambda *arguments: worker)
    attach_publisher(board)
    return worker


def test_expired_timer_reports_each_stage_once(board, worker):
    board.start_game()
    board.play_turn(None)
    assert worker.events[1:] == [("timer_started", BLUE), ("half_time", BLUE), ("time_up", BLUE)]
    timers = [state["timer"] for state in worker.states if state["timer"]]
    assert [timer["remaining"] for timer in timers] == list(range(60, -1, -1))
    assert timers[-1] == {"duration": 60, "remaining": 0, "running": False}


def test_paused_timer_reports_start_when_it_continues(board, worker):
    board.start_game()
    board.prepare_turn()
    board.press_button(RED)
    board.press_button(BACK)
    assert worker.states[-1]["timer"]["running"] is False
    board.press_button(BACK)
    assert worker.events[1:] == [("timer_started", BLUE)] * 2


def test_win_and_undo_are_reported(board, worker):
    board.start_game(positions=[32, 0])
    board.play_turn(BLUE)
    assert worker.events[-2:] == [("scored", BLUE), ("game_won", BLUE)]
    assert (worker.states[-1]["winner"], worker.states[-1]["turn"]) == (BLUE, None)
    board.press_button(BACK)
    assert worker.events[-2:] == [("game_won", BLUE), ("undone", None)]
    assert worker.states[-1]["winner"] is None


@pytest.mark.parametrize("position", [3, 32])
def test_restart_repeats_no_event(board, worker, position):
    board.start_game(positions=[position, 5])
    board.play_turn(BLUE)
    positions = worker.states[-1]["positions"]
    board.cut_power()
    worker.events.clear()
    worker.states.clear()
    attach_publisher(board)
    board.press_button(RED)
    assert positions in [state["positions"] for state in worker.states]
    assert worker.events == []


def test_adult_game_reports_no_name_or_term(board, worker):
    statues.unlock_adult_content(board)
    header = assign_seats([(Person("ann", "Ann"), BLUE)]).to_header()
    board.start_game(adult=True, positions=[3, 5], **header)
    board.play_turn(BLUE)
    assert worker.events[-1] == ("hit", ORANGE)
    assert worker.states[-1] == IDLE_STATE | {"game": "activity", "positions": [5, 4], "turn": 1}


def test_fishbowl_reports_timer_and_score(board, worker):
    fishbowl.start_game(board)
    fishbowl.play_run(board, 2)
    event_types = ["game_started", "timer_started", "half_time", "time_up", "scored"]
    assert [event_type for event_type, _seat in worker.events] == event_types
    assert worker.states[-1]["positions"][worker.events[-1][1]] > 0


def test_statues_reports_hand_sizes(board, worker):
    statues.start_game(board)
    hands = board.daemon.engine.screen.base_screen.match.game.hands
    assert worker.states[-1]["positions"] == list(map(len, hands))


def test_polka_reports_nothing(board, worker):
    polka.start_timer(board)
    for _ in range(20):
        polka.advance_game(board)
    assert (worker.states, worker.events) == ([IDLE_STATE], [])


def test_tickle_reports_feather_when_it_is_displayed(board, worker):
    tickle.start_game_at_encounter(board, own_dice=True)
    tickle.enter_throw_result(board, Face.TICKLE)
    assert worker.events == [("game_started", None), ("scored", 1)]
    assert worker.states[-1]["positions"] == [0, 1]


def replace_status_builder(board, monkeypatch, build_status):
    monkeypatch.setitem(vars(board.daemon.engine.context.game.load()), "build_status", build_status)
    board.advance_clock(0.1)


def test_game_without_status_reports_referee_summary(board, worker, monkeypatch):
    board.start_game()
    replace_status_builder(board, monkeypatch, None)
    assert worker.states[-1] == IDLE_STATE | {"game": "activity", "turn": BLUE}


def test_text_in_status_is_logged_and_not_published(board, worker, monkeypatch, caplog):
    board.start_game()
    board.suppress_errors = True
    replace_status_builder(board, monkeypatch, lambda screen, context: GameStatus(("secret",)))
    assert worker.states[-1] == IDLE_STATE
    assert "Expected `int`" in caplog.text
