"""Starts the daemon on real hardware, with the installed service's integrations."""

import logging
import os
import signal
from dataclasses import replace
from pathlib import Path

from firmware_host.appliance import client
from firmware_host.config import Config
from firmware_host.daemon.flasher import BridgeFlasher
from firmware_host.daemon.loop import Daemon
from firmware_host.daemon.system_monitor import SystemMonitor
from firmware_host.daemon.watchdog import SystemdNotifier
from firmware_host.web.installation import Installation
from firmware_host.web.server_lifecycle import ServerLifecycle
lazy from firmware_host.daemon.mqtt_publisher import MqttPublisher

log = logging.getLogger(__name__)

STOP_SIGNALS = (signal.SIGINT, signal.SIGTERM)
POWER_OFF_STATUS_VARIABLE = "PARTYBOARD_POWER_OFF_STATUS"


def start_daemon(config: Config, config_file: Path | None, state_dir: Path) -> Daemon:
    # Block the signals until their handler is set. The worker threads inherit the mask, so
    # later signals always go to the main thread and wake it.
    signal.pthread_sigmask(signal.SIG_BLOCK, STOP_SIGNALS)
    try:
        daemon = Daemon(config, state_dir)
        if config.mqtt.url:
            MqttPublisher(config.mqtt).attach_to_daemon(daemon)
        for signal_number in STOP_SIGNALS:
            signal.signal(signal_number, lambda *_: daemon.stop())
    finally:
        signal.pthread_sigmask(signal.SIG_UNBLOCK, STOP_SIGNALS)
    installation = Installation(has_real_hardware=True, config=config_file)
    if POWER_OFF_STATUS_VARIABLE in os.environ:  # running as the service, which systemd restarts
        installation = replace(installation, system=client.SystemClient(), restart=daemon.stop)
        daemon.observers.append(SystemMonitor(client.SystemClient()))
    if client.BRIDGE_FIRMWARE.exists():
        flasher = BridgeFlasher(config.strip, client.BRIDGE_FLASHER, client.BRIDGE_FIRMWARE)
        flasher.attach_to_daemon(daemon)
    daemon.observers.append(ServerLifecycle(config.web.port, state_dir, installation))
    if os.environ.get("NOTIFY_SOCKET"):
        daemon.observers.append(SystemdNotifier(os.environ))
    return daemon


def request_power_off() -> int:
    """Return the exit code that makes the systemd unit power off; the daemon may not."""
    status = os.environ.get(POWER_OFF_STATUS_VARIABLE, "")
    if status.isdecimal():
        log.info("the game is saved; powering off")
        return int(status)
    log.info(
        "the game is saved. Only the installed service can power the Pi off: "
        "run `sudo poweroff` before you unplug it"
    )
    return 0
