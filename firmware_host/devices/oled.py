"""OLED driver: displays the latest frame and reconnects after a cable fault."""

from collections.abc import Callable
from contextlib import suppress

from luma.core.error import DeviceNotFoundError, DevicePermissionError
from PIL import Image

from firmware_host.config import OledConfig
from firmware_host.devices.health import NOT_CONNECTED, HealthEvent, ReconnectingDevice
from firmware_host.devices.panel import Panel
from firmware_host.devices.patches import Bitmap, pack_image, rotate_180

CHECK_INTERVAL_SECONDS = 2.0
"""After a brief power loss a panel accepts writes without error but stays off."""
REFRESH_INTERVAL_SECONDS = 60.0
"""Bus noise can corrupt pixels or settings that no partial update would rewrite."""


class Oled(ReconnectingDevice):
    name = "oled"
    retry_delay_seconds = 2.0

    def __init__(
        self,
        config: OledConfig,
        post_event: Callable[[HealthEvent], None],
        clock: Callable[[], float],
    ) -> None:
        super().__init__(post_event, clock)
        self._config = config
        self._target_frame: Bitmap | None = None
        self._brightness = 1.0
        self._panel: Panel | None = None
        self._displayed_frame: Bitmap | None = None
        self._contrast: int | None = None  # None while the panel is off
        self._is_bus_missing = False
        self._is_status_reliable = False  # the status byte is known to track on/off
        self._check_deadline = self._refresh_deadline = self._last_draw_time = float("-inf")

    def show_image(self, image: Image.Image) -> None:
        """Set the target frame to `image`, replacing any frame not yet sent."""
        self._target_frame = pack_image(image)

    def set_brightness(self, level: float) -> None:
        self._brightness = min(max(level, 0.0), 1.0)

    def reconfigure(self, config: OledConfig) -> None:
        self._config = config
        self._retry_deadline = float("-inf")

    def _update_device(self, now: float) -> float:
        panel = self._connect(now)
        pages, level = self._target_frame, self._brightness
        is_check_due = now >= self._check_deadline
        if is_check_due:
            self._check_deadline = now + CHECK_INTERVAL_SECONDS
        if pages is None or level == 0:
            if is_check_due or self._contrast is not None:
                panel.switch_off()
            self._displayed_frame = self._contrast = None
        else:
            contrast = round(panel.config.contrast * level)
            # Switching on again would hide a power loss from the next check.
            if (is_check_due or contrast != self._contrast) and self._needs_redraw(panel, now):
                self._displayed_frame = None
            pages = rotate_180(pages) if panel.config.rotate else pages
            self._update_panel(panel, pages, contrast, now)
        return self._check_deadline

    def _needs_redraw(self, panel: Panel, now: float) -> bool:
        is_refresh_due = (
            now >= self._refresh_deadline and now >= self._last_draw_time + CHECK_INTERVAL_SECONDS
        )
        return is_refresh_due or not (self._is_status_reliable and panel.read_is_on())

    def _update_panel(self, panel: Panel, pages: Bitmap, contrast: int, now: float) -> None:
        is_full_redraw = self._displayed_frame is None
        if is_full_redraw:
            panel.send_init_sequence()
            self._refresh_deadline = now + REFRESH_INTERVAL_SECONDS
        if pages != self._displayed_frame:
            panel.draw_frame(self._displayed_frame, pages)
            self._displayed_frame, self._last_draw_time = pages, now
        if is_full_redraw or contrast != self._contrast:
            panel.switch_on(contrast)
            self._contrast = contrast

    def _connect(self, now: float) -> Panel:
        config = self._config
        if self._panel is not None and self._panel.config == config:
            return self._panel
        self._disconnect()
        self._panel = panel = Panel(config)
        panel.switch_off()
        self._is_status_reliable = panel.read_is_on() is False
        self._displayed_frame = self._contrast = None
        self._check_deadline = now + CHECK_INTERVAL_SECONDS
        return panel

    def _describe_error(self, error: Exception) -> str:
        if isinstance(error, DevicePermissionError):
            return "no permission; join the group i2c"
        if isinstance(error, DeviceNotFoundError) and self._is_bus_missing:
            return f"no I²C bus {self._config.bus}; switch I²C on"
        return NOT_CONNECTED

    def _switch_off(self) -> None:
        if self._panel is not None:
            self._panel.switch_off()

    def _disconnect(self) -> None:
        panel, self._panel = self._panel, None
        self._is_bus_missing = panel is None
        if panel is not None:
            with suppress(OSError):
                panel.close()
