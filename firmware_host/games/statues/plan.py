"""Resolves the people and settings into the plan of a game of Lost Statues."""

from firmware_host.api import Context, GamePlan, check_stored_settings
from firmware_host.api.party import (
    assign_seats,
    check_adult_lock,
    check_undecided_adults,
    get_signed_up_players,
    with_participants,
)
from firmware_host.games.statues.settings import MAX_PLAYERS, StatuesSettings


def plan_game(first_seat: int | None, context: Context) -> GamePlan:
    """Return the plan. `first_seat` wraps around the seats; None selects the rules' default."""
    participants = assign_seats(
        (person, seat) for seat, (person, _side) in enumerate(get_signed_up_players(context))
    )
    settings = context.get_settings(StatuesSettings)
    human_count = max(settings.people, len(participants))
    allowed_bot_counts = get_allowed_bot_counts(human_count)
    bot_count = min(max(settings.bots, allowed_bot_counts[0]), allowed_bot_counts[-1])
    player_count = human_count + bot_count
    header = {
        "game": "statues",
        "players": player_count,
        "bots": bot_count,
        "forfeit": settings.forfeit,
    }
    if first_seat is not None:
        header["first"] = first_seat % player_count
    issues = (
        *check_adult_lock(context),
        *check_stored_settings(StatuesSettings, context),
        *check_undecided_adults(context),
    )
    return GamePlan(with_participants(header, participants), issues)


def get_allowed_bot_counts(human_count: int) -> range:
    return range(human_count == 1, MAX_PLAYERS - human_count + 1)  # a single human needs a bot
