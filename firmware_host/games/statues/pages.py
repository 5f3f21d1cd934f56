"""TV and phone pages of Lost Statues. Cards come from `statues.view`, which omits hidden ones."""

from msgspec import field

from firmware_host.api import (
    ActionRejectedError,
    Context,
    PageStruct,
    PrivatePage,
    PublicPage,
    SeatChange,
    _,
)
from firmware_host.games.statues import texts
from firmware_host.games.statues.match import (
    StatuesMatch,
    get_human_seats,
    get_last_move,
)
from firmware_host.games.statues.screens.base import StatuesScreen
from firmware_host.games.statues.screens.playing import (
    ShoutScreen,
    StatuesGameOverScreen,
)
from firmware_host.rules import statues
from firmware_host.rules.statues import Card, View

VISIBLE_DISCARD_COUNT = 3


class CardView(PageStruct, frozen=True):
    id: str
    name: str
    title: str
    kind: str
    figure: str
    size: int


class BannerView(PageStruct, frozen=True):
    headline: str
    detail: str


class PileView(PageStruct, frozen=True):
    name: str
    count: int


class PlayerView(PageStruct, frozen=True):
    name: str
    count: int
    holds: str
    up: bool  # highlighted


class StatuesPage(PublicPage, frozen=True):
    title: str
    status: str
    last_move: str = field(name="news")
    banner: BannerView | None
    discards: list[CardView]
    match_hint: str = field(name="wanted")
    pile: PileView
    players: list[PlayerView]


class HandView(PageStruct, frozen=True):
    name: str
    cards: list[CardView]


class ShoutToggle(PageStruct, frozen=True):
    label: str
    advice: str


class StatuesSeatPage(PrivatePage, frozen=True):
    status: str
    announce: str
    hand: HandView
    shout: ShoutToggle | None


def get_seat_names(screen: StatuesScreen, context: Context) -> list[str]:
    return [_(texts.SEAT_NAMES[seat]) for seat in get_human_seats(screen.match)]


def check_seat_change(
    screen: StatuesScreen, participant_id: str, seat: int | None, context: Context
) -> SeatChange:
    """Return whether `participant_id` may move to `seat`.

    The change needs no approval only if the hand has no owner and the participant has seen no
    other hand.
    """
    game, participant = screen.match.game, context.participants.find_by_id(participant_id)
    if seat is None or (game.outcome and _is_final(screen.match)):
        return SeatChange.ALLOWED
    held_seats = set(participant.held if participant else ())
    if held_seats - {seat}:
        return SeatChange.DENIED if _are_seats_fixed(game) else SeatChange.NEEDS_APPROVAL
    was_held_by_other = any(
        seat in other.held for other in context.participants if other != participant
    )
    was_played_at_console = not held_seats and _has_moved(screen.match, seat)
    return (
        SeatChange.NEEDS_APPROVAL
        if was_held_by_other or was_played_at_console
        else SeatChange.ALLOWED
    )


def _are_seats_fixed(game: statues.Game) -> bool:
    return game.turns_played >= game.setup.players and not game.outcome


def _is_final(match: StatuesMatch) -> bool:
    """Return whether the last move cannot be undone. Hands stay secret until then."""
    try:
        match.flow.find_undoable_move(match)
    except ActionRejectedError:
        return True
    return False


def _has_moved(match: StatuesMatch, seat: int) -> bool:
    while move := get_last_move(match):
        if move.player == seat:
            return True
        match = match.get_previous()
    return False


def build_public_page(screen: StatuesScreen, context: Context) -> StatuesPage:
    match = screen.match
    view = statues.view(match.game, None)
    status, announcement = _format_status(match, view, context)
    return StatuesPage(
        seats_fixed=_are_seats_fixed(match.game),
        title=_("Lost Statues"),
        status=status,
        last_move=texts.format_last_move(match, context),
        announce=announcement,
        banner=_build_banner(screen, context),
        discards=[_build_card_data(card) for card in match.game.discards[-VISIBLE_DISCARD_COUNT:]],
        match_hint=f"{texts.format_card(view.top)} {texts.format_match_hint(view.top)}",
        pile=PileView(name=_("Draw pile"), count=view.cards_to_draw),
        players=[
            _build_player_data(match, view, seat, context) for seat in range(len(view.cards_held))
        ],
    )


def build_private_page(screen: StatuesScreen, seat: int, context: Context) -> StatuesSeatPage:
    view = statues.view(screen.match.game, seat)
    status, announcement = _format_status(screen.match, view, context)
    shouts, advice = texts.get_shouts(context), _("Switch it on before your last card: {shout}")
    if view.forfeit:
        advice = _("Switch it on before your last card: {shout} And before you draw: {loss}")
    shout_toggle = ShoutToggle(
        label=_("Shout"),
        advice=advice.format(shout=shouts.last_card, loss=shouts.loss),
    )
    return StatuesSeatPage(
        your_turn=view.decider == seat,
        status=status,
        announce=announcement,
        hand=HandView(name=_("Your hand"), cards=[_build_card_data(card) for card in view.hand]),
        shout=None if view.outcome else shout_toggle,
    )


def _build_card_data(card: Card) -> CardView:
    return CardView(
        id=str(card),
        name=texts.format_card(card),
        title=texts.format_figure(card) or texts.format_card(card),
        kind=card.kind.value,
        figure=card.figure,
        size=card.size,
    )


def _build_player_data(match: StatuesMatch, view: View, seat: int, context: Context) -> PlayerView:
    return PlayerView(
        name=texts.get_player_name(match, seat, context),
        count=view.cards_held[seat],
        holds=texts.format_card_count(view.cards_held[seat]),
        up=seat in view.outcome.winners if view.outcome else seat == view.decider,
    )


def _format_status(match: StatuesMatch, view: View, context: Context) -> tuple[str, str]:
    """Return the turn status and a longer announcement for screen readers."""
    if view.decider is None:
        status = _("Game over")
    elif view.decider == view.player:
        status = _("Your turn")
    else:
        status = _("{name} to play").format(
            name=texts.get_player_name(match, view.decider, context)
        )
    return (
        status,
        f"{texts.format_last_move(match, context)}. {texts.format_card(view.top)}. {status}",
    )


def _build_banner(screen: StatuesScreen, context: Context) -> BannerView | None:
    message = None
    if isinstance(screen, StatuesGameOverScreen):
        message = texts.build_outcome_message(screen.match, screen.outcome, context)
    elif isinstance(screen, ShoutScreen):
        message = texts.build_shout_message(screen.match, context)
    return None if message is None else BannerView(headline=message.headline, detail=message.detail)
