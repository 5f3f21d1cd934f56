"""Driver for a networked WLED device: frames are sent by DDP, health is polled by HTTP.

DDP has no acknowledgement. DNS lookups and HTTP requests can each take seconds, so `WledMonitor`
runs both on its own worker and never delays a frame.
"""

import json
import logging
import socket
import struct
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from typing import Any, NamedTuple

from firmware_host.config.strip_target import WledAddress
from firmware_host.devices.health import HealthEvent, ReconnectingDevice

log = logging.getLogger(__name__)

HTTP_PORT = 80
KEEP_ALIVE_SECONDS = 0.8
"""WLED reverts to its own effect after 2.5 s without data; this tolerates two lost packets."""
REPEAT_DELAY_SECONDS = 0.05
"""Wi-Fi drops packets, so an unchanged frame is resent after this delay."""
POLL_INTERVAL_SECONDS = 5.0
HTTP_TIMEOUT_SECONDS = 2.0
MAX_RESPONSE_BYTES = 64 * 1024

_HEADER = struct.Struct("!BBBBIH")  # flags, sequence, data type, destination, offset, length
_VERSION_1, _PUSH, _RGB_24, _DISPLAY = 0x40, 0x01, 0x0B, 1
_MAX_PAYLOAD_BYTES = 480 * 3  # fits one Ethernet frame


class NotWledError(Exception):
    """The host responded, but not with a WLED response."""


class WledInfo(NamedTuple):
    version: str
    led_count: int
    # The active realtime protocol, such as "DDP"; "" for its own effect.
    live_source: str


def build_ddp_packets(pixels: bytes, sequence: int) -> list[bytes]:
    """Split one frame into packets; the last has the push flag. `sequence` cycles 1 to 15."""
    packets = []
    for offset in range(0, len(pixels), _MAX_PAYLOAD_BYTES):
        data = pixels[offset : offset + _MAX_PAYLOAD_BYTES]
        flags = _VERSION_1 | (_PUSH if offset + len(data) == len(pixels) else 0)
        packets.append(_HEADER.pack(flags, sequence, _RGB_24, _DISPLAY, offset, len(data)) + data)
    return packets


def fetch_json(ip: str, path: str) -> Any:
    """GET `path` as JSON. Avoids `http.client`, which would load OpenSSL into the daemon."""
    deadline, response = time.monotonic() + HTTP_TIMEOUT_SECONDS, b""
    with socket.create_connection((ip, HTTP_PORT), HTTP_TIMEOUT_SECONDS) as connection:
        connection.sendall(f"GET {path} HTTP/1.0\r\nHost: {ip}\r\n\r\n".encode())
        while len(response) < MAX_RESPONSE_BYTES and (chunk := connection.recv(MAX_RESPONSE_BYTES)):
            response += chunk
            # WLED may leave the connection open, so the response ends where its JSON does.
            with suppress(ValueError, RecursionError):
                return json.loads(response.partition(b"\r\n\r\n")[2].decode(errors="replace"))
            if time.monotonic() > deadline:
                raise TimeoutError("timed out")
    raise NotWledError


def fetch_info(ip: str) -> WledInfo:
    match fetch_json(ip, "/json/info"):
        case {"ver": str(version), "leds": {"count": int(led_count)}} as info:
            return WledInfo(version, led_count, str(info.get("lm", "")))
    raise NotWledError


class WledStrip:
    """Sends the latest frame once a destination is set. Never blocks."""

    def __init__(self, led_count: int) -> None:
        self._blank_frame = bytes(3 * led_count)
        self._lock = threading.Lock()
        self._socket = socket.socket(socket.AF_INET, socket.SOCK_DGRAM)
        self._socket.setblocking(False)
        self._destination: tuple[str, int] | None = None
        self._target_frame: bytes | None = None
        self._sent_frame: bytes | None = None
        self._sequence = 0
        self._resend_deadline = float("-inf")

    def set_pixels(self, pixels: bytes) -> bool:
        """Set the target frame, replacing any not yet sent. Return whether it changed."""
        previous_frame, self._target_frame = self._target_frame, pixels
        return pixels != previous_frame

    def set_destination(self, destination: tuple[str, int]) -> None:
        with self._lock:
            if destination != self._destination:
                self._destination = destination
                self._send_frame(self._target_frame)

    def poll(self, now: float) -> float:
        with self._lock:
            pixels = self._target_frame
            if pixels != self._sent_frame or now >= self._resend_deadline:
                self._resend_deadline = now + (
                    KEEP_ALIVE_SECONDS if pixels == self._sent_frame else REPEAT_DELAY_SECONDS
                )
                self._sent_frame = pixels
                self._send_frame(pixels)
            return self._resend_deadline

    def close(self) -> None:
        with self._lock:
            self._send_frame(self._blank_frame)
            self._socket.close()

    def _send_frame(self, pixels: bytes | None) -> None:
        if pixels is None or self._destination is None:
            return
        self._sequence = self._sequence % 15 + 1
        with suppress(OSError):  # same as packet loss; the monitor reports outages
            for packet in build_ddp_packets(pixels, self._sequence):
                self._socket.sendto(packet, self._destination)


class WledMonitor(ReconnectingDevice):
    """Resolves the address for a `WledStrip`, again after an outage, and reports health."""

    name = "strip"
    retry_delay_seconds = 1.0

    def __init__(
        self,
        address: WledAddress,
        strip: WledStrip,
        led_count: int,
        post_event: Callable[[HealthEvent], None],
        clock: Callable[[], float],
    ) -> None:
        super().__init__(post_event, clock)
        self._address = address
        self._strip = strip
        self._led_count = led_count
        self._ip: str | None = None
        self._reported_led_count: int | None = None
        self._last_poll_succeeded = False
        self._poll_deadline = float("-inf")

    def _update_device(self, now: float) -> float:
        if now < self._poll_deadline:
            return self._poll_deadline
        if self._ip is None:
            self._ip = socket.gethostbyname(self._address.host)
            self._strip.set_destination((self._ip, self._address.port))
        tolerates_failure, self._last_poll_succeeded = self._last_poll_succeeded, False
        try:
            self._check_led_count(fetch_info(self._ip).led_count)
            self._last_poll_succeeded = True
        except OSError, NotWledError:
            if not tolerates_failure:  # a busy WLED or network occasionally misses a request
                raise
        self._poll_deadline = self._clock() + (
            POLL_INTERVAL_SECONDS if self._last_poll_succeeded else self.retry_delay_seconds
        )
        return self._poll_deadline

    def _check_led_count(self, reported_count: int) -> None:
        if reported_count != self._reported_led_count and reported_count < self._led_count:
            log.warning(
                "strip: WLED is set to %d LEDs; the track needs %d", reported_count, self._led_count
            )
        self._reported_led_count = reported_count

    def _describe_error(self, error: Exception) -> str:
        if isinstance(error, socket.gaierror):
            return f"the network knows no {self._address.host}"
        return f"no WLED answers at {self._address.host}"

    def _switch_off(self) -> None:
        """Do nothing: `WledStrip.close` blanks the strip."""

    def _disconnect(self) -> None:
        self._ip = None
