"""Converts raw edges from bouncing contacts into gestures. Pure: all times are passed in.

Library debouncing delays edges or loses releases. Here a change keeps the timestamp of its first
edge, and is emitted once the new level is stable.
"""

from collections.abc import Mapping
from typing import NamedTuple, Protocol

from firmware_host.board.gestures import Button, DialTurn, Gesture, Press, Release
from firmware_host.board.usb_keys import KeyEvent, UsbKey

DIAL_A = "dial_a"
DIAL_B = "dial_b"

PRESS_CONFIRM_SECONDS = 0.004
"""Longer than a crosstalk spike, but too short to be perceived."""
BOUNCE_SECONDS = 0.012
"""A contact that has been open for less than this may still be bouncing."""
MAX_BURST_SECONDS = 0.040
"""A line that chatters for longer starts a new burst, so that it cannot delay other buttons."""
DIAL_BOUNCE_SECONDS = 0.005
USB_BOUNCE_SECONDS = 0.022
"""Cheap USB encoders forward bounces, stretched to one or two 10 ms polls."""

DebouncedEvent = Gesture | KeyEvent


class DialSettings(Protocol):
    @property
    def edges_per_click(self) -> int: ...

    @property
    def reverse(self) -> bool: ...


class Edge(NamedTuple):
    """`line` is a `Button` value, "dial_a" or "dial_b". A closed contact reads low."""

    line: str
    high: bool
    timestamp: float


class _Switch:
    press_confirm_seconds, bounce_seconds = PRESS_CONFIRM_SECONDS, BOUNCE_SECONDS

    def __init__(self, closed: bool, now: float) -> None:
        self.is_pressed = self.closed = closed
        self.first_edge_at: float | None = None
        self.last_edge_at = now

    @property
    def settles_at(self) -> float:
        is_pressing = self.closed and not self.is_pressed
        return self.last_edge_at + (
            self.press_confirm_seconds if is_pressing else self.bounce_seconds
        )

    def feed_edge(self, closed: bool, timestamp: float) -> None:
        if self.closed != closed:
            if self.first_edge_at is None or timestamp - self.first_edge_at > MAX_BURST_SECONDS:
                self.first_edge_at = timestamp
            self.closed, self.last_edge_at = closed, timestamp


class _UsbSwitch(_Switch):
    """USB has no spikes, and a rotary knob reports press and release simultaneously."""

    press_confirm_seconds, bounce_seconds = 0.0, USB_BOUNCE_SECONDS


class _Dial:
    """Tracks the quadrature phase and emits a click at each detent. Chatter cancels out."""

    _CLOCKWISE = ((True, True), (False, True), (False, False), (True, False))

    def __init__(self, config: DialSettings, levels: Mapping[str, bool]) -> None:
        self.levels = {line: levels.get(line, True) for line in (DIAL_A, DIAL_B)}
        self.config = config
        # Detents are where both contacts agree; if they differ at startup, assume open.
        self._detent_phase = 2 if self._get_phase() == 2 else 0
        self._net_edges = 0
        self._last_edge: Edge | None = None
        self.pending_since: float | None = None

    def feed_edge(self, edge: Edge) -> list[Gesture]:
        if self.levels[edge.line] == edge.high:
            return []
        previous_phase, previous_edge, self._last_edge = self._get_phase(), self._last_edge, edge
        self.levels[edge.line] = edge.high
        self._net_edges += 1 if (self._get_phase() - previous_phase) % 4 == 1 else -1
        if (self._get_phase() - self._detent_phase) % self.config.edges_per_click:
            return []
        bounced = (
            previous_edge is not None
            and previous_edge.line == edge.line
            and edge.timestamp - previous_edge.timestamp < DIAL_BOUNCE_SECONDS
        )
        if bounced and self.config.edges_per_click == 1:
            # With one edge per click, only timing distinguishes chatter from a reversal.
            self.pending_since = edge.timestamp if self._net_edges else None
            return []
        return self.emit_clicks(edge.timestamp)

    def emit_clicks(self, timestamp: float) -> list[Gesture]:
        clicks = round(self._net_edges / self.config.edges_per_click)
        self._net_edges, self.pending_since = 0, None
        return [DialTurn(-clicks if self.config.reverse else clicks, timestamp)] if clicks else []

    def _get_phase(self) -> int:
        return self._CLOCKWISE.index((self.levels[DIAL_A], self.levels[DIAL_B]))


class Debouncer:
    """Call `feed_edge` for each pending edge, then `flush_settled`, and again by `deadline`."""

    def __init__(self, dial_config: DialSettings, levels: Mapping[str, bool], now: float) -> None:
        """Lines missing from `levels` are treated as open."""
        self._held_buttons = frozenset(button for button in Button if not levels.get(button, True))
        self._switches: dict[Button | UsbKey, _Switch] = {
            button: _Switch(button in self._held_buttons, now) for button in Button
        }
        self._dial = _Dial(dial_config, levels)
        self._confirmed: list[Press | Release | KeyEvent] = []

    @property
    def held_buttons(self) -> frozenset[Button]:
        """The buttons that are down, including those held at startup."""
        return self._held_buttons

    @property
    def deadline(self) -> float | None:
        """The next time at which `flush_settled` must be called."""
        times = [
            switch.settles_at
            for switch in self._switches.values()
            if switch.first_edge_at is not None
        ]
        if self._dial.pending_since is not None:
            times.append(self._dial.pending_since + DIAL_BOUNCE_SECONDS)
        return min(times, default=None)

    def get_watermark(self, now: float) -> float:
        """Return a lower bound for the timestamps of all future gestures."""
        times = [now, self._dial.pending_since, *self._get_pending_timestamps()]
        times += [gesture.timestamp for gesture in self._confirmed]
        return min(time for time in times if time is not None)

    def feed_edge(self, edge: Edge | KeyEvent) -> list[DebouncedEvent]:
        # Flushing at the edge's own timestamp makes the result independent of processing delay.
        gestures = self.flush_settled(edge.timestamp)
        if isinstance(edge, KeyEvent):
            self._switches.setdefault(edge.key, _UsbSwitch(False, edge.timestamp)).feed_edge(
                edge.down, edge.timestamp
            )
        elif edge.line in (DIAL_A, DIAL_B):
            return [*gestures, *self._dial.feed_edge(edge)]
        else:
            self._switches[Button(edge.line)].feed_edge(not edge.high, edge.timestamp)
        return gestures + self._pop_ready_events()

    def flush_settled(self, now: float) -> list[DebouncedEvent]:
        for source, switch in list(self._switches.items()):
            if switch.first_edge_at is not None and now >= switch.settles_at:
                if switch.closed != switch.is_pressed:
                    self._confirmed.append(
                        _create_event(source, switch.closed, switch.first_edge_at)
                    )
                switch.is_pressed, switch.first_edge_at = switch.closed, None
                if isinstance(source, UsbKey) and not switch.is_pressed:
                    del self._switches[source]
        gestures = self._pop_ready_events()
        pending_since = self._dial.pending_since
        if pending_since is not None and now >= pending_since + DIAL_BOUNCE_SECONDS:
            gestures += self._dial.emit_clicks(pending_since)
        return gestures

    def reconfigure_dial(self, dial_config: DialSettings) -> None:
        """Apply a new direction or `edges_per_click`. The dial should be stationary."""
        self._dial = _Dial(dial_config, self._dial.levels)

    def _get_pending_timestamps(self) -> list[float]:
        return [
            switch.first_edge_at
            for switch in self._switches.values()
            if switch.first_edge_at is not None
        ]

    def _pop_ready_events(self) -> list[DebouncedEvent]:
        """Return confirmed events in timestamp order, up to the first edge of a bouncing switch."""
        if not self._confirmed:
            return []
        limit = min(self._get_pending_timestamps(), default=float("inf"))
        self._confirmed.sort(key=lambda gesture: gesture.timestamp)
        ready: list[DebouncedEvent] = []
        while self._confirmed and self._confirmed[0].timestamp <= limit:
            ready.append(gesture := self._confirmed.pop(0))
            if not isinstance(gesture, KeyEvent):
                self._held_buttons ^= {gesture.button}
        return ready


def _create_event(
    source: Button | UsbKey, down: bool, timestamp: float
) -> Press | Release | KeyEvent:
    if isinstance(source, UsbKey):
        return KeyEvent(source, down, timestamp)
    return Press(source, timestamp) if down else Release(source, timestamp)
