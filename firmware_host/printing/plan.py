"""The position of each LED and space. A strip cannot bend, so a loop needs several segments."""

from dataclasses import dataclass
from enum import StrEnum
from itertools import accumulate, pairwise

from firmware_host.board.track import Space, space_at
from firmware_host.config import Config

LANE_HALF_WIDTH = 6.0  # for a 10 mm strip
CORNER_GAP = 10.0  # from the end of a segment to the centre of the next lane; fits three wires
BORDER_WIDTH = 2.0
NUMBER_BAND_WIDTH = 7.0  # the band of space numbers on the inner side of the lane
LINE_PANEL_HEIGHT = 66.0  # the title and the legend, beside a straight track


class Shape(StrEnum):
    LOOP = "loop"
    LINE = "line"


class Direction(StrEnum):
    CLOCKWISE = "clockwise"  # as on the TV and in the simulator
    ANTICLOCKWISE = "anticlockwise"


_SPACES_PER_SEGMENT = {Shape.LOOP: (11, 6, 11, 6), Shape.LINE: (34,)}


@dataclass(frozen=True)
class Rect:
    left: float
    bottom: float
    width: float
    height: float

    @property
    def right(self) -> float:
        return self.left + self.width

    @property
    def top(self) -> float:
        return self.bottom + self.height

    def inset(self, distance: float) -> Rect:
        return Rect(
            self.left + distance,
            self.bottom + distance,
            self.width - 2 * distance,
            self.height - 2 * distance,
        )


@dataclass(frozen=True)
class Tile:
    position: int
    space: Space
    leds: tuple[int, ...]


@dataclass(frozen=True)
class StripSegment:
    """An uncut strip segment that starts at (`x`, `y`). Data flows along `angle` degrees."""

    x: float
    y: float
    angle: int
    leds: range
    tiles: tuple[Tile, ...]


@dataclass(frozen=True)
class BoardPlan:
    shape: Shape
    leds_per_metre: int
    segments: tuple[StripSegment, ...]
    lanes: Rect  # the lanes' centre lines; the height is 0 for Shape.LINE
    tile_depth: float
    is_mirrored: bool  # segments are laid out anticlockwise; mirroring makes them clockwise

    @property
    def pitch(self) -> float:
        return 1000 / self.leds_per_metre

    @property
    def edge_distance(self) -> float:
        """The distance from a lane's centre line to the edge of the board."""
        return LANE_HALF_WIDTH + self.tile_depth + BORDER_WIDTH

    @property
    def outline(self) -> Rect:
        box = self.lanes.inset(-self.edge_distance)
        if self.shape is Shape.LOOP:
            return box
        return Rect(
            box.left,
            box.bottom,
            box.width,
            self.edge_distance + LANE_HALF_WIDTH + NUMBER_BAND_WIDTH + LINE_PANEL_HEIGHT,
        )

    @property
    def leading_led_count(self) -> int:
        """The number of unused LEDs before the first space."""
        return self.segments[0].leds.start

    @property
    def is_reversed(self) -> bool:
        """Whether pieces move opposite to the data direction."""
        return self.segments[0].tiles[0].space is Space.FINISH

    def get_led_offset(self, segment: StripSegment, led: int) -> float:
        """Return the offset of `led`'s centre along `segment`. Cuts are midway between LEDs."""
        return (led - segment.leds.start + 0.5) * self.pitch


def plan_board(
    config: Config, leds_per_metre: int, shape: Shape, direction: Direction = Direction.CLOCKWISE
) -> BoardPlan:
    pitch = 1000 / leds_per_metre
    tiles = sorted(
        (
            Tile(position, space_at(config.game.track, position), tuple(sorted(leds)))
            for position, leds in enumerate(config.strip.compute_layout())
        ),
        key=lambda tile: tile.leds,
    )
    groups = [
        tuple(tiles[a:b]) for a, b in pairwise(accumulate(_SPACES_PER_SEGMENT[shape], initial=0))
    ]
    cut_indices = [group[0].leds[0] for group in groups] + [config.strip.led_count]
    led_ranges = [range(a, b) for a, b in pairwise(cut_indices)]
    lengths = [len(led_range) * pitch for led_range in led_ranges]

    width = max(lengths[0::2]) + 2 * CORNER_GAP
    height = max(lengths[1::2]) + 2 * CORNER_GAP if shape is Shape.LOOP else 0
    sides = (
        (CORNER_GAP, 0, 0),
        (width, CORNER_GAP, 90),
        (width - CORNER_GAP, height, 180),
        (0, height - CORNER_GAP, 270),
    )
    segments = tuple(
        StripSegment(x, y, angle, led_range, group)
        for (x, y, angle), led_range, group in zip(sides, led_ranges, groups, strict=False)
    )
    depth = min(max(pitch * config.strip.leds_per_space - 2, 19), 32)
    is_mirrored = shape is Shape.LOOP and (direction is Direction.CLOCKWISE) != config.strip.reverse
    return BoardPlan(shape, leds_per_metre, segments, Rect(0, 0, width, height), depth, is_mirrored)
