"""Activity's settings form and turn history on the host page."""

from functools import partial

from firmware_host.api import N_, HostForm, _
from firmware_host.games.activity.settings import DURATION_RANGE, ActivitySettings
from firmware_host.games.activity.turn_history import iter_history_rows
from firmware_host.rules.activity.game import TIMER_RANGE
from firmware_host.rules.referee import format_value

_TIMER_RANGE_MESSAGE = N_("The timer must be a whole number from {low} to {high}, not {value}.")
_DURATION_RANGE_MESSAGE = N_(
    "The minutes to finish in must be a whole number from {low} to {high}, not {value}."
)


def _format_range_error(template: str, allowed: range, value: object) -> str:
    return _(template).format(low=allowed[0], high=allowed[-1], value=format_value(value))


HOST_FORM = HostForm(
    settings_type=ActivitySettings,
    field_names=("timer", "minutes", "track"),
    error_formatters={
        "timer": partial(_format_range_error, _TIMER_RANGE_MESSAGE, TIMER_RANGE),
        "minutes": partial(_format_range_error, _DURATION_RANGE_MESSAGE, DURATION_RANGE),
    },
    list_turns=iter_history_rows,
)
