"""Starts and stops the web server with the Phones setting. Server code is imported lazily."""

import errno
import logging
import threading
from concurrent.futures import Future
from pathlib import Path

lazy from aiohttp import web

from firmware_host.daemon.loop import Daemon
from firmware_host.web import ALL_INTERFACES
from firmware_host.web.installation import LAPTOP, Installation
lazy from firmware_host.engine.commands.session import ServerFailed
lazy from firmware_host.web.party.party import Party
lazy from firmware_host.web.server import run_server

log = logging.getLogger(__name__)


class ServerLifecycle:
    """A daemon observer that starts and stops the `ServerThread`."""

    def __init__(
        self,
        port: int,
        state_dir: Path,
        installation: Installation = LAPTOP,
        *,
        interface: str = ALL_INTERFACES,
    ) -> None:
        self._installation = installation
        self._bind_address = interface, port
        self._state_dir = state_dir
        self.server_thread: ServerThread | None = None

    def __call__(self, daemon: Daemon, now: float) -> None:
        server_thread = self.server_thread
        is_serving = server_thread is not None and not server_thread.stop_future.done()
        if daemon.engine.context.status.phones.enabled and not is_serving:
            self.server_thread = ServerThread(
                daemon,
                self._bind_address,
                self._state_dir,
                self._installation,
                previous_thread=server_thread,
            )
            self.server_thread.start()
        elif server_thread and is_serving and not daemon.engine.context.status.phones.enabled:
            server_thread.stop_future.set_result(None)
        elif server_thread and is_serving and server_thread.party:
            server_thread.party.link(daemon, now)


class ServerThread(threading.Thread):
    """Runs the server while phones are on."""

    def __init__(
        self,
        daemon: Daemon,
        bind_address: tuple[str, int],
        state_dir: Path,
        installation: Installation,
        previous_thread: ServerThread | None,
    ) -> None:
        super().__init__(name="pages", daemon=True)
        self.board_daemon = daemon
        self.bind_address = bind_address
        self.state_dir = state_dir
        self.installation = installation
        self.stop_future: Future[None] = Future()
        self.party: Party | None = None
        self.app: web.Application | None = None
        self._previous_thread = previous_thread

    def run(self) -> None:
        if self._previous_thread:
            self._previous_thread.join()  # it is still bound to the port
            self._previous_thread = None
        try:
            run_server(
                self.bind_address,
                self.state_dir,
                self.installation,
                self._on_ready,
                self.stop_future,
            )
        except Exception as error:
            log.error("the web server failed: %s", error, exc_info=not isinstance(error, OSError))
            is_port_in_use = isinstance(error, OSError) and error.errno == errno.EADDRINUSE
            self.board_daemon.post_event(
                ServerFailed(self.bind_address[1] if is_port_in_use else None)
            )

    def _on_ready(self, party: Party, app: web.Application) -> None:
        self.party, self.app = party, app
        party.attach_daemon(self.board_daemon)
