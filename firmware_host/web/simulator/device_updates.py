"""Device state as update messages. A slow page receives only the latest state."""

import asyncio
import threading
import time
from base64 import b64encode
from collections import deque
from collections.abc import AsyncGenerator, Mapping
from contextlib import suppress
from typing import Any

from firmware_host.board.gestures import Button
from firmware_host.config import Config
from firmware_host.devices.colour import GAMMA
from firmware_host.virtual.board import VirtualBoard
from firmware_host.web.simulator.cables import Cables

MIN_FRAME_SECONDS = 1 / 60
COALESCE_SECONDS = 0.004
"""An OLED frame takes several writes. This delay lets the remaining writes arrive."""
MAX_SOUND_AGE_SECONDS = 1.0

Update = dict[str, Any]


def describe_board(config: Config, links: Mapping[str, str]) -> Update:
    return {
        "track": config.game.track,
        "layout": config.strip.compute_layout(),
        "gamma": GAMMA,
        "brightness": config.strip.brightness,
        "buttons": [button for button in Button if button in config.pins.get_input_pins()],
        "links": dict(links),
    }


class DeviceUpdates:
    def __init__(self, board: VirtualBoard, cables: Cables) -> None:
        self._board = board
        self._cables = cables
        self._lock = threading.Lock()
        self._is_buzzing = False
        self._subscribers: set[_Subscriber] = set()
        board.on_change = self._on_change

    async def iter_updates(self) -> AsyncGenerator[Update]:
        """Yield the full state first, then only the keys that have changed."""
        subscriber = _Subscriber()
        with self._lock:
            self._subscribers.add(subscriber)
        previous: Update = {}
        try:
            while True:
                subscriber.changed.clear()
                current = self._get_snapshot()
                update = {
                    key: value for key, value in current.items() if previous.get(key) != value
                }
                previous = current
                if edges := subscriber.pop_edges():
                    update["buzzer"] = edges
                if update:
                    yield update
                await asyncio.sleep(MIN_FRAME_SECONDS - COALESCE_SECONDS)
                await subscriber.changed.wait()
                await asyncio.sleep(COALESCE_SECONDS)
        finally:
            with self._lock:
                self._subscribers.remove(subscriber)

    def _get_snapshot(self) -> Update:
        oled, strip = self._board.oled, self._board.strip
        return {
            "oled": {"pixels": b64encode(oled.get_pixels()).decode(), "contrast": oled.contrast},
            "strip": {"leds": b64encode(strip.get_light_output()).decode()},
            "cables": {"plugged": dict(self._cables.plugged), "fault": self._cables.fault},
        }

    def _on_change(self) -> None:
        """Wake subscribers, from a device thread.

        Buzzer edges are timestamped, because a beep can be shorter than a frame.
        """
        with self._lock:
            was_buzzing, self._is_buzzing = self._is_buzzing, self._board.is_buzzer_on
            for subscriber in self._subscribers:
                if self._is_buzzing != was_buzzing:
                    subscriber.edges.append((time.monotonic(), self._is_buzzing))
                subscriber.wake()


class _Subscriber:
    def __init__(self) -> None:
        self._loop = asyncio.get_running_loop()
        self.changed = asyncio.Event()
        self.edges: deque[tuple[float, bool]] = deque(maxlen=64)

    def wake(self) -> None:
        with suppress(RuntimeError):  # the loop has closed
            self._loop.call_soon_threadsafe(self.changed.set)

    def pop_edges(self) -> list[tuple[float, bool]]:
        edges = [self.edges.popleft() for _ in range(len(self.edges))]
        return [
            (timestamp, is_on)
            for timestamp, is_on in edges
            if not is_on or timestamp > time.monotonic() - MAX_SOUND_AGE_SECONDS
        ]
