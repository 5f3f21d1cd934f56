"""The setup screen of the Tickling Contest. Each selected value is stored as a setting."""

from dataclasses import dataclass

from firmware_host.api import (
    BOARD_AND_HOST,
    Action,
    Context,
    GamePlan,
    Heading,
    NumberPickerScreen,
    SetupScreen,
    TransitionLike,
    _,
    build_setting_menu_item,
    navigate_to,
    pgettext,
)
from firmware_host.api.party import Participants
from firmware_host.games.tickle import texts
from firmware_host.games.tickle.screens import scenery
from firmware_host.games.tickle.screens.lesson import TickleLessonScreen
from firmware_host.games.tickle.settings import ALLOWED_GOALS, TickleSettings


@dataclass(frozen=True)
class TickleSetupScreen(SetupScreen[Participants | None]):
    def get_heading(self, context: Context) -> Heading:
        return Heading(_("Tickling Contest"))

    def get_setup_actions(self, plan: GamePlan, context: Context) -> list[Action]:
        header = plan.header

        def build_option_item(label: str, key: str, values: dict[object, str]) -> Action:
            return build_setting_menu_item(self, label, TickleSettings, key, header[key], values)

        def save_goal(count: int, context: Context) -> TransitionLike:
            return self.with_effects(TickleSettings.build_change("feathers", count))

        goal = header["feathers"]
        opponent_name = _("Robot") if header["robot"] else texts.format_colour(1)
        goal_picker = NumberPickerScreen(
            self,
            _("Feathers"),
            _("How many to win?"),
            ALLOWED_GOALS,
            goal,
            save_goal,
            allowed=BOARD_AND_HOST,
        )
        return [
            build_option_item(
                _("Play with"), "robot", {False: _("a friend"), True: _("the robot")}
            ),
            build_option_item(
                _("Who begins"), "first", {0: texts.format_colour(0), 1: opponent_name}
            ),
            Action(
                "feathers",
                _("Feathers"),
                navigate_to(goal_picker),
                str(goal),
                allowed=BOARD_AND_HOST,
            ),
            scenery.build_scenery_item(self, context),
            build_option_item(
                _("Die, wheel"),
                "own_dice",
                {False: _("built in"), True: pgettext("die and wheel", "our own")},
            ),
            Action(
                "lesson",
                _("How to play"),
                navigate_to(TickleLessonScreen(self, goal)),
                allowed=BOARD_AND_HOST,
            ),
        ]
