"""Checks that the MQTT broker accepts the board's login. It publishes nothing."""

from firmware_host.config import MqttConfig
from firmware_host.devices.broker import BrokerConnection, BrokerError
from firmware_host.doctor.findings import Findings, make_failure, make_note, make_ok
from firmware_host.doctor.machine import Installation


def check_broker(installation: Installation) -> Findings:
    config = installation.config.mqtt
    if config.url is None:
        if config != MqttConfig():
            yield make_note("it is off, because [mqtt] has no url")
        return
    try:
        # The broker assigns the client id. The daemon's id would end the daemon's session.
        BrokerConnection(config).disconnect()
    except BrokerError as error:
        yield make_failure(f"the broker at {config.url}: {error}", error.fix)
    else:
        yield make_ok(f"the broker at {config.url} accepts the connection")
