"""Serial strip driver: sends the latest pixels to the bridge as Adalight frames."""

import errno
import os
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

import serial

from firmware_host.config import StripConfig
from firmware_host.devices.health import NOT_CONNECTED, HealthEvent, ReconnectingDevice

DEVICE_DIRECTORY = Path("/dev")
USB_SERIAL_PREFIXES = ("ttyUSB", "ttyACM")

KEEP_ALIVE_SECONDS = 1.05
"""Above 1 s, so that a keep-alive never precedes and delays a countdown's next frame."""
REPEAT_DELAY_SECONDS = 0.020
"""USB can coalesce frames, making the bridge miss one, so a burst's last frame is resent."""
BOOTLOADER_SECONDS = 2.0
"""Opening the port resets an Arduino, and a stream of bytes can keep it in its bootloader."""
GREETING_POLL_SECONDS = 0.1
WRITE_TIMEOUT_SECONDS = 0.25
SECONDS_PER_LED = 30e-6
LATCH_SECONDS = 300e-6


class PortNotFoundError(Exception):
    pass


def build_adalight_frame(pixels: bytes) -> bytes:
    high, low = divmod(len(pixels) // 3 - 1, 256)
    return b"Ada" + bytes((high, low, high ^ low ^ 0x55)) + pixels


def compute_frame_seconds(led_count: int, baud: int) -> float:
    """Return a frame's transmission time plus its output time, when the bridge cannot read."""
    return (6 + 3 * led_count) * 10 / baud + led_count * SECONDS_PER_LED + LATCH_SECONDS


def list_usb_serial_ports() -> list[str]:
    return sorted(
        str(path) for prefix in USB_SERIAL_PREFIXES for path in DEVICE_DIRECTORY.glob(f"{prefix}*")
    )


def find_port(config: StripConfig) -> str:
    """Return the configured port, or else the only USB serial adapter."""
    ports = [config.port] if config.port else list_usb_serial_ports()
    if len(ports) > 1:
        raise PortNotFoundError("several USB serial adapters; set [strip] port")
    if not ports:
        raise PortNotFoundError(NOT_CONNECTED)
    return ports[0]


class SerialStrip(ReconnectingDevice):
    name = "strip"
    retry_delay_seconds = 0.8

    def __init__(
        self,
        config: StripConfig,
        post_event: Callable[[HealthEvent], None],
        clock: Callable[[], float],
    ) -> None:
        super().__init__(post_event, clock)
        self._config = config
        self._blank_frame = build_adalight_frame(bytes(3 * config.led_count))
        self._frame_seconds = compute_frame_seconds(config.led_count, config.baud)
        self._port: serial.SerialBase | None = None
        self._target_frame: bytes | None = None
        self._sent_frame: bytes | None = None
        self._is_frame_truncated = False
        self._busy_until = self._resend_deadline = float("-inf")
        self._boot_deadline = self._drain_deadline = float("-inf")

    def set_pixels(self, pixels: bytes) -> bool:
        """Set the target frame, replacing any not yet sent. Return whether it changed."""
        previous_frame, self._target_frame = self._target_frame, build_adalight_frame(pixels)
        return self._target_frame != previous_frame

    def _update_device(self, now: float) -> float | None:
        port = self._port or self._connect()
        frame = self._target_frame
        if frame is None:
            return None
        if now < self._busy_until:
            return self._busy_until if frame != self._sent_frame else self._resend_deadline
        if self._is_frame_truncated:
            # Stock bridges wait indefinitely for the rest of a frame, so pad it with zeros.
            self._write_bytes(port, bytes(len(frame)))
            self._is_frame_truncated = False
            return self._busy_until
        if now < self._boot_deadline and self._sent_frame is not None:
            if b"Ada" not in port.read(port.in_waiting):  # type: ignore[attr-defined]
                return min(now + GREETING_POLL_SECONDS, self._boot_deadline)
            self._boot_deadline = self._resend_deadline = now
        if frame != self._sent_frame or now >= self._resend_deadline:
            self._send_frame(port, frame, now)
        return self._resend_deadline

    def _send_frame(self, port: serial.SerialBase, frame: bytes, now: float) -> None:
        in_burst = frame != self._sent_frame and now < self._busy_until + self._frame_seconds / 2
        self._write_bytes(port, frame)
        self._sent_frame = frame
        self._resend_deadline = max(
            now + (REPEAT_DELAY_SECONDS if in_burst else KEEP_ALIVE_SECONDS), self._busy_until
        )
        if now < self._boot_deadline:
            self._resend_deadline = max(now + GREETING_POLL_SECONDS, self._busy_until)
        elif now >= self._drain_deadline:
            port.reset_input_buffer()  # type: ignore[attr-defined]
            self._drain_deadline = now + KEEP_ALIVE_SECONDS

    def _write_bytes(self, port: serial.SerialBase, data: bytes) -> None:
        try:
            port.write(data)
        except Exception:
            self._is_frame_truncated = True
            raise
        self._busy_until = self._clock() + self._frame_seconds

    def _connect(self) -> serial.SerialBase:
        port_name = find_port(self._config)
        self._port = serial.serial_for_url(
            port_name,
            baudrate=self._config.baud,
            timeout=0,
            write_timeout=WRITE_TIMEOUT_SECONDS,
            exclusive=True,
        )
        resets_on_open = Path(os.path.realpath(port_name)).name.startswith(USB_SERIAL_PREFIXES)
        self._boot_deadline = (
            self._clock() + BOOTLOADER_SECONDS if resets_on_open else float("-inf")
        )
        self._sent_frame = None
        return self._port

    def _describe_error(self, error: Exception) -> str:
        error_number = getattr(error, "errno", None)
        if isinstance(error, PortNotFoundError):
            return str(error)
        if isinstance(error, ValueError):
            return "bad [strip] port or baud"
        if isinstance(error, serial.SerialTimeoutException):
            return "takes no data"
        if error_number in (errno.EACCES, errno.EPERM):
            return "no permission; join the group dialout"
        if error_number in (errno.EBUSY, errno.EAGAIN):
            return "port held by another program"
        return NOT_CONNECTED

    def _switch_off(self) -> None:
        if self._port is not None:
            time.sleep(min(max(self._busy_until - self._clock(), 0), self._frame_seconds))
            self._port.write(self._blank_frame)
            self._port.flush()

    def _disconnect(self) -> None:
        port, self._port = self._port, None
        if port is None:
            return
        if self._is_frame_truncated:
            # Otherwise close() blocks for up to 30 s on bytes that cannot be sent.
            with suppress(Exception):
                port.reset_output_buffer()  # type: ignore[attr-defined]
        with suppress(Exception):
            port.close()
