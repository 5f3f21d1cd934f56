"""Renders a View to the hardware, sending only what has changed."""

from collections.abc import Callable
from dataclasses import replace

import msgspec

from firmware_host.board.debounce import Debouncer
from firmware_host.config import Config
from firmware_host.devices.hardware import Hardware
from firmware_host.engine.settings import Calibration
from firmware_host.engine.views import Cue, Heading, Message, OledView, RainbowLights, View
from firmware_host.render.canvas import Canvas
from firmware_host.render.oled import render_oled
from firmware_host.render.strip import render_strip
from firmware_host.render.tones import TONES


class Outputs:
    def __init__(
        self,
        config: Config,
        hardware: Hardware,
        debouncer: Debouncer,
        report_error: Callable[[Exception], None],
    ) -> None:
        self._config = config
        self._hardware = hardware
        self._debouncer = debouncer
        self._report_error = report_error
        self._last_oled_state: object = None
        self._brightness = 1.0
        self._calibration = Calibration()

    def update_strip(self, view: View, now: float) -> float | None:
        """Render `view` to the strip. Return when the strip next changes."""
        try:
            colours, next_frame_at = render_strip(view, now)
        except Exception as error:
            self._report_error(error)
            colours, next_frame_at = render_strip(view._replace(led_view=RainbowLights()), now)
        self._hardware.set_led_colours(colours)
        return next_frame_at

    def update_oled(self, view: View) -> None:
        self._apply_calibration(view.calibration)
        # Pictures are named tuples, so instances of different types can compare equal.
        oled_state = (type(view.oled_view.picture), view.oled_view, view.notice, view.has_warning)
        if oled_state != self._last_oled_state:
            self._last_oled_state = oled_state
            self._hardware.show_image(self._render_canvas(view).image)
        if view.brightness != self._brightness:
            self._brightness = view.brightness
            # Perceived brightness is far from linear.
            self._hardware.set_oled_brightness(view.brightness**4)

    def play_cue(self, cue: Cue) -> None:
        self._hardware.play_sound(TONES[cue])

    def _render_canvas(self, view: View) -> Canvas:
        """Render `view`. If a renderer raises, fall back to the heading and the hint."""
        try:
            return render_oled(view)
        except Exception as error:
            self._report_error(error)
            heading, _picture, hint = view.oled_view
            return render_oled(View(OledView(Heading(heading.text), Message("?"), hint), None))

    def _apply_calibration(self, calibration: Calibration) -> None:
        previous, self._calibration = self._calibration, calibration
        if calibration.dial != previous.dial:
            dial = msgspec.to_builtins(calibration.dial)
            self._debouncer.reconfigure_dial(replace(self._config.dial, **dial))
        if calibration.oled != previous.oled:
            oled = msgspec.to_builtins(calibration.oled)
            self._hardware.reconfigure_oled(replace(self._config.oled, **oled))
