"""Screens for flashing the bridge firmware to a connected Nano."""

from dataclasses import dataclass

from firmware_host.engine.approval_request import ApprovalQuestion, ApprovalScope
from firmware_host.engine.choices import MirroredOverlay, YesNoScreen
from firmware_host.engine.context import Context
from firmware_host.engine.screen import (
    ActionRejectedError,
    FlashBridge,
    Screen,
    TransitionLike,
)
from firmware_host.engine.views import Heading, Message, OledView
from firmware_host.locales import _


def build_flash_question(context: Context, *, by_code: bool = False) -> ApprovalQuestion:
    """Raise `ActionRejectedError` if flashing cannot start now."""
    if not context.status.system.can_flash:
        raise ActionRejectedError(_("This board has no firmware to flash."))
    if context.status.system.flashing:
        raise ActionRejectedError(_("The Nano is being flashed."))
    headline = _("Flash the Nano?")
    return ApprovalQuestion(
        _("The host types this to say yes.") if by_code else _("That replaces its program."),
        ApprovalScope.BOARD,
        requester_name=headline,
        title=headline if by_code else _("Strip"),
        by_code=by_code,
    )


@dataclass(frozen=True)
class FlashPromptScreen(YesNoScreen):
    """Confirms flashing that was selected on the board itself, which needs nobody's approval."""

    question: ApprovalQuestion

    def get_prompt(self) -> tuple[str, Message]:
        return self.question.title, Message(self.question.requester_name, self.question.text)

    def submit_answer(self, context: Context) -> TransitionLike:
        return start_flashing(self.parent_screen) if self.is_yes_selected else self.parent_screen


def request_flash_on_board(screen: Screen, context: Context) -> TransitionLike:
    return FlashPromptScreen(screen, build_flash_question(context))


def start_flashing(parent_screen: Screen) -> TransitionLike:
    return FlashProgressScreen(parent_screen).with_effects(FlashBridge())


class FlashProgressScreen(MirroredOverlay):
    """Shows the progress and then the result. Closing it does not cancel the upload."""

    def on_red_press(self, context: Context) -> TransitionLike:
        if context.status.system.flashing:
            raise ActionRejectedError
        return self.parent_screen

    def get_oled_view(self, context: Context) -> OledView:
        system, hint = context.status.system, _("Red: go on")
        if system.flashing:
            message, hint = Message(_("Flashing…"), _("Leave the Nano plugged in.")), ""
        elif system.flash_error:
            message = Message(_("Not flashed"), system.flash_error)
        else:
            message = Message(_("Flashed"), _("The strip lights in a moment."))
        return OledView(Heading(_("Strip")), message, hint)
