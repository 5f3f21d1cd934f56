"""Publishes what an integration may see over MQTT; see docs/mqtt.md."""

import hashlib
from collections.abc import Iterator

import msgspec

from firmware_host.config import MqttConfig
from firmware_host.daemon.loop import Daemon
from firmware_host.devices.broker import Message
from firmware_host.devices.broker_worker import BrokerWorker
from firmware_host.engine.pages.integration import (
    EventType,
    StatusView,
    build_status_view,
    list_events,
)
from firmware_host.engine.viewer import Viewer, ViewerKind

DISCOVERY_PREFIX = "homeassistant"
_VIEWER = Viewer(ViewerKind.INTEGRATION)
_SENSORS: frozendict[str, dict[str, object]] = frozendict(
    game={
        "icon": "mdi:dice-multiple",
        "value_template": "{{ value_json.game }}",
        "json_attributes_template": "{{ {'positions': value_json.positions} | tojson }}",
    },
    turn={"icon": "mdi:account-arrow-right", "value_template": "{{ value_json.turn }}"},
    winner={"icon": "mdi:trophy", "value_template": "{{ value_json.winner }}"},
    timer={
        "device_class": "duration",
        "unit_of_measurement": "s",
        "suggested_display_precision": 0,
        "value_template": "{{ value_json.timer.remaining if value_json.timer else None }}",
    },
)


class MqttPublisher:
    """A daemon observer. It only hands messages to a worker thread."""

    def __init__(self, config: MqttConfig) -> None:
        self._prefix = prefix = config.topic_prefix
        self._status: StatusView | None = None
        # A stable client id makes the broker end a half-open session, and publish its will, before
        # the next session publishes "online".
        device_id = f"partyboard_{hashlib.blake2s(prefix.encode(), digest_size=4).hexdigest()}"
        online = Message(f"{prefix}/availability", b"online", is_retained=True)
        birth_messages = (*_iter_discovery_messages(prefix, device_id), online)
        will = online._replace(payload=b"offline")
        self._worker = BrokerWorker(config, device_id, birth_messages, will)

    def attach_to_daemon(self, daemon: Daemon) -> None:
        daemon.observers.append(self)
        daemon.add_cleanup(self._worker.close)

    def __call__(self, daemon: Daemon, now: float) -> None:
        try:
            status = build_status_view(daemon.engine, _VIEWER)
            events = list_events(self._status or StatusView(), status, daemon.effects)
        except Exception as error:  # a game's faulty report must not stop the board
            daemon.engine.report_error(error)
            status, events = StatusView(), []
        if events or status != self._status:
            self._status, encode = status, msgspec.json.encode
            self._worker.submit_messages(
                Message(f"{self._prefix}/state", encode(status.to_json()), is_retained=True),
                [
                    Message(f"{self._prefix}/event", encode(event), is_retained=False)
                    for event in events
                ],
            )


def _iter_discovery_messages(prefix: str, device_id: str) -> Iterator[Message]:
    """Yield the configuration of each Home Assistant entity."""

    def build_message(platform: str, key: str, options: dict[str, object]) -> Message:
        payload = {
            "name": key.capitalize(),
            "unique_id": f"{device_id}_{key}",
            "availability_topic": f"{prefix}/availability",
            "device": {"identifiers": [device_id], "name": prefix, "model": "partyboard"},
            "origin": {"name": "partyboard"},
        }
        topic = f"{DISCOVERY_PREFIX}/{platform}/{device_id}/{key}/config"
        return Message(topic, msgspec.json.encode(payload | options), is_retained=True)

    yield build_message(
        "event", "event", {"state_topic": f"{prefix}/event", "event_types": list(EventType)}
    )
    for key, sensor_options in _SENSORS.items():
        options = {**sensor_options, "state_topic": f"{prefix}/state"}
        if "json_attributes_template" in options:
            options["json_attributes_topic"] = f"{prefix}/state"
        yield build_message("sensor", key, options)
