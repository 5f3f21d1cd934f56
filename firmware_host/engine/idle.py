"""Idle stages: without input the board dims, then shows an attract pattern, then sleeps."""

from firmware_host.engine.views import Heading, Message, OledView, RainbowLights, View
from firmware_host.locales import _

DIM_AFTER_SECONDS = 3 * 60.0
ATTRACT_AFTER_SECONDS = 6 * 60.0
SLEEP_AFTER_SECONDS = 20 * 60.0
IDLE_STAGE_SECONDS = (DIM_AFTER_SECONDS, ATTRACT_AFTER_SECONDS, SLEEP_AFTER_SECONDS)
DIMMED_BRIGHTNESS = 0.55


def apply_idle_stage(view: View, idle_stage: int) -> View:
    """Return `view` as displayed after `idle_stage` of the `IDLE_STAGE_SECONDS` have elapsed."""
    if idle_stage == 0:
        return view
    if idle_stage == 1:
        return view._replace(brightness=DIMMED_BRIGHTNESS)
    oled_view = OledView(
        Heading("partyboard"), Message(_("Resting"), icon="moon"), _("Any button wakes me")
    )
    is_asleep = idle_stage == len(IDLE_STAGE_SECONDS)
    led_view = RainbowLights(drifting=not is_asleep)
    return View(
        oled_view,
        led_view,
        brightness=0.0 if is_asleep else DIMMED_BRIGHTNESS,
        calibration=view.calibration,
    )
