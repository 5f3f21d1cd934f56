"""The messages that the host's page may send, and their handlers."""

import asyncio
from typing import Any

from firmware_host.engine.commands.approvals import (
    AnswerApprovalRequest,
    EnterApprovalCode,
    RequestFlash,
    RequestHostRole,
)
from firmware_host.engine.commands.base import Command, RefreshDecks
from firmware_host.engine.commands.host import RemoveGuest, RequestPowerOff, ResetParty
from firmware_host.engine.commands.lineup import (
    AddPerson,
    MovePerson,
    SetCardType,
    SetChildAge,
    ShuffleTeams,
)
from firmware_host.engine.commands.moves import InvokeAction
from firmware_host.engine.commands.session import SetExtraLanguages, SetLanguage
from firmware_host.engine.commands.settings import ChangeSettings
from firmware_host.engine.commands.terms import prepare_guest_deck
from firmware_host.engine.screen import ActionRejectedError
from firmware_host.locales import _
from firmware_host.storage.deck_store import DeckStore
from firmware_host.util.errors import InputError
from firmware_host.web.host import decks
from firmware_host.web.party.client import Client
from firmware_host.web.party.message_router import (
    ConnectionMessage,
    MessageHandler,
    MessageRouter,
    submit_command,
)
from firmware_host.web.party.party import Party


class RemoveDeck(ConnectionMessage, tag="remove_deck", frozen=True):
    name: str


class SaveGuestTerms(ConnectionMessage, tag="save_guest_terms", frozen=True):
    deck_name: str


async def _remove_deck(party: Party, client: Client, message: RemoveDeck) -> None:
    deck_store, context = DeckStore(party.state_dir), party.link.engine.context
    await asyncio.to_thread(decks.remove_deck, message.name, deck_store, context)
    await party.link.send_command(RefreshDecks())


async def _save_guest_terms(party: Party, client: Client, message: SaveGuestTerms) -> None:
    deck, removal = prepare_guest_deck(message.deck_name, party.link.engine)
    await asyncio.to_thread(DeckStore(party.state_dir).add_deck, deck)
    await party.link.send_command(removal)


def _require_host(handler: MessageHandler) -> MessageHandler:
    async def handle_message(party: Party, client: Client, message: Any) -> None:
        if not party.get_sender(client).is_host:
            raise ActionRejectedError(_("Only the host may do this."))
        try:
            await handler(party, client, message)
        except InputError as error:
            raise ActionRejectedError(str(error)) from None

    return handle_message


HOST_ONLY_HANDLERS: dict[type[Command | ConnectionMessage], MessageHandler] = {
    InvokeAction: submit_command,
    ChangeSettings: submit_command,
    AddPerson: submit_command,
    MovePerson: submit_command,
    SetCardType: submit_command,
    SetChildAge: submit_command,
    SetLanguage: submit_command,
    SetExtraLanguages: submit_command,
    ShuffleTeams: submit_command,
    RemoveGuest: submit_command,
    ResetParty: submit_command,
    RequestFlash: submit_command,
    RequestPowerOff: submit_command,
    RemoveDeck: _remove_deck,
    SaveGuestTerms: _save_guest_terms,
}
HOST_ROUTER = MessageRouter(
    {
        # Any guest may send these three, which check their sender themselves.
        RequestHostRole: submit_command,
        EnterApprovalCode: submit_command,
        AnswerApprovalRequest: submit_command,
        **{type_: _require_host(handler) for type_, handler in HOST_ONLY_HANDLERS.items()},
    }
)
