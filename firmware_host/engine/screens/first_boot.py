"""The language prompt that is shown on first boot."""

from dataclasses import dataclass

from firmware_host.engine.choices import navigate_to
from firmware_host.engine.context import Context
from firmware_host.engine.screen import BOARD_AND_HOST, Action, TransitionLike
from firmware_host.engine.screens.home import HomeScreen
from firmware_host.engine.settings import BoardSettings
from firmware_host.engine.views import Heading, OledView
from firmware_host.locales import LANGUAGES, _, use_language


@dataclass(frozen=True)
class LanguageScreen(HomeScreen):
    """Replaces the game list. The current language is preselected."""

    def get_heading(self, context: Context) -> Heading:
        return Heading("partyboard", _("Language"))

    def get_actions(self, context: Context) -> list[Action]:
        return [
            Action(
                f"language:{code}",
                LANGUAGES[code],
                navigate_to(
                    HomeScreen().with_effects(BoardSettings.build_change("language", code))
                ),
                allowed=BOARD_AND_HOST,
            )
            for code in _get_language_codes(context)
        ]

    def on_back_press(self, context: Context) -> TransitionLike:
        return HomeScreen()

    def get_oled_view(self, context: Context) -> OledView:
        """Render in the selected language, so that its speakers can read the hint."""
        with use_language(_get_language_codes(context)[self.selected_index]):
            return super().get_oled_view(context)


def _get_language_codes(context: Context) -> list[str]:
    return sorted(LANGUAGES, key=lambda code: code != context.language)
