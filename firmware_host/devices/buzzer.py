"""Driver that plays on/off patterns on an active buzzer."""

import logging
import threading
from itertools import accumulate
from typing import Any

log = logging.getLogger(__name__)


class Buzzer:
    def __init__(self, output: Any) -> None:
        self._output = output  # a gpiozero `OutputDevice`, or None if no buzzer is fitted
        self._lock = threading.Lock()
        self._toggle_times: list[float] = []
        self._is_on = False

    def play_pattern(self, pattern: tuple[float, ...], now: float) -> None:
        """Start `pattern` immediately on the caller's thread; setting a pin does not block."""
        with self._lock:
            self._toggle_times = list(accumulate(pattern, initial=now))[1:]
        self.poll(now)

    def poll(self, now: float) -> float | None:
        with self._lock:
            toggle_count = sum(toggle_time <= now for toggle_time in self._toggle_times)
            is_playing = toggle_count < len(self._toggle_times)
            self._set_output(is_playing and toggle_count % 2 == 0)
            return self._toggle_times[toggle_count] if is_playing else None

    def close(self) -> None:
        with self._lock:
            self._toggle_times = []
            self._set_output(False)
            self._output = None

    def _set_output(self, is_on: bool) -> None:
        if self._output is not None and is_on != self._is_on:
            self._is_on = is_on
            try:
                self._output.value = is_on
            except Exception as error:
                log.warning("buzzer: disabled after a write error (%s)", error)
                self._output = None
