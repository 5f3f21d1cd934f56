"""The daemon and the doctor against a real Mosquitto."""

import json
import socket
import subprocess
import sys
import time

import pytest

from firmware_host.config import parse_config
from firmware_host.daemon.mqtt_publisher import MqttPublisher
from firmware_host.devices import broker as broker_module
from firmware_host.devices import broker_worker
from firmware_host.doctor.findings import Level
from firmware_host.engine.pages.integration import EventType
from tests.board import BACK, BLUE, ORANGE
from tests.doctor.fake_pi import FakePi
from tests.mqtt.mosquitto import LOGIN, PASSWORD, Subscriber, create_certificate
from tests.web.simulator.harness import wait_until

HIT_EVENTS = [("game_started", None), ("timer_started", BLUE), ("scored", BLUE), ("hit", ORANGE)]


@pytest.fixture(autouse=True)
def short_retry_interval(monkeypatch):
    monkeypatch.setattr(broker_worker, "MIN_RETRY_SECONDS", 0.05)
    monkeypatch.setattr(broker_worker, "MAX_RETRY_SECONDS", 0.05)


def attach_publisher(board, config):
    MqttPublisher(parse_config(config.encode()).mqtt).attach_to_daemon(board.daemon)
    board.advance_clock(0.1)


def connect_board(board, subscriber, config):
    attach_publisher(board, config)
    wait_until(subscriber.get_availability, ["online"])


def play_hit(board):
    board.start_game(positions=[3, 5])
    board.play_turn(BLUE)


def test_turn_is_published_and_only_events_are_not_retained(board, broker, subscriber):
    connect_board(board, subscriber, broker.config)
    play_hit(board)
    wait_until(subscriber.get_events, HIT_EVENTS)
    board.daemon.close()
    wait_until(subscriber.get_availability, ["online", "offline"])

    late_subscriber = Subscriber(broker, "late")
    state = {"game": "activity", "positions": [5, 4], "turn": ORANGE, "winner": None, "timer": None}
    wait_until(late_subscriber.get_state, state)
    wait_until(late_subscriber.get_availability, ["offline"])
    wait_until(lambda: len(late_subscriber.messages), 7)  # with 5 discovery messages
    assert late_subscriber.get_events() == []


def test_discovery_names_prefixed_topics_and_all_event_types(board, broker, subscriber):
    attach_publisher(board, broker.config + "topic_prefix = 'home/board'")
    wait_until(lambda: subscriber.get_payloads("home/board/availability"), ["online"])
    event, *sensors = (
        json.loads(message.payload)
        for message in subscriber.messages
        if message.topic.startswith("homeassistant/")
    )
    assert (event["state_topic"], event["event_types"]) == ("home/board/event", list(EventType))
    assert {sensor["state_topic"] for sensor in sensors} == {"home/board/state"}
    assert len({entity["unique_id"] for entity in (event, *sensors)}) == 5


def test_killed_simulator_leaves_last_will(broker, subscriber, tmp_path):
    (tmp_path / "config.toml").write_text(broker.config)
    command = [sys.executable, "-m", "firmware_host", "sim", "--port", "0", "--no-open"]
    command += ["--config", tmp_path / "config.toml", "--state-dir", tmp_path / "state"]
    with subprocess.Popen(command) as process:
        try:
            wait_until(subscriber.get_availability, ["online"])
        finally:
            process.kill()
    wait_until(subscriber.get_availability, ["online", "offline"])


def test_tls_login_publishes_and_logs_rejected_topics(board, broker, subscriber, caplog):
    connect_board(board, subscriber, f"{broker.tls_config}{LOGIN}ca_file = '{broker.ca_file}'")
    play_hit(board)
    wait_until(subscriber.get_events, HIT_EVENTS)
    assert "rejects the topic homeassistant/event/" in caplog.text


def test_refused_login_is_logged_without_password(board, broker, caplog):
    login = LOGIN.replace(PASSWORD, "incorrect")
    attach_publisher(board, f"{broker.tls_config}{login}ca_file = '{broker.ca_file}'")
    wait_until(lambda: "refuses the login" in caplog.text)
    assert "incorrect" not in caplog.text


def test_reconnection_publishes_current_state_and_no_stale_event(board, broker, subscriber):
    connect_board(board, subscriber, broker.config)
    broker.stop_process()
    play_hit(board)
    broker.start_process()
    wait_until(lambda: subscriber.get_state().get("positions"), [5, 4])
    board.press_button(BACK)
    wait_until(subscriber.get_events, [("undone", None)])
    assert subscriber.get_availability()[-1] == "online"


def test_suspended_broker_delays_no_press_and_gets_no_stale_event(
    board, broker, subscriber, monkeypatch
):
    monkeypatch.setattr(broker_module, "RESPONSE_TIMEOUT_SECONDS", 60)
    connect_board(board, subscriber, broker.config)
    with broker.suspend_process():
        started_at = time.monotonic()
        play_hit(board)
        assert board.get_piece_positions() and time.monotonic() - started_at < 30
        monkeypatch.setattr(broker_worker, "MAX_EVENT_AGE_SECONDS", 0.5)
        time.sleep(0.6)
    wait_until(lambda: subscriber.get_state().get("positions"), [5, 4])
    board.press_button(BACK)
    wait_until(subscriber.get_events, [("undone", None)])


def test_acknowledgement_timeout_causes_reconnection(
    board, broker, subscriber, monkeypatch, caplog
):
    connect_board(board, subscriber, broker.config)
    with broker.suspend_process(), monkeypatch.context() as patch:
        patch.setattr(broker_module, "RESPONSE_TIMEOUT_SECONDS", 0.1)
        play_hit(board)
        wait_until(lambda: "no response" in caplog.text)
    wait_until(lambda: subscriber.get_availability()[-2:], ["offline", "online"])
    assert subscriber.get_state()["positions"] == [5, 4] and subscriber.get_events() == []


@pytest.fixture
def run_doctor(tmp_path_factory, monkeypatch):
    pi = FakePi(tmp_path_factory.mktemp("pi"), monkeypatch)

    def run_doctor(config):
        pi.write_config(config)
        findings = list(pi.run_checks())
        assert PASSWORD not in str(findings)
        return [finding for component, finding in findings if component == "MQTT"]

    with pi.exit_stack:
        yield run_doctor


def test_doctor_names_each_fault(broker, subscriber, run_doctor, tmp_path):
    tls_config, trusted_ca = broker.tls_config + LOGIN, f"ca_file = '{broker.ca_file}'"
    other_ca = f"ca_file = '{create_certificate(tmp_path, 'other')}'"
    for config, level, expected_text in [
        (broker.config, Level.OK, "accepts"),
        (tls_config + trusted_ca, Level.OK, "accepts"),
        (tls_config, Level.FAIL, "not trusted"),
        (tls_config + other_ca, Level.FAIL, "not trusted"),
        (tls_config.replace("127.0.0.1", "127.1") + trusted_ca, Level.FAIL, "mismatch"),
        (f"{tls_config}ca_file = '{tmp_path / 'missing'}'", Level.FAIL, "cannot load ca_file"),
        (broker.tls_config + trusted_ca, Level.FAIL, "refuses the login"),
        (tls_config.replace("mqtts:", "mqtt:"), Level.FAIL, "mqtts://"),
        (broker.config.replace("mqtt:", "mqtts:"), Level.FAIL, "mqtt://"),
        (f"[mqtt]\n{LOGIN}", Level.NOTE, "no url"),
    ]:
        (finding,) = run_doctor(config)
        assert finding.level is level and expected_text in finding.text + finding.fix, config
    assert subscriber.messages == []
    assert run_doctor("") == []


def test_doctor_reports_closed_port_and_unresponsive_server(run_doctor, monkeypatch):
    monkeypatch.setattr(broker_module, "RESPONSE_TIMEOUT_SECONDS", 0.1)
    with socket.socket() as server:
        server.bind(("127.0.0.1", 0))
        config = f"[mqtt]\nurl = 'mqtt://127.0.0.1:{server.getsockname()[1]}'"
        assert "Connection refused" in run_doctor(config)[0].text
        server.listen()
        assert "no response" in run_doctor(config)[0].text
