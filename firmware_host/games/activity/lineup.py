"""Resolves the teams of a new game from the people, the settings and the previous game."""

from collections.abc import Sequence

from firmware_host.api import Context
from firmware_host.api.party import (
    Lineup,
    Participants,
    Person,
    PreviousLineup,
    assign_seats,
    build_previous_lineup,
    get_players,
    resolve_team_lineup,
)
from firmware_host.games.activity.match import ActivityMatch
from firmware_host.games.activity.settings import THREE_PLAYERS
from firmware_host.rules.activity import TEAM_COUNTS, Join, Team, from_line

ALL_TEAMS = range(TEAM_COUNTS[-1])
THREE_PLAYER_COUNT = 3


def get_previous_lineup(match: ActivityMatch, context: Context) -> PreviousLineup:
    game = match.game
    joined_teams, state = set[Team](), match
    while state.last_line:
        if isinstance(move := from_line(state.last_line), Join):
            joined_teams.add(move.team)
        state = state.get_previous()
    sizes = {team: game.players[team] for team in game.teams}
    return build_previous_lineup(sizes, context.participants, frozenset(joined_teams))


def resolve_lineup(previous: PreviousLineup | None, context: Context, *, adult: bool) -> Lineup:
    """Return the line-up. If `adult`, only people who have opted in are seated."""
    people = get_players(previous, context, adult=adult)
    if context.board_settings.teams == THREE_PLAYERS and len(people) <= THREE_PLAYER_COUNT:
        sizes = dict.fromkeys(range(THREE_PLAYER_COUNT), 1)
        return Lineup(sizes, seat_three_players(people), three_players=True)

    return resolve_team_lineup(previous, context, adult=adult)


def seat_three_players(people: Sequence[Person]) -> Participants:
    """Seat each person on their own colour if it is free, and otherwise on an unselected one."""
    seats: dict[Person, int | None] = {}
    for person in people:
        seat = person.team
        if seat not in range(THREE_PLAYER_COUNT) or seat in seats.values():
            taken_seats = {*seats.values(), *(other.team for other in people)}
            seat = min(set(range(THREE_PLAYER_COUNT)) - taken_seats, default=None)
        seats[person] = seat
    return assign_seats(seats.items())
