"""The owner's Wi-Fi settings and the [wifi] section that stores them.

The section resembles TOML but has no escapes, so a password is written verbatim.
"""

import re
from dataclasses import dataclass, fields, replace

from firmware_host.config.validation import find_closest_match
from firmware_host.locales import _
from firmware_host.util.errors import InputError

MAX_SSID_BYTES = 32  # per the Wi-Fi standard

_ASCII_PUNCTUATION = str.maketrans(
    {"“": '"', "”": '"', "„": '"', "‘": "'", "’": "'", "—": "--", "…": "...", "\xa0": " "}
)
_ENTRY = re.compile(r"\s*([\w-]+)\s*=\s*(.*?)\s*")
_QUOTED = re.compile(r"""(?:["“”„«»](.*?)["“”„«»]|['‘’‚](.*?)['‘’])(?:\s+#.*)?""")


@dataclass(frozen=True)
class WifiSettings:
    """An empty `name` means that the board runs its own hotspot."""

    name: str = ""
    password: str = ""
    country: str = ""


WIFI_KEYS = [key.name for key in fields(WifiSettings)]


def normalize_punctuation(text: str) -> str:
    """Undo the smart quotes and dashes that TextEdit and phones substitute in `text`."""
    return text.translate(_ASCII_PUNCTUATION)


def replace_field(wifi: WifiSettings, key: str, value: str) -> WifiSettings:
    """Return `wifi` with `key` set to `value`. Errors omit `value`, because the TV shows them."""
    if "\ufffd" in value:
        raise InputError("this is not UTF-8 text; save the file as UTF-8")
    if re.search(r"[\x00-\x1f\x7f\x85\u2028\u2029\ud800-\udfff]", value):
        raise InputError(
            _("the Wi-Fi's name, password or country has a character that cannot be typed")
        )
    match key:
        case "name":
            if len(value.encode()) > MAX_SSID_BYTES:
                cause = _(
                    "a Wi-Fi's name has at most {most} characters, "
                    "and fewer with letters beyond A to Z"
                )
                raise InputError(cause.format(most=MAX_SSID_BYTES))
            return replace(wifi, name=value)
        case "password":
            value = normalize_punctuation(value)
            if value and not (
                8 <= len(value.encode()) <= 63 or re.fullmatch("[0-9a-fA-F]{64}", value)
            ):
                raise InputError(_("a Wi-Fi's password has 8 to 63 characters"))
            return replace(wifi, password=value)
        case "country":
            if not re.fullmatch("([A-Za-z]{2})?", value := value.strip()):
                raise InputError(_('the country is two letters, such as "DE", "GB" or "US"'))
            return replace(wifi, country=value.upper().replace("UK", "GB"))
    hint = (
        f'did you mean "{suggestion}"?'
        if (suggestion := find_closest_match(key, WIFI_KEYS))
        else None
    )
    raise InputError(f"unknown key in [wifi]; {hint or 'there are ' + ', '.join(WIFI_KEYS)}")


def validate_wifi(name: str, password: str, country: str) -> WifiSettings:
    """Return validated settings from the values of the host page's form."""
    wifi = replace_field(WifiSettings(), "country", country)
    if name:
        wifi = replace_field(replace_field(wifi, "name", name), "password", password)
    format_entries(wifi)  # the values must also round-trip through the settings file
    return wifi


def parse_entry(line: str) -> tuple[str, str]:
    """Return the key and value of `key = "value"`, with any kind of quotes or none."""
    if not (entry := _ENTRY.fullmatch(line)):
        raise InputError('write it as in: name = "My Wi-Fi"')
    key, value = entry[1].lower(), entry[2]
    if quoted := _QUOTED.fullmatch(value):
        return key, quoted[1] or quoted[2] or ""
    if re.search(r"""^["'#]|"$|\s#""", normalize_punctuation(value)):
        raise InputError("put the value between two quotes")
    return key, value


def format_entries(wifi: WifiSettings) -> list[str]:
    lines = {key: f'{key} = "{getattr(wifi, key)}"' for key in WIFI_KEYS}
    for key, line in lines.items():
        if parse_entry(line) != (key, getattr(wifi, key)):
            raise InputError(_("a name or password cannot have a quote, a space and # in a row"))
    return list(lines.values())
