"""Statistics of a finished game."""

from firmware_host.api import Context, PageStruct, _, ngettext
from firmware_host.games.activity import texts
from firmware_host.games.activity.match import ActivityMatch, PlayedTurn
from firmware_host.games.activity.picture_cards import get_recorded_term
from firmware_host.rules.activity import FINISH, Guess, Mode, judge


class RaceLine(PageStruct, frozen=True):
    team: int
    positions: list[int | None]


class RaceView(PageStruct, frozen=True):
    title: str
    finish: int
    lines: list[RaceLine]


class StatisticView(PageStruct, frozen=True):
    title: str
    figure: str
    detail: str


class ModeRow(PageStruct, frozen=True):
    icon: Mode
    name: str
    share: float
    tally: str


class ModesView(PageStruct, frozen=True):
    title: str
    rows: list[ModeRow]


class RecapView(PageStruct, frozen=True):
    race: RaceView
    fastest: StatisticView
    hits: StatisticView
    modes: ModesView


def build_recap(match: ActivityMatch, context: Context) -> RecapView:
    turns = list(match.iter_turns())[::-1]
    position_history = [*(turn.match_before.game.positions for turn in turns), match.game.positions]
    series = [
        RaceLine(
            team=team,
            positions=[
                positions[team] if team < len(positions) else None for positions in position_history
            ],
        )
        for team in match.game.teams
    ]
    title = ngettext("The race, in {count} turn", "The race, in {count} turns", len(turns))
    return RecapView(
        race=RaceView(title=title.format(count=len(turns)), finish=FINISH, lines=series),
        fastest=_build_fastest_stat(turns, context),
        hits=_build_hits_stat(turns, context),
        modes=ModesView(title=_("Guessed"), rows=[_build_mode_row(mode, turns) for mode in Mode]),
    )


def _build_fastest_stat(turns: list[PlayedTurn], context: Context) -> StatisticView:
    guesses = [
        (turn.verdict.seconds, turn.verdict.team, get_recorded_term(turn.line))
        for turn in turns
        if isinstance(turn.verdict, Guess) and turn.verdict.seconds is not None
    ]
    title = _("Fastest guess")
    if not guesses:
        return StatisticView(title=title, figure="–", detail=_("Nobody got it"))
    seconds, team, term = min(guesses)
    detail = f"{context.get_team_name(team)}: {term}" if term else context.get_team_name(team)
    return StatisticView(title=title, figure=_("{ran:.1f} s").format(ran=seconds), detail=detail)


def _build_hits_stat(turns: list[PlayedTurn], context: Context) -> StatisticView:
    outcomes = [judge(turn.match_before.game, turn.verdict) for turn in turns]
    hitters = [outcome.advances[0].team for outcome in outcomes for _hit in outcome.hits]
    ranking = sorted(set(hitters), key=hitters.count, reverse=True)
    template = _("{count} by {team}")
    detail = ", ".join(
        template.format(count=hitters.count(team), team=context.get_team_name(team))
        for team in ranking
    )
    # Translators: how often a piece landed on another and knocked it back.
    return StatisticView(
        title=_("Hits"), figure=str(len(hitters)), detail=detail or _("A gentle game")
    )


def _build_mode_row(mode: Mode, turns: list[PlayedTurn]) -> ModeRow:
    mode_turns = [turn for turn in turns if turn.line.get("mode") == mode]
    guessed_count = sum(isinstance(turn.verdict, Guess) for turn in mode_turns)
    return ModeRow(
        icon=mode,
        name=texts.get_mode_name(mode),
        share=guessed_count / max(len(mode_turns), 1),
        tally=_("{guessed} of {played}").format(guessed=guessed_count, played=len(mode_turns)),
    )
