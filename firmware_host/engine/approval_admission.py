"""Decides whether a command that requires approval may become a pending request."""

from firmware_host.board.gestures import Button
from firmware_host.engine import access
from firmware_host.engine.approval_request import (
    ApprovalOutcome,
    ApprovalQuestion,
    ApprovalRequest,
    ApprovalScope,
    PendingCommand,
    RequestClosed,
    RequestOpened,
)
from firmware_host.engine.approvals import ApprovalScreen, create_request, show_request
from firmware_host.engine.context import Context
from firmware_host.engine.engine import CountedRejectionError, Engine
from firmware_host.engine.rate_limit import RateLimit
from firmware_host.engine.screen import ActionRejectedError
from firmware_host.engine.screens.phones import show_notification
from firmware_host.engine.sender import Sender
from firmware_host.engine.views import Cue
from firmware_host.locales import _

# docs/phones.md lists the same figures.
REQUESTS_PER_MINUTE = 10  # per guest; each shows a notice on the OLED
BOARD_REQUESTS_PER_MINUTE = 6  # per guest; each covers the OLED
CODES_PER_HOUR = 20
HOURLY_CODES_PER_ADDRESS = 10  # because a new cookie creates a new guest
HOURLY_CODES_PER_GUEST = 6


def is_code_offered(context: Context) -> bool:
    """Return True until both red and the dial, which approval requires, have been used.

    The config assigns pins to both, whether or not they are connected.
    """
    return not (Button.RED in context.controls.seen_buttons and context.controls.dial_turned)


def submit_request(
    question: ApprovalQuestion, command: PendingCommand, sender: Sender, engine: Engine
) -> Engine:
    """Add a request for `command`, which replaces any other request of `sender`."""
    game = access.find_displayed_game(engine)
    request = create_request(
        question, command, sender, engine.context, is_adult=game is not None and game.adult
    )
    error_message = _("Too many requests. Wait a minute.")
    if question.scope is not ApprovalScope.BOARD:
        limit = RateLimit(f"requests:{sender.phone}", REQUESTS_PER_MINUTE, 60)
        notification = _("{name} asks for a yes").format(name=request.requester_name)
        return engine.consume_token(limit, error_message).apply_remote_transition(
            show_notification(engine.screen, notification).with_effects(RequestOpened(request))
        )
    limit = RateLimit(f"board_requests:{sender.phone}", BOARD_REQUESTS_PER_MINUTE, 60)
    engine = engine.consume_token(limit, error_message)
    try:
        return _show_board_request(request, engine)
    except ActionRejectedError as rejection:
        raise CountedRejectionError(str(rejection), engine) from None


def _show_board_request(request: ApprovalRequest, engine: Engine) -> Engine:
    if request.code:
        engine = _consume_code_tokens(request.sender, engine)
    screen = engine.screen
    if isinstance(screen, ApprovalScreen) and _can_replace(request, screen.request, engine.context):
        engine = engine.apply_transition(
            screen.with_effects(RequestClosed(screen.request.id, ApprovalOutcome.EXPIRED))
        )
    screen, context = engine.screen, engine.context
    if screen.pause_timer(context) is not None:
        raise ActionRejectedError(_("A turn is under way. Ask again when it is over."))
    if (
        isinstance(screen, ApprovalScreen)
        or context.controls.held_buttons
        or screen.get_deadline(context) is not None
    ):
        raise ActionRejectedError(_("The board is busy. Ask again in a moment."))
    return engine.apply_remote_transition(show_request(request, screen).with_effects(Cue.PEEK))


def _consume_code_tokens(sender: Sender, engine: Engine) -> Engine:
    if not is_code_offered(engine.context):
        raise ActionRejectedError(_("This board has a red button. Ask with that."))
    for limit in (
        RateLimit(f"codes:guest:{sender.phone}", HOURLY_CODES_PER_GUEST, 3600),
        RateLimit(f"codes:address:{sender.address}", HOURLY_CODES_PER_ADDRESS, 3600),
    ):
        engine = engine.consume_token(limit, _("Too many codes were asked for. Wait ten minutes."))
    return engine.consume_token(
        RateLimit("codes", CODES_PER_HOUR, 3600),
        _("Too many codes were asked for. Wait three minutes."),
    )


def _can_replace(new: ApprovalRequest, shown: ApprovalRequest, context: Context) -> bool:
    """Return whether `new` may replace `shown`, so that no guest can keep the screen occupied."""
    if shown.question.scope is not ApprovalScope.BOARD:
        return False
    if new.sender.phone == shown.sender.phone:
        return True
    if bool(new.code) != bool(shown.code):
        return bool(new.code)  # a board that offers codes may have no button to answer with
    get_counts = context.access.approvals.get_failure_counts
    is_from_host = context.party.is_host(shown.sender.phone)
    return not is_from_host and get_counts(shown.sender) > get_counts(new.sender)
