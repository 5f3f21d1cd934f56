"""The people at the party, their seats, and asking them for approval."""

lazy from firmware_host.engine.approval_request import ApprovalQuestion, ApprovalScope
lazy from firmware_host.engine.approvals import require_approval
lazy from firmware_host.engine.context import MAX_NAME_LENGTH, TEAM_NAMES, resolve_team_name
lazy from firmware_host.engine.party.names import (
    format_player_name,
    normalize_term,
)
lazy from firmware_host.engine.party.participants import (
    Participant,
    Participants,
    ParticipantsChanged,
    assign_seats,
    with_participants,
)
lazy from firmware_host.engine.party.people import PeopleChanged, Person
lazy from firmware_host.engine.screens.children import ChildrenScreen
lazy from firmware_host.engine.screens.sign_up import (
    Side,
    SignUpScreen,
    check_adult_lock,
    check_undecided_adults,
    get_signed_up_players,
)
lazy from firmware_host.engine.screens.team_sizes import build_team_sizes_item
lazy from firmware_host.engine.team_lineup import (
    Lineup,
    PreviousLineup,
    build_previous_lineup,
    check_empty_teams,
    count_unregistered_players,
    get_players,
    list_player_numbers,
    resolve_team_lineup,
)

__all__ = [
    "MAX_NAME_LENGTH",
    "TEAM_NAMES",
    "ApprovalQuestion",
    "ApprovalScope",
    "ChildrenScreen",
    "Lineup",
    "Participant",
    "Participants",
    "ParticipantsChanged",
    "PeopleChanged",
    "Person",
    "PreviousLineup",
    "Side",
    "SignUpScreen",
    "assign_seats",
    "build_previous_lineup",
    "build_team_sizes_item",
    "check_adult_lock",
    "check_empty_teams",
    "check_undecided_adults",
    "count_unregistered_players",
    "format_player_name",
    "get_players",
    "get_signed_up_players",
    "list_player_numbers",
    "normalize_term",
    "require_approval",
    "resolve_team_lineup",
    "resolve_team_name",
    "with_participants",
]
