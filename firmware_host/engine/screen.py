"""A screen is an immutable value whose gesture handlers return the next screen."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass
from enum import Flag, auto
from typing import Literal, NamedTuple

from firmware_host.board.gestures import Gesture
from firmware_host.engine.approval_request import ApprovalEffect
from firmware_host.engine.context import Context
from firmware_host.engine.game_status import GameEvent
from firmware_host.engine.journal_entries import JournalEntry
from firmware_host.engine.party.opt_ins import AdultOptInsChanged, SignUpsChanged
from firmware_host.engine.party.participants import (
    ParticipantsChanged,
)
from firmware_host.engine.party.people import PeopleChanged
from firmware_host.engine.party.result import GameDecided
from firmware_host.engine.party.state import (
    BrowserAdmitted,
    BrowsersRemoved,
    HostChanged,
    JoinCodeRevoked,
    PartyEnded,
)
from firmware_host.engine.party.tally import TallyCleared
from firmware_host.engine.party.votes import RematchRequested
from firmware_host.engine.settings import Calibration
from firmware_host.engine.views import Cue, OledView, RainbowLights
from firmware_host.locales import _


class ActionRejectedError(Exception):
    """The action is invalid in the current state and has no effect.

    The message is shown to the player.
    """

    details: Mapping[str, str] = frozendict()  # machine-readable values for the sender's page


class Notify(NamedTuple):
    """Shows `text` briefly on the OLED."""

    text: str


class SetAdultUnlocked(NamedTuple):
    unlocked: bool


class PowerOff(NamedTuple):
    pass


class OpenMenu(NamedTuple):
    pass


class SetPhoneServerEnabled(NamedTuple):
    enabled: bool
    error_message: str = ""


class FlashBridge(NamedTuple):
    pass


Effect = (
    JournalEntry
    | FlashBridge
    | PeopleChanged
    | PartyEnded
    | HostChanged
    | BrowserAdmitted
    | BrowsersRemoved
    | JoinCodeRevoked
    | TallyCleared
    | ParticipantsChanged
    | AdultOptInsChanged
    | SignUpsChanged
    | ApprovalEffect
    | GameDecided
    | GameEvent
    | RematchRequested
    | Cue
    | Notify
    | SetAdultUnlocked
    | PowerOff
    | OpenMenu
    | SetPhoneServerEnabled
)


class Transition(NamedTuple):
    """The next screen, and the effects to apply when switching to it."""

    screen: Screen
    effects: tuple[Effect, ...] = ()

    def with_effects(self, *effects: Effect) -> Transition:
        return Transition(self.screen, effects + self.effects)


class Actor(Flag):
    """Who may invoke an action."""

    NOBODY = 0
    BOARD = auto()  # the dial and red, on a list
    HOST = auto()  # the host's page
    PHONE = auto()  # the phone of the person `context.viewer_id`


BOARD_AND_HOST = Actor.BOARD | Actor.HOST

ActionStyle = Literal["plain", "go", "quiet", "buzzer", "custom"]
"""The look of a button. A "custom" action has no button: the game's script binds it."""

ActionGroup = Literal["row", "menu", "number", "key", "back", "close"]
"""The part of the host's panel that shows an action."""


@dataclass(frozen=True)
class Action:
    """One thing that can be done on a screen: a row on the OLED, or a button on a page."""

    id: str  # unique in one viewer's list, and independent of language and position
    label: str
    callback: ScreenCallback
    value: str = ""  # shown beside `label`
    _: KW_ONLY
    allowed: Actor = Actor.BOARD
    is_checked: bool | None = None  # None unless the action is a checkbox or one of a set of values
    # A no, stop or leave: accepted with any state version, and while the menu is open. Its `id`
    # must therefore identify its target.
    is_urgent: bool = False
    style: ActionStyle = "plain"
    group: ActionGroup = "row"
    icon: str | None = None
    details: Mapping[str, object] = frozendict()  # JSON data for the game's script


def allow_phone_if(condition: bool) -> Actor:
    return Actor.PHONE if condition else Actor.NOBODY


class Screen:
    """Base class for screens. Gesture handlers raise `ActionRejectedError` unless overridden."""

    def with_effects(self, *effects: Effect) -> Transition:
        return Transition(self, effects)

    def get_actions(self, context: Context) -> Sequence[Action]:
        """Return what can be done now. The OLED's lists, phones and the host's page render it."""
        return ()

    def get_allowed_actions(self, actor: Actor, context: Context) -> list[Action]:
        return [action for action in self.get_actions(context) if actor in action.allowed]

    # Gestures

    def on_red_press(self, context: Context) -> TransitionLike:
        raise ActionRejectedError

    def on_back_press(self, context: Context) -> TransitionLike:
        raise ActionRejectedError

    def on_team_press(self, team: int, context: Context) -> TransitionLike:
        raise ActionRejectedError

    def on_dial_turn(self, clicks: int, context: Context) -> TransitionLike:
        raise ActionRejectedError

    def on_dial_press(self, context: Context) -> TransitionLike:
        """Handle a dial press. A secret may be shown while `context.peeking` is true."""
        raise ActionRejectedError

    def intercept_gesture(self, gesture: Gesture, context: Context) -> TransitionLike | None:
        """Handle a raw `gesture`, including releases, before dispatch.

        Return None to pass it on.
        """
        return None

    # Time

    def get_deadline(self, context: Context) -> float | None:
        """Return when `on_deadline` is due. Each `on_deadline` call must advance this time."""
        return None

    def on_deadline(self, context: Context) -> TransitionLike:
        return self

    def pause_timer(self, context: Context) -> TransitionLike | None:
        """Pause a running timer. Return None if there is none."""
        return None

    # Rendering

    def get_oled_view(self, context: Context) -> OledView:
        raise NotImplementedError

    def get_led_view(self, context: Context) -> object:
        return RainbowLights()

    def format_standings(self, context: Context) -> str:
        """Return the piece positions in about 20 characters, shown if the strip fails."""
        return ""

    def get_reader_id(self, context: Context) -> str | None:
        """Return the id of the person whose language the OLED uses, or None for the board's."""
        return None

    def get_calibration(self, context: Context) -> Calibration:
        return context.board_settings.calibration

    def get_menu_items(self, context: Context) -> list[Action]:
        """Return the game-specific menu items."""
        return []

    @property
    def base_screen(self) -> Screen:
        """The screen beneath all overlays."""
        return self


TransitionLike = Screen | Transition
ScreenCallback = Callable[[Context], TransitionLike]


@dataclass(frozen=True)
class Overlay(Screen):
    """Covers `parent_screen` on the OLED, keeps its LED view, and returns to it on back.

    The host's page shows an overlay only if one of its actions allows `Actor.HOST`.
    """

    parent_screen: Screen

    def on_back_press(self, context: Context) -> TransitionLike:
        return self.parent_screen

    def on_dial_press(self, context: Context) -> TransitionLike:
        raise ActionRejectedError(_("The red button confirms"))

    def get_led_view(self, context: Context) -> object:
        return self.parent_screen.get_led_view(context)

    def format_standings(self, context: Context) -> str:
        return self.parent_screen.format_standings(context)

    def get_reader_id(self, context: Context) -> str | None:
        return self.parent_screen.get_reader_id(context)

    @property
    def base_screen(self) -> Screen:
        return self.parent_screen.base_screen
