"""The adult content lock. The unlocked state is not persisted, so every power-off locks it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial

from firmware_host.engine import faults, pin
from firmware_host.engine.children import mark_child_left, require_no_child
from firmware_host.engine.choices import ChoiceScreen, YesNoScreen, get_selection_hint, navigate_to
from firmware_host.engine.context import Context
from firmware_host.engine.party.people import Person
from firmware_host.engine.screen import (
    Action,
    ActionRejectedError,
    Notify,
    Overlay,
    Screen,
    SetAdultUnlocked,
    TransitionLike,
)
from firmware_host.engine.settings import BoardSettings
from firmware_host.engine.views import Cue, Heading, Message, OledView, PickerView
from firmware_host.locales import _, pgettext


@dataclass(frozen=True)
class PinEntryScreen(Overlay):
    title: str
    callback: Callable[[str, Context], TransitionLike]
    entered_digits: str = ""
    digit: int = 0

    def on_dial_turn(self, clicks: int, context: Context) -> TransitionLike:
        return replace(self, digit=(self.digit + clicks) % 10)

    def on_red_press(self, context: Context) -> TransitionLike:
        digits = self.entered_digits + str(self.digit)
        if len(digits) < pin.PIN_LENGTH:
            return replace(self, entered_digits=digits, digit=0)
        return self.callback(digits, context)

    def on_back_press(self, context: Context) -> TransitionLike:
        return (
            replace(self, entered_digits=self.entered_digits[:-1], digit=0)
            if self.entered_digits
            else self.parent_screen
        )

    def get_oled_view(self, context: Context) -> OledView:
        digit, hint = str(self.digit), get_selection_hint()
        if faults.is_oled_unavailable(context):
            digit, hint = "?", _("Count clicks from 0. Red")
        masked_pin = ("•" * len(self.entered_digits) + digit).ljust(pin.PIN_LENGTH, "_")
        prompt = _("Digit {n} of {all}").format(n=len(self.entered_digits) + 1, all=pin.PIN_LENGTH)
        return OledView(Heading(self.title), PickerView(prompt, " ".join(masked_pin)), hint)


class AgeCheckScreen(ChoiceScreen):
    """Only the board may answer."""


@dataclass(frozen=True)
class ChildPresentScreen(YesNoScreen):
    """Precedes the age check while a child is present, and asks whether that child has left."""

    child: Person
    on_unlocked: TransitionLike

    def get_prompt(self) -> tuple[str, Message]:
        question = _("No adult content with a child here. Has this child left?")
        return _("A child is here"), Message(self.child.name, question)

    def submit_answer(self, context: Context) -> TransitionLike:
        if not self.is_yes_selected:
            return self.parent_screen
        people = context.party.people
        remaining_children = [child for child in people.children if child.id != self.child.id]
        next_screen = open_age_check(self.parent_screen, self.on_unlocked, remaining_children)
        child = people.find_by_id(self.child.id)
        return (
            mark_child_left(next_screen, child, context) if child and child.child else next_screen
        )


def open_age_check(
    parent_screen: Screen, on_unlocked: TransitionLike, children: Sequence[Person]
) -> Screen:
    """Return the age check, preceded by a prompt for each of the present `children`.

    "No" is preselected, so repeated red presses never unlock.
    """
    if children:
        return ChildPresentScreen(parent_screen, children[0], on_unlocked)
    unlock_transition = on_unlocked.with_effects(SetAdultUnlocked(True))

    def on_confirm(context: Context) -> TransitionLike:
        require_no_child(context)
        return _require_pin(parent_screen, unlock_transition, context)

    items = [
        Action("no", _("No"), navigate_to(parent_screen)),
        Action("yes", _("Yes, 18 or over"), on_confirm),
    ]
    return AgeCheckScreen(parent_screen, _("Are you 18 or over?"), items)


def build_lock_items(menu: Screen, context: Context, *, in_game: bool) -> list[Action]:
    """Return the lock's menu items. Locking is rejected during an adult game."""
    label = _("Adult content")
    if not context.unlocked:
        unlock_transition = menu.with_effects(Notify(_("Unlocked until power-off")))
        return [
            Action(
                "unlock",
                label,
                navigate_to(open_age_check(menu, unlock_transition, context.party.people.children)),
                _("locked"),
            )
        ]

    def lock_board(context: Context) -> TransitionLike:
        if in_game and context.game and context.game.adult:
            raise ActionRejectedError(_("End the game first"))
        # Also closes adult setup.
        return menu.base_screen.with_effects(SetAdultUnlocked(False), Notify(_("Locked")))

    def prompt_pin_again(first_pin: str, context: Context) -> TransitionLike:
        return PinEntryScreen(
            menu, pgettext("type the PIN again", "Once more"), partial(store_pin, first_pin)
        )

    def store_pin(first_pin: str, repeated_pin: str, context: Context) -> TransitionLike:
        if repeated_pin != first_pin:
            return menu.with_effects(Cue.NO, Notify(_("The PINs differ")))
        pin_hash = pin.hash_pin(first_pin, salt=context.seed)
        return menu.with_effects(
            BoardSettings.build_change("pin_hash", pin_hash), Notify(_("The PIN is set"))
        )

    new_pin_screen = PinEntryScreen(menu, _("New PIN"), prompt_pin_again)
    return [
        Action("lock", label, lock_board, pgettext("adult content", "open")),
        Action(
            "set_pin", _("Set a PIN"), lambda context: _require_pin(menu, new_pin_screen, context)
        ),
    ]


def _require_pin(
    parent_screen: Screen, on_success: TransitionLike, context: Context
) -> TransitionLike:
    if context.board_settings.pin_hash is None:
        return on_success

    def check_pin(digits: str, context: Context) -> TransitionLike:
        require_no_child(context)  # a child may have been flagged during PIN entry
        pin_hash = context.board_settings.pin_hash
        if pin_hash is None or pin.verify_pin(digits, pin_hash):
            return on_success
        return parent_screen.with_effects(Cue.NO, Notify(_("Wrong PIN")))

    return PinEntryScreen(parent_screen, _("The owner's PIN"), check_pin)
