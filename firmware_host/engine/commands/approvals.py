"""Commands that answer an `ApprovalRequest`, and those that only the board can approve."""

lazy import secrets

from firmware_host.engine import approvals
from firmware_host.engine.approval_request import (
    ApprovalOutcome,
    ApprovalQuestion,
    ApprovalRequest,
    ApprovalScope,
    RequestClosed,
    RequestsWithdrawn,
    WrongCodeEntered,
)
from firmware_host.engine.commands.base import Command
from firmware_host.engine.engine import CountedRejectionError, Engine
from firmware_host.engine.party.state import HostChanged
from firmware_host.engine.screen import ActionRejectedError
from firmware_host.engine.screens import flashing
from firmware_host.engine.sender import Sender
from firmware_host.locales import _

MAX_ATTEMPTS_PER_CODE = 3


class AnswerApprovalRequest(Command, tag="answer_request", frozen=True):
    """Answer a request. The requester's own No withdraws it, or dismisses its outcome."""

    request_id: str
    approved: bool

    def apply_to_engine(self, engine: Engine, sender: Sender) -> Engine:
        context = engine.context
        if not self.approved and context.access.approvals.find_id(sender.phone) == self.request_id:
            return engine.apply_transition(
                engine.screen.with_effects(RequestsWithdrawn((sender.phone,)))
            )
        request = context.access.approvals.find_pending(self.request_id)
        if request is None:
            raise ActionRejectedError(_("That request is no longer open."))
        if not approvals.can_answer(request, sender, context):
            raise ActionRejectedError(_("That is not yours to answer."))
        outcome = ApprovalOutcome.APPROVED if self.approved else ApprovalOutcome.DECLINED
        return _close_request(request, outcome, engine)


class EnterApprovalCode(Command, tag="enter_code", frozen=True):
    """Approve the sender's own request with the code that the board displays."""

    request_id: str
    code: str

    def apply_to_engine(self, engine: Engine, sender: Sender) -> Engine:
        request = engine.context.access.approvals.find_pending(self.request_id)
        if request is None or not request.code or request.sender.phone != sender.phone:
            raise ActionRejectedError(_("The board shows no code for you. Ask for one."))
        digits = "".join(self.code.split()).encode(errors="replace")
        if secrets.compare_digest(digits, request.code.encode()):
            return _close_request(request, ApprovalOutcome.APPROVED, engine)
        if request.wrong_code_count + 1 < MAX_ATTEMPTS_PER_CODE:
            raise CountedRejectionError(
                _("That is not the code on the board's screen."),
                engine.apply_transition(engine.screen.with_effects(WrongCodeEntered(request.id))),
            )
        message = _("That was wrong {tries} times. Ask for a new code.")
        raise CountedRejectionError(
            message.format(tries=MAX_ATTEMPTS_PER_CODE),
            _close_request(request, ApprovalOutcome.DECLINED, engine),
        )


class RequestHostRole(Command, tag="request_host_role", frozen=True):
    """Make the sender's browser the host, which replaces the previous one."""

    by_code: bool = False

    def apply_to_engine(self, engine: Engine, sender: Sender) -> Engine:
        context = engine.context
        if sender.phone not in context.party.browsers:
            raise ActionRejectedError(_("Join with the board's code first."))
        person = context.party.people.find_by_phone(sender.phone)
        name = person.name if person else _("Somebody")
        text = _("May I be host, and run the board from a browser?")
        if self.by_code:
            text = _("For {name}, who wants to be host.").format(name=name)
        question = ApprovalQuestion(
            text,
            ApprovalScope.BOARD,
            requester_name=name,
            title=_("New host?"),
            by_code=self.by_code,
        )
        approvals.require_approval(question, context)
        return engine.apply_transition(engine.screen.with_effects(HostChanged(sender.phone)))


class RequestFlash(Command, tag="request_flash", frozen=True):
    by_code: bool = False

    def apply_to_engine(self, engine: Engine, sender: Sender) -> Engine:
        if not engine.context.party.is_host(sender.phone):
            raise ActionRejectedError(_("Only the host may do this."))
        question = flashing.build_flash_question(engine.context, by_code=self.by_code)
        approvals.require_approval(question, engine.context)
        return engine.apply_transition(flashing.start_flashing(engine.screen))


def _close_request(request: ApprovalRequest, outcome: ApprovalOutcome, engine: Engine) -> Engine:
    return engine.apply_remote_transition(
        engine.screen.with_effects(RequestClosed(request.id, outcome))
    )
