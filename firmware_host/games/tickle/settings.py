"""The stored settings of the Tickling Contest."""

from typing import Annotated, Literal

import msgspec

from firmware_host.api import Settings, limit_to_range
from firmware_host.rules.referee import Line, RuleError
from firmware_host.rules.tickle import Game, from_header

ALLOWED_GOALS = range(1, 16)  # the maximum is the number of LEDs per side
LESSON_SHOWN_SETTING = "tickle.taught"
TREE, FLOWERS = "tree", "flowers"
SceneryLayout = dict[str, str]
"""Maps a hex name to its scenery type."""

PARK_LAYOUT = {"c4": TREE, "f5": TREE, "g3": FLOWERS, "b6": FLOWERS}


class TickleSettings(Settings, frozen=True, rename="tickle.{}".format):
    robot: bool = False
    first: Literal[0, 1] = 0
    feathers: Annotated[int, limit_to_range(ALLOWED_GOALS)] = 5
    own_dice: bool = False
    scenery: SceneryLayout = msgspec.field(default_factory=PARK_LAYOUT.copy)
    lesson_shown: bool = msgspec.field(default=False, name=LESSON_SHOWN_SETTING)

    def __post_init__(self) -> None:
        if self.scenery == PARK_LAYOUT:
            return
        if not set(self.scenery.values()) <= {TREE, FLOWERS}:
            raise ValueError(f"scenery must consist of {TREE} and {FLOWERS}")
        try:
            create_preview_game(self.scenery)
        except RuleError as error:
            raise ValueError(str(error)) from error


def serialise_layout(layout: SceneryLayout) -> list[Line]:
    return [
        {"name": name, "at": hex_name, "blocks": name == TREE} for hex_name, name in layout.items()
    ]


def create_preview_game(layout: SceneryLayout) -> Game:
    header = {"game": "tickle", "players": 2, "seed": 0, "eggs": []}
    return from_header({**header, "scenery": serialise_layout(layout)})
