"""Generic input screens: list, confirmation, yes/no and number picker."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, replace
from functools import partial
from typing import Any, ClassVar

from firmware_host.engine.context import Context
from firmware_host.engine.screen import (
    BOARD_AND_HOST,
    Action,
    ActionRejectedError,
    Actor,
    Overlay,
    Screen,
    ScreenCallback,
    TransitionLike,
)
from firmware_host.engine.settings import Settings
from firmware_host.engine.views import Heading, ListView, Message, OledView, PickerView
from firmware_host.locales import _


@dataclass(frozen=True)
class ListScreen(Screen):
    """The dial selects a row and red confirms it. The rows are rebuilt for each render."""

    _: KW_ONLY
    selected_index: int = 0

    def get_heading(self, context: Context) -> Heading:
        raise NotImplementedError

    def get_rows(self, context: Context) -> list[Action]:
        return self.get_allowed_actions(Actor.BOARD, context)

    def on_dial_turn(self, clicks: int, context: Context) -> TransitionLike:
        return replace(
            self, selected_index=(self.selected_index + clicks) % len(self.get_rows(context))
        )

    def on_red_press(self, context: Context) -> TransitionLike:
        return self.get_selected_action(context).callback(context)

    def get_selected_action(self, context: Context) -> Action:
        rows = self.get_rows(context)
        return rows[self.selected_index % len(rows)]

    def on_dial_press(self, context: Context) -> TransitionLike:
        raise ActionRejectedError(_("The red button confirms"))

    def get_oled_view(self, context: Context) -> OledView:
        rows = tuple((item.label, _format_value(item)) for item in self.get_rows(context))
        return OledView(
            self.get_heading(context),
            ListView(rows, self.selected_index % len(rows)),
            get_selection_hint(),
        )


@dataclass(frozen=True)
class ChoiceScreen(ListScreen, Overlay):
    """A list whose items are fixed at construction."""

    title: str
    items: Sequence[Action]

    def get_heading(self, context: Context) -> Heading:
        return Heading(self.title)

    def get_actions(self, context: Context) -> Sequence[Action]:
        return self.items


@dataclass(frozen=True)
class ConfirmScreen(Overlay):
    """Asks for confirmation before a destructive action."""

    title: str
    message: Message
    callback: ScreenCallback
    _: KW_ONLY
    allowed: Actor = Actor.BOARD

    def get_actions(self, context: Context) -> list[Action]:
        return build_answer_actions(self.on_back_press, self.callback, self.allowed)

    def on_red_press(self, context: Context) -> TransitionLike:
        return self.callback(context)

    def get_oled_view(self, context: Context) -> OledView:
        return OledView(Heading(self.title), self.message, _("Red: yes   Back: no"))


@dataclass(frozen=True)
class YesNoScreen(Overlay):
    """A prompt that defaults to no.

    Yes requires a dial turn and then red, so a stray press is safe.
    """

    _: KW_ONLY
    is_yes_selected: bool = False

    allowed: ClassVar[Actor] = Actor.BOARD

    def get_actions(self, context: Context) -> list[Action]:
        return build_answer_actions(
            replace(self, is_yes_selected=False).submit_answer,
            replace(self, is_yes_selected=True).submit_answer,
            self.allowed,
        )

    def get_prompt(self) -> tuple[str, Message]:
        raise NotImplementedError

    def submit_answer(self, context: Context) -> TransitionLike:
        raise NotImplementedError

    def on_dial_turn(self, clicks: int, context: Context) -> TransitionLike:
        return replace(self, is_yes_selected=clicks > 0)

    def on_red_press(self, context: Context) -> TransitionLike:
        return self.submit_answer(context)

    def get_oled_view(self, context: Context) -> OledView:
        title, message = self.get_prompt()
        if self.is_yes_selected:
            return OledView(Heading(title, _("Yes")), message, _("Red: yes   Back: no"))
        return OledView(Heading(title, _("No")), message, _("Dial right for yes"))


@dataclass(frozen=True)
class NumberPickerScreen(Overlay):
    """The dial selects a number from `allowed_range`, and red confirms it."""

    title: str
    prompt: str
    allowed_range: range
    value: int
    callback: Callable[[int, Context], TransitionLike]
    _: KW_ONLY
    allowed: Actor = Actor.BOARD

    def on_dial_turn(self, clicks: int, context: Context) -> TransitionLike:
        return replace(
            self, value=min(max(self.value + clicks, self.allowed_range[0]), self.allowed_range[-1])
        )

    def get_actions(self, context: Context) -> list[Action]:
        return [
            Action(
                f"number:{number}",
                str(number),
                partial(self.callback, number),
                allowed=self.allowed,
                is_checked=number == self.value,
                group="number",
            )
            for number in self.allowed_range
        ]

    def on_red_press(self, context: Context) -> TransitionLike:
        return self.callback(self.value, context)

    def get_oled_view(self, context: Context) -> OledView:
        return OledView(
            Heading(self.title), PickerView(self.prompt, str(self.value)), get_selection_hint()
        )


def build_setting_menu_item(
    parent_screen: Screen,
    label: str,
    settings_type: type[Settings],
    field_name: str,
    current_value: Any,
    value_labels: Mapping[Any, str],
) -> Action:
    """Return a menu item for `field_name`. Red lists `value_labels` and stores the selection."""

    key = settings_type.get_key(field_name)

    def build_item(value: Any) -> Action:
        return Action(
            f"{key}:{value}",
            value_labels[value],
            lambda context: parent_screen.with_effects(
                settings_type.build_change(field_name, value)
            ),
            allowed=BOARD_AND_HOST,
        )

    selected_index = list(value_labels).index(current_value) if current_value in value_labels else 0
    choice_screen = ChoiceScreen(
        parent_screen,
        label,
        [build_item(value) for value in value_labels],
        selected_index=selected_index,
    )
    return Action(
        key,
        label,
        navigate_to(choice_screen),
        value_labels.get(current_value, str(current_value)),
        allowed=BOARD_AND_HOST,
    )


def _format_value(action: Action) -> str:
    """Return the text that the OLED shows beside the label of `action`."""
    if action.is_checked is None:
        return action.value
    return "[x]" if action.is_checked else "[  ]"


def build_answer_actions(
    on_no: ScreenCallback, on_yes: ScreenCallback, allowed: Actor
) -> list[Action]:
    return [
        Action("no", _("No"), on_no, allowed=allowed, group="key"),
        Action("yes", _("Yes"), on_yes, allowed=allowed, group="key", style="go"),
    ]


@dataclass(frozen=True)
class MirroredOverlay(Overlay):
    """An overlay without secrets. The host's page shows its OLED picture and controls."""

    def get_actions(self, context: Context) -> list[Action]:
        build_key = partial(Action, allowed=Actor.HOST, group="key")
        return [
            build_key("dial_left", _("Dial left"), partial(self.on_dial_turn, -1)),
            build_key("red", _("Red button"), self.on_red_press, style="go"),
            build_key("dial_right", _("Dial right"), partial(self.on_dial_turn, 1)),
        ]


def navigate_to(transition: TransitionLike) -> ScreenCallback:
    return lambda context: transition


def get_selection_hint() -> str:
    return _("Dial: pick   Red: OK")
