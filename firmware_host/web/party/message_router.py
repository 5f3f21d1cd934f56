"""Decodes a page's WebSocket messages, dispatches them by type and builds the replies.

A page sends `{"id": 7, "body": {"type": "take_seat", ...}}`. The `Reply` with that id arrives in
`"replies"`, in the update that shows the outcome.
"""

import logging
from collections.abc import Awaitable, Callable, Mapping
from functools import reduce
from operator import or_
from typing import Any

import msgspec

from firmware_host.engine import faults
from firmware_host.engine.commands.base import Command, CommandResult, StaleActionError
from firmware_host.engine.screen import ActionRejectedError
from firmware_host.web.party.client import Client, Reply
from firmware_host.web.party.party import Party
from firmware_host.web.party.texts import prefix_actor_name

log = logging.getLogger(__name__)

# Called with the decoded body. May raise `ActionRejectedError`.
type MessageHandler = Callable[[Party, Client, Any], Awaitable[object]]


class ConnectionMessage(msgspec.Struct, frozen=True, tag_field="type", forbid_unknown_fields=True):
    """A message body that the web server handles itself. Every other body is a `Command`."""


class Ping(ConnectionMessage, tag="ping", frozen=True):
    """A no-op. Its reply shows that all earlier messages have been handled."""


class InvalidMessageError(Exception):
    """The message does not decode to any type that the router accepts."""


class ApprovalPendingError(Exception):
    """The command has become an `ApprovalRequest`."""


class MessageRouter:
    """Accepts `Ping` and the tagged struct types in `handlers`, and nothing else."""

    def __init__(
        self, handlers: Mapping[type[Command | ConnectionMessage], MessageHandler]
    ) -> None:
        self._handlers = {Ping: _handle_ping, **handlers}
        fields: list[Any] = [("body", reduce(or_, self._handlers)), ("id", int | None, None)]
        self._decoder = msgspec.json.Decoder(
            msgspec.defstruct("Message", fields, forbid_unknown_fields=True)
        )

    async def dispatch_message(self, party: Party, client: Client, data: str | bytes) -> None:
        """Handle `data`, and queue a reply if it has an id or is rejected."""
        try:
            message: Any = self._decoder.decode(data)
        except (msgspec.DecodeError, RecursionError) as error:
            raise InvalidMessageError(str(error)) from None
        try:
            await self._handlers[type(message.body)](party, client, message.body)
            reply = Reply(message.id, "ok")
        except ApprovalPendingError:
            reply = Reply(message.id, "pending")
        except StaleActionError:
            reply = Reply(message.id, "stale")
        except ActionRejectedError as error:
            reply = Reply(message.id, "rejected", str(error), error.details)
        except Exception:
            log.exception("failed to handle a %s message", type(message.body).__name__)
            reply = Reply(message.id, "rejected", faults.get_internal_error_message())
        if reply.id is not None or reply.status == "rejected":
            client.queue_reply(reply)


async def submit_command(
    party: Party, client: Client, command: Command, actor_name: str = ""
) -> CommandResult:
    """The handler for a `Command`: execute it for `client` and broadcast its notification."""
    result = await party.link.send_command(command, party.get_sender(client))
    party.broadcast_notification(
        result.notice and prefix_actor_name(result.notice, actor_name), result.engine
    )
    if any(
        request.command is command for request in result.engine.context.access.approvals.pending
    ):
        raise ApprovalPendingError
    return result


async def _handle_ping(party: Party, client: Client, message: Ping) -> None:
    pass
