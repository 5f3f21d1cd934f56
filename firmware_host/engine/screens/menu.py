"""The menu, which opens on any screen when back is held."""

from dataclasses import dataclass, replace

from firmware_host.engine.approvals import build_approval_items
from firmware_host.engine.choices import (
    ConfirmScreen,
    ListScreen,
    build_setting_menu_item,
    navigate_to,
)
from firmware_host.engine.context import Context
from firmware_host.engine.screen import (
    BOARD_AND_HOST,
    Action,
    ActionRejectedError,
    Overlay,
    PowerOff,
    Screen,
    TransitionLike,
)
from firmware_host.engine.screens.adult_lock import build_lock_items
from firmware_host.engine.screens.home import (
    HomeScreen,
    ResumeScreen,
    build_new_party_actions,
    is_in_children_game,
    leave_game,
)
from firmware_host.engine.screens.phones import build_phone_items
from firmware_host.engine.screens.selftest import ButtonTestScreen
from firmware_host.engine.screens.welcome import build_problem_items, open_invitation
from firmware_host.engine.settings import BoardSettings
from firmware_host.engine.views import Heading, Message, OledView
from firmware_host.locales import LANGUAGES, _


@dataclass(frozen=True)
class MenuScreen(ListScreen, Overlay):
    invoked_id: str | None = None  # of the action that opened the prompt on top of this menu

    def on_red_press(self, context: Context) -> TransitionLike:
        return self.invoke_action(self.get_selected_action(context).id, context)

    def invoke_action(self, action_id: str, context: Context) -> TransitionLike:
        for action in replace(self, invoked_id=action_id).get_actions(context):
            if action.id == action_id:
                return action.callback(context)
        raise ActionRejectedError(_("You cannot do that now"))

    def get_heading(self, context: Context) -> Heading:
        return Heading(_("Menu"))

    def get_reader_id(self, context: Context) -> None:
        """Return None: the menu uses the board's language, regardless of the turn."""

    def get_actions(self, context: Context) -> list[Action]:
        in_game = not isinstance(self.base_screen, HomeScreen | ResumeScreen)
        items = [
            Action("close_menu", _("Close the menu"), self.on_back_press),
            *build_approval_items(self, context),
        ]
        items += self.base_screen.get_menu_items(context)
        if not isinstance(self.base_screen, HomeScreen):
            end_game_message = Message(_("End this game?"), _("It cannot be taken up again."))
            items.append(
                self._build_confirm_item(
                    "end_game", _("End the game"), end_game_message, leave_game(context)
                )
            )

        items += build_problem_items(self, context)
        items += build_phone_items(self, open_invitation(self.parent_screen, context), context)
        if not in_game:
            items += build_new_party_actions(self, context)
        sound_labels = {True: _("on"), False: _("off")}
        items.append(
            build_setting_menu_item(
                self, _("Sound"), BoardSettings, "sound", context.board_settings.sound, sound_labels
            )
        )
        language = context.language
        items.append(
            build_setting_menu_item(
                self, _("Language"), BoardSettings, "language", language, LANGUAGES
            )
        )
        if not is_in_children_game(self.parent_screen, context):
            items += build_lock_items(self, context, in_game=in_game)

        power_off_message = Message(_("Power off?"), _("The game is kept."), icon="power")
        return [
            *items,
            Action(
                "self_test",
                _("Self-test"),
                navigate_to(ButtonTestScreen(self.parent_screen, context.now)),
                allowed=BOARD_AND_HOST,
            ),
            self._build_confirm_item(
                "power_off",
                _("Power off"),
                power_off_message,
                ShutdownScreen().with_effects(PowerOff()),
            ),
        ]

    def _build_confirm_item(
        self, action_id: str, label: str, message: Message, on_confirm: TransitionLike
    ) -> Action:
        return Action(
            action_id,
            label,
            navigate_to(
                ConfirmScreen(self, label, message, navigate_to(on_confirm), allowed=BOARD_AND_HOST)
            ),
            allowed=BOARD_AND_HOST,
        )


class ShutdownScreen(Screen):
    def get_oled_view(self, context: Context) -> OledView:
        advice = _("Unplug when the Pi's green light is out.")
        return OledView(Heading("partyboard"), Message(_("Good night"), advice, icon="power"), "")


def open_menu(screen: Screen) -> Screen:
    """Return a menu on top of `screen`, replacing any open menu instead of nesting."""
    layer = screen
    while isinstance(layer, Overlay):
        if isinstance(layer, MenuScreen):
            return MenuScreen(layer.parent_screen)
        layer = layer.parent_screen
    return MenuScreen(screen)
