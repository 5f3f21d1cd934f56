"""The Pi's 40-pin header with the configured wires: enlarged, and as a true-scale overlay."""

from firmware_host.config import Config
from firmware_host.printing.pen import BLUE, BOLD, GREEN, GREY, NAVY, ORANGE, RED, SLATE, WHITE, Pen
from firmware_host.printing.plan import Rect

PIN_PITCH = 2.54
ROW_COUNT = 20

# The signals of header pins 1 to 40. A number is a BCM GPIO number.
HEADER_SIGNALS = """3V3 5V 2 5V 3 GND 4 14 GND 15 17 18 27 GND 22 23 3V3 24 10 GND
            9 25 11 8 GND 7 0 1 5 GND 6 12 13 GND 19 16 26 20 GND 21""".split()  # noqa: SIM905

# For each key in [pins]: its wire's label, and the header pins of the part's other wires.
_PARTS = {
    "red": ("Red button", {25: "Red button"}),
    "back": ("Back button", {20: "Back button"}),
    "dial_a": ("Dial CLK", {17: "Dial +", 14: "Dial"}),
    "dial_b": ("Dial DT", {}),
    "dial_push": ("Dial SW", {14: "Dial"}),
    "team1": ("Team 1", {30: "Team 1"}),
    "team2": ("Team 2", {34: "Team 2"}),
    "team3": ("Team 3", {34: "Team 3"}),
    "team4": ("Team 4", {39: "Team 4"}),
    "buzzer": ("Buzzer R1", {2: "Buzzer +", 6: "Buzzer Q1"}),
}
_OLED_PINS = {1: "OLED VCC", 3: "OLED SDA", 5: "OLED SCL", 9: "OLED"}
_COLOURS = {"3V3": ORANGE, "5V": RED, "GND": NAVY, "2": BLUE, "3": BLUE}


def get_pin_labels(config: Config) -> dict[int, str]:
    """Return the wire label for each header pin that `config` uses."""
    labels = {pin: [name] for pin, name in _OLED_PINS.items() if config.oled.fitted}
    for key, bcm in config.pins.get_used_pins().items():
        name, other_pins = _PARTS[key]
        for pin, label in {HEADER_SIGNALS.index(str(bcm)) + 1: name, **other_pins}.items():
            labels.setdefault(pin, []).append(label)
    return {pin: ", ".join(dict.fromkeys(names)) for pin, names in labels.items()}


def draw_pins(pen: Pen, config: Config, page_size: tuple[float, float]) -> None:
    centre_x, top = page_size[0] / 2, page_size[1] - 20
    pen.draw_text("Where each wire goes", (centre_x, top), 7, font=BOLD, align="centre")
    caption = "Seen from above, with the SD card at the top and the Pi's edge on the right."
    pen.draw_text(caption, (centre_x, top - 9), 3.4, SLATE, align="centre")
    with pen.apply_transform(centre_x, top - 20, scale=2.8):
        _draw_header(pen, get_pin_labels(config), numbered=True)

    top -= 172
    pen.draw_text("Overlay", (centre_x, top), 5, font=BOLD, align="centre")
    for line_index, text in enumerate(
        (
            "Print at actual size: from the first row of holes to the last is 48.3 mm.",
            "Cut it out, prick the holes, and with the power off push it down over the pins.",
        )
    ):
        pen.draw_text(text, (centre_x, top - 7 - 5 * line_index), 3.4, SLATE, align="centre")
    with pen.apply_transform(centre_x, top - 23):
        bottom = -ROW_COUNT * PIN_PITCH
        pen.draw_line(
            [(-27, 5), (27, 5), (27, bottom), (-27, bottom), (-27, 5)], SLATE, 0.2, dash=1
        )
        pen.draw_text("SD card this end", (0, 3.2), 1.8, font=BOLD, align="centre")
        _draw_header(pen, get_pin_labels(config), numbered=False)


def _draw_header(pen: Pen, labels: dict[int, str], *, numbered: bool) -> None:
    """Draw the header downwards from the origin, with the odd pins on the left."""
    for pin, signal in enumerate(HEADER_SIGNALS, start=1):
        side, y = -1 if pin % 2 else 1, -((pin - 1) // 2) * PIN_PITCH
        x, colour = side * PIN_PITCH / 2, _COLOURS.get(signal, GREEN) if pin in labels else GREY
        pen.fill_rect(Rect(x, y, 0, 0).inset(-1.1), colour, 0.2 if pin == 1 else 1.1)
        if numbered:
            pen.draw_text(
                str(pin), (x, y), 1.1, WHITE if pin in labels else SLATE, font=BOLD, align="centre"
            )
        else:
            pen.fill_circle(x, y, 0.45, WHITE)
        name = f"GPIO{signal}" if signal.isdigit() else signal
        text = " · ".join(filter(None, (name, labels.get(pin))[::side]))
        pen.draw_text(
            text,
            (side * 3.2, y),
            1.5,
            colour,
            font=BOLD,
            align="right" if side < 0 else "left",
            max_width=23,
        )
