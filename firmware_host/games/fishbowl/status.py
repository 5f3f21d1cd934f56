"""What Fishbowl reports to integrations."""

import math

from firmware_host.api import Context, GameStatus, TimerStatus
from firmware_host.games.fishbowl.screens.base import FishbowlScreen
from firmware_host.games.fishbowl.screens.review import RunScreen
from firmware_host.games.fishbowl.screens.turn import RunningScreen


def build_status(screen: FishbowlScreen, context: Context) -> GameStatus:
    game, timer = screen.match.game, None
    if isinstance(screen, RunScreen):
        duration_seconds, is_running = (
            math.ceil(screen.state.time_limit),
            isinstance(screen, RunningScreen),
        )
        timer = TimerStatus(duration_seconds, screen.displayed_seconds, is_running)
    return GameStatus(game.positions, game.turn, game.winners, timer)
