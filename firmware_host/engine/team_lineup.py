"""Resolves the teams of a new game from the people, the settings and the previous game."""

from collections import Counter
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from firmware_host.engine.context import Context
from firmware_host.engine.game_plan import PlanIssue
from firmware_host.engine.party.participants import Participants, assign_seats
from firmware_host.engine.party.people import Person
from firmware_host.engine.screens.sign_up import get_signed_up_players
from firmware_host.engine.settings import MAX_TEAM_COUNT, TEAM_COUNTS, TEAM_SIZES
from firmware_host.locales import _

type Team = int


class PreviousLineup(NamedTuple):
    """The facts about a finished game that neither the people list nor the settings hold."""

    teams: tuple[Team, ...]  # at the end of the game
    sizes: Mapping[Team, int]  # of the teams that had unregistered players
    unregistered_teams: tuple[Team, ...]  # that never had a participant
    joined_teams: frozenset[Team]  # added during the game
    presenter_numbers: Mapping[str, int]  # by person id


class Lineup(NamedTuple):
    sizes: Mapping[Team, int]  # of the playing teams, in team order
    participants: Participants
    three_players: bool = False


def count_unregistered_players(team: Team, size: int, participants: Participants) -> int:
    """Count the players of `team` who are not in the people list. A guest who left is not one."""
    return max(size - len(participants.get_all_time_occupants(team)), 0)


def list_player_numbers(team: Team, size: int, participants: Participants) -> list[int]:
    """Return the player numbers of `team` in the order in which they present.

    A single guest needs a teammate to guess, so unregistered players fill the team to its minimum
    size.
    """
    registered = {participant.number for participant in participants.get_occupants(team)}
    unregistered_count = max(
        count_unregistered_players(team, size, participants), TEAM_SIZES.start - len(registered)
    )
    free_numbers = [number for number in reversed(range(size)) if number not in registered]
    return sorted(registered.union(free_numbers[:unregistered_count]))


def build_previous_lineup(
    sizes: Mapping[Team, int],
    participants: Participants,
    joined_teams: frozenset[Team] = frozenset(),
) -> PreviousLineup:
    """`sizes` has an entry for each team that played to the end."""
    return PreviousLineup(
        tuple(sizes),
        {
            team: len(list_player_numbers(team, size, participants))
            for team, size in sizes.items()
            if count_unregistered_players(team, size, participants)
        },
        tuple(team for team in sizes if not participants.get_all_time_occupants(team)),
        joined_teams,
        {entry.id: entry.number for entry in participants if entry.seat is not None},
    )


def get_players(previous: PreviousLineup | None, context: Context, *, adult: bool) -> list[Person]:
    """Return who plays, in the previous game's order. If `adult`, only those who opted in do."""
    if adult:
        people = [person for person, _side in get_signed_up_players(context)]
    else:
        people = [person for person in context.party.people.members if person.team is not None]
    numbers = previous.presenter_numbers if previous else {}
    return sorted(people, key=lambda person: numbers.get(person.id, TEAM_SIZES.stop))


def resolve_team_lineup(
    previous: PreviousLineup | None, context: Context, *, adult: bool
) -> Lineup:
    people, team_setting = get_players(previous, context, adult=adult), context.board_settings.teams
    team_count = TEAM_COUNTS[0] if isinstance(team_setting, str) else team_setting
    member_counts = Counter(person.team for person in people if person.team is not None)
    teams = _select_teams(set(member_counts), team_count, previous)
    min_sizes = previous.sizes if previous else dict(enumerate(context.board_settings.players))
    sizes = {
        team: min(max(min_sizes.get(team, TEAM_SIZES.start), member_counts[team]), TEAM_SIZES[-1])
        for team in teams
    }
    seats: dict[Person, Team] = {}
    for person in people:
        if person.team is None:  # an adult who opted in from the spectators
            seats[person] = min(teams, key=member_counts.__getitem__)
            member_counts[seats[person]] += 1
            sizes[seats[person]] = min(
                max(sizes[seats[person]], member_counts[seats[person]]), TEAM_SIZES[-1]
            )
        else:
            seats[person] = person.team
    sizes = {team: max(size, TEAM_SIZES.start) for team, size in sizes.items()}
    return Lineup(sizes, assign_seats(seats.items()))


def check_empty_teams(
    lineup: Lineup, previous: PreviousLineup | None, context: Context
) -> Iterator[PlanIssue]:
    """Warn of each team without participants, unless the whole game is played without them."""
    people = context.party.people
    if all(person.is_board_added for person in people.members):
        return
    for team in lineup.sizes:
        has_played_so = previous is not None and team in previous.unregistered_teams
        if not (lineup.participants.get_occupants(team) or has_played_so):
            yield PlanIssue(
                f"empty_team:{team}",
                _("Nobody in {team}").format(team=context.get_team_name(team)),
                _("Its turns are played on the board, without phones."),
            )


def _select_teams(
    occupied_teams: set[Team], team_count: int, previous: PreviousLineup | None
) -> list[Team]:
    """Return `occupied_teams`, padded with teams of unregistered players to `team_count`.

    A rematch pads only with teams that played without participants, so a vacated team is omitted.
    """
    teams = set(occupied_teams)
    if previous:
        candidates = [team for team in previous.unregistered_teams if team not in teams]
        teams.update(previous.joined_teams.intersection(candidates))
        initial_teams = teams.intersection(previous.teams) - previous.joined_teams
        candidates = [team for team in candidates if team not in teams]
        teams.update(candidates[: max(team_count - len(initial_teams), 0)])
        team_count = TEAM_COUNTS[0]
    candidates = [team for team in range(MAX_TEAM_COUNT) if team not in teams]
    return sorted([*teams, *candidates[: max(team_count - len(teams), 0)]])
