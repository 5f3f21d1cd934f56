"""Polls the root service's Wi-Fi and settings file status, and posts changes to the engine."""

from firmware_host.appliance.client import SystemClient, SystemStatus
from firmware_host.daemon.loop import Daemon
from firmware_host.engine.commands.base import Command
from firmware_host.engine.engine import Engine
from firmware_host.engine.screen import Notify
from firmware_host.engine.screens.home import HomeScreen, ResumeScreen
from firmware_host.engine.screens.welcome import WelcomeScreen, list_problems
from firmware_host.engine.sender import Sender
from firmware_host.engine.system_state import Network, SettingsFileIssue

POLL_INTERVAL_SECONDS = 3.0
MIN_IDLE_SECONDS = 5.0  # without input, before a screen may open automatically


class SystemMonitor:
    """A daemon observer. The status is a small in-memory file, so reading it cannot block."""

    def __init__(self, system: SystemClient) -> None:
        self._system = system
        self._next_poll_at = float("-inf")
        self._booted_at: float | None = None
        self._status: SystemStatus | None = None
        self._last_notified: tuple[object, object] = ((), None)

    def __call__(self, daemon: Daemon, now: float) -> float:
        if self._booted_at is None:
            self._booted_at = daemon.engine.last_activity_at
        if now >= self._next_poll_at:
            self._next_poll_at = now + POLL_INTERVAL_SECONDS
            if (status := self._system.read_status()) and status != self._status:
                self._status = status
                daemon.post_event(
                    SystemChanged(status, self._should_notify(status), self._booted_at)
                )
        return self._next_poll_at

    def _should_notify(self, status: SystemStatus) -> bool:
        """Return whether `status` changed, ignoring the "connecting" mode.

        The hotspot's periodic attempts to join the owner's Wi-Fi must not wake the board.
        """
        previous, network_state = self._last_notified, (status.mode, status.network, status.trouble)
        self._last_notified = (
            status.mistakes,
            previous[1] if status.mode == "connecting" else network_state,
        )
        return self._last_notified != previous


class SystemChanged(Command, frozen=True):
    status: SystemStatus
    should_notify: bool
    booted_at: float

    def apply_to_engine(self, engine: Engine, sender: Sender) -> Engine:
        status, previous = self.status, engine.context.status.system
        system = previous._replace(
            network=Network(
                status.mode,
                status.network,
                status.password,
                status.wanted,
                status.country,
                status.trouble,
                status.nearby,
            ),
            settings_errors=tuple(
                SettingsFileIssue(error.file, error.line, error.cause) for error in status.mistakes
            ),
        )
        engine = engine.with_status(system=system)
        current_problems = list_problems(system)
        new_problems = [
            problem for problem in current_problems if problem not in list_problems(previous)
        ]
        if not self.should_notify or not (current_problems or engine.context.status.phones.enabled):
            return engine
        screen, now = engine.screen, engine.context.now
        is_idle = (
            engine.last_activity_at == self.booted_at
            or now - engine.last_activity_at >= MIN_IDLE_SECONDS
        )
        if isinstance(screen, WelcomeScreen) or (
            is_idle and isinstance(screen, HomeScreen | ResumeScreen)
        ):
            parent_screen = screen.parent_screen if isinstance(screen, WelcomeScreen) else screen
            return engine.apply_remote_transition(WelcomeScreen(parent_screen, cycling_since=now))
        if new_problems:
            return engine.apply_transition(
                screen.with_effects(Notify(f"{new_problems[0].where}: {new_problems[0].text}"))
            )
        return engine
