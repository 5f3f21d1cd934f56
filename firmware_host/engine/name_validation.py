"""Validates the name that a person types."""

from firmware_host.engine.party.names import count_letters, normalize_name, sanitize_text
from firmware_host.engine.screen import ActionRejectedError
from firmware_host.locales import _

MAX_PERSON_NAME_LENGTH = 20  # letters; the OLED truncates a name where it does not fit
MAX_CODE_POINTS = 48


def validate_name(raw_text: str) -> str:
    name = sanitize_text(raw_text)
    is_too_long = count_letters(name) > MAX_PERSON_NAME_LENGTH or len(name) > MAX_CODE_POINTS
    if is_too_long or not normalize_name(name):
        raise ActionRejectedError(
            _("A name has 1 to {most} letters.").format(most=MAX_PERSON_NAME_LENGTH)
        )
    return name
