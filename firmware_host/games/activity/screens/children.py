"""Seats a child who joins a game of Activity in progress."""

from dataclasses import dataclass, replace

from firmware_host.api import (
    ActionRejectedError,
    Context,
    MovePlayed,
    Transition,
    _,
)
from firmware_host.api.party import (
    ChildrenScreen,
    Participants,
    ParticipantsChanged,
    Person,
)
from firmware_host.games.activity.screens.base import ActivityScreen
from firmware_host.games.activity.screens.corrections import continue_turn
from firmware_host.rules.activity import TEAM_SIZES, Resize, Team, to_line


@dataclass(frozen=True)
class ActivityChildrenScreen(ChildrenScreen):
    def seat_child(self, child: Person, team: Team, context: Context) -> Transition:
        """The team grows, so that no player loses their turn."""
        game_screen = self.base_screen
        assert isinstance(game_screen, ActivityScreen)
        match, participants = game_screen.match, context.participants.with_seat(child, team)
        if match.game.three_players or not match.count_unregistered_players(team, context):
            return super().seat_child(child, team, context)
        size = match.game.players[team]
        if size == TEAM_SIZES[-1]:
            raise ActionRejectedError(_("Every seat is taken."))
        participants = Participants(
            entry._replace(number=size) if entry.id == child.id else entry for entry in participants
        )
        line = to_line(Resize(team, size + 1))
        resized_match = match.apply_line(line).with_presenter_from_line(
            match.get_presenter_fields()
        )
        screen, effects = continue_turn(
            game_screen, resized_match, context.with_current(participants=participants)
        )
        return replace(self, parent_screen=screen).with_effects(
            ParticipantsChanged(participants), MovePlayed(line), *effects
        )
