"""Views of the people for the pages: seat assignments and pending approval requests."""

from typing import Any

from msgspec import UNSET, UnsetType, structs

from firmware_host.engine import access
from firmware_host.engine.context import Context
from firmware_host.engine.game_listing import GameListing
from firmware_host.engine.page_struct import PageStruct
from firmware_host.engine.pages.engine_pages import EnginePages
from firmware_host.engine.party import guest_terms
from firmware_host.engine.party.people import Person
from firmware_host.engine.party.tally import compute_tally
from firmware_host.engine.screens.home import ResumeScreen, is_game_over
from firmware_host.engine.screens.sign_up import get_signed_up_players
from firmware_host.engine.viewer import Viewer
from firmware_host.locales import _

MAX_TALLY_NAMES = 6


class SeatView(PageStruct, frozen=True):
    name: str
    member_names: list[str]
    # The team whose colour and shape it uses, if not the seat index.
    badge: int | UnsetType = UNSET
    is_closed: bool = False  # out of the game, so it is not offered


class PartyView(PageStruct, frozen=True):
    game: str | None
    seats: list[SeatView]
    spectator_names: list[str]
    tally: str
    next_step_hint: str
    language: str
    sound: bool


class IdentityView(PageStruct, frozen=True):
    name: str
    seat: int | None


class OptInView(PageStruct, frozen=True):
    """Until a person opts in, this reveals only which game is on offer."""

    game: str
    offer: str
    is_accepted: bool
    sides: list[SeatView]
    side: int | None


class TermsView(PageStruct, frozen=True):
    pending_ids: list[str]
    max_count: int
    max_length: int


class LobbyView(PageStruct, frozen=True):
    seating_id: str
    is_spectator: bool  # chose to watch, so the page does not prompt for a seat
    opt_in: OptInView | UnsetType
    terms: TermsView | UnsetType
    extra_languages: tuple[str, ...] | UnsetType  # in which the person reads cards
    has_album: bool  # whether the last game's album can be downloaded


def build_party_view(pages: EnginePages, viewer: Viewer) -> PartyView:
    can_see_game = pages.can_see_game(viewer)
    return pages.get_cached(
        ("party", can_see_game), lambda: _build_party_view(pages, can_see_game=can_see_game)
    )


def _build_party_view(pages: EnginePages, *, can_see_game: bool) -> PartyView:
    context = pages.context
    if can_see_game:
        seats = [
            structs.replace(
                _build_seat_view(
                    name,
                    [participant.name for participant in context.participants.get_occupants(seat)],
                    pages.get_badge(seat),
                ),
                is_closed=pages.is_seat_closed(seat),
            )
            for seat, name in enumerate(pages.seat_names)
        ]
        unseated = [
            person
            for person in context.party.people.members
            if context.participants.get_seat(person.id) is None
        ]
        spectators = [person for person in unseated if pages.is_game_visible_to(person)]
    else:
        seats = [
            _build_seat_view(
                name, [person.name for person in context.party.people.get_team_members(team)], None
            )
            for team, name in enumerate(pages.team_names)
        ]
        spectators = context.party.people.get_team_members(None)
    return PartyView(
        game=pages.game_name if can_see_game else None,
        seats=seats,
        spectator_names=[person.name for person in spectators if not person.has_left],
        tally=_format_tally(context),
        next_step_hint=_format_next_step(pages),
        language=pages.language,
        sound=context.board_settings.sound,
    )


def build_identity_view(pages: EnginePages, viewer: Viewer) -> IdentityView:
    person = pages.context.party.people.find_by_id(viewer.person_id)
    if person is None:
        return IdentityView("", None)
    seat = pages.get_seat(person.id) if pages.can_see_game(viewer) else person.team
    return IdentityView(person.name, seat)


def build_lobby_view(pages: EnginePages, viewer: Viewer) -> LobbyView:
    person = pages.context.party.people.find_by_id(viewer.person_id)
    return LobbyView(
        seating_id=pages.get_seating_name(person),
        is_spectator=person is not None
        and person.team is None
        and not pages.has_individual_seats(person),
        opt_in=_build_opt_in_view(pages, viewer) or UNSET,
        terms=_build_terms_view(person) if person else UNSET,
        extra_languages=person.extra_languages if person else UNSET,
        has_album=access.can_download_album(pages.engine, viewer),
    )


def format_offer(game: GameListing[Any]) -> str:
    return _("On offer for adults: {game}").format(game=_(game.title))


def _build_opt_in_view(pages: EnginePages, viewer: Viewer) -> OptInView | None:
    context = pages.context
    if (game := access.find_opt_in_offer(pages.engine)) is None:
        return None
    is_accepted = not access.needs_opt_in(pages.engine, viewer)
    if not (is_accepted and pages.sign_up and viewer.person_id):
        return OptInView(game.name, format_offer(game), is_accepted, [], None)
    players = get_signed_up_players(context)
    sides = [
        _build_seat_view(
            side.name,
            [person.name for person, side_index in players if side_index == index],
            side.badge,
        )
        for index, side in enumerate(pages.sign_up.get_sides(context))
    ]
    return OptInView(
        game.name, format_offer(game), True, sides, context.access.sign_ups.sides[viewer.person_id]
    )


def _format_next_step(pages: EnginePages) -> str:
    if isinstance(pages.screen.base_screen, ResumeScreen) and not is_game_over(pages.screen):
        return _("The game is saved. Go on with it on the board.")
    if pages.is_playing:  # an adult game that is hidden from this page
        return ""
    return _("Start a game on the board, or from the host's page.")


def _format_tally(context: Context) -> str:
    party_tally = compute_tally(context.party.tally, context.party.people)
    if party_tally is None or not party_tally.person_wins:
        return ""
    wins = ", ".join(
        f"{name}\xa0{count}" for name, count in party_tally.person_wins[:MAX_TALLY_NAMES]
    )
    return _("Wins tonight: {wins}").format(wins=wins)


def _build_seat_view(name: str, member_names: list[str], badge: int | None) -> SeatView:
    return SeatView(name, member_names, UNSET if badge is None else badge)


def _build_terms_view(person: Person) -> TermsView:
    return TermsView(
        pending_ids=[term.id for term in guest_terms.get_pending_terms(person)],
        max_count=guest_terms.MAX_PENDING_TERMS,
        max_length=guest_terms.MAX_TERM_LENGTH,
    )
