"""partyboard.txt, as users edit and save it."""

import re
import tomllib
from pathlib import Path

import pytest

from firmware_host.appliance.settings_file import SettingsFile
from firmware_host.appliance.wifi import WifiSettings
from firmware_host.config import parse_config

SHIPPED = (Path(__file__).parents[2] / "image/boot/partyboard.txt").read_text()
EDITED = (
    SHIPPED.replace('name = ""', 'name = "Café 5"')
    .replace('password = ""', r'password = "it\'s #1 --"')
    .replace('country = ""', 'country = "se"')
    .replace("# driver", "driver")
)
HOME = WifiSettings("Café 5", r"it\'s #1 --", "SE")


def load_settings_file(text):
    return SettingsFile(text if isinstance(text, bytes) else text.encode(), "partyboard.txt")


def parse_settings(text):
    settings = load_settings_file(text).parse_settings()
    issues = {issue.line: issue.cause for issue in settings.issues}
    return settings.wifi, parse_config(settings.config.encode()), issues


def apply_smart_punctuation(text):
    return re.sub(r'"(.*)"', r"“\1”", text).replace("--", "—").replace("'", "’")


def test_shipped_file_selects_hotspot_and_all_examples_are_valid():
    assert parse_settings(SHIPPED)[::2] == (WifiSettings(), {})
    _, config, issues = parse_settings(re.sub(r"(?m)^# (\w+ = )", r"\1", SHIPPED))
    assert (config.oled.rotate, config.pins.team4, issues) == (180, None, {})


@pytest.mark.parametrize(
    "content",
    [
        EDITED,
        EDITED.replace("\n", "\r\n").encode("utf-8-sig"),
        EDITED.replace("\n", "\r\n").encode("utf-16"),
        EDITED.replace("\n", "\r"),
        apply_smart_punctuation(EDITED),
        EDITED.replace(" = ", "\xa0=\xa0"),
        EDITED.replace("[wifi]", " [Wi-Fi] ").replace("name =", "Name="),
        EDITED.replace('"Café 5"', "Café 5 ").replace('"se"', "'se'  # Sweden"),
    ],
    ids=["plain", "notepad", "utf-16", "cr", "textedit", "no-break", "capitals", "other-quotes"],
)
def test_editor_variants_parse_identically(content):
    wifi, config, issues = parse_settings(content)
    assert (wifi, config.oled.driver, issues) == (HOME, "sh1106", {})


@pytest.mark.parametrize(
    ("invalid_text", "cause"),
    [
        ('[wifi]\npasword = "hunter2hunter2"', 'did you mean "password"'),
        ('[wifi]\npassword = "hunter2"', "8 to 63"),
        ('[wifi]\npassword = "hunter2hunter2', "two quotes"),
        ("[wifi]\npassword = hunter2hunter2 # mine", "two quotes"),
        ("[wifi]\nhunter2hunter2", "write it as in"),
        ('[wifi]\ncountry = "Sweden"', "two letters"),
        (f'[wifi]\nname = "{"x" * 33}"', "at most 32"),
        ('\n[wlan]\npassword = "hunter2hunter2"', "unknown section"),
        ("[pins]\nrde = 4", 'did you mean "red"'),
        ("[game]\nlanguage = de", "in quotes"),
        ("[web]\nport = 80", "1024 or more"),
        ('[pins]\nbackend = "lgpio"', "gpiod"),
        ("[pins]\nchip = 4", "by itself"),
        ('# [wifi]\npassword = "hunter2hunter2"', "belongs under [wifi]"),
        ("\n```toml", "code fence"),
        ("[strip]\nskip = [4, 5\n# a note\nreverse = true", "not valid TOML"),
        ('[game]\ntrack = """\nDEM\nlanguage = "de"', "not valid TOML"),
        ('[game]\ntrack = """\nDEM\nXYZ\n"""', "track"),
    ],
)
def test_invalid_line_is_reported_and_skipped_without_leaking_password(invalid_text, cause):
    text = f'{invalid_text}\n[oled]\ndriver = "sh1106"\n'
    _, config, issues = parse_settings(text)
    assert list(issues) == [2] and cause in issues[2]
    assert config.oled.driver == "sh1106"
    assert "hunter2" not in issues[2] + load_settings_file(text).parse_settings().config


def test_keys_of_misspelt_section_do_not_join_previous_section():
    _, config, issues = parse_settings("[dial]\n[strp]\nreverse = true\n")
    assert (config.dial.reverse, list(issues)) == (False, [2])


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"{\\rtf1\\ansi [wifi]}", "plain text"),
        (b"#" * 70_000, "64 KiB"),
        ('[wifi]\nname = "Café"'.encode("cp1252"), "UTF-8"),
        (bytes(range(256)) * 20, ""),
    ],
    ids=["rtf", "huge", "ansi", "noise"],
)
def test_unreadable_file_reports_cause_and_uses_defaults(content, cause):
    wifi, config, issues = parse_settings(content)
    assert (wifi, config.pins) == (WifiSettings(), parse_config(b"").pins)
    assert cause in next(iter(issues.values()))


def test_replacing_wifi_or_config_preserves_other_part_and_comments():
    new_wifi = WifiSettings('a "b" c', " spaces # too ", "DE")
    text = load_settings_file(EDITED).replace_wifi(new_wifi)
    assert parse_settings(text) == (new_wifi, parse_settings(EDITED)[1], {})
    assert set(re.findall("#.*", SHIPPED)) - set(re.findall("#.*", text)) == {'# driver = "sh1106"'}
    wifi, config, issues = parse_settings(
        load_settings_file(text).replace_config("pins.red = 4\n[oled]\nrotate = 180")
    )
    assert (wifi, config.pins.red, config.oled.rotate, issues) == (new_wifi, 4, 180, {})


@pytest.mark.parametrize(
    ("text", "expected"),
    [(SHIPPED, True), ("", True), ("nonsense", True), ("[web]\nat_start = false", False)],
    ids=["shipped", "empty", "wrong", "off"],
)
def test_web_at_start_defaults_to_true(text, expected):
    assert (
        tomllib.loads(load_settings_file(text).parse_settings().config)["web"]["at_start"]
        is expected
    )


def test_web_at_start_can_be_disabled_after_restore():
    restored = load_settings_file(SHIPPED).replace_config(
        load_settings_file(SHIPPED).parse_settings().config
    )
    _, config, issues = parse_settings(restored.replace("# at_start", "at_start"))
    assert (config.web.at_start, issues) == (False, {})
