"""Identify the drawing that the presenter is making."""

from firmware_host.games.activity.screens.base import ActivityScreen
from firmware_host.games.activity.screens.clock import TurnScreen
from firmware_host.rules.activity import Mode


def get_active_drawing_name(screen: ActivityScreen) -> str | None:
    if not (isinstance(screen, TurnScreen) and screen.turn.mode is Mode.DRAW):
        return None
    return screen.match.build_drawing_name(screen.turn.term.text if screen.turn.term else "")
