"""Builds the host's panel from the actions that the current screen allows the host.

A screen of a game in progress is never mirrored: the host gets only its actions and its menu.
"""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from firmware_host.engine import faults
from firmware_host.engine.choices import MirroredOverlay, get_selection_hint, navigate_to
from firmware_host.engine.context import Context
from firmware_host.engine.engine import DOUBLE_TAP_SECONDS, Engine
from firmware_host.engine.match import MatchScreen
from firmware_host.engine.screen import Action, ActionRejectedError, Actor, Overlay, Screen
from firmware_host.engine.screens.home import GameOverScreen
from firmware_host.engine.screens.menu import MenuScreen, ShutdownScreen
from firmware_host.engine.screens.phones import InvitationScreen
from firmware_host.engine.views import Cue, Heading, ListView, Message, OledView, PickerView
from firmware_host.locales import _

# A press already under way was meant for the previous screen, and must not confirm a prompt.
PROMPT_LOCKOUT_SECONDS = 1.0


class Panel(NamedTuple):
    """The content of the host's remote control."""

    heading: Heading
    actions: Sequence[Action] = ()
    headline: str = ""
    detail: str = ""
    oled_view: OledView | None = None  # of a `MirroredOverlay`


def build_panel(engine: Engine) -> Panel:
    """Return the current panel. The timer of `engine` keeps running."""
    with engine.use_language():
        return _build_panel(engine.screen, _hide_secrets(engine.context))


def get_panel_version(engine: Engine) -> str:
    """Return the state version of the panel: the menus' version, a colon, and the game's."""
    base_screen = engine.screen.base_screen
    game_version = base_screen.state_version if isinstance(base_screen, MatchScreen) else ""
    return f"{engine.menu_version}:{game_version}"


def invoke_host_action(engine: Engine, action_id: str, state_version: str) -> Engine:
    """Invoke the action `action_id` of the panel that had `state_version`.

    If only the game has moved on, an action that merely opens a prompt is still accepted, because
    a game with bots moves every 1 to 2 seconds.
    """
    is_stale = state_version != get_panel_version(engine)
    action = next(
        (action for action in build_panel(engine).actions if action.id == action_id), None
    )
    if action is None or not state_version.startswith(f"{engine.menu_version}:"):
        raise create_stale_panel_error()
    if action.group == "menu":
        engine = engine.pause_timer()
        action = next(new for new in build_panel(engine).actions if new.id == action_id)
    screen, effects = action.callback(engine.context).with_effects()
    if is_stale and (effects or not isinstance(screen, Overlay)):
        raise create_stale_panel_error()
    while isinstance(screen, MenuScreen):  # an open menu would block the guests' phones
        screen = screen.parent_screen
    has_cue = any(isinstance(effect, Cue) for effect in effects)
    engine = engine.apply_remote_transition(
        screen.with_effects(*effects, *[Cue.CLICK] * (not has_cue))
    )
    # The new version makes a double tap take effect once.
    engine = engine.increment_menu_version()
    lockout_seconds = PROMPT_LOCKOUT_SECONDS if isinstance(screen, Overlay) else DOUBLE_TAP_SECONDS
    return replace(engine, red_enabled_at=engine.context.now + lockout_seconds)


def create_stale_panel_error() -> ActionRejectedError:
    return ActionRejectedError(_("The board has moved on. Look again."))


def _hide_secrets(context: Context) -> Context:
    """Return `context` with the OLED marked absent, which makes screens hide their secrets."""
    return replace(context, peeking=False).with_status(
        absent_parts=context.status.absent_parts | {faults.OLED}
    )


def _build_panel(screen: Screen, context: Context) -> Panel:
    match screen:
        case MenuScreen():
            return _build_panel(screen.parent_screen, context)
        case InvitationScreen():
            panel = _build_panel(screen.parent_screen, context)
            close = Action(
                "hide_invitation",
                _("Hide the invitation"),
                navigate_to(screen.parent_screen),
                allowed=Actor.HOST,
                group="close",
            )
            return panel._replace(actions=(close, *panel.actions))
        case Overlay():
            return _build_overlay_panel(screen, context)
        case ShutdownScreen():
            return Panel(Heading(_("Good night")))
        case GameOverScreen():
            panel = Panel(Heading(_("Game over")))
        case MatchScreen():
            title = _(context.game.title) if context.game else "partyboard"
            prompt = screen.get_host_prompt(context)
            panel = Panel(
                Heading(title), headline=prompt, detail="" if prompt else _("The game is on.")
            )
        case _:
            panel = _describe_screen(screen, context)
    actions = screen.get_allowed_actions(Actor.HOST, context)
    menu_actions = _build_menu_actions(screen, {action.id for action in actions}, context)
    return panel._replace(actions=(*actions, *menu_actions))


def _build_menu_actions(screen: Screen, excluded_ids: set[str], context: Context) -> list[Action]:
    menu = MenuScreen(screen)
    return [
        replace(
            action,
            id=f"menu:{action.id}",
            callback=partial(menu.invoke_action, action.id),
            group="menu",
        )
        for action in menu.get_allowed_actions(Actor.HOST, context)
        if action.id not in excluded_ids
    ]


def _build_overlay_panel(screen: Overlay, context: Context) -> Panel:
    actions = screen.get_allowed_actions(Actor.HOST, context)
    if not actions:
        cancel = Action(
            "cancel",
            _("Cancel"),
            navigate_to(screen.parent_screen),
            allowed=Actor.HOST,
            group="key",
        )
        detail = _("This takes the board's own buttons.")
        return Panel(Heading(_("Over to the board")), (cancel,), detail=detail)
    back = Action("back", _("Back"), screen.on_back_press, allowed=Actor.HOST, group="back")
    return _describe_screen(screen, context)._replace(actions=(back, *actions))


def _describe_screen(screen: Screen, context: Context) -> Panel:
    """Return a panel with the texts of the OLED, and no actions."""
    heading, picture, hint = oled_view = screen.get_oled_view(context)
    if isinstance(screen, MirroredOverlay):
        return Panel(heading, detail=hint, oled_view=oled_view)
    match picture:
        case Message():
            return Panel(Heading(heading.text), (), picture.headline, picture.detail)
        case PickerView(prompt):
            return Panel(heading, headline=prompt)
        case ListView() if hint != get_selection_hint():
            return Panel(heading, detail=hint)
    return Panel(heading)
