"""Sends systemd readiness and watchdog notifications."""

import logging
import os
import socket
from collections.abc import Mapping
from contextlib import suppress

from firmware_host.daemon.loop import Daemon

log = logging.getLogger(__name__)

PINGS_PER_TIMEOUT = 3


class SystemdNotifier:
    """A daemon observer. It runs in the main loop, so a hung loop sends no watchdog pings."""

    def __init__(self, environment: Mapping[str, str]) -> None:
        address = environment["NOTIFY_SOCKET"]
        self._address = f"\0{address[1:]}" if address.startswith("@") else address
        self._ping_interval = _get_watchdog_seconds(environment) / PINGS_PER_TIMEOUT
        self._next_ping_at: float | None = None
        self._ready = self._logged_dead_input = False

    def __call__(self, daemon: Daemon, now: float) -> float | None:
        # Observers run last in a step, so the first frame has been drawn.
        if not self._ready:
            self._ready = self.send_notification("READY=1")
            self._next_ping_at = now + self._ping_interval if self._ping_interval else None
        if self._next_ping_at is not None and now >= self._next_ping_at:
            self._next_ping_at = now + self._ping_interval
            if daemon.hardware.is_input_alive:
                self.send_notification("WATCHDOG=1")
            elif not self._logged_dead_input:
                self._logged_dead_input = True
                log.error("the buttons can no longer be read; the watchdog will restart the board")
        return self._next_ping_at

    def send_notification(self, message: str) -> bool:
        with suppress(OSError), socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as connection:
            connection.setblocking(False)
            connection.sendto(message.encode(), self._address)
            return True
        return False


def _get_watchdog_seconds(environment: Mapping[str, str]) -> float:
    """Return the watchdog timeout, or 0 if it is unset or `WATCHDOG_PID` names another process."""
    microseconds = environment.get("WATCHDOG_USEC", "")
    is_own_pid = environment.get("WATCHDOG_PID") in (None, str(os.getpid()))
    return int(microseconds) / 1e6 if is_own_pid and microseconds.isdecimal() else 0.0
