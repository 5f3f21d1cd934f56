import re
from dataclasses import fields
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from firmware_host.config import Config, StripConfig, load_config, loading, parse_config
from firmware_host.rules.track import DEFAULT_TRACK, Space
from firmware_host.util.errors import InputError

SAMPLE = """\
# Küche
[pins]
red = 4
team4 = false

[strip]
port = "/dev/ttyUSB1"
skip = [
    9,  # the corner
    8,
]

[oled]
driver = "SH1106"
address = 0x3D
"""
KEYS = {
    section.name: [key.name for key in fields(getattr(Config(), section.name))]
    for section in fields(Config)
}
read_reference = (Path(__file__).parents[2] / "docs" / "config.md").read_text


@pytest.fixture(autouse=True)
def isolated_system_paths(monkeypatch, tmp_path):
    monkeypatch.setattr(loading, "SYSTEM_CONFIG", tmp_path / "system.toml")
    monkeypatch.setattr(loading, "SPI_DEVICE", tmp_path / "spidev0.0")


def get_parse_error(text):
    with pytest.raises(InputError) as exc_info:
        parse_config(text if isinstance(text, bytes) else text.encode(), Path("my.toml"))
    assert str(exc_info.value).startswith("my.toml")
    return exc_info.value


def test_default_pins():
    assert Config().pins.get_input_pins() == {
        "red": 17, "dial_a": 27, "dial_b": 22, "dial": 23, "back": 24,
        "team1": 5, "team2": 6, "team3": 16, "team4": 26,
    }  # fmt: skip
    assert Config().pins.buzzer == 12


def test_file_overrides_only_its_own_keys():
    config = parse_config(SAMPLE.encode())
    assert (config.pins.red, config.pins.back, config.pins.team4) == (4, 24, None)
    assert "team4" not in config.pins.get_input_pins()
    assert (config.strip.port, config.strip.skip) == ("/dev/ttyUSB1", (8, 9))
    assert (config.oled.driver, config.oled.address, config.oled.first_column) == ("sh1106", 61, 2)
    assert config.dial == Config().dial


def test_user_config_precedes_system_config_and_defaults(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CONFIG_HOME", str(tmp_path))
    assert load_config(None) == Config()
    loading.SYSTEM_CONFIG.write_text("web.port = 1")
    assert load_config(None).web.port == 1
    (tmp_path / "partyboard").mkdir()
    (tmp_path / "partyboard" / "config.toml").write_text("web.port = 2")
    assert load_config(None).web.port == 2


@pytest.mark.parametrize("name", ["missing.toml", "."])
def test_unreadable_explicit_path_is_rejected(tmp_path, name):
    with pytest.raises(InputError, match="cannot read the config"):
        load_config(tmp_path / name)


@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"]
)
def test_any_encoding_and_newline_is_accepted(encoding, newline):
    text = SAMPLE.replace("\n", newline)
    assert parse_config(text.rstrip().encode(encoding)) == parse_config(SAMPLE.encode())
    assert get_parse_error((text + "rotat = 0").encode(encoding)).line == 16


@pytest.mark.parametrize(
    ("text", "line", "expected_text"),
    [
        ("[pins]\n# rde = 1\nrde = 4", 3, 'did you mean "red"'),
        ("\n[olde]\nbus = 1", 2, "did you mean [oled]"),
        ("[oled]\nbaud = 1", 2, "belongs under [strip]"),
        ("red = 4", 1, "belongs under [pins]"),
        ("[[pins]]\nred = 4", 1, "write it as [pins]"),
        ('[strip]\nport = "x"\n[web]\nport = 0', 4, "from 1 to 65535"),
        ("web.port = 80\nstrip.port = 80", 2, "text in quotes"),
        ('\nweb = { "port" = "80" }', 2, "drop the quotes"),
        ("[pins]\nred = 4\nback = 4", 3, "pin 4 is used twice, for back and for red"),
        ("[pins]\nred = 12", 2, "buzzer by default"),
        ("[pins]\nred = 2", 2, "reserved for the OLED"),
        ("[pins]\nbuzzer = 14", 2, "reserved for the serial console"),
        ("[pins]\nred = 37", 2, "not a header pin"),
        ("[pins]\nteam1 = true", 2, "not true"),
        ('[oled]\ndriver = "sd1306"', 2, 'did you mean "ssd1306"'),
        ("[oled]\naddress = 0x78", 2, "such as 0x3C"),
        ("[oled]\ncolumn_offset = 2", 2, "only an SH1106"),
        ("[dial]\nedges_per_click = 3", 2, "4 or 2 or 1"),
        ("[dial]\nedges_per_click = true", 2, "4 or 2 or 1"),
        ("[strip]\nbrightness = 50", 2, "at most 1"),
        ("[strip]\nbrightness = nan", 2, "at most 1"),
        ("[strip]\nskip = [1, -1]", 2, "not -1"),
        ("\n[strip]\nfirst_led = 900\nleds_per_space = 4", 2, "needs 1036 LEDs"),
        ("[strip]\nleds_per_space = 10", 1, "max_milliamps of 680"),
        ('[game]\ntrack = ["red"]', 2, "32 spaces"),
        ('[game]\ntrack = "' + "red " * 31 + 'gray-mime"', 2, 'did you mean "grey-mime"'),
        ('[game]\nlanguage = "../x"', 2, "language code"),
        ("[oled]\ndriver = sh1106\n", 2, "text goes in quotes"),
        ("[oled]\ndriver = “sh1106”\n", 2, "straight quotes"),
        ("[pins]\nred = 4\nred = 4\n", 3, "set twice"),
        ("[strip]\nskip = [1,\n\n", 2, "not valid TOML"),
        (b'[strip]\nport = "\xe4"', 2, "UTF-8"),
        ("[strip]\r\n# Küche".encode("cp1252"), 2, "save it as UTF-8"),
        (b"\xef\xbb\xbf\n\n\xe4", 3, "save it as UTF-8"),
        ("\n\n#".encode("utf-16")[:-1], 3, "save it as UTF-8"),
        ("\na = " + "[" * 5000, 2, "nested"),
        ("a." * 5000 + "a = 1", 1, "nested"),
        ("#" * 70_000, None, "64 KiB"),
        ("web.port = " + "9" * 5000, None, "too many digits"),
        ("web.port = 0x" + "f" * 5000, 1, "a huge number"),
    ],
    ids=lambda value: str(value)[:24],
)
def test_invalid_config_reports_cause_and_line(text, line, expected_text):
    error = get_parse_error(text)
    assert expected_text in error.cause
    assert error.line == line


def test_brackets_in_comments_and_strings_do_not_count_as_nesting():
    config = parse_config(b"# " + b"[." * 40 + b'\nstrip.port = "' + b"[." * 40 + b'"')
    assert config.strip.port == "[." * 40


def test_pins_can_be_swapped_and_disabled_part_frees_its_pin():
    pins = parse_config(b"[pins]\nred = 24\nback = 17\nbuzzer = 5\nteam1 = false").pins
    assert (pins.red, pins.back, pins.buzzer) == (24, 17, 5)


def test_spi_pins_are_available_only_while_spi_is_off():
    assert parse_config(b"pins.red = 8").pins.red == 8
    loading.SPI_DEVICE.touch()
    assert "SPI" in get_parse_error("pins.red = 8").cause


def test_track_accepts_list_or_space_separated_string():
    names = ["grey-mime", *map(str, DEFAULT_TRACK[1:])]
    for toml_value in (repr(names), f'"""\n{" ".join(names)}\n"""'):
        track = parse_config(f"game.track = {toml_value}".encode()).game.track
        assert track == (Space.GREY_MIME, *DEFAULT_TRACK[1:])


def test_strip_layout_maps_positions_to_leds():
    assert StripConfig().compute_layout() == tuple((led,) for led in range(34))
    strip = StripConfig(first_led=1, leds_per_space=2, skip=(2, 5, 500), reverse=True)
    assert strip.compute_layout()[:-4:-1] == ((1, 3), (4, 6), (7, 8))
    assert strip.led_count == 71


def test_reference_documents_every_key_and_examples_load():
    page = read_reference(encoding="utf-8")
    for section, keys in KEYS.items():
        section_text = page.split(f"## `[{section}]`")[1].split("\n## ")[0]
        assert [key for key in keys if f"`{key}`" not in section_text] == []
    examples = re.findall(r"```toml\n(.*?)```", page, re.DOTALL)
    assert examples
    assert all(parse_config(example.encode()) != Config() for example in examples)


values = st.recursive(
    st.integers(-2, 40).map(str)
    | st.floats().map(str)
    | st.sampled_from(["true", "false", "1979-05-27", "07:32:00", '"sh1106"', "''", "{}"])
    | st.text(max_size=8).map(lambda text: f'"{text}"'),
    lambda inner: st.lists(inner, max_size=3).map(lambda items: f"[{', '.join(items)}]"),
    max_leaves=4,
)
names = st.sampled_from(
    [f"{section}.{key}" for section, keys in KEYS.items() for key in keys] + list(KEYS)
)
arbitrary_names = st.text(max_size=6).map(lambda text: f'pins."{text}"')
documents = st.lists(st.tuples(names | arbitrary_names, values).map(" = ".join), max_size=3)
mutated_samples = st.builds(
    lambda offset, inserted, deleted_count: (
        SAMPLE.encode()[:offset] + inserted + SAMPLE.encode()[offset + deleted_count :]
    ),
    st.integers(0, len(SAMPLE)),
    st.binary(max_size=4),
    st.integers(0, 9),
)


@given(st.binary() | mutated_samples | documents.map(lambda lines: "\n".join(lines).encode()))
def test_any_input_gives_valid_config_or_single_line_error(data):
    try:
        config = parse_config(data)
    except InputError as error:
        assert str(error).isprintable()
    else:
        assert len(set(config.pins.get_used_pins().values())) == len(config.pins.get_used_pins())
        assert len(config.strip.compute_layout()) == 34
