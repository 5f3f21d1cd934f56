"""What Activity reports to integrations."""

from firmware_host.api import Context, GameStatus, TimerStatus
from firmware_host.games.activity.screens.base import ActivityScreen
from firmware_host.games.activity.screens.clock import PausedScreen, RunningScreen, VerdictScreen


def build_status(screen: ActivityScreen, context: Context) -> GameStatus:
    game, timer = screen.match.game, None
    if isinstance(screen, RunningScreen):
        timer = TimerStatus(game.timer, game.timer - screen.whole_seconds, is_running=True)
    elif isinstance(screen, PausedScreen | VerdictScreen):
        remaining_seconds = max(game.timer - int(screen.elapsed_seconds), 0)
        timer = TimerStatus(game.timer, remaining_seconds, is_running=False)
    winners = () if game.winner is None else (game.winner,)
    return GameStatus(game.positions, game.turn, winners, timer)
