"""Results page data shared by all games; party/static/ending.js renders it."""

from collections.abc import Iterable
from typing import Any

from msgspec import UNSET, UnsetType

from firmware_host.engine.context import Context
from firmware_host.engine.game_pages import PrivatePage
from firmware_host.engine.game_report import GameReport, TurnReport
from firmware_host.engine.page_struct import PageStruct
from firmware_host.engine.party.tally import compute_tally
from firmware_host.engine.party.votes import get_ballots, get_leading_drawings
from firmware_host.engine.screens.results import ResultsScreen, format_game_count
from firmware_host.locales import _, ngettext
from firmware_host.rules.referee import Line


class AwardView(PageStruct, frozen=True):
    name: str
    seat: int
    icon: str
    title: str
    reason: str


class AwardsView(PageStruct, frozen=True):
    title: str
    rows: list[AwardView]


class GalleryEntry(PageStruct, frozen=True):
    id: str
    term: str
    name: str
    seat: int
    favourite: str


class GalleryView(PageStruct, frozen=True):
    title: str
    prompt: str
    rows: list[GalleryEntry]


class WinCount(PageStruct, frozen=True):
    name: str
    wins: int
    seat: int | UnsetType = UNSET  # set for a team


class TallyView(PageStruct, frozen=True):
    title: str
    detail: str
    teams: list[WinCount]
    people: list[WinCount]


class ResultsView(PageStruct, frozen=True):
    awards: AwardsView
    gallery: GalleryView
    tally: TallyView | None
    album: str  # the link's label


class VoteLabels(PageStruct, frozen=True):
    vote: str
    voted: str
    own: str


class PrivateResultsView(PageStruct, frozen=True):
    award: int | None  # index into the awards
    drawings: list[str]
    vote: str | None
    labels: VoteLabels


class SpectatorPage(PrivatePage, frozen=True):
    own: PrivateResultsView


def build_results_page(
    screen: ResultsScreen[Any], report: GameReport, context: Context
) -> ResultsView:
    """Return the public results page."""
    awards = [
        AwardView(name=player.name, seat=player.seat, icon=icon, title=title, reason=reason)
        for player, _merit, icon, title, reason in report.awards
    ]
    return ResultsView(
        awards=AwardsView(title=_("Awards"), rows=awards),
        gallery=_build_gallery(report.turns, screen.match.header),
        tally=_build_tally(context),
        album=_("Save the album"),
    )


def build_private_results_page(
    screen: ResultsScreen[Any], report: GameReport, context: Context
) -> PrivateResultsView:
    """Return the additions for one player's phone."""
    recipient_ids = [award.player.id for award in report.awards]
    viewer_id = context.viewer_id
    return PrivateResultsView(
        award=recipient_ids.index(viewer_id) if viewer_id in recipient_ids else None,
        drawings=[
            turn.drawing for turn in report.turns if turn.drawing and turn.player.id == viewer_id
        ],
        vote=get_ballots(screen.match.header).get(viewer_id or ""),
        labels=VoteLabels(vote=_("Vote"), voted=_("Your vote"), own=_("Your drawing")),
    )


def build_spectator_page(screen: ResultsScreen[Any], context: Context) -> SpectatorPage:
    return SpectatorPage(
        own=build_private_results_page(screen, screen.build_report(context), context)
    )


def format_favourite_label(vote_count: int) -> str:
    text = ngettext("Favourite: {count} vote", "Favourite: {count} votes", vote_count)
    return text.format(count=vote_count)


def _build_gallery(turns: Iterable[TurnReport], header: Line) -> GalleryView:
    """List every turn that may have a drawing. The page shows only the stored ones."""
    leading = get_leading_drawings(header)
    rows = [
        GalleryEntry(
            id=turn.drawing,
            term=turn.term,
            name=turn.player.name,
            seat=turn.player.seat,
            favourite=format_favourite_label(leading[turn.drawing])
            if turn.drawing in leading
            else "",
        )
        for turn in turns
        if turn.drawing
    ]
    return GalleryView(
        title=_("The gallery"),
        prompt=_("Vote for your favourite on a phone"),
        rows=rows,
    )


def _build_tally(context: Context) -> TallyView | None:
    if (tally := compute_tally(context.party.tally, context.party.people)) is None:
        return None
    teams = [
        WinCount(seat=team, name=context.get_team_name(team), wins=wins)
        for team, wins in tally.team_wins
    ]
    counts = dict.fromkeys(wins for _name, wins in tally.person_wins)
    people = [
        WinCount(
            name=", ".join(name for name, wins in tally.person_wins if wins == count),
            wins=count,
        )
        for count in counts
    ]
    title, detail = _("Wins tonight"), format_game_count(tally.game_count)
    return TallyView(title=title, detail=detail, teams=teams, people=people)
