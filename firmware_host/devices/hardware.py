"""A facade over the board's devices that never blocks the daemon on device I/O."""

import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from threading import Event
from typing import Any, Self

from PIL import Image

from firmware_host.board.debounce import Edge
from firmware_host.board.usb_keys import KeyEvent
from firmware_host.config import Config, OledConfig
from firmware_host.devices.buzzer import Buzzer
from firmware_host.devices.colour import RGB, PixelEncoder
from firmware_host.devices.health import HealthEvent
from firmware_host.devices.oled import Oled
from firmware_host.devices.pins import Pins
from firmware_host.devices.strip import SerialStrip
from firmware_host.devices.strip_factory import create_strip_drivers
from firmware_host.devices.usb import UsbInput
from firmware_host.devices.worker import DeviceWorker, OutputDriver, stop_workers

PORT_RELEASE_TIMEOUT_SECONDS = 10.0


class Hardware:
    """Calls `post_event` from any thread with each raw edge and each device health change.

    With `threaded=False` no worker is started, and the caller must call `poll` instead.
    """

    def __init__(
        self,
        config: Config,
        post_event: Callable[[Edge | KeyEvent | HealthEvent], None],
        *,
        clock: Callable[[], float] = time.monotonic,
        pin_factory: Any = None,
        threaded: bool = True,
    ) -> None:
        self._clock = clock
        self._pins = Pins(config, post_event, clock, pin_factory)
        self._buzzer = Buzzer(self._pins.buzzer)
        self._encoder = PixelEncoder(config.strip)
        self._strip, strip_devices = create_strip_drivers(config.strip, post_event, clock)
        self._oled = Oled(config.oled, post_event, clock)
        devices: list[OutputDriver] = [self._buzzer] if self._pins.buzzer is not None else []
        devices += strip_devices
        if config.oled.fitted:
            devices.append(self._oled)
        self._unthreaded_devices = [] if threaded else devices
        self._workers = {device: DeviceWorker(device, clock) for device in devices if threaded}
        # With emulated pins, the host's keyboard does not belong to the board.
        reads_usb = config.usb.fitted and threaded and pin_factory is None
        self._usb = UsbInput(post_event, clock) if reads_usb else None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    @property
    def is_input_alive(self) -> bool:
        """False once edges can no longer arrive."""
        return self._pins.is_alive and (self._usb is None or self._usb.is_alive())

    def read_levels(self) -> dict[str, bool]:
        """Return whether each fitted input line is high (contact open)."""
        return self._pins.read_levels()

    def show_image(self, image: Image.Image) -> None:
        """Show a 128×64 image of mode "1". It is copied, so the caller may reuse it."""
        self._oled.show_image(image)
        self._wake_worker(self._oled)

    def set_oled_brightness(self, level: float) -> None:
        """Set the contrast as a fraction `level` of the configured one; 0 turns the OLED off."""
        self._oled.set_brightness(level)
        self._wake_worker(self._oled)

    def reconfigure_oled(self, oled_config: OledConfig) -> None:
        self._oled.reconfigure(oled_config)
        self._wake_worker(self._oled)

    def set_led_colours(self, colours: Sequence[RGB]) -> None:
        """Set the sRGB colour of each position, from start to finish."""
        if self._strip.set_pixels(self._encoder.encode_frame(colours)):
            self._wake_worker(self._strip)

    @contextmanager
    def release_strip_port(self) -> Iterator[None]:
        """Close the strip's port for another program. Blocks: do not call on the main thread."""
        if not isinstance(self._strip, SerialStrip):  # WLED on the network holds no port
            yield
            return
        self._strip.release_request = port_released = Event()
        try:
            self._wake_worker(self._strip)
            is_polled = self._strip in (*self._workers, *self._unthreaded_devices)
            if is_polled and not port_released.wait(PORT_RELEASE_TIMEOUT_SECONDS):
                raise TimeoutError(
                    f"the strip's port was not closed within {PORT_RELEASE_TIMEOUT_SECONDS} s"
                )
            yield
        finally:
            self._strip.release_request = None
            self._wake_worker(self._strip)

    def play_sound(self, pattern: tuple[float, ...]) -> None:
        """Play `pattern` (alternating on and off seconds), replacing the current sound."""
        self._buzzer.play_pattern(pattern, self._clock())
        self._wake_worker(self._buzzer)

    def poll(self, now: float) -> float | None:
        """With `threaded=False`, run the devices' due work and return the next deadline."""
        deadlines = [device.poll(now) for device in self._unthreaded_devices]
        return min((deadline for deadline in deadlines if deadline is not None), default=None)

    def close(self) -> None:
        """Turn all outputs off, with a short timeout for a device that hangs."""
        self._buzzer.close()
        if self._usb:
            self._usb.stop()
        while self._unthreaded_devices:
            self._unthreaded_devices.pop(0).close()
        workers, self._workers = self._workers.values(), {}
        stop_workers(workers)
        self._pins.close()

    def _wake_worker(self, device: OutputDriver) -> None:
        if worker := self._workers.get(device):
            worker.wake()
