"""Public page data, which is everything that the TV shows."""

from typing import Literal

from msgspec import UNSET, UnsetType, structs

from firmware_host.api import Context, PageStruct, PublicPage, _
from firmware_host.api.party import format_player_name
from firmware_host.api.render import get_emoji_url
from firmware_host.api.results import ResultsView, build_results_page
from firmware_host.games.activity import texts
from firmware_host.games.activity.duration import estimate_minutes_left
from firmware_host.games.activity.pages import page_texts
from firmware_host.games.activity.pages.recap import RecapView, build_recap
from firmware_host.games.activity.screens.base import ActivityScreen
from firmware_host.games.activity.screens.clock import (
    PausedScreen,
    RunningScreen,
    TurnScreen,
    VerdictScreen,
)
from firmware_host.games.activity.screens.ready import (
    STUDY_SECONDS,
    ReadyScreen,
    TermSelectionScreen,
)
from firmware_host.games.activity.screens.result import TurnResultScreen
from firmware_host.games.activity.screens.selection import (
    DifficultySelectionScreen,
    ModeSelectionScreen,
    StackSelectionScreen,
)
from firmware_host.games.activity.screens.win import WinScreen
from firmware_host.rules.activity import Game, Mode, Team, Track

ANNOUNCED_SECONDS_LEFT = (30, 10)  # thresholds announced to screen readers


Phase = Literal["pick", "ready", "winding", "running", "paused", "judging", "result", "won"]


class TeamView(PageStruct, frozen=True):
    team: Team
    name: str
    position: int


class TurnView(PageStruct, frozen=True):
    team: Team
    presenter: str
    who: str  # who may guess
    open: bool
    last: str  # the round's label, such as "Last round"


class ModeView(PageStruct, frozen=True):
    icon: str
    name: str
    fouls: str


class TranslationView(PageStruct, frozen=True):
    language: str
    text: str


class ClockView(PageStruct, frozen=True):
    left: int
    of: int
    unit: str
    worth: str | UnsetType = UNSET


class ActivityPage(PublicPage, frozen=True):
    track: Track
    teams: list[TeamView]
    turn: TurnView
    phase: Phase = "pick"
    mode: ModeView | UnsetType | None = UNSET
    headline: str = ""
    detail: str = ""
    clock: ClockView | UnsetType = UNSET
    term: str | UnsetType | None = UNSET
    # The term in the participants' other languages.
    translations: list[TranslationView] | UnsetType = UNSET
    picture: str | UnsetType | None = UNSET
    definition: str | UnsetType = UNSET
    why: str | UnsetType = UNSET
    space: str | UnsetType = UNSET  # explanation of the space type on its first visit
    time_left: str | UnsetType = UNSET
    hit: list[Team] | UnsetType = UNSET
    winner: Team | UnsetType = UNSET
    recap: RecapView | UnsetType = UNSET
    ending: ResultsView | UnsetType = UNSET


def build_public_page(screen: ActivityScreen, context: Context) -> ActivityPage:
    match, game = screen.match, screen.match.game
    page = ActivityPage(
        announce="",
        # Once the card has been shown, a guesser must not change seats to see it.
        seats_fixed=isinstance(screen, TurnScreen) and screen.turn.looks > 0,
        track=game.track,
        teams=[
            TeamView(team=team, name=context.get_team_name(team), position=game.positions[team])
            for team in game.teams
        ],
        turn=_build_turn_data(game, _get_presenter_name(screen, context), context),
    )
    if isinstance(screen, TurnScreen):
        mode = screen.turn.mode
        name = texts.get_mode_or_stack_name(screen.turn.mode, screen.turn.stack)
        mode_view = ModeView(
            icon=mode or "card",
            name=name,
            fouls=page_texts.format_foul_rules(mode),
        )
        is_drawing = mode is Mode.DRAW and not isinstance(screen, ReadyScreen)
        sheet = match.counts_by_mode[Mode.DRAW] if is_drawing else None
        page = structs.replace(page, mode=mode_view, sheet=sheet)
    if isinstance(screen, StackSelectionScreen | ModeSelectionScreen | ReadyScreen) and (
        space_hint := screen.get_space_hint(context)
    ):
        page = structs.replace(page, space=space_hint)
    if minutes := estimate_minutes_left(match):
        time_left = _("About {minutes} min left").format(minutes=minutes)
        page = structs.replace(page, time_left=time_left)
    page = _add_phase_fields(page, screen, context)
    announcement_parts = page.headline, page.term or "", page.why or "", page.detail
    return structs.replace(
        page, announce=page.announce or ". ".join(filter(None, announcement_parts))
    )


def _build_turn_data(game: Game, presenter_name: str, context: Context) -> TurnView:
    return TurnView(
        team=game.turn,
        presenter=_format_presenter(presenter_name),
        who=page_texts.format_guessers(game, context),
        open=not game.is_closed_round,
        last=texts.get_round_label(game),
    )


def _get_presenter_name(screen: ActivityScreen, context: Context) -> str:
    """Return the presenter's name; on the result screen, that of the finished turn."""
    match = screen.match
    if isinstance(screen, TurnResultScreen) and match.last_line:
        if name := match.last_line.get("presenter"):
            return str(name)
        match = match.get_previous()
    elif participant := screen.get_presenter(context):
        return participant.name
    game = match.game
    return (
        context.get_team_name(game.turn)
        if game.three_players
        else format_player_name(match.presenter_number)
    )


def _format_presenter(name: str) -> str:
    return _("{name} presents").format(name=name)


def _add_phase_fields(page: ActivityPage, screen: ActivityScreen, context: Context) -> ActivityPage:
    turn_headline = _("{team} is up").format(team=context.get_team_name(screen.match.game.turn))
    match screen:
        case DifficultySelectionScreen():
            detail = _("House rule: how hard?")
            return structs.replace(page, phase="pick", headline=turn_headline, detail=detail)
        case StackSelectionScreen():
            return structs.replace(
                page,
                phase="pick",
                headline=turn_headline,
                detail=_("Pick a red or a grey card"),
            )
        case ModeSelectionScreen() | TermSelectionScreen():
            detail = _("Pick how to present")
            return structs.replace(
                page,
                phase="pick",
                headline=turn_headline,
                detail=detail,
                mode=None,
            )
        case ReadyScreen():
            return _add_ready_fields(structs.replace(page, headline=turn_headline), screen, context)
        case RunningScreen():
            return _add_running_fields(page, screen)
        case PausedScreen():
            clock = _build_clock_data(screen, screen.elapsed_seconds)
            return structs.replace(page, phase="paused", headline=_("Paused"), clock=clock)
        case VerdictScreen():
            return _add_verdict_fields(page, screen, context)
        case TurnResultScreen():
            return _add_result_fields(page, screen, context)
    assert isinstance(screen, WinScreen)
    report = screen.build_report(context)
    return structs.replace(
        page,
        phase="won",
        headline=report.headline,
        detail=", ".join(report.winners),
        winner=screen.winner,
        recap=build_recap(screen.match, context),
        ending=build_results_page(screen, report, context),
    )


def _add_ready_fields(page: ActivityPage, screen: ReadyScreen, context: Context) -> ActivityPage:
    match, turn = screen.match, screen.turn
    status = (
        page_texts.format_study_time(STUDY_SECONDS - screen.studied_seconds)
        if screen.study_label
        else _("Ready to start")
    )
    if turn.is_unseen:
        status = _("Time to look at the card")
    mode = texts.get_mode_or_stack_name(turn.mode, turn.stack)
    guessers_text = page_texts.format_guessers(match.game, context)
    announcement_parts = (
        page.headline,
        _format_presenter(_get_presenter_name(screen, context)),
        mode,
        screen.get_space_hint(context).rstrip("."),
        guessers_text,
        page_texts.format_foul_rules(turn.mode),
    )
    page = structs.replace(
        page,
        phase="ready",
        detail=status,
        announce=". ".join(filter(None, announcement_parts)),
    )
    if not screen.wound_seconds:
        return page
    return structs.replace(
        page,
        phase="winding",
        clock=_build_clock_data(screen, match.game.timer - screen.wound_seconds),
    )


def _add_running_fields(page: ActivityPage, screen: RunningScreen) -> ActivityPage:
    clock = _build_clock_data(screen, screen.whole_seconds)
    if gain_label := screen.gain_label:
        clock = structs.replace(clock, worth=gain_label)
    announcement = _("The clock is running")
    if passed_thresholds := [
        threshold
        for threshold in ANNOUNCED_SECONDS_LEFT
        if screen.match.game.timer - screen.whole_seconds <= threshold
    ]:
        announcement = _("Under {seconds} seconds left").format(seconds=passed_thresholds[-1])
    return structs.replace(page, phase="running", clock=clock, announce=announcement)


def _add_verdict_fields(
    page: ActivityPage, screen: VerdictScreen, context: Context
) -> ActivityPage:
    headline = screen.reason or page_texts.format_stop_time(screen.elapsed_seconds)
    detail = _("Who got it?")
    if screen.verdict:
        detail = _("{verdict}?").format(verdict=texts.describe_move(screen.verdict, context))
    return structs.replace(page, phase="judging", headline=headline, detail=detail)


def _add_result_fields(
    page: ActivityPage, screen: TurnResultScreen, context: Context
) -> ActivityPage:
    previous_match, term = screen.match.get_previous(), screen.term
    is_drawing = term is not None and term.mode is Mode.DRAW
    translations = [
        TranslationView(language=code, text=text)
        for code, text in screen.get_translations(context).items()
    ]
    return structs.replace(
        page,
        phase="result",
        turn=_build_turn_data(previous_match.game, _get_presenter_name(screen, context), context),
        headline=texts.describe_move(screen.verdict, context),
        term=translations[0].text if translations else None,
        translations=translations[1:],
        picture=get_emoji_url(term.picture) if term else None,
        definition=screen.definition,
        why=screen.reason,
        detail=". ".join(
            filter(None, (screen.author_credit, page_texts.format_outcome(screen.outcome, context)))
        ),
        hit=[hit.team for hit in screen.outcome.hits],
        sheet=previous_match.counts_by_mode[Mode.DRAW] if is_drawing else None,
    )


def _build_clock_data(screen: ActivityScreen, elapsed_seconds: float) -> ClockView:
    timer = screen.match.game.timer
    return ClockView(left=timer - int(elapsed_seconds), of=timer, unit=_("seconds left"))
