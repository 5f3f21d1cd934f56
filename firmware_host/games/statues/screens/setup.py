"""The setup screen of Lost Statues."""

from dataclasses import dataclass

from firmware_host.api import (
    LANGUAGES,
    Action,
    BoardSettings,
    Context,
    GamePlan,
    Heading,
    SetupScreen,
    TransitionLike,
    _,
    build_setting_menu_item,
)
from firmware_host.api.party import SignUpScreen, get_signed_up_players
from firmware_host.games.statues.plan import get_allowed_bot_counts
from firmware_host.games.statues.screens.lesson import StatuesLessonScreen
from firmware_host.games.statues.settings import MAX_PLAYERS, StatuesSettings


@dataclass(frozen=True)
class StatuesSetupScreen(SetupScreen[int | None], SignUpScreen):
    """Each selected value is stored as a setting."""

    max_players = MAX_PLAYERS

    def get_heading(self, context: Context) -> Heading:
        return Heading(_("Lost Statues"), _("18+"))

    def on_start(self, context: Context) -> TransitionLike:
        """Show the lesson. The game starts with the people who have opted in by its end."""
        header = self.get_plan(context).header
        human_count = header["players"] - header["bots"]
        return StatuesLessonScreen(self, human_count, header["forfeit"], self.start_game)

    def get_setup_actions(self, plan: GamePlan, context: Context) -> list[Action]:
        header, min_players = plan.header, max(len(get_signed_up_players(context)), 1)
        bot_count, forfeit = header["bots"], header["forfeit"]
        human_count = header["players"] - bot_count
        language = context.language
        return [
            *self.build_player_items(context),
            build_setting_menu_item(
                self,
                _("Players"),
                StatuesSettings,
                "people",
                human_count,
                _build_number_labels(range(min_players, MAX_PLAYERS + 1)),
            ),
            build_setting_menu_item(
                self,
                _("Bots"),
                StatuesSettings,
                "bots",
                bot_count,
                _build_number_labels(get_allowed_bot_counts(human_count)),
            ),
            build_setting_menu_item(
                self,
                _("Forfeit sips"),
                StatuesSettings,
                "forfeit",
                forfeit,
                {False: _("off"), True: _("on")},
            ),
            build_setting_menu_item(
                self, _("Language"), BoardSettings, "language", language, LANGUAGES
            ),
        ]


def _build_number_labels(allowed: range) -> dict[int, str]:
    return {number: str(number) for number in allowed}
