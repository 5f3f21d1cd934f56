"""The state that the host's page edits. It contains no card, seed, PIN or guest's term."""

from collections import Counter
from collections.abc import Collection, Mapping
from typing import Literal

from firmware_host.board.track import DEFAULT_TRACK
from firmware_host.engine import access, faults
from firmware_host.engine.context import TEAM_NAMES, Context
from firmware_host.engine.host_form import find_host_form
from firmware_host.engine.page_struct import PageStruct
from firmware_host.engine.pages.engine_pages import EnginePages
from firmware_host.engine.party import guest_terms
from firmware_host.engine.party.people import People, Person
from firmware_host.engine.screens.welcome import list_problems
from firmware_host.engine.system_state import Capabilities, SystemState
from firmware_host.engine.viewer import Viewer
from firmware_host.locales import _, retranslate

BROWSER_ID_LENGTH = 12
MIN_TEAM_COUNT = 2

type CardType = Literal["words", "pictures", "child", "left"]  # "left": a child who has left


class SettingsView(PageStruct, frozen=True):
    team_names: list[str]  # "" for a team that has its default name
    default_team_names: list[str]
    unsupported_characters: str  # those in `team_names` that the OLED cannot show
    game_settings: dict[str, object]  # the fields of the `HostForm`
    default_game_settings: dict[str, object]  # the same fields with the config's values
    box_space_counts: Mapping[str, int]  # how often the boxed game has each kind of space


class GuestRow(PageStruct, frozen=True):
    id: str  # a `Person.id`, or a result of `get_browser_id`
    name: str
    kind: Literal["phone", "typed", "screen"]  # a screen is a browser without a person
    is_online: bool
    seat_name: str = ""
    team: int | None = None
    language: str | None = None
    card_type: CardType = "words"
    extra_languages: tuple[str, ...] = ()
    age: int | None = None  # None unless a child


class RosterView(PageStruct, frozen=True):
    guests: list[GuestRow]
    team_names: list[str]
    smallest_team: int  # the team for a person whom the host adds


class GuestTermCounts(PageStruct, frozen=True):
    total_count: int
    dealt_count: int


class NetworkView(PageStruct, frozen=True):
    mode: str
    ssid: str  # of the joined network or of the hotspot
    configured_ssid: str
    country: str
    nearby_ssids: tuple[str, ...]


class FlashView(PageStruct, frozen=True):
    is_flashing: bool
    error_message: str


class ProblemView(PageStruct, frozen=True):
    source: str
    text: str


class MaintenanceView(PageStruct, frozen=True):
    capabilities: Capabilities
    network: NetworkView | None  # None unless the board manages its Wi-Fi
    flash: FlashView | None  # None unless the board can flash the Nano
    problems: list[ProblemView]


class HostView(PageStruct, frozen=True):
    is_unlocked: bool  # adult content may be shown
    game_title: str | None  # None unless a game is in progress
    storage_warning: str
    settings: SettingsView
    roster: RosterView
    guest_terms: GuestTermCounts
    system: MaintenanceView


def build_host_view(
    pages: EnginePages, viewer: Viewer, online_browsers: Collection[str]
) -> HostView:
    context = pages.context
    terms = [term for _person, term in guest_terms.iter_terms(context.party.people)]
    view = HostView(
        is_unlocked=access.is_adult_content_allowed(context),
        game_title=_get_game_title(pages, viewer),
        storage_warning=faults.get_storage_warning(context),
        settings=_build_settings_view(context),
        roster=RosterView(
            _build_guest_rows(pages, viewer, online_browsers),
            pages.team_names,
            _find_smallest_team(context.party.people),
        ),
        guest_terms=GuestTermCounts(len(terms), sum(term.dealt for term in terms)),
        system=_build_maintenance_view(context.status.system),
    )
    return retranslate(view)


def get_browser_id(browser: str) -> str:
    """Return the ID that a page gets instead of the cookie hash `browser`."""
    return browser[:BROWSER_ID_LENGTH]


def _get_game_title(pages: EnginePages, viewer: Viewer) -> str | None:
    game = pages.context.game
    if game is None or not access.is_game_in_progress(pages.engine):
        return None
    return _(game.title) if access.can_see_title(game, pages.engine, viewer) else _("A game")


def _build_settings_view(context: Context) -> SettingsView:
    game_settings, default_game_settings = {}, {}
    if form := find_host_form(context):
        game_settings = form.select_fields(context.get_settings(form.settings_type))
        default_game_settings = form.select_fields(
            form.settings_type.decode(context.stored.defaults)
        )
    stored_names = context.board_settings.team_names
    return SettingsView(
        team_names=[*stored_names, *[""] * (len(TEAM_NAMES) - len(stored_names))],
        default_team_names=[_(name) for name in TEAM_NAMES],
        unsupported_characters=context.status.find_unsupported_characters("".join(stored_names)),
        game_settings=game_settings,
        default_game_settings=default_game_settings,
        box_space_counts=dict(Counter(DEFAULT_TRACK)),
    )


def _build_guest_rows(
    pages: EnginePages, viewer: Viewer, online_browsers: Collection[str]
) -> list[GuestRow]:
    """Return a row for each person, and for each nameless browser except that of `viewer`.

    If `viewer` may not see the game, the lobby's teams replace its seats.
    """
    party, is_game_visible = pages.context.party, pages.can_see_game(viewer)
    seat_names = pages.seat_names if is_game_visible else pages.team_names

    def build_person_row(person: Person) -> GuestRow:
        seat = pages.get_seat(person.id) if is_game_visible else person.team
        return GuestRow(
            person.id,
            person.name,
            kind="phone" if person.phone else "typed",
            is_online=person.phone in online_browsers,
            seat_name="" if seat is None else seat_names[seat],
            team=person.team,
            language=person.language,
            card_type=_get_card_type(person),
            extra_languages=person.extra_languages,
            age=person.age if person.child else None,
        )

    excluded_browsers = {viewer.phone, *(person.phone for person in party.people.members)}
    label = _("A TV, or a nameless phone")
    return [build_person_row(person) for person in party.people.members] + [
        GuestRow(get_browser_id(browser), label, "screen", browser in online_browsers)
        for browser in party.browsers
        if browser not in excluded_browsers
    ]


def _get_card_type(person: Person) -> CardType:
    if person.child:
        return "left" if person.has_left else "child"
    return "pictures" if person.pictures else "words"


def _find_smallest_team(people: People) -> int:
    """Return the smallest of the first `MIN_TEAM_COUNT` teams and those that have members."""
    sizes = Counter(person.team for person in people.members)
    teams = (team for team in range(len(TEAM_NAMES)) if team < MIN_TEAM_COUNT or sizes[team])
    return min(teams, key=lambda team: sizes[team])


def _build_maintenance_view(system: SystemState) -> MaintenanceView:
    network_view = None
    if network := system.network:
        network_view = NetworkView(
            network.mode, network.name, network.wanted, network.country, network.nearby
        )
    return MaintenanceView(
        system.capabilities,
        network_view,
        FlashView(system.flashing, system.flash_error) if system.can_flash else None,
        [ProblemView(*problem) for problem in list_problems(system)]
        + [
            ProblemView(
                _("Game {name}, from {package}").format(name=name, package=distribution), cause
            )
            for name, distribution, cause in system.game_problems
        ],
    )
