"""View models: immutable values that `render` converts to pixels and colours.

These are shared by all games; each game defines its own in its `views` module.
"""

from enum import Enum, auto
from typing import NamedTuple

from firmware_host.engine.settings import Calibration

RGB = tuple[int, int, int]


class Heading(NamedTuple):
    """The OLED's top line."""

    text: str
    corner: str = ""
    team: int | None = None  # prefixes the team's shape


class Message(NamedTuple):
    """A headline in a large font, with detail text in a small one."""

    headline: str
    detail: str = ""
    icon: str | None = None


class ListView(NamedTuple):
    """A selectable list with a label and a value per row."""

    rows: tuple[tuple[str, str], ...]
    selected_index: int


class PickerView(NamedTuple):
    """One value that the dial changes."""

    prompt: str
    value: str
    detail: str = ""
    icon: str | None = None


class CalibrationView(NamedTuple):
    """A test pattern with a frame on the panel's outermost pixels."""

    headline: str
    detail: str


class OledView(NamedTuple):
    """The complete OLED content."""

    heading: Heading
    picture: object
    hint: str  # what to do next


class StaticLights(NamedTuple):
    """Static colours, one per position."""

    colours: tuple[RGB, ...]


class RainbowLights(NamedTuple):
    """The LED view between games. `drifting` animates it in attract mode."""

    drifting: bool = False


class CelebrationLights(NamedTuple):
    team: int
    started_at: float


class Cue(Enum):
    """A sound. The first three also flash the strip."""

    CLICK = auto()
    NO = auto()
    PEEK = auto()
    START = auto()
    TICK = auto()
    MARK = auto()
    RING = auto()
    FOUL = auto()
    SCORE = auto()
    MISS = auto()
    HIT = auto()
    WIN = auto()


class Flash(NamedTuple):
    cue: Cue
    timestamp: float


class View(NamedTuple):
    oled_view: OledView
    led_view: object
    flash: Flash | None = None
    notice: str = ""  # temporarily covers the hint
    has_warning: bool = False  # a fault is active
    oled_failed: bool = False  # the strip then shows a warning
    brightness: float = 1.0
    calibration: Calibration = Calibration()
