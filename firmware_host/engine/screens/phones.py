"""Board screens for phones: enabling the server, the invitation, and host approval."""

from typing import NamedTuple

from firmware_host.engine.board_status import Invitation
from firmware_host.engine.choices import ConfirmScreen, navigate_to
from firmware_host.engine.context import Context
from firmware_host.engine.screen import (
    BOARD_AND_HOST,
    Action,
    Notify,
    Overlay,
    Screen,
    SetPhoneServerEnabled,
    Transition,
    TransitionLike,
)
from firmware_host.engine.views import Heading, Message, OledView
from firmware_host.locales import _


class InvitationPicture(NamedTuple):
    """Fills the whole OLED, because the QR code needs its full height."""

    invitation: Invitation
    caption: str
    hint: str


def build_phone_items(menu: Overlay, invitation_screen: Screen, context: Context) -> list[Action]:
    if not context.status.phones.enabled:
        return [
            Action(
                "phones",
                _("Phones"),
                navigate_to(invitation_screen.with_effects(SetPhoneServerEnabled(True))),
                _("off"),
                allowed=BOARD_AND_HOST,
            )
        ]
    items = [
        Action(
            "phones", _("Phones"), navigate_to(invitation_screen), _("on"), allowed=BOARD_AND_HOST
        )
    ]
    if context.status.phones.always_on:
        return items
    message = Message(_("Phones off?"), _("The party is kept."))
    confirm_screen = ConfirmScreen(
        menu,
        _("Phones"),
        message,
        navigate_to(menu.with_effects(SetPhoneServerEnabled(False))),
        allowed=BOARD_AND_HOST,
    )
    return [
        *items,
        Action(
            "switch_phones_off",
            _("Switch phones off"),
            navigate_to(confirm_screen),
            allowed=BOARD_AND_HOST,
        ),
    ]


def disable_phones_on_error(screen: Screen, error_message: str) -> TransitionLike:
    """Show `error_message` and disable phones, after the server has failed."""
    return show_notification(screen, error_message).with_effects(
        SetPhoneServerEnabled(False, error_message)
    )


def show_notification(screen: Screen, notification: str) -> Transition:
    """Show `notification`, except on the invitation screen, where it would cover the QR code."""
    return (
        Transition(screen)
        if isinstance(screen, InvitationScreen)
        else screen.with_effects(Notify(notification))
    )


def select_qr_code_texts(caption: str, hint: str, context: Context) -> tuple[str, str]:
    """Return `caption` and `hint`, or how to reach a pending request.

    A QR code covers the OLED's bottom line, which says that on every other screen.
    """
    if context.access.approvals.pending:
        # Translators: two lines beside the QR code; at most 13 letters each.
        return _("A guest asks"), _("Hold back")
    return caption, hint


class InvitationScreen(Overlay):
    def on_red_press(self, context: Context) -> TransitionLike:
        return (
            self.parent_screen
            if context.status.phones.enabled
            else self.with_effects(SetPhoneServerEnabled(True))
        )

    def get_oled_view(self, context: Context) -> OledView:
        phones, heading = context.status.phones, Heading(_("Phones"))
        if phones.invitation:
            guest_count = len(context.party.people.members)
            caption = (
                _("{count} joined").format(count=guest_count) if guest_count else _("Scan, or open")
            )
            caption, hint = select_qr_code_texts(caption, _("Red: done"), context)
            return OledView(heading, InvitationPicture(phones.invitation, caption, hint), "")
        if phones.enabled:
            return OledView(
                heading, Message(_("One moment"), phones.error_message), _("Red: go on")
            )
        return OledView(
            heading, Message(_("No phones"), phones.error_message), _("Red: try again   Back")
        )
