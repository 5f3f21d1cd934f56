"""wiring.md, the harness sources, the default config and the Pi's header all agree."""

import re

import pytest
import yaml
from gpiozero.pins.pi import PiBoardInfo

from firmware_host.config import Config
from firmware_host.printing import pins
from tests.hardware.nano import ROOT

GUIDE = (ROOT / "wiring.md").read_text()
PARTS = (ROOT / "hardware" / "parts.md").read_text()
HARNESSES = {
    path.stem: yaml.safe_load(path.read_text())
    for path in sorted((ROOT / "hardware" / "harness").glob("*.yml"))
    if path.stem != "common"
}
PIN_ROWS = [
    (part, terminal, signal, int(pin), key)
    for part, terminal, signal, pin, key in re.findall(
        r"^\| (.+?) \| (.+?) \| (\w+) \| (\d+) \|(?: `(\w+)`)? \|$", GUIDE, re.MULTILINE
    )
]
REVISIONS = {"Zero 2 W": 0x902120, "3": 0xA02082, "4": 0xC03111, "5": 0xC04170}


def read_firmware_constant(name):
    source = "".join(path.read_text() for path in (ROOT / "hardware" / "bridge").iterdir())
    return re.search(rf"#define {name} (\w+)", source)[1]


def iter_header_wires():
    """Yield (header pin, its label, the part at the other end, that part's terminal)."""
    for name in ("console", "teams", "buzzer"):
        header = HARNESSES[name]["connectors"]["Pi"]
        labels = dict(zip(header["pins"], header["pinlabels"], strict=True))
        for start, _, end, *_ in HARNESSES[name]["connections"]:
            [(part, terminals)] = end.items() if isinstance(end, dict) else [(end, [None])]
            for pin, terminal in zip(start.get("Pi", []), terminals, strict="Pi" in start):
                yield pin, labels[pin], part, terminal


def test_wiring_table_matches_default_pins():
    documented = {key: signal for _, _, signal, _, key in PIN_ROWS if key}
    assert documented == {key: f"GPIO{pin}" for key, pin in Config().pins.get_used_pins().items()}


@pytest.mark.parametrize("model", REVISIONS)
def test_wiring_table_signals_match_header_pins(model):
    header = PiBoardInfo.from_revision(REVISIONS[model]).headers["J8"].pins
    assert [header[pin].name for _, _, _, pin, _ in PIN_ROWS] == [row[2] for row in PIN_ROWS]


def test_harness_matches_wiring_table():
    aliases = {("D1", "ring"): ("Buzzer", "+"), ("R1", None): ("R1", "to Q1's base")}
    harness_wires = [
        (*aliases.get((part, terminal), (part, terminal)), label, pin)
        for pin, label, part, terminal in iter_header_wires()
    ]
    assert sorted(harness_wires) == sorted(row[:4] for row in PIN_ROWS)


def test_guide_and_firmware_match_default_settings():
    oled, strip = Config().oled, Config().strip
    assert f"bus {oled.bus} at address `0x{oled.address:X}`" in GUIDE
    assert f"at most {strip.max_milliamps} mA" in GUIDE
    assert int(read_firmware_constant("MAX_MILLIAMPS")) == strip.max_milliamps
    assert int(read_firmware_constant("DEFAULT_LEDS")) == strip.led_count


@pytest.mark.parametrize("name", ["strip", "supply"])
def test_strip_data_connects_to_firmware_pin_through_resistor(name):
    data_pin = read_firmware_constant("DATA_PIN").removeprefix("P")
    [path] = [path for path in HARNESSES[name]["connections"] if path[-1] == {"Strip": ["DIN"]}]
    assert (path[0], path[2]) == ({"Nano": [data_pin]}, "R2")


def test_external_strip_supply_does_not_power_nano():
    ends = [end for path in HARNESSES["supply"]["connections"] for end in path if "Nano" in end]
    assert {pin for end in ends for pin in end["Nano"]} == {"GND", "D6"}


@pytest.mark.parametrize("name", HARNESSES)
def test_each_harness_has_image_and_listed_components(name):
    image_path = f"docs/images/harness-{name}.png"
    assert f"({image_path})" in GUIDE
    assert (ROOT / image_path).is_file()
    for part, details in HARNESSES[name]["connectors"].items():
        if re.fullmatch(r"[CDFQR]\d", part):
            value = details["type"].split(",")[0]
            assert re.search(rf"\| {part}\b.*{re.escape(value)}", PARTS), part


def test_each_build_step_has_check():
    steps = re.split(r"^### \d+\. ", GUIDE.split("\n## Power")[0], flags=re.MULTILINE)[1:]
    assert steps
    assert all("**Check:**" in step for step in steps)


@pytest.mark.parametrize("build", ["The full board", "Plug-together"])
def test_cost_estimates_match_totals(build):
    essentials = PARTS.split(f"\n## {build}")[1].split("\n## ")[0]
    total = sum(map(float, re.findall(r"\| ([\d.]+) \|$", essentials, re.MULTILINE)))
    assert f"**about {total:.0f}**" in essentials
    assert f"about €{total:.0f}" in PARTS


def test_printed_header_matches_wiring_table_and_pi_signals():
    assert pins.get_pin_labels(Config()).keys() == {pin for _, _, _, pin, _ in PIN_ROWS}
    header = PiBoardInfo.from_revision(REVISIONS["4"]).headers["J8"].pins
    printed_signals = [
        f"GPIO{signal}" if signal.isdigit() else signal for signal in pins.HEADER_SIGNALS
    ]
    assert printed_signals == [header[number].name for number in range(1, 41)]
