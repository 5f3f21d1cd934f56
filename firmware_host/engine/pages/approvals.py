"""The approval requests that a viewer may see, and how to answer them."""

from typing import Literal

from firmware_host.engine import access, approvals
from firmware_host.engine.approval_admission import is_code_offered
from firmware_host.engine.approval_request import ApprovalOutcome, ApprovalRequest, ApprovalScope
from firmware_host.engine.context import Context
from firmware_host.engine.page_struct import PageStruct
from firmware_host.engine.pages.engine_pages import EnginePages
from firmware_host.engine.viewer import Viewer
from firmware_host.locales import _, retranslate


class IncomingRequestView(PageStruct, frozen=True):
    id: str
    name: str
    question: str
    hint: str  # how to answer on the board


class OutgoingRequestView(PageStruct, frozen=True):
    id: str
    status: Literal["pending", "declined", "expired"]
    text: str
    hint: str = ""  # how to answer on the board
    needs_code: bool = False


class ApprovalsView(PageStruct, frozen=True):
    incoming: list[IncomingRequestView]  # a TV only displays these; any other viewer may answer
    outgoing: OutgoingRequestView | None  # the viewer's own latest request
    offers_code: bool


def build_approvals_view(pages: EnginePages, viewer: Viewer) -> ApprovalsView:
    context = pages.context
    incoming = [
        IncomingRequestView(
            request.id, request.requester_name, request.question.text, _format_hint(request)
        )
        for request in context.access.approvals.pending
        if access.can_see_request(pages.engine, viewer, request)
    ]
    outgoing = _build_outgoing_view(viewer.phone, context) if viewer.phone else None
    return retranslate(ApprovalsView(incoming, outgoing, is_code_offered(context)))


def _build_outgoing_view(phone: str, context: Context) -> OutgoingRequestView | None:
    request_id = context.access.approvals.find_id(phone)
    if request := context.access.approvals.find_pending(request_id):
        return _build_pending_view(request, context)
    for closed in context.access.approvals.closed:
        if closed.id == request_id and closed.outcome is ApprovalOutcome.DECLINED:
            return OutgoingRequestView(closed.id, "declined", _("The answer was no."))
        if closed.id == request_id:
            return OutgoingRequestView(closed.id, "expired", _("Nobody answered. Ask again."))
    return None


def _build_pending_view(request: ApprovalRequest, context: Context) -> OutgoingRequestView:
    if request.code:
        text = _("Type the code that the board shows.")
        return OutgoingRequestView(request.id, "pending", text, needs_code=True)
    if request.question.scope is ApprovalScope.BOARD:
        text = _("Now turn the board's dial right, and press red.")
        return OutgoingRequestView(request.id, "pending", text)
    owner = context.party.people.find_by_id(request.question.owner_id)
    text = _("Waiting for a yes from the host.")
    if owner and owner.phone:
        text = _("Waiting for a yes from {name} or the host.").format(name=owner.name)
    return OutgoingRequestView(request.id, "pending", text, _format_hint(request))


def _format_hint(request: ApprovalRequest) -> str:
    # Translators: {item} is the board's menu item "{name} asks".
    hint = _("On the board: hold back, then pick “{item}”.")
    return hint.format(item=approvals.format_menu_label(request))
