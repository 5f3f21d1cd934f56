"""Build the `GameReport` of an Activity game for its results screen and the album."""

from collections.abc import Callable, Sequence
from functools import partial

from firmware_host.api import _
from firmware_host.api.party import Participants, resolve_team_name
from firmware_host.api.results import (
    GameReport,
    GameResult,
    Player,
    SideReport,
    TurnReport,
    select_awards,
)
from firmware_host.games.activity import texts
from firmware_host.games.activity.awards import Performance, iter_earned_awards
from firmware_host.games.activity.match import ActivityMatch, PlayedTurn
from firmware_host.games.activity.picture_cards import get_recorded_term
from firmware_host.rules.activity import FINISH, Guess, Miss, Mode, Team, judge

TeamNameGetter = Callable[[Team], str]


def build_report(match: ActivityMatch, result: GameResult) -> GameReport:
    participants, get_team_name = result.participants, partial(resolve_team_name, result.team_names)
    game, played_turns = match.game, list(match.iter_turns())[::-1]
    performances = [
        _build_performance(turn, _resolve_presenter(turn, participants, get_team_name))
        for turn in played_turns
    ]
    position_history = [
        *(turn.match_before.game.positions for turn in played_turns),
        game.positions,
    ]
    sides = [
        SideReport(
            team,
            get_team_name(team),
            result.get_member_names(team),
            [positions[team] if team < len(positions) else None for positions in position_history],
        )
        for team in game.teams
    ]
    winner = next((side for side in sides if side.seat == game.winner), None)
    players = _collect_players(performances, participants, match, get_team_name)
    return GameReport(
        _("{team} wins!").format(team=winner.name) if winner else _("An unfinished game"),
        winner.members if winner else (),
        sides,
        FINISH,
        select_awards(iter_earned_awards(performances, players, get_team_name)),
        [
            _build_report_turn(turn, performance, get_team_name)
            for turn, performance in zip(played_turns, performances, strict=True)
        ],
    )


def _resolve_presenter(
    turn: PlayedTurn, participants: Participants, get_team_name: TeamNameGetter
) -> Player:
    """Return the presenter of `turn`. A person who changed teams counts for their last team."""
    team = turn.match_before.game.turn
    person_id = turn.line.get("presenter_id")
    name = turn.line.get("presenter")
    participant = participants.find_by_id(person_id)
    if participant is None and turn.match_before.game.three_players:
        participant = next(iter(participants.get_occupants(team)), None)
    if participant:
        return Player(
            participant.id, participant.name, team if participant.seat is None else participant.seat
        )
    if isinstance(name, str):
        return Player(str(person_id or name), name, team)
    if turn.match_before.game.three_players:
        return Player(f"{team}", get_team_name(team), team)
    name = _("{team}, player {number}").format(
        team=get_team_name(team), number=turn.presenter_number + 1
    )
    return Player(f"{team}/{turn.presenter_number}", name, team)


def _collect_players(
    turns: Sequence[Performance],
    participants: Participants,
    match: ActivityMatch,
    get_team_name: TeamNameGetter,
) -> list[Player]:
    """Return everyone who has presented or is seated with a team."""
    seated = [
        Player(participant.id, participant.name, team)
        for team in match.game.teams
        for participant in participants.get_occupants(team)
    ]
    return list(dict.fromkeys([*seated, *(turn.player for turn in turns)]))


def _build_performance(turn: PlayedTurn, player: Player) -> Performance:
    game_before, verdict = turn.match_before.game, turn.verdict
    mode = next((mode for mode in Mode if mode == turn.line.get("mode")), None)
    guess = verdict if isinstance(verdict, Guess) else None
    return Performance(player, game_before, mode, guess, judge(game_before, verdict))


def _build_report_turn(
    turn: PlayedTurn, performance: Performance, get_team_name: TeamNameGetter
) -> TurnReport:
    guess, mode = performance.guess, performance.mode
    if guess is None:
        result = _("Foul") if turn.verdict is Miss.FOUL else _("Nobody got it")
    elif guess.seconds is None:
        result = _("{team} got it").format(team=get_team_name(guess.team))
    else:
        text = _("{team} got it in {ran:.1f} s")
        result = text.format(team=get_team_name(guess.team), ran=guess.seconds)
    return TurnReport(
        performance.player._replace(seat=turn.match_before.game.turn),
        get_recorded_term(turn.line),
        texts.get_mode_name(mode) if mode else "",
        result,
        success=guess is not None,
        drawing=turn.drawing_name,
        author=str(turn.line.get("author") or ""),
        picture=str(turn.line.get("picture") or ""),
    )
