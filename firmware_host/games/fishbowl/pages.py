"""TV and phone pages of Fishbowl. Only `build_private_page` exposes a term that is still secret."""

import math

from msgspec import UNSET, UnsetType, structs

from firmware_host.api import (
    Context,
    PageStruct,
    PrivatePage,
    PublicPage,
    SeatChange,
    _,
    get_drawing_pad_labels,
    ngettext,
)
from firmware_host.api.cards import Term
from firmware_host.api.party import resolve_team_name
from firmware_host.api.render import get_emoji_url
from firmware_host.api.results import (
    PrivateResultsView,
    ResultsView,
    build_private_results_page,
    build_results_page,
)
from firmware_host.games.fishbowl import texts
from firmware_host.games.fishbowl.match import build_drawing_name
from firmware_host.games.fishbowl.screens.base import FishbowlScreen, PresenterScreen
from firmware_host.games.fishbowl.screens.results import FishbowlResultsScreen
from firmware_host.games.fishbowl.screens.review import ReviewScreen, RunScreen
from firmware_host.games.fishbowl.screens.turn import ReadyScreen, RunningScreen, TimerScreen
from firmware_host.rules.fishbowl import RoundMode


class TermView(PageStruct, frozen=True):
    text: str
    picture_url: str | None
    author_label: str = ""
    is_credited: bool = True


class TeamView(PageStruct, frozen=True):
    team: int
    name: str
    score: int
    round_scores: list[int]


class RoundView(PageStruct, frozen=True):
    mode: RoundMode
    name: str
    rule: str


class ClockView(PageStruct, frozen=True):
    left: int
    of: int


class TurnView(PageStruct, frozen=True):
    team: int
    presenter_label: str
    round_index: int
    round_label: str
    points: int  # of the run in progress, which are not in the score yet
    bowl_count: int
    bowl_label: str
    clock: ClockView | None
    guessed_terms: list[TermView]  # only during the review


class FishbowlPage(PublicPage, frozen=True):
    phase: str
    headline: str
    detail: str
    teams: list[TeamView]
    rounds: list[RoundView]
    winners: tuple[int, ...]
    turn: TurnView | None = None
    ending: ResultsView | UnsetType = UNSET


class FishbowlPhonePage(PrivatePage, frozen=True):
    role: str = ""
    secret: TermView | UnsetType = UNSET
    own: PrivateResultsView | UnsetType = UNSET


def get_seat_names(screen: FishbowlScreen, context: Context) -> list[str]:
    return [context.get_team_name(team) for team in range(len(screen.match.game.setup.players))]


def get_closed_seats(screen: FishbowlScreen) -> frozenset[int]:
    """Return the absent teams. After the game, people may select any of them for the rematch."""
    game = screen.match.game
    return frozenset(() if game.turn is None else game.setup.absent_teams)


def check_seat_change(
    screen: FishbowlScreen, person_id: str, seat: int | None, context: Context
) -> SeatChange:
    """Whoever sees the terms of a run cannot join another team until it is scored."""
    if not isinstance(screen, RunScreen) or seat in (None, screen.match.team):
        return SeatChange.ALLOWED
    presenter = screen.get_presenter(context)
    has_seen_terms = person_id in (presenter and presenter.id, screen.state.phone_owner_id)
    return SeatChange.DENIED if has_seen_terms else SeatChange.ALLOWED


def get_drawing_name(screen: FishbowlScreen) -> str | None:
    game = screen.match.game
    term_index = screen.state.run.term if isinstance(screen, TimerScreen) else None
    if term_index is None or game.mode is not RoundMode.DRAW:
        return None
    return build_drawing_name(game, term_index)


def build_public_page(screen: FishbowlScreen, context: Context) -> FishbowlPage:
    game = screen.match.game
    page = FishbowlPage(
        announce="",
        seats_fixed=False,
        phase=screen.phase,
        headline="",
        detail="",
        teams=[
            TeamView(
                team,
                _get_team_name(screen, team, context),
                game.scores[team],
                [scores[team] for scores in game.round_scores],
            )
            for team in game.setup.teams
        ],
        rounds=[
            RoundView(mode, texts.get_mode_name(mode), texts.get_mode_rule(mode))
            for mode in list(RoundMode)[: game.setup.rounds]
        ],
        winners=game.winners,
    )
    if isinstance(screen, FishbowlResultsScreen):
        report = screen.build_report(context)
        return structs.replace(
            page,
            announce=report.headline,
            headline=report.headline,
            detail=", ".join(report.winners),
            ending=build_results_page(screen, report, context),
        )
    assert isinstance(screen, PresenterScreen)
    turn, (headline, detail) = _build_turn_view(screen, context), _format_status(screen)
    return structs.replace(
        page,
        announce=f"{turn.presenter_label}. {headline}",
        headline=headline,
        detail=detail,
        turn=turn,
        sheet=_get_sheet_id(screen),
    )


def build_private_page(screen: FishbowlScreen, seat: int, context: Context) -> FishbowlPhonePage:
    if isinstance(screen, FishbowlResultsScreen):
        report = screen.build_report(context)
        return FishbowlPhonePage(own=build_private_results_page(screen, report, context))
    assert isinstance(screen, PresenterScreen)
    is_presenter = screen.is_viewer_presenter(context)
    role = _("You guess!") if seat == screen.match.team else _("You watch for fouls")
    if isinstance(screen, RunningScreen) and screen.can_viewer_see_term(context):
        lent_role = _("{name} presents with this phone").format(
            name=screen.get_presenter_name(context)
        )
        return FishbowlPhonePage(
            role=_("You present!") if is_presenter else lent_role,
            secret=_build_term_view(screen.get_term(context)),
            pen=get_drawing_pad_labels() if get_drawing_name(screen) else UNSET,
        )
    return FishbowlPhonePage(
        role=_("You present!") if is_presenter else role,
        your_turn=is_presenter and isinstance(screen, ReadyScreen),
    )


def _get_team_name(screen: FishbowlScreen, team: int, context: Context) -> str:
    if isinstance(screen, FishbowlResultsScreen):
        return resolve_team_name(screen.result.team_names, team)
    return context.get_team_name(team)


def _get_sheet_id(screen: FishbowlScreen) -> int | None:
    """Return a number that differs for each drawing of a run. The sheet is None between runs."""
    if not (isinstance(screen, RunScreen) and get_drawing_name(screen)):
        return None
    run = screen.state.run
    return len(run.guessed) + run.foul_count + run.skipped


def _format_status(screen: PresenterScreen) -> tuple[str, str]:
    game = screen.match.game
    if isinstance(screen, ReviewScreen):
        detail = (
            _("Untick a term to take it back") if screen.state.run.guessed else _("Nobody got it")
        )
        return screen.get_title(), detail
    if isinstance(screen, RunningScreen):
        return _("The clock is running"), ""
    if isinstance(screen, ReadyScreen):
        is_new_round = game.round > 1 and not any(game.round_scores[-1])
        return _("Ready to start"), _("All terms are back in the bowl") if is_new_round else ""
    return _("Paused"), ""


def _build_turn_view(screen: PresenterScreen, context: Context) -> TurnView:
    game, clock, guessed_terms = screen.match.game, None, []
    points = len(screen.state.run.credited) if isinstance(screen, RunScreen) else 0
    if isinstance(screen, ReadyScreen):
        time_limit = math.ceil(screen.get_time_limit(context))
        clock = ClockView(time_limit, time_limit)
    elif isinstance(screen, TimerScreen):
        clock = ClockView(screen.displayed_seconds, math.ceil(screen.state.time_limit))
    elif isinstance(screen, ReviewScreen):
        guessed_terms = [
            _build_term_view(
                screen.get_guessed_term(index, context),
                screen.match.terms[index].author,
                is_credited=index in screen.state.run.credited,
            )
            for index in screen.state.run.guessed
        ]
    bowl_count = len(game.bowl) - points
    bowl_label = ngettext("{count} term in the bowl", "{count} terms in the bowl", bowl_count)
    return TurnView(
        team=screen.match.team,
        presenter_label=_("{name} presents").format(name=screen.get_presenter_name(context)),
        round_index=game.round - 1,
        round_label=texts.format_round(game),
        points=points,
        bowl_count=bowl_count,
        bowl_label=bowl_label.format(count=bowl_count),
        clock=clock,
        guessed_terms=guessed_terms,
    )


def _build_term_view(term: Term, author: str = "", *, is_credited: bool = True) -> TermView:
    author_label = _("From {name}").format(name=author) if author else ""
    return TermView(term.text, get_emoji_url(term.picture), author_label, is_credited)
