"""The game's pages for one `Engine` snapshot, built once for all who see the same page."""

from collections.abc import Callable, Hashable
from dataclasses import replace
from functools import cached_property, partial
from typing import Any, NamedTuple

from firmware_host.engine import access
from firmware_host.engine.access import ViewPart
from firmware_host.engine.action_view import ActionView, build_action_view
from firmware_host.engine.context import TEAM_NAMES, Context
from firmware_host.engine.engine import Engine
from firmware_host.engine.game_pages import (
    DrawingKey,
    Pages,
    PrivatePage,
    PublicPage,
    SeatChange,
    Seating,
)
from firmware_host.engine.match import MatchScreen
from firmware_host.engine.pages.lessons import LessonView, build_lesson_view
from firmware_host.engine.pages.results import build_spectator_page
from firmware_host.engine.party.people import Person
from firmware_host.engine.screen import Action, Actor
from firmware_host.engine.screens.home import HomeScreen, ResumeScreen
from firmware_host.engine.screens.results import ResultsScreen
from firmware_host.engine.screens.sign_up import SignUpScreen, find_open_sign_up
from firmware_host.engine.viewer import Viewer, ViewerKind
from firmware_host.locales import _, retranslate, use_language


class GamePage(NamedTuple):
    """One viewer's page of the game on the board."""

    state_version: str
    public: PublicPage
    private: PrivatePage | None = None
    actions: tuple[ActionView, ...] = ()

    def merge_fields(self) -> dict[str, object]:
        """Return the one flat object that a game's script renders, by JSON key."""
        private_fields = self.private.get_fields() if self.private else {}
        shared_fields = {"state_version": self.state_version, "actions": self.actions}
        return self.public.get_fields() | private_fields | shared_fields


class _PageKey(NamedTuple):
    """All that a game's page depends on, besides the engine. The defaults give the public page."""

    seat: int | None = None
    person_id: str | None = None
    peeking: bool = False


_PUBLIC_KEY = _PageKey()
LOBBY_SEATING = "teams"  # the lobby's seats, as opposed to a game's


class EnginePages:
    def __init__(self, engine: Engine, language: str | None = None) -> None:
        self.engine = engine
        self.screen, self.context = engine.screen, engine.context
        self.language = language or engine.context.language
        self.use_language = partial(use_language, self.language)
        self._base_screen = engine.screen.base_screen
        self._page_cache: dict[_PageKey, GamePage | None] = {}
        self._view_cache: dict[Hashable, Any] = {}
        self._game = game = access.find_displayed_game(engine)
        self._pages: Pages[Any] | None = game.load().pages if game else None
        if self._get_cached_page(_PUBLIC_KEY) is None:
            self._pages = None

    def with_language(self, language: str) -> EnginePages:
        return EnginePages(self.engine, language)

    def get_page(self, viewer: Viewer, *, is_peeking: bool = False) -> GamePage | None:
        """Return the page of `viewer`, or None if they see no game."""
        if not self.can_see_game(viewer):
            return None
        return self._get_cached_page(self._get_page_key(viewer, is_peeking=is_peeking))

    def get_private_page(self, viewer: Viewer) -> PrivatePage:
        page = self.get_page(viewer)
        return (page.private if page else None) or PrivatePage()

    @property
    def sheet_id(self) -> int | None:
        """Identifies the drawing that the game displays."""
        page = self._get_cached_page(_PUBLIC_KEY)
        return page.public.sheet if page else None

    def get_cached[ViewT](self, key: Hashable, build: Callable[[], ViewT]) -> ViewT:
        """Return `build()`, calling it once for each `key`, for a view that many viewers share."""
        if key not in self._view_cache:
            self._view_cache[key] = build()
        view: ViewT = self._view_cache[key]
        return view

    def get_lesson(self, viewer: Viewer) -> LessonView | None:
        game = access.find_lesson_game(self.engine, viewer)
        return self.get_cached("lesson", partial(self._build_lesson, game.name)) if game else None

    def find_action(self, viewer: Viewer, action_id: str) -> Action | None:
        """Return the action `action_id` if the page of `viewer` offers it."""
        actions = self._get_actions(self._get_page_key(viewer))
        return next((action for action in actions if action.id == action_id), None)

    def build_viewer_context(self, viewer: Viewer) -> Context:
        return self._build_context(self._get_page_key(viewer))

    @property
    def state_version(self) -> str:
        screen = self._base_screen
        return screen.state_version if isinstance(screen, MatchScreen) else ""

    @cached_property
    def drawing_key(self) -> DrawingKey | None:
        """The key that the current drawing will be saved under, or None."""
        if not (
            self._pages
            and self._pages.get_drawing_name
            and isinstance(self._base_screen, MatchScreen)
        ):
            return None
        name = self._pages.get_drawing_name(self._base_screen)
        return DrawingKey(self._base_screen.match.header, name) if name else None

    @property
    def is_playing(self) -> bool:
        return self._pages is not None

    @property
    def is_adult(self) -> bool:
        return self.is_playing and self._game is not None and self._game.adult

    @property
    def game_name(self) -> str | None:
        return self._game.name if self._pages and self._game else None

    @property
    def seating(self) -> Seating | None:
        return self._pages.seating if self._pages else None

    @property
    def saved_game_pages(self) -> EnginePages | None:
        """The pages of the saved game that the board offers to resume, or None."""
        offer = (
            self._base_screen.resume_screen
            if isinstance(self._base_screen, HomeScreen)
            else self._base_screen
        )
        if not isinstance(offer, ResumeScreen):
            return None
        return EnginePages(replace(self.engine, screen=offer.resume_transition.screen))

    @cached_property
    def sign_up(self) -> SignUpScreen | None:
        return find_open_sign_up(self.screen, self.context)

    @cached_property
    def team_names(self) -> list[str]:
        with self.use_language():
            if not access.can_see_custom_team_names(self.engine):
                return [_(name) for name in TEAM_NAMES]
            return [self.context.get_team_name(team) for team in range(len(TEAM_NAMES))]

    @cached_property
    def seat_names(self) -> list[str]:
        with self.use_language():
            return (
                self._pages.get_seat_names(self._base_screen, self._build_context(_PUBLIC_KEY))
                if self._pages
                else self.team_names
            )

    def is_seat_closed(self, seat: int | None) -> bool:
        if not (self._pages and self._pages.get_closed_seats):
            return False
        return seat in self._pages.get_closed_seats(self._base_screen)

    def get_badge(self, seat: int) -> int | None:
        return (
            self._pages.get_badges(self._base_screen)[seat]
            if self._pages and self._pages.get_badges
            else None
        )

    def can_see_game(self, viewer: Viewer) -> bool:
        return self.is_playing and access.can_see_game(self.engine, viewer)

    def is_game_visible_to(self, person: Person | None) -> bool:
        return self.can_see_game(get_person_viewer(person))

    def get_seating_name(self, person: Person | None) -> str:
        """Return the game's name if `person` is shown its seats, otherwise `LOBBY_SEATING`."""
        return (self.is_game_visible_to(person) and self.game_name) or LOBBY_SEATING

    def has_individual_seats(self, person: Person | None) -> bool:
        """Return whether the seats shown to `person` belong to the game and not to teams."""
        return self.is_game_visible_to(person) and self.seating is Seating.ONE_PHONE

    def get_seat(self, person_id: str | None) -> int | None:
        """Return the seat of `person_id` in the game on the board, or None."""
        seat = self.context.participants.get_seat(person_id)
        return seat if self.is_playing and seat in range(len(self.seat_names)) else None

    def check_seat_change(self, person: Person, seat: int | None) -> SeatChange:
        assert self._pages
        return self._pages.check_seat_change(
            self._base_screen, person.id, seat, self._build_context(_PUBLIC_KEY)
        )

    def has_secrets(self, person: Person) -> bool:
        """Return whether secret knowledge currently bars `person` from another seat."""
        if not (self.is_playing and self.context.participants.find_by_id(person.id)):
            return False
        changes = (self.check_seat_change(person, seat) for seat in range(len(self.seat_names)))
        return SeatChange.DENIED in changes

    def _build_lesson(self, game_name: str) -> LessonView | None:
        try:
            with self.use_language():
                return retranslate(build_lesson_view(self.screen, game_name, self.context))
        except Exception as error:
            self.engine.report_error(error)
            return None

    def _get_page_key(self, viewer: Viewer, *, is_peeking: bool = False) -> _PageKey:
        """An unseated person gets the public page, and a vote when the game is over."""
        if not (
            viewer.person_id
            and access.is_part_allowed(viewer, ViewPart.PRIVATE_PAGE)
            and self.can_see_game(viewer)
        ):
            return _PUBLIC_KEY
        seat = self.get_seat(viewer.person_id)
        if seat is None and not isinstance(self._base_screen, ResultsScreen):
            return _PUBLIC_KEY
        return _PageKey(seat, viewer.person_id, is_peeking)

    def _get_cached_page(self, key: _PageKey) -> GamePage | None:
        if self._pages and key not in self._page_cache:
            try:
                with self.use_language():
                    page = self._build_page(self._pages, key)
                    # A screen may store translated texts.
                    if self.language != self.engine.language:
                        page = retranslate(page)
            except Exception as error:
                self.engine.report_error(error)
                page = None
            self._page_cache[key] = page
        return self._page_cache.get(key)

    def _build_page(self, pages: Pages[Any], key: _PageKey) -> GamePage:
        screen, context = self._base_screen, self._build_context(key)
        if key == _PUBLIC_KEY:
            return GamePage(self.state_version, pages.build_public_page(screen, context))
        private_page: PrivatePage
        if key.seat is None:
            assert isinstance(screen, ResultsScreen)
            private_page = build_spectator_page(screen, context)
        else:
            private_page = pages.build_private_page(screen, key.seat, context)
        public_page = self._get_cached_page(_PUBLIC_KEY)
        assert public_page
        actions = tuple(map(build_action_view, self._get_actions(key)))
        return public_page._replace(private=private_page, actions=actions)

    def _get_actions(self, key: _PageKey) -> list[Action]:
        if key == _PUBLIC_KEY:
            return []
        return self._base_screen.get_allowed_actions(Actor.PHONE, self._build_context(key))

    def _build_context(self, key: _PageKey) -> Context:
        """Return the context for `key`. Holding the board's dial must not reveal a phone's card."""
        return replace(self.context, peeking=key.peeking, viewer_id=key.person_id)


def get_person_viewer(person: Person | None) -> Viewer:
    """Return the viewer of the phone page of `person`."""
    return Viewer(ViewerKind.PERSON, person and person.id, person and person.phone)
