"""What a game would start with. `Flow.plan_game` is the only source of a `GamePlan`."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from firmware_host.engine.context import Context
from firmware_host.engine.faults import format_invalid_setting
from firmware_host.engine.screen import Effect
from firmware_host.engine.settings import Settings
from firmware_host.locales import _
from firmware_host.rules.referee import Line


class Remedy(NamedTuple):
    """A change that resolves a `PlanIssue`. The setup offers it in the row after the issue."""

    label: str
    effects: tuple[Effect, ...]


class PlanIssue(NamedTuple):
    id: str  # unique within a plan
    summary: str  # fits on the OLED's bottom line
    detail: str  # the consequence or the remedy
    is_blocking: bool = False  # if False, this is a warning and the game can start
    remedy: Remedy | None = None


@dataclass(frozen=True)
class GamePlan:
    header: Line  # complete except for the seed
    issues: tuple[PlanIssue, ...] = ()
    lines: tuple[Line, ...] = ()  # played before the first turn
    effects: tuple[Effect, ...] = ()  # applied when the game starts

    @property
    def problems(self) -> list[PlanIssue]:
        return [issue for issue in self.issues if issue.is_blocking]

    @property
    def warnings(self) -> list[PlanIssue]:
        return [issue for issue in self.issues if not issue.is_blocking]


def check_stored_settings(settings_type: type[Settings], context: Context) -> Iterator[PlanIssue]:
    for key in settings_type.find_invalid_keys(context.stored.settings):
        yield PlanIssue(
            f"invalid_setting:{key}",
            format_invalid_setting(key.rpartition(".")[2]),
            _("The default applies until you set it again."),
        )
