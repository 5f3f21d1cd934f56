"""Final screen of a game: the winner, then the awards."""

from dataclasses import dataclass

from firmware_host.api import Context, Cue, Heading, Message, Transition, _
from firmware_host.api.party import resolve_team_name
from firmware_host.api.results import (
    FIRST_SLIDE_SECONDS,
    GameDecided,
    GameReport,
    GameResult,
    ResultsScreen,
    Slide,
    build_team_slides,
    decide_team_game,
)
from firmware_host.games.activity.match import ActivityMatch
from firmware_host.games.activity.report import build_report
from firmware_host.games.activity.screens.base import ActivityScreen
from firmware_host.games.activity.views import TrackLedView
from firmware_host.rules.activity import Team

MAX_NAMES_LENGTH = 19  # characters that fit in the heading


def decide_game(match: ActivityMatch, winner: Team, context: Context) -> GameDecided:
    game = match.game
    player_numbers = {  # the three-player game seats one person in each team
        team: [] if game.three_players else match.get_player_numbers(team, context)
        for team in game.teams
    }
    return decide_team_game(match.header, player_numbers, [winner], context)


def open_win_screen(match: ActivityMatch, winner: Team, context: Context) -> Transition:
    decided, now = decide_game(match, winner, context), context.now
    result = context.result or decided.result
    screen = WinScreen(match, winner, now, result, next_slide_at=now + FIRST_SLIDE_SECONDS)
    return screen.with_effects(Cue.WIN, decided)


@dataclass(frozen=True)
class WinScreen(ResultsScreen[ActivityMatch], ActivityScreen):
    winner: Team
    started_at: float
    result: GameResult

    step_id = "won"

    @property
    def winner_names(self) -> list[str]:
        return self.result.get_member_names(self.winner)

    def build_report(self, context: Context) -> GameReport:
        return build_report(self.match, self.result)

    def get_led_view(self, context: Context) -> TrackLedView:
        return (
            super()
            .get_led_view(context)
            ._replace(turn=None, winner=self.winner, won_at=self.started_at)
        )

    def format_title(self, context: Context) -> str:
        return _("{team} wins!").format(team=resolve_team_name(self.result.team_names, self.winner))

    def build_result_slide(self, context: Context) -> Slide:
        game = self.match.game
        ranking = sorted(game.teams, key=lambda team: (team != self.winner, -game.positions[team]))
        detail = ", ".join(
            f"{resolve_team_name(self.result.team_names, team)}\xa0{game.positions[team]}"
            for team in ranking
        )
        message = Message(self.format_title(context), detail, icon="trophy")
        names = ", ".join(self.winner_names)
        title = names if 0 < len(names) <= MAX_NAMES_LENGTH else _("Game over")
        return Slide(Heading(title, "", self.winner), message)

    def build_slides(self, context: Context) -> list[Slide]:
        return build_team_slides(
            self.build_report(context), self.winner, self.match.header, context
        )
