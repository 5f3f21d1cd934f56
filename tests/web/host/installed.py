"""An installed board: the real daemon and pages, with a fake root helper."""

import json
import socketserver
import tempfile
import threading
from contextlib import ExitStack
from dataclasses import asdict
from pathlib import Path

from firmware_host.appliance.client import SystemClient, SystemStatus
from firmware_host.config import parse_config
from firmware_host.daemon.system_monitor import POLL_INTERVAL_SECONDS, SystemMonitor
from firmware_host.web.installation import Installation
from tests.board import BoardHarness
from tests.web.party.harness import PartyHarness

HOTSPOT = SystemStatus("hotspot", "partyboard-mwmw", "k7mwq2xw9m", nearby=("Home", "Next door"))


class InstalledBoard(ExitStack):
    """`root_requests` records requests to root, which replies to each with `root_error`."""

    def __init__(self, config=""):
        super().__init__()
        # Socket paths must be short.
        directory = Path(self.enter_context(tempfile.TemporaryDirectory()))
        self.root_requests, self.root_error, self.restarted = [], None, threading.Event()
        self.system = SystemClient(directory / "status.json", directory / "root")
        self.config = directory / "config.toml"
        self.config.write_text(f"{config}\n[web]\nat_start = true\n")
        self._start_fake_root()
        self.board = BoardHarness(directory / "state", parse_config(self.config.read_bytes()))
        self.enter_context(self.board).power_on()
        self.board.daemon.observers.append(SystemMonitor(self.system))
        installation = Installation(True, self.config, self.system, self.restarted.set)
        self.party = self.enter_context(PartyHarness(self.board, installation=installation))

    def set_system_status(self, status):
        self.system.status_file.write_text(json.dumps(asdict(status)))
        self.board.advance_clock(POLL_INTERVAL_SECONDS + 0.5)
        get_context = lambda: self.board.daemon.engine.context  # noqa: E731
        self.party.wait_until(
            lambda: bool(get_context().status.system.wifi_qr_code) == (status.mode == "hotspot")
        )
        self.board.advance_clock(0.5)

    def _start_fake_root(self):
        installed = self

        class FakeRootHandler(socketserver.StreamRequestHandler):
            def handle(self):
                installed.root_requests.append(json.loads(self.rfile.readline()))
                self.wfile.write(json.dumps({"refusal": installed.root_error}).encode() + b"\n")

        server = socketserver.UnixStreamServer(str(self.system.request_socket), FakeRootHandler)
        self.enter_context(server)
        threading.Thread(target=server.serve_forever, args=[0.02], daemon=True).start()
        self.callback(server.shutdown)
