"""The form in which an `Action` is sent to a page."""

from collections.abc import Mapping

from firmware_host.engine.page_struct import PageStruct
from firmware_host.engine.screen import Action, ActionGroup, ActionStyle


class ActionView(PageStruct, frozen=True):
    """An `Action` without its callback and permissions; see there for the fields."""

    id: str
    label: str
    value: str
    is_checked: bool | None
    is_urgent: bool
    style: ActionStyle
    group: ActionGroup
    icon: str | None
    details: Mapping[str, object]


def build_action_view(action: Action) -> ActionView:
    return ActionView(
        id=action.id,
        label=action.label,
        value=action.value,
        is_checked=action.is_checked,
        is_urgent=action.is_urgent,
        style=action.style,
        group=action.group,
        icon=action.icon,
        details=dict(action.details),
    )
