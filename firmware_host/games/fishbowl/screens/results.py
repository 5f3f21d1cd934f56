"""The last screen of a game: the winners, then the awards."""

from dataclasses import dataclass

from firmware_host.api import CelebrationLights, Context, Cue, Heading, Message, Transition, _
from firmware_host.api.party import resolve_team_name
from firmware_host.api.results import (
    FIRST_SLIDE_SECONDS,
    GameReport,
    GameResult,
    ResultsScreen,
    Slide,
    build_team_slides,
    decide_team_game,
)
from firmware_host.games.fishbowl import texts
from firmware_host.games.fishbowl.match import FishbowlMatch
from firmware_host.games.fishbowl.renderers import ScoreLedView
from firmware_host.games.fishbowl.report import build_report
from firmware_host.games.fishbowl.screens.base import FishbowlScreen


def open_results(match: FishbowlMatch, context: Context) -> Transition:
    game, now = match.game, context.now
    player_numbers = {team: match.list_player_numbers(team, context) for team in game.setup.teams}
    decided = decide_team_game(match.header, player_numbers, game.winners, context)
    screen = FishbowlResultsScreen(
        match, context.result or decided.result, now, next_slide_at=now + FIRST_SLIDE_SECONDS
    )
    return screen.with_effects(Cue.WIN, decided)


@dataclass(frozen=True)
class FishbowlResultsScreen(ResultsScreen[FishbowlMatch], FishbowlScreen):
    result: GameResult
    started_at: float

    phase = "won"

    def build_report(self, context: Context) -> GameReport:
        return build_report(self.match, self.result)

    def get_led_view(self, context: Context) -> ScoreLedView:
        winner = self.match.game.winner
        celebration = None if winner is None else CelebrationLights(winner, self.started_at)
        return super().get_led_view(context)._replace(celebration=celebration)

    def build_result_slide(self, context: Context) -> Slide:
        game = self.match.game
        names = {team: resolve_team_name(self.result.team_names, team) for team in game.setup.teams}
        ranking = sorted(names, key=lambda team: -game.scores[team])
        detail = ", ".join(f"{names[team]}\xa0{game.scores[team]}" for team in ranking)
        headline = texts.format_outcome([names[team] for team in game.winners])
        return Slide(Heading(_("Game over"), team=game.winner), Message(headline, detail, "trophy"))

    def build_slides(self, context: Context) -> list[Slide]:
        match = self.match
        return build_team_slides(
            self.build_report(context), match.game.winner, match.header, context
        )
