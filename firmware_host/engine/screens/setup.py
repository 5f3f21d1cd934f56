"""The base class of the games' setup screens, which display a `GamePlan` and start it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any

from firmware_host.engine.choices import ListScreen, MirroredOverlay, navigate_to
from firmware_host.engine.context import Context
from firmware_host.engine.game_plan import GamePlan, PlanIssue
from firmware_host.engine.match import Flow
from firmware_host.engine.screen import BOARD_AND_HOST, Action, Overlay, TransitionLike
from firmware_host.engine.views import Heading, Message, OledView
from firmware_host.locales import _


@dataclass(frozen=True)
class SetupScreen[OptionsT](ListScreen, Overlay):
    """Lists the start action, the game's own actions, and one action per issue of the plan.

    The issues come last, so that the selection stays on its row when one appears.
    """

    flow: Flow[Any, OptionsT]
    options: OptionsT

    def get_setup_actions(self, plan: GamePlan, context: Context) -> Sequence[Action]:
        raise NotImplementedError

    def get_plan(self, context: Context) -> GamePlan:
        return self.flow.plan_game(self.options, context)

    def on_start(self, context: Context) -> TransitionLike:
        return self.start_game(context)

    def start_game(self, context: Context) -> TransitionLike:
        return self.flow.start_plan(self.get_plan(context), context)

    def get_actions(self, context: Context) -> list[Action]:
        plan = self.get_plan(context)
        return [
            Action("start", _("Start the game"), self.on_start, allowed=BOARD_AND_HOST),
            *self.get_setup_actions(plan, context),
            *(
                action
                for issue in (*plan.problems, *plan.warnings)
                for action in self._build_issue_actions(issue)
            ),
        ]

    def _build_issue_actions(self, issue: PlanIssue) -> Iterator[Action]:
        open_issue = navigate_to(PlanIssueScreen(self, issue))
        yield Action(f"issue:{issue.id}", issue.summary, open_issue, allowed=BOARD_AND_HOST)
        if issue.remedy:
            # The remedy removes its own row, so the selection returns to the start action.
            transition = replace(self, selected_index=0).with_effects(*issue.remedy.effects)
            yield Action(
                f"remedy:{issue.id}",
                issue.remedy.label,
                navigate_to(transition),
                allowed=BOARD_AND_HOST,
            )

    def get_oled_view(self, context: Context) -> OledView:
        view, plan = super().get_oled_view(context), self.get_plan(context)
        issues = plan.problems or plan.warnings
        return view._replace(hint=issues[0].summary) if issues else view


@dataclass(frozen=True)
class PlanIssueScreen(MirroredOverlay):
    issue: PlanIssue

    def on_red_press(self, context: Context) -> TransitionLike:
        return self.parent_screen

    def get_oled_view(self, context: Context) -> OledView:
        message = Message(self.issue.summary, self.issue.detail)
        return OledView(Heading(_("Set-up")), message, _("Red: go on"))
