"""Builds the `GameReport` of a Fishbowl game for its results screen and the album."""

from functools import partial

from firmware_host.api import _
from firmware_host.api.party import resolve_team_name
from firmware_host.api.results import (
    GameReport,
    GameResult,
    Player,
    SideReport,
    TurnReport,
    select_awards,
)
from firmware_host.games.fishbowl import texts
from firmware_host.games.fishbowl.awards import iter_earned_awards
from firmware_host.games.fishbowl.match import FishbowlMatch, PlayedRun, build_drawing_name
from firmware_host.rules.fishbowl import RoundMode


def build_report(match: FishbowlMatch, result: GameResult) -> GameReport:
    game, get_team_name = match.game, partial(resolve_team_name, result.team_names)
    runs = [(_resolve_presenter(run, result), run) for run in match.iter_runs()][::-1]
    score_history = [*(run.game.scores for _player, run in runs), game.scores]
    sides = [
        SideReport(
            team,
            get_team_name(team),
            result.get_member_names(team),
            [scores[team] for scores in score_history],
        )
        for team in game.setup.teams
    ]
    winners = [side for side in sides if side.seat in game.winners]
    seated_players = [
        Player(member.id, member.name, team)
        for team in game.setup.teams
        for member in result.participants.get_occupants(team)
    ]
    return GameReport(
        texts.format_outcome([side.name for side in winners]),
        [name for side in winners for name in side.members],
        sides,
        awards=select_awards(iter_earned_awards(runs, seated_players, game.scores, get_team_name)),
        turns=[
            report
            for player, run in runs
            for report in _build_term_reports(player, run, get_team_name(run.team))
        ],
    )


def _resolve_presenter(run: PlayedRun, result: GameResult) -> Player:
    """Return the presenter of `run`. A person who changed teams counts for their last team."""
    if member := result.participants.find_by_id(run.line.get("presenter_id")):
        return Player(member.id, member.name, run.team if member.seat is None else member.seat)
    if isinstance(name := run.line.get("presenter"), str):
        return Player(name, name, run.team)
    name = _("{team}, player {number}").format(
        team=resolve_team_name(result.team_names, run.team), number=run.presenter_number + 1
    )
    return Player(f"{run.team}/{run.presenter_number}", name, run.team)


def _build_term_reports(player: Player, run: PlayedRun, team_name: str) -> list[TurnReport]:
    mode = run.game.mode
    mode_name, result = texts.get_mode_name(mode), _("{team} got it").format(team=team_name)
    return [
        TurnReport(
            player._replace(seat=run.team),
            card.term.text,
            mode_name,
            result,
            success=True,
            drawing=build_drawing_name(run.game, index) if mode is RoundMode.DRAW else None,
            author=card.author,
            picture=card.term.picture,
        )
        for index, card in run.cards.items()
    ]
