"""The list that sets how many players each team has, for those who play without a phone."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import partial

from firmware_host.engine.choices import ListScreen, NumberPickerScreen, navigate_to
from firmware_host.engine.context import Context
from firmware_host.engine.screen import BOARD_AND_HOST, Action, Overlay, Screen, TransitionLike
from firmware_host.engine.settings import TEAM_SIZES, BoardSettings
from firmware_host.engine.views import Heading
from firmware_host.locales import _

type TeamSizesGetter = Callable[[Context], Mapping[int, int]]


def build_team_sizes_item(
    parent_screen: Screen, get_sizes: TeamSizesGetter, context: Context
) -> Action:
    """Return a setup's "Players" row. `get_sizes` returns the planned size of each team."""
    return Action(
        "players",
        _("Players"),
        navigate_to(TeamSizesScreen(parent_screen, get_sizes)),
        "+".join(map(str, get_sizes(context).values())),
        allowed=BOARD_AND_HOST,
    )


@dataclass(frozen=True)
class TeamSizesScreen(ListScreen, Overlay):
    get_sizes: TeamSizesGetter

    def get_heading(self, context: Context) -> Heading:
        return Heading(_("Players per team"))

    def get_actions(self, context: Context) -> list[Action]:
        items = [Action("done", _("Done"), self.on_back_press, allowed=BOARD_AND_HOST)]
        for team, size in self.get_sizes(context).items():
            name, save_size = context.get_team_name(team), partial(self._save_size, team)
            picker = NumberPickerScreen(
                self,
                name,
                _("How many players?"),
                TEAM_SIZES,
                size,
                save_size,
                allowed=BOARD_AND_HOST,
            )
            items.append(
                Action(f"team:{team}", name, navigate_to(picker), str(size), allowed=BOARD_AND_HOST)
            )
        return items

    def _save_size(self, team: int, size: int, context: Context) -> TransitionLike:
        sizes = context.board_settings.players
        return self.with_effects(
            BoardSettings.build_change("players", [*sizes[:team], size, *sizes[team + 1 :]])
        )
