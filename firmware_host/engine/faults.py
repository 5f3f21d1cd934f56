"""Fault identifiers and the messages that the board displays for them."""

from firmware_host.board.gestures import Button
from firmware_host.engine.context import Context
from firmware_host.engine.settings import BoardSettings
from firmware_host.engine.views import Heading, Message, OledView
from firmware_host.locales import N_, _

OLED = "oled"
STRIP = "strip"
RECOVERED = "recovered"
INVALID_SETTINGS = "invalid-settings"
SILENT_FAULTS = frozenset({OLED, RECOVERED})  # these have no warning line
WARNING_ROTATION_SECONDS = 3.0  # display time of the hint and of each warning on the bottom line

BUTTON_NAMES = {
    Button.RED: N_("Red button"),
    Button.DIAL: N_("Dial button"),
    Button.BACK: N_("Back button"),
    Button.TEAM_1: N_("Team button 1"),
    Button.TEAM_2: N_("Team button 2"),
    Button.TEAM_3: N_("Team button 3"),
    Button.TEAM_4: N_("Team button 4"),
}
_STORAGE_WARNINGS = {
    "full": N_("Not saved: disk is full"),
    "read-only": N_("Not saved: disk read-only"),
    "recovering": N_("Not saved: repair running"),
    "newer": N_("Not saved: update needed"),
}


def get_storage_warning(context: Context) -> str:
    """Return why the journal cannot write, or "" if it can."""
    faults = context.status.faults
    return next((_(text) for fault, text in _STORAGE_WARNINGS.items() if fault in faults), "")


def format_warnings(standings: str, context: Context) -> list[str]:
    """Return one line per active fault. A stuck button is in `context.status.faults` as its
    `Button`.
    """
    lines = [warning] if (warning := get_storage_warning(context)) else []
    if STRIP in context.status.faults:
        lines.append(f"{_('No strip')}  {standings}" if standings else _("No strip: USB or Wi-Fi?"))
    if INVALID_SETTINGS in context.status.faults:
        lines += map(
            format_invalid_setting, BoardSettings.find_invalid_keys(context.stored.settings)
        )
    stuck_names = (name for button, name in BUTTON_NAMES.items() if button in context.status.faults)
    return lines + [_("{button} is stuck").format(button=_(name)) for name in stuck_names]


def format_invalid_setting(key: str) -> str:
    return _("Bad setting: {key}").format(key=key)


def is_oled_unavailable(context: Context) -> bool:
    """Return True if the TV mirrors the board's screen, in which case screens must hide secrets."""
    return OLED in context.status.absent_parts | context.status.faults


def get_secret_hint(oled_hint: str, context: Context) -> str:
    return _("Look on your phone") if is_oled_unavailable(context) else oled_hint


def get_fault_notification(fault: str) -> str:
    """Return the one-time notification for the onset of `fault`, or ""."""
    return _("Storage was damaged. All that could be read is kept") if fault == RECOVERED else ""


def get_internal_error_message() -> str:
    return _("That went wrong. Play goes on")


def build_fallback_view() -> OledView:
    message = Message(_("No picture"), _("The buttons still work."))
    return OledView(Heading("partyboard"), message, _("Hold back for the menu"))
