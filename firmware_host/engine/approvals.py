"""Approval of a takeover, a new host or flashing, and the board's one screen for it."""

from dataclasses import dataclass
lazy import secrets

from firmware_host.engine import faults
from firmware_host.engine.approval_request import (
    ApprovalOutcome,
    ApprovalQuestion,
    ApprovalRequest,
    ApprovalRequiredError,
    ApprovalScope,
    PendingCommand,
    RequestClosed,
    RequestOpened,
)
from firmware_host.engine.choices import YesNoScreen, navigate_to
from firmware_host.engine.context import Context
from firmware_host.engine.screen import Action, Overlay, Screen, Transition, TransitionLike
from firmware_host.engine.sender import Sender
from firmware_host.engine.views import Heading, Message, OledView
from firmware_host.locales import _, retranslate

REQUEST_TIMEOUT_SECONDS = 90.0
BOARD_REQUEST_TIMEOUT_SECONDS = 30.0
CODE_TIMEOUT_SECONDS = 120.0
CODE_DIGITS = 6


def require_approval(question: ApprovalQuestion, context: Context) -> None:
    """Raise `ApprovalRequiredError` unless this command was approved for the same owner."""
    approved = context.access.approved_request
    if approved is None or _get_subject(approved.question) != _get_subject(question):
        raise ApprovalRequiredError(question)


def _get_subject(question: ApprovalQuestion) -> tuple[str | None, ApprovalScope]:
    return question.owner_id, question.scope


def create_request(
    question: ApprovalQuestion,
    command: PendingCommand,
    sender: Sender,
    context: Context,
    *,
    is_adult: bool,
) -> ApprovalRequest:
    person, code = context.party.people.find_by_phone(sender.phone), ""
    is_board_scope = question.scope is ApprovalScope.BOARD
    timeout = BOARD_REQUEST_TIMEOUT_SECONDS if is_board_scope else REQUEST_TIMEOUT_SECONDS
    if question.by_code:
        timeout, code = CODE_TIMEOUT_SECONDS, f"{secrets.randbelow(10**CODE_DIGITS):0{CODE_DIGITS}}"
    return ApprovalRequest(
        secrets.token_hex(4),
        sender,
        question.requester_name or (person.name if person else _("A new phone")),
        question,
        command,
        expires_at=context.now + timeout,
        is_private=is_adult and question.scope in (ApprovalScope.TURN, ApprovalScope.GAME),
        code=code,
    )


def can_answer(request: ApprovalRequest, sender: Sender, context: Context) -> bool:
    """Return whether `sender` may answer `request` from a page."""
    if request.question.scope is ApprovalScope.BOARD:
        return False
    person = context.party.people.find_by_phone(sender.phone)
    is_owner = person is not None and person.id == request.question.owner_id
    return is_owner or sender.is_host or context.party.is_host(sender.phone)


@dataclass(frozen=True)
class ApprovalScreen(YesNoScreen):
    """Shows `request` for as long as it is pending; see `reconcile_screen`."""

    request: ApprovalRequest

    @property
    def title(self) -> str:
        return retranslate(self.request.question.title) or _("Allow this?")

    @property
    def formatted_code(self) -> str:
        return f"{self.request.code[:3]} {self.request.code[3:]}"

    def get_prompt(self) -> tuple[str, Message]:
        texts = self.request.requester_name, self.request.question.text
        return self.title, Message(*map(retranslate, texts))

    def submit_answer(self, context: Context) -> TransitionLike:
        outcome = ApprovalOutcome.APPROVED if self.is_yes_selected else ApprovalOutcome.DECLINED
        return self.with_effects(RequestClosed(self.request.id, outcome))

    def on_back_press(self, context: Context) -> TransitionLike:
        return self.with_effects(RequestClosed(self.request.id, ApprovalOutcome.DECLINED))

    def get_oled_view(self, context: Context) -> OledView:
        if not self.request.code or self.is_yes_selected:
            return super().get_oled_view(context)
        message = Message(self.formatted_code, retranslate(self.request.question.text))
        if faults.is_oled_unavailable(context):  # any TV may mirror this screen
            # Translators: stands under "A code".
            message = Message(_("A code"), _("is on the screen that is plugged into the board."))
        return OledView(Heading(self.title), message, _("Back: no"))


def show_request(request: ApprovalRequest, screen: Screen) -> Transition:
    """Open the `BOARD` `request` and cover `screen` with it."""
    return ApprovalScreen(screen, request).with_effects(RequestOpened(request))


def reconcile_screen(screen: Screen, context: Context) -> TransitionLike | None:
    """Return the transition that makes `screen` agree with the pending requests, or None.

    A closed request leaves the screen, and a `BOARD` request that has left the screen expires.
    """
    shown_id = None
    if isinstance(screen, ApprovalScreen):
        shown_id, parent_screen = screen.request.id, screen.parent_screen
        if context.access.approvals.find_pending(shown_id) is None:
            is_over_menu = screen.request.question.scope is not ApprovalScope.BOARD
            if is_over_menu and isinstance(parent_screen, Overlay):
                return parent_screen.parent_screen
            return parent_screen
    for request in context.access.approvals.pending:
        if request.question.scope is ApprovalScope.BOARD and request.id != shown_id:
            return screen.with_effects(RequestClosed(request.id, ApprovalOutcome.EXPIRED))
    return None


def format_menu_label(request: ApprovalRequest) -> str:
    return _("{name} asks").format(name=retranslate(request.requester_name))


def build_approval_items(menu: Overlay, context: Context) -> list[Action]:
    return [
        Action(
            f"approval:{request.id}",
            format_menu_label(request),
            navigate_to(ApprovalScreen(menu, request)),
        )
        for request in context.access.approvals.pending
        if request.question.scope is not ApprovalScope.BOARD
    ]
