"""Resolves the settings into the plan of a Tickling Contest."""

from firmware_host.api import Context, GamePlan, check_stored_settings
from firmware_host.api.party import Participants, with_participants
from firmware_host.games.tickle.settings import TickleSettings, serialise_layout


def plan_game(participants: Participants | None, context: Context) -> GamePlan:
    """Return the plan. People take their seats during a game, and keep them for a rematch."""
    settings = context.get_settings(TickleSettings)
    header = {
        "game": "tickle",
        "players": 2,
        "robot": settings.robot,
        "first": settings.first,
        "feathers": settings.feathers,
        "own_dice": settings.own_dice,
        "scenery": serialise_layout(settings.scenery),
    }
    return GamePlan(
        with_participants(header, participants or Participants()),
        tuple(check_stored_settings(TickleSettings, context)),
    )
