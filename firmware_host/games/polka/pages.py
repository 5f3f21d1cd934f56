"""TV and phone pages of Red Polka Dots. Hands are public, so only the buttons differ by seat."""

from typing import Literal

from msgspec import UNSET, UnsetType

from firmware_host.api import Context, PageStruct, PrivatePage, PublicPage, SeatChange, _
from firmware_host.api.party import Participants
from firmware_host.games.polka import texts
from firmware_host.games.polka.match import PROPOSAL_PHASES, PolkaMatch
from firmware_host.games.polka.moves import CardView, build_cards_data
from firmware_host.games.polka.screens.base import PolkaScreen
from firmware_host.games.polka.screens.setup import BADGE_BY_COLOUR
from firmware_host.games.polka.screens.timer import SetTimerScreen
from firmware_host.rules import polka
from firmware_host.rules.polka import Phase
from firmware_host.rules.polka.game import MAX_STAGE


class AnswerView(PageStruct, frozen=True):
    name: str
    agreed: bool


class SceneView(PageStruct, frozen=True):
    """The central area of the page. `kind` determines which fields after `detail` are set."""

    kind: Literal["over", "turn", "ready", "timer", "consent"]
    headline: str
    detail: str
    note: str | UnsetType = UNSET
    seconds: int | UnsetType = UNSET
    level: float | UnsetType = UNSET
    die: int | UnsetType = UNSET
    answers: list[AnswerView] | UnsetType = UNSET


class RungView(PageStruct, frozen=True):
    symbols: str
    name: str


class PlayerView(PageStruct, frozen=True):
    name: str
    colour: str
    caption: str
    stage: int
    rungs: list[int]
    next: int | None
    progress: str
    cards: list[CardView]
    up: bool  # highlighted
    left: bool


class PolkaLabels(PageStruct, frozen=True):
    title: str
    table: str


class PolkaPage(PublicPage, frozen=True):
    scene: SceneView
    ladder: list[RungView]
    players: list[PlayerView]
    words: PolkaLabels


def get_seat_names(screen: PolkaScreen, context: Context) -> list[str]:
    match, anonymous_context = screen.match, context.with_current(participants=Participants())
    return [
        texts.format_name_with_colour(match, seat, anonymous_context)
        for seat in range(len(match.game.players))
    ]


def get_seat_badges(screen: PolkaScreen) -> list[int]:
    return [BADGE_BY_COLOUR[player.colour] for player in screen.match.game.players]


def check_seat_change(
    screen: PolkaScreen, participant_id: str, seat: int | None, context: Context
) -> SeatChange:
    """Return whether `participant_id` may move to `seat`.

    Consent is given to a specific person, so no seat changes its owner during a proposal.
    Giving up a seat is always allowed, and leaves the game; see `PolkaFlow.on_leave_seat`.
    """
    game, participant = screen.match.game, context.participants.find_by_id(participant_id)
    if game.outcome or seat is None:
        return SeatChange.ALLOWED
    has_held_other_seat = bool(participant and set(participant.held) - {seat})
    was_held_by_other = any(
        seat in other.held for other in context.participants if other != participant
    )
    if game.phase in PROPOSAL_PHASES and (
        has_held_other_seat or was_held_by_other or seat in screen.match.parties
    ):
        return SeatChange.DENIED
    has_held_seat = bool(participant and seat in participant.held)
    was_played_at_console = not has_held_seat and screen.match.has_moved(seat)
    return (
        SeatChange.NEEDS_APPROVAL
        if was_held_by_other or was_played_at_console
        else SeatChange.ALLOWED
    )


def build_public_page(screen: PolkaScreen, context: Context) -> PolkaPage:
    match, game = screen.match, screen.match.game
    scene = _build_scene(screen, context)
    return PolkaPage(
        # Otherwise one phone could agree for both players.
        seats_fixed=game.phase in PROPOSAL_PHASES,
        announce=f"{scene.headline}. {scene.detail}",
        scene=scene,
        ladder=[
            RungView(symbols=pair, name=texts.format_rung(match, rung))
            for rung, pair in enumerate(game.setup.ladder, start=1)
        ],
        players=[_build_player_data(match, seat, context) for seat in range(len(game.players))],
        words=PolkaLabels(title=_("Red Polka Dots"), table=_("The table")),
    )


def build_private_page(screen: PolkaScreen, seat: int, context: Context) -> PrivatePage:
    game = screen.match.game
    is_own_turn = game.turn == seat and not game.outcome
    return PrivatePage(your_turn=is_own_turn)


def _build_scene(screen: PolkaScreen, context: Context) -> SceneView:
    match, game = screen.match, screen.match.game
    if game.outcome:
        headline, detail = texts.format_outcome(match, context)
        return SceneView(kind="over", headline=headline, detail=detail, note=_("Game erased"))
    headline = texts.format_prompt(match, context)
    if game.set_in_play is None:
        format_detail = texts.format_trade if game.phase is Phase.ANSWER else texts.format_last_move
        return SceneView(kind="turn", headline=headline, detail=format_detail(match, context))
    detail = texts.format_rung(match, game.set_in_play.rung)
    if isinstance(screen, SetTimerScreen):
        is_lead_in = screen.current_second < 0
        return SceneView(
            headline=headline,
            detail=detail,
            kind="ready" if is_lead_in else "timer",
            seconds=-screen.current_second if is_lead_in else screen.remaining_seconds,
            level=screen.remaining_seconds / game.set_in_play.seconds,
            note=_("Get ready") if is_lead_in else _("Any button or phone stops it"),
        )
    answers = [
        AnswerView(
            name=match.get_player_name(seat, context),
            agreed=seat not in game.set_in_play.waiting_for,
        )
        for seat in match.pair
    ]
    note = _("{seconds} seconds, and only if both say yes").format(seconds=match.remaining_seconds)
    return SceneView(
        headline=headline,
        detail=detail,
        kind="consent",
        die=_find_die_result(match),
        answers=answers,
        note=note,
    )


def _find_die_result(match: PolkaMatch) -> int:
    rolls = [event for event in match.game.events if isinstance(event, polka.Rolled)]
    return rolls[0].result if rolls else _find_die_result(match.get_previous())


def _build_player_data(match: PolkaMatch, seat: int, context: Context) -> PlayerView:
    game, player = match.game, match.game.players[seat]
    highlighted_seats = (
        match.pair if game.set_in_play else (game.outcome.winner if game.outcome else game.decider,)
    )
    next_rungs = (
        game.get_open_rungs(seat)[:1] if player.stage == MAX_STAGE and not player.left else []
    )
    progress_template = _("Stage {stage}, rungs {rungs}")
    return PlayerView(
        name=match.get_player_name(seat, context),
        colour=player.colour.value,
        caption=_("has left") if player.left else texts.format_player_status(match, seat),
        stage=player.stage,
        rungs=sorted(player.rungs),
        next=next(iter(next_rungs), None),
        progress=progress_template.format(
            stage=player.stage, rungs=texts.format_marked_rungs(player)
        ),
        cards=build_cards_data(match, (*player.hand, *player.finales)),
        up=seat in highlighted_seats,
        left=player.left,
    )
