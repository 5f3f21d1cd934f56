"""The stored settings of Lost Statues."""

from typing import Annotated

import msgspec

from firmware_host.api import Settings
from firmware_host.games.statues.texts import SEAT_NAMES

MAX_PLAYERS = len(SEAT_NAMES)


class StatuesSettings(Settings, frozen=True, rename="statues.{}".format):
    people: Annotated[int, msgspec.Meta(ge=1, le=MAX_PLAYERS)] = 2
    bots: Annotated[int, msgspec.Meta(ge=0, lt=MAX_PLAYERS)] = 0
    forfeit: bool = False
