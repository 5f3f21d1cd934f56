"""The screens between games: game selection, resuming a saved game, and game over."""

from dataclasses import dataclass
from functools import partial
from typing import Any, ClassVar, Protocol

from firmware_host.engine.choices import ChoiceScreen, ConfirmScreen, ListScreen, navigate_to
from firmware_host.engine.context import Context
from firmware_host.engine.game_listing import GameListing, GameLoadError, find_listing
from firmware_host.engine.journal_entries import GameClosed
from firmware_host.engine.match import Flow, Match, MatchScreen
from firmware_host.engine.party.opt_ins import SignUps, SignUpsChanged
from firmware_host.engine.party.state import PartyEnded
from firmware_host.engine.screen import (
    BOARD_AND_HOST,
    Action,
    ActionRejectedError,
    Actor,
    Notify,
    OpenMenu,
    Screen,
    SetAdultUnlocked,
    Transition,
    TransitionLike,
)
from firmware_host.engine.screens.adult_lock import open_age_check
from firmware_host.engine.views import Heading, Message
from firmware_host.locales import _


class Playable(Protocol):
    """The part of a loaded game that the engine uses."""

    @property
    def flow(self) -> Flow[Any]: ...


@dataclass(frozen=True)
class HomeScreen(ListScreen):
    """The list of games."""

    resume_screen: ResumeScreen | None = None  # target of back, until another game starts
    # The game whose setup screen is open on top.
    selected_game: GameListing[Playable] | None = None

    def get_heading(self, context: Context) -> Heading:
        return Heading("partyboard", _("Pick a game"))

    def get_actions(self, context: Context) -> list[Action]:
        visible_games = [game for game in context.games if context.unlocked or not game.adult]
        items = [
            Action(
                f"game:{game.name}",
                _(game.title),
                partial(self.open_setup, game, None),
                allowed=BOARD_AND_HOST,
            )
            for game in visible_games
        ]
        return [
            *items,
            Action("menu", _("Menu"), navigate_to(self.with_effects(OpenMenu()))),
        ]

    def on_back_press(self, context: Context) -> TransitionLike:
        return self.resume_screen or super().on_back_press(context)

    def open_setup(
        self, game: GameListing[Playable], options: object, context: Context
    ) -> TransitionLike:
        try:
            flow = game.load().flow
        except GameLoadError:
            raise ActionRejectedError(_("This game is broken")) from None
        transition = flow.open_setup(HomeScreen(self.resume_screen, game), options, context)
        transition = transition.with_effects(SignUpsChanged(SignUps(game.name)))
        return transition.with_effects(SetAdultUnlocked(False)) if game.for_children else transition


class PartyOfferScreen(HomeScreen):
    """Replaces the list of games after a restart with a stored party and no game. Red goes on."""

    def get_heading(self, context: Context) -> Heading:
        return Heading(_("Welcome back"))

    def get_actions(self, context: Context) -> list[Action]:
        return [
            Action(
                "resume_party",
                _("Go on with the party"),
                navigate_to(HomeScreen()),
                allowed=BOARD_AND_HOST,
            ),
            *build_new_party_actions(self, context),
        ]


@dataclass(frozen=True)
class ResumeScreen(ListScreen):
    """Offers the saved game after a restart, with its pieces lit. Red resumes it."""

    game: GameListing[Playable]
    resume_transition: Transition

    def get_heading(self, context: Context) -> Heading:
        return Heading(_("Welcome back"), _("18+") if self.game.adult else "")

    def get_actions(self, context: Context) -> list[Action]:
        return [*self._build_game_actions(), *build_new_party_actions(self, context)]

    def _build_game_actions(self) -> list[Action]:
        if is_game_over(self):
            items = [
                Action("see_who_won", _("See who won"), self._resume_game, allowed=BOARD_AND_HOST),
                Action("new_game", _("New game"), leave_game, allowed=BOARD_AND_HOST),
            ]
            # Red must not default to the adult lock.
            return items[::-1] if self.game.adult else items
        message = Message(_("Give it up?"), _("The saved game ends when a new one starts."))
        confirm_screen = ConfirmScreen(
            self, _("New game"), message, navigate_to(HomeScreen(self)), allowed=BOARD_AND_HOST
        )
        return [
            Action("resume", _("Go on with the game"), self._resume_game, allowed=BOARD_AND_HOST),
            Action("new_game", _("New game"), navigate_to(confirm_screen), allowed=BOARD_AND_HOST),
        ]

    def get_led_view(self, context: Context) -> object:
        return self.resume_transition.screen.get_led_view(context)

    def format_standings(self, context: Context) -> str:
        return self.resume_transition.screen.format_standings(context)

    def _resume_game(self, context: Context) -> TransitionLike:
        transition, screen = self.resume_transition, self.resume_transition.screen
        if self.game.for_children:
            transition = transition.with_effects(SetAdultUnlocked(False))
        active_match = isinstance(screen, MatchScreen) and not is_game_over(screen) and screen.match
        if active_match and (
            warning := active_match.flow.get_resume_warning(active_match, context)
        ):
            transition = Transition(
                ConfirmScreen(
                    self,
                    _("Go on with the game?"),
                    warning,
                    navigate_to(transition),
                    allowed=BOARD_AND_HOST,
                )
            )
        is_locked = self.game.adult and not context.unlocked
        return (
            open_age_check(self, transition, context.party.people.children)
            if is_locked
            else transition
        )


def is_game_over(screen: Screen) -> bool:
    """Return whether the game under `screen`, or the saved game that it offers, has ended."""
    base_screen = screen.base_screen
    if isinstance(base_screen, ResumeScreen):
        base_screen = base_screen.resume_transition.screen
    return isinstance(base_screen, GameOverScreen)


def is_in_children_game(screen: Screen, context: Context) -> bool:
    """Return whether `screen` is a setup, resume or match screen of a children's game."""
    base_screen = screen.base_screen
    if isinstance(base_screen, HomeScreen):
        game = None if screen is base_screen else base_screen.selected_game
    else:
        game = context.game
    return game is not None and game.for_children


def leave_game(context: Context) -> Transition:
    """Close the open game, finished or not, and return to the home screen."""
    return (
        HomeScreen().with_effects(GameClosed(erase=context.game.erase_on_close))
        if context.game
        else Transition(HomeScreen())
    )


def _end_party(context: Context) -> Transition:
    """Also closes a stored game that is not `context.game`, because its package is uninstalled."""
    transition = (
        leave_game(context) if context.game else HomeScreen().with_effects(GameClosed(erase=False))
    )
    return transition.with_effects(PartyEnded())


def build_new_party_actions(parent_screen: Screen, context: Context) -> list[Action]:
    """Return the action that forgets the party and closes its game, or [] if there is no party."""
    if not context.party.has_begun:
        return []
    is_unfinished = context.game is not None and not is_game_over(parent_screen)
    detail = _("The saved game ends too.") if is_unfinished else _("Names, terms and wins go.")
    confirm_screen = ConfirmScreen(
        parent_screen,
        _("New party"),
        Message(_("Forget everybody?"), detail),
        _end_party,
        allowed=BOARD_AND_HOST,
    )
    return [
        Action("new_party", _("New party"), navigate_to(confirm_screen), allowed=BOARD_AND_HOST)
    ]


class GameOverScreen[MatchT: Match[Any]](MatchScreen[MatchT]):
    """The last screen of any game. Red offers a rematch."""

    rematch_actors: ClassVar[Actor] = BOARD_AND_HOST

    def get_actions(self, context: Context) -> list[Action]:
        return [
            Action("rematch", _("Rematch"), self.start_rematch, allowed=self.rematch_actors),
            Action("another_game", _("Another game"), leave_game, allowed=BOARD_AND_HOST),
        ]

    def on_red_press(self, context: Context) -> TransitionLike:
        # The first row is a no-op, so repeated red presses never close the game.
        not_yet = Action("not_yet", _("Not yet"), navigate_to(self), allowed=BOARD_AND_HOST)
        rows = self.get_allowed_actions(Actor.BOARD, context)
        return ChoiceScreen(self, _("Once more?"), [not_yet, *rows])

    def start_rematch(self, context: Context) -> TransitionLike:
        """Start the rematch, or open the setup if its plan needs the players' attention."""
        match, flow = self.match, self.match.flow
        options = flow.get_rematch_options(match, context)
        plan = flow.plan_game(options, context)
        reasons = [issue.summary for issue in (*plan.problems, *plan.warnings)]
        listings = (find_listing(header, context.games) for header in (match.header, plan.header))
        people = context.party.people
        has_guests = any(people.find_by_id(entry.id) for entry in context.participants)
        # An opt-in is valid for one game.
        if has_guests and any(listing and listing.adult for listing in listings):
            reasons.insert(0, _("Check who is playing"))
        if reason := flow.get_rematch_review_reason(match, plan) or next(iter(reasons), ""):
            game = next(game for game in context.games if game.name == match.header["game"])
            screen, effects = HomeScreen().open_setup(game, options, context).with_effects()
            return screen.with_effects(*leave_game(context).effects, *effects, Notify(reason))
        return flow.start_plan(plan, context)
