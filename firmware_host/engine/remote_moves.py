"""Handles a phone's move while a menu or prompt is open on the board."""

from contextlib import suppress
from dataclasses import replace

from firmware_host.engine.choices import (
    ChoiceScreen,
    ConfirmScreen,
    NumberPickerScreen,
    YesNoScreen,
)
from firmware_host.engine.context import Context
from firmware_host.engine.screen import (
    ActionRejectedError,
    Overlay,
    Screen,
    Transition,
    TransitionLike,
)
from firmware_host.engine.screens.home import is_game_over
from firmware_host.engine.screens.menu import MenuScreen
from firmware_host.engine.screens.phones import InvitationScreen


class Rebasable:
    """Mixin for a prompt that can be rebuilt after an urgent move changes the screen beneath it."""

    def rebase_onto(self, new_base: Screen, context: Context) -> Screen:
        """Return this prompt rebuilt on `new_base`, or `new_base` if the prompt is obsolete."""
        raise NotImplementedError


def has_open_prompt(screen: Screen) -> bool:
    """Return whether a menu or prompt is open.

    Phone moves wait meanwhile: they would close it and change the meaning of the next red press.
    """
    while isinstance(screen, Overlay) and not isinstance(screen, InvitationScreen):
        if isinstance(screen, MenuScreen | ChoiceScreen | ConfirmScreen | NumberPickerScreen):
            return True
        screen = screen.parent_screen
    return False


def apply_beneath_prompt(
    screen: Screen, transition: TransitionLike, context: Context
) -> Transition:
    """Apply an urgent `transition`, keeping any open prompt in `screen` on top."""
    new_base, effects = transition.with_effects()
    keep_prompt = has_open_prompt(screen) and not is_game_over(new_base)
    return Transition(
        _rebase_overlay(screen, new_base, context) if keep_prompt else new_base, effects
    )


def _rebase_overlay(screen: Screen, new_base: Screen, context: Context) -> Screen:
    """Rebuild `screen` on `new_base`. Fall back to the menu, whose first item is a no-op."""
    match screen:
        case Rebasable():
            return screen.rebase_onto(new_base, context)
        case MenuScreen():
            return _preserve_selection(screen, MenuScreen(new_base), context)
        case YesNoScreen(parent_screen=MenuScreen() as menu):
            return replace(
                screen, parent_screen=_preserve_selection(menu, MenuScreen(new_base), context)
            )
        case (
            ConfirmScreen(parent_screen=MenuScreen() as menu)
            | ChoiceScreen(parent_screen=MenuScreen() as menu)
        ):
            new_menu = _preserve_selection(menu, MenuScreen(new_base), context)
            return _reopen_prompt(screen, menu.invoked_id, new_menu, context)
    return MenuScreen(new_base)


def _preserve_selection(old: MenuScreen, new: MenuScreen, context: Context) -> MenuScreen:
    selected_id = old.get_selected_action(context).id
    new_ids = [action.id for action in new.get_rows(context)]
    return (
        replace(new, selected_index=new_ids.index(selected_id)) if selected_id in new_ids else new
    )


def _reopen_prompt(
    old: Screen, action_id: str | None, menu: MenuScreen, context: Context
) -> Screen:
    """Reopen `old` from `menu`, because its callbacks refer to the state before the move."""
    with suppress(ActionRejectedError):
        new = menu.invoke_action(action_id or "", context)
        if isinstance(new, ChoiceScreen) and isinstance(old, ChoiceScreen):
            return replace(new, selected_index=old.selected_index)
        if isinstance(new, ConfirmScreen):
            return new
    return replace(menu, selected_index=0)
