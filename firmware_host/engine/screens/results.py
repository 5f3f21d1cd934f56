"""A game-over screen with slides for the winners, the awards and the session tally."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, replace
from functools import partial
from typing import Any, NamedTuple, Self

from firmware_host.engine.awards import Award
from firmware_host.engine.context import TEAM_NAMES, Context
from firmware_host.engine.game_report import GameReport
from firmware_host.engine.journal_entries import HeaderChanged
from firmware_host.engine.match import Match
from firmware_host.engine.party.result import GameDecided, GameResult
from firmware_host.engine.party.tally import GameWon, compute_tally
from firmware_host.engine.party.votes import (
    VOTES_KEY,
    RematchRequested,
    get_ballots,
    get_leading_drawings,
)
from firmware_host.engine.screen import Action, Actor, Notify, TransitionLike, allow_phone_if
from firmware_host.engine.screens.home import GameOverScreen
from firmware_host.engine.views import Heading, Message, OledView
from firmware_host.locales import _, ngettext
from firmware_host.rules.referee import Line

FIRST_SLIDE_SECONDS = 8.0
SLIDE_SECONDS = 4.0
NAMES_PER_SLIDE = 4


class Slide(NamedTuple):
    heading: Heading
    message: Message


@dataclass(frozen=True)
class ResultsScreen[MatchT: Match[Any]](GameOverScreen[MatchT]):
    """Auto-advances through the slides once, so the board can go idle. The dial pages manually."""

    _: KW_ONLY
    next_slide_at: float | None = None
    slide_index: int = 0  # 0 is the result slide
    slide: Slide | None = None  # cached, because building it iterates over the record

    def build_report(self, context: Context) -> GameReport:
        raise NotImplementedError

    def build_result_slide(self, context: Context) -> Slide:
        raise NotImplementedError

    def build_slides(self, context: Context) -> list[Slide]:
        """Return the slides that follow the result slide."""
        raise NotImplementedError

    def get_actions(self, context: Context) -> list[Action]:
        """Add a phone's votes and, unless it only watches, its request for a rematch."""
        actions = super().get_actions(context)
        if context.viewer_id is None:
            return actions
        label = _get_rematch_label(context)
        allowed = allow_phone_if(context.viewer_seat is not None)
        actions.append(
            Action("request_rematch", label, self._request_rematch, allowed=allowed, style="custom")
        )
        return actions + [
            Action(
                f"vote:{turn.drawing}",
                _("Vote"),
                partial(self._cast_vote, turn.drawing),
                allowed=Actor.PHONE,
                style="custom",
            )
            for turn in self.build_report(context).turns
            if turn.drawing and turn.player.id != context.viewer_id
        ]

    def on_dial_turn(self, clicks: int, context: Context) -> TransitionLike:
        return replace(self._advance_slide(clicks, context), next_slide_at=None)

    def get_deadline(self, context: Context) -> float | None:
        """Clamp to `context.now`, so that slides due while the menu was open are not skipped."""
        return None if self.next_slide_at is None else max(self.next_slide_at, context.now)

    def on_deadline(self, context: Context) -> TransitionLike:
        next_screen = self._advance_slide(1, context)
        return replace(
            next_screen, next_slide_at=context.now + SLIDE_SECONDS if next_screen.slide else None
        )

    def get_oled_view(self, context: Context) -> OledView:
        return OledView(
            *(self.slide or self.build_result_slide(context)), _("Red: go on   Dial: awards")
        )

    def _cast_vote(self, drawing: str, context: Context) -> TransitionLike:
        """Record the viewer's single vote, which can be changed until the game is closed."""
        assert context.viewer_id
        header = self.match.header
        votes = {VOTES_KEY: {**get_ballots(header), context.viewer_id: drawing}}
        match = replace(self.match, header={**header, **votes})
        return replace(self, match=match).with_effects(HeaderChanged(votes))

    def _request_rematch(self, context: Context) -> TransitionLike:
        assert context.viewer_id
        if _can_start_rematch(context):
            return self.start_rematch(context)
        return self.with_effects(
            RematchRequested(context.viewer_id), Notify(_("Who is up for a rematch?"))
        )

    def _advance_slide(self, offset: int, context: Context) -> Self:
        slides = [None, *self.build_slides(context)]
        slide_index = (self.slide_index + offset) % len(slides)
        return replace(self, slide_index=slide_index, slide=slides[slide_index])


def _can_start_rematch(context: Context) -> bool:
    """Return whether the viewer's tap starts the rematch, which ends everybody's vote.

    Another guest must have asked for it. The only guest with a phone confirms their own request.
    """
    voter_ids = set(context.party.rematch_voter_ids)
    phone_owner_ids = {person.id for person in context.party.people.members if person.phone}
    return bool(voter_ids - {context.viewer_id}) or voter_ids == phone_owner_ids


def _get_rematch_label(context: Context) -> str:
    if _can_start_rematch(context):
        return _("Start the rematch")
    has_asked = context.viewer_id in context.party.rematch_voter_ids
    return _("Rematch: waiting for another player") if has_asked else _("Rematch")


def iter_name_slides(heading: Heading, names: Sequence[str]) -> Iterator[Slide]:
    for start in range(0, len(names), NAMES_PER_SLIDE):
        yield Slide(heading, Message(", ".join(names[start : start + NAMES_PER_SLIDE])))


def iter_award_slides(awards: Iterable[Award]) -> Iterator[Slide]:
    for player, _merit, _icon, title, reason in awards:
        yield Slide(Heading(title, team=player.seat), Message(player.name, reason))


def iter_tally_slides(context: Context) -> Iterator[Slide]:
    if (tally := compute_tally(context.party.tally, context.party.people)) is None:
        return
    wins = ", ".join(f"{context.get_team_name(team)}\xa0{count}" for team, count in tally.team_wins)
    yield Slide(Heading(_("Wins tonight")), Message(wins, format_game_count(tally.game_count)))
    leaders = [name for name, count in tally.person_wins if count == tally.person_wins[0][1]]
    yield from iter_name_slides(Heading(_("Most wins tonight")), leaders)


def format_game_count(count: int) -> str:
    return ngettext("After {count} game", "After {count} games", count).format(count=count)


def decide_team_game(
    header: Line,
    player_numbers: Mapping[int, Sequence[int]],
    winners: Sequence[int],
    context: Context,
) -> GameDecided:
    """Return the effect that freezes the current people and team names as the result.

    `player_numbers` has an entry for each team that played to the end.
    """
    participants = context.participants
    unnamed_players = tuple(
        tuple(
            number
            for number in player_numbers.get(team, ())
            if not participants.find_occupant(team, number)
        )
        for team in range(max(player_numbers) + 1 if participants else 0)
    )
    team_names = tuple(map(context.get_custom_team_name, range(len(TEAM_NAMES))))
    is_tie = len(winners) > 1
    win = GameWon(
        header.get("seed"),
        header.get("adult") is True,
        list(player_numbers),
        None if is_tie else winners[0],
        [participant.id for participant in participants],
        [member.id for team in winners for member in participants.get_occupants(team)],
        tied_teams=tuple(winners) if is_tie else (),
    )
    return GameDecided(GameResult(participants, team_names, unnamed_players), win)


def build_team_slides(
    report: GameReport, winner: int | None, header: Line, context: Context
) -> list[Slide]:
    """Return the slides for the winners, the awards, the favourite drawing and the tally."""
    top_drawings = get_leading_drawings(header)
    artists = dict.fromkeys(
        turn.player.name for turn in report.turns if turn.drawing in top_drawings
    )
    return [
        *iter_name_slides(Heading(_("The winners"), team=winner), report.winners),
        *iter_award_slides(report.awards),
        *iter_name_slides(Heading(_("Favourite drawing")), list(artists)),
        *iter_tally_slides(context),
    ]
