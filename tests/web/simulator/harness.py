"""The simulator with the real drivers, and a fake daemon that records each gesture."""

import asyncio
import queue
import threading
import time
from contextlib import ExitStack

from aiohttp import web

from firmware_host.board.debounce import Debouncer, Edge
from firmware_host.board.gestures import DialTurn
from firmware_host.config import parse_config
from firmware_host.devices.hardware import Hardware
from firmware_host.virtual.board import VirtualBoard
from firmware_host.web.security_middleware import create_secured_app
from firmware_host.web.simulator.cables import Cables
from firmware_host.web.simulator.routes import add_simulator_routes

TIMEOUT_SECONDS = 20


def wait_until(get_value, expected=True):
    """Poll `get_value` until it returns `expected`, and fail after `TIMEOUT_SECONDS`."""
    deadline = time.monotonic() + TIMEOUT_SECONDS
    while (actual := get_value()) != expected and time.monotonic() < deadline:
        time.sleep(0.02)
    assert actual == expected


class FakeDaemon:
    def __init__(self, board, gestures):
        self._inbox = queue.SimpleQueue()
        self._gestures = gestures
        self.hardware = Hardware(board.config, self._inbox.put, pin_factory=board.pin_factory)
        self._debouncer = Debouncer(
            board.config.dial, self.hardware.read_levels(), time.monotonic()
        )
        self.saved = None

    def stop(self, *, save=True):
        self.saved = save
        self._inbox.put(None)

    def inject_crash(self):
        self._inbox.put(RuntimeError("a bug"))

    def run(self):
        with self.hardware:
            while self.saved is None:
                for gesture in self._read_gestures():
                    if isinstance(gesture, DialTurn):
                        self._gestures.put(f"turn {gesture.clicks}")
                    else:
                        self._gestures.put(f"{type(gesture).__name__.lower()} {gesture.button}")

    def _read_gestures(self):
        deadline = self._debouncer.deadline
        try:
            event = self._inbox.get(timeout=deadline and max(deadline - time.monotonic(), 0))
        except queue.Empty:
            return self._debouncer.flush_settled(deadline)
        if isinstance(event, Exception):
            raise event
        return self._debouncer.feed_edge(event) if isinstance(event, Edge) else []


class SimulatorHarness(ExitStack):
    def __init__(self, config=""):
        super().__init__()
        self.board = self.enter_context(VirtualBoard(parse_config(config.encode())))
        self.cables = Cables(self.board, self._create_daemon)
        self.daemons, self.boot_error, self.port = [], None, 0
        self._gestures = queue.SimpleQueue()
        self._loop = asyncio.new_event_loop()
        thread = threading.Thread(target=self._loop.run_forever)
        thread.start()
        self.callback(self._loop.close)
        self.callback(thread.join)
        self.callback(self._loop.call_soon_threadsafe, self._loop.stop)
        self.run_coroutine(self.cables.power_on())
        self.callback(lambda: self.run_coroutine(self.cables.power_off(save=True)))
        self.start_server()
        self.callback(self.stop_server)

    @property
    def url(self):
        return f"http://127.0.0.1:{self.port}/"

    @property
    def hardware(self):
        return self.daemons[-1].hardware

    def run_coroutine(self, coroutine):
        return asyncio.run_coroutine_threadsafe(coroutine, self._loop).result(TIMEOUT_SECONDS)

    def start_server(self):
        self.app = create_secured_app()
        add_simulator_routes(self.app, self.board, self.cables, {"Rules": "/rules"})
        self._runner = web.AppRunner(self.app)
        self.run_coroutine(self._runner.setup())
        self.run_coroutine(web.TCPSite(self._runner, "127.0.0.1", self.port).start())
        self.port = self._runner.addresses[0][1]

    def stop_server(self):
        self.run_coroutine(self._runner.cleanup())

    def assert_gestures(self, *expected):
        """Assert that the next gestures decoded by the driver equal `expected`."""
        assert [self._gestures.get(timeout=TIMEOUT_SECONDS) for _ in expected] == list(expected)

    def _create_daemon(self):
        if self.boot_error:
            raise self.boot_error
        self.daemons.append(FakeDaemon(self.board, self._gestures))
        return self.daemons[-1]
