"""Commands that wait for approval. They are not stored, so a restart makes them expire."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field, replace
from enum import Enum, auto
from typing import Any, NamedTuple, Protocol

from firmware_host.engine.sender import Sender

OUTCOME_DISPLAY_SECONDS = 60.0


class ApprovalScope(Enum):
    """What a request refers to. A `TURN` or `GAME` request is private in an adult game."""

    TURN = auto()  # expires with the next move
    GAME = auto()  # expires with the game
    PARTY = auto()
    BOARD = auto()  # covers the OLED at once, and can be approved only at the board


class ApprovalOutcome(Enum):
    APPROVED = auto()
    DECLINED = auto()
    EXPIRED = auto()


class ApprovalQuestion(NamedTuple):
    """What is to be approved, and by whom.

    The board may always answer. Except in the `BOARD` scope, so may the host and `owner_id`.
    """

    text: str
    scope: ApprovalScope
    owner_id: str | None = None
    requester_name: str = ""  # default: the name of the sender's person
    title: str = ""  # the OLED's heading; default: a generic one
    by_code: bool = False  # the board displays a code, which the requester enters


class ApprovalRequiredError(Exception):
    """Raised by `require_approval`. `execute_command` wraps the command in an `ApprovalRequest`."""

    def __init__(self, question: ApprovalQuestion) -> None:
        self.question = question


class PendingCommand(Protocol):
    """A `Command`. That class cannot be imported here, because it depends on `Context`."""

    def apply_to_engine(self, engine: Any, sender: Sender) -> Any: ...


@dataclass(frozen=True)
class ApprovalRequest:
    id: str
    sender: Sender
    requester_name: str
    question: ApprovalQuestion
    command: PendingCommand  # executed, and so validated again, upon approval
    expires_at: float
    is_private: bool  # the question refers to an adult game
    code: str = field(default="", repr=False)
    wrong_code_count: int = 0


class ClosedRequest(NamedTuple):
    """A declined or expired request, which its requester is shown until `expires_at`."""

    id: str
    sender: Sender
    outcome: ApprovalOutcome
    expires_at: float


class RequestOpened(NamedTuple):
    request: ApprovalRequest


class RequestClosed(NamedTuple):
    """If `outcome` is `APPROVED`, the engine executes the request's command."""

    request_id: str
    outcome: ApprovalOutcome


class RequestsWithdrawn(NamedTuple):
    """Removes the pending and closed requests of `phones`."""

    phones: tuple[str, ...]


class WrongCodeEntered(NamedTuple):
    request_id: str


ApprovalEffect = RequestOpened | RequestClosed | RequestsWithdrawn | WrongCodeEntered


class ApprovalState(NamedTuple):
    """Holds at most one request, pending or closed, for each phone."""

    pending: tuple[ApprovalRequest, ...] = ()
    closed: tuple[ClosedRequest, ...] = ()
    # The number of unapproved `BOARD` requests, by address and by phone.
    failure_counts: Mapping[str, int] = frozendict()

    @classmethod
    def from_dropped_requests(cls, phones: Iterable[str], now: float) -> ApprovalState:
        """Return the state that tells each of `phones` that its request has expired."""
        expires_at = now + OUTCOME_DISPLAY_SECONDS
        return cls(
            closed=tuple(
                ClosedRequest(
                    f"dropped:{index}", Sender(phone), ApprovalOutcome.EXPIRED, expires_at
                )
                for index, phone in enumerate(phones)
            )
        )

    @property
    def deadline(self) -> float | None:
        return min((request.expires_at for request in self._requests), default=None)

    @property
    def _requests(self) -> tuple[ApprovalRequest | ClosedRequest, ...]:
        return *self.pending, *self.closed

    def find_pending(self, request_id: str | None) -> ApprovalRequest | None:
        return next((request for request in self.pending if request.id == request_id), None)

    def find_id(self, phone: str) -> str | None:
        """Return the id of the pending or closed request of `phone`."""
        return next((item.id for item in self._requests if item.sender.phone == phone), None)

    def get_failure_counts(self, sender: Sender) -> list[int]:
        return [self.failure_counts.get(key, 0) for key in (sender.address, sender.phone)]

    def apply_effect(self, effect: ApprovalEffect, now: float) -> ApprovalState:
        match effect:
            case RequestOpened(request):
                state = self.apply_effect(RequestsWithdrawn((request.sender.phone,)), now)
                return state._replace(pending=(*state.pending, request))
            case RequestClosed(request_id, outcome):
                return self.close_requests(lambda request: request.id == request_id, outcome, now)
            case RequestsWithdrawn(phones):
                state = self.close_requests(
                    lambda request: request.sender.phone in phones, ApprovalOutcome.DECLINED, now
                )
                return state._replace(
                    closed=tuple(item for item in state.closed if item.sender.phone not in phones)
                )
            case WrongCodeEntered(request_id):
                pending = tuple(
                    replace(request, wrong_code_count=request.wrong_code_count + 1)
                    if request.id == request_id
                    else request
                    for request in self.pending
                )
                return self._replace(pending=pending)

    def expire_scopes(self, scopes: set[ApprovalScope], now: float) -> ApprovalState:
        return self.close_requests(
            lambda request: request.question.scope in scopes, ApprovalOutcome.EXPIRED, now
        )

    def advance_time(self, now: float) -> ApprovalState:
        state = self._replace(closed=tuple(item for item in self.closed if item.expires_at > now))
        return state.close_requests(
            lambda request: request.expires_at <= now, ApprovalOutcome.EXPIRED, now
        )

    def close_requests(
        self, predicate: Callable[[ApprovalRequest], bool], outcome: ApprovalOutcome, now: float
    ) -> ApprovalState:
        closed, failure_counts = list(self.closed), dict(self.failure_counts)
        for request in filter(predicate, self.pending):
            if outcome is ApprovalOutcome.APPROVED:
                continue
            sender = request.sender
            closed.append(ClosedRequest(request.id, sender, outcome, now + OUTCOME_DISPLAY_SECONDS))
            if request.question.scope is ApprovalScope.BOARD:
                for key in {sender.address, sender.phone}:
                    failure_counts[key] = failure_counts.get(key, 0) + 1
        pending = tuple(request for request in self.pending if not predicate(request))
        return ApprovalState(pending, tuple(closed), frozendict(failure_counts))
