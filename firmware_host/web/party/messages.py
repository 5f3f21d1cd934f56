"""The messages that a phone or a TV may send, and their handlers."""

from typing import Literal

from firmware_host.engine.commands.approvals import AnswerApprovalRequest
from firmware_host.engine.commands.base import Command
from firmware_host.engine.commands.moves import InvokeAction
from firmware_host.engine.commands.phone import (
    AssumeIdentity,
    OptIn,
    OptOut,
    TakeSeat,
)
from firmware_host.engine.commands.session import SetExtraLanguages
from firmware_host.engine.commands.terms import AddTerm, RemoveTerm
from firmware_host.engine.pages.engine_pages import EnginePages
from firmware_host.engine.screen import ActionRejectedError
from firmware_host.locales import _
from firmware_host.render.drawing import Point, is_point
from firmware_host.web.party.client import CardHold, Client
from firmware_host.web.party.limits import RateLimit
from firmware_host.web.party.message_router import (
    ConnectionMessage,
    MessageRouter,
    submit_command,
)
from firmware_host.web.party.party import Party


class ReleaseCard(ConnectionMessage, tag="release_card", frozen=True):
    """Ends a `CardHold`."""


class Draw(ConnectionMessage, tag="draw", frozen=True):
    ink: list[Point] | Literal["clear", "undo"]

    def __post_init__(self) -> None:
        if isinstance(self.ink, list) and not all(map(is_point, self.ink)):
            raise ValueError("ink contains an invalid point")


async def _submit_seating_command(party: Party, client: Client, command: Command) -> None:
    assert client.guest
    is_seated = (
        party.pages.get_seat(party.get_viewer(client, party.link.engine).person_id) is not None
    )
    if not (isinstance(command, TakeSeat) and command.seat is None and is_seated):  # a leave
        _acquire_token(client.guest.seating_limit)
    await submit_command(party, client, command)


async def _submit_term_command(party: Party, client: Client, command: Command) -> None:
    assert client.guest
    _acquire_token(client.guest.term_limit)
    await submit_command(party, client, command)


def _acquire_token(limit: RateLimit) -> None:
    if not limit.try_acquire():
        raise ActionRejectedError(_("Too many requests. Wait a minute."))


async def _submit_action(party: Party, client: Client, command: InvokeAction) -> None:
    assert client.guest
    result = await submit_command(party, client, command, actor_name=client.guest.name)
    if command.hold:
        pages = EnginePages(result.engine)
        viewer = party.get_viewer(client, result.engine)
        client.hold = CardHold(pages.state_version, pages.get_seat(viewer.person_id))


async def _release_card(party: Party, client: Client, message: ReleaseCard) -> None:
    client.hold = None


async def _apply_ink(party: Party, client: Client, message: Draw) -> None:
    """Apply the ink if `client` has the pen, which it loses when the timer stops."""
    pages = party.pages
    if pages.get_private_page(party.get_viewer(client, pages.engine)).pen:
        party.apply_ink(message.ink)


TV_ROUTER = MessageRouter({})
PHONE_ROUTER = MessageRouter(
    {
        TakeSeat: _submit_seating_command,
        OptIn: _submit_seating_command,
        AssumeIdentity: _submit_seating_command,
        OptOut: submit_command,
        SetExtraLanguages: submit_command,
        AnswerApprovalRequest: submit_command,
        AddTerm: _submit_term_command,
        RemoveTerm: _submit_term_command,
        InvokeAction: _submit_action,
        ReleaseCard: _release_card,
        Draw: _apply_ink,
    }
)
