"""Applies a transition's effects to the context."""

from dataclasses import replace
from functools import partial

import msgspec

from firmware_host.engine.approval_request import ApprovalEffect, ApprovalScope, ApprovalState
from firmware_host.engine.board_status import PhoneServerState
from firmware_host.engine.context import Context
from firmware_host.engine.game_listing import find_listing
from firmware_host.engine.journal_entries import (
    AttachmentSaved,
    GameClosed,
    GameStarted,
    HeaderChanged,
    MarksAdded,
    MarksRemoved,
    MovePlayed,
    MoveUndone,
    SettingChanged,
)
from firmware_host.engine.party import tally
from firmware_host.engine.party.opt_ins import AdultOptInsChanged, SignUps, SignUpsChanged
from firmware_host.engine.party.participants import Participants, ParticipantsChanged
from firmware_host.engine.party.people import (
    People,
    PeopleChanged,
)
from firmware_host.engine.party.result import GameDecided
from firmware_host.engine.party.state import (
    BrowserAdmitted,
    BrowsersRemoved,
    HostChanged,
    JoinCodeRevoked,
    PartyEnded,
    PartyState,
)
from firmware_host.engine.party.votes import RematchRequested
from firmware_host.engine.screen import (
    Effect,
    FlashBridge,
    SetAdultUnlocked,
    SetPhoneServerEnabled,
)


def apply_effect(context: Context, effect: Effect) -> Context:
    context = replace(context, party=_apply_party_effect(context.party, effect)).with_access(
        approvals=_apply_approval_effect(context.access.approvals, effect, context.now)
    )
    match effect:
        case GameStarted(header):
            game = find_listing(header, context.games)
            participants = Participants.from_header(header)
            context = replace(context, seed=context.seed + 1).with_current(game=game)
            sign_ups = context.access.sign_ups
            is_signed_up_game = game and game.adult and game.name == sign_ups.game_name
            return (
                context.with_party(adult_opt_ins=(*sign_ups.sides,) if is_signed_up_game else ())
                .with_current(
                    is_game_erased=False, result=None, attachments={}, participants=participants
                )
                .with_access(sign_ups=SignUps())
            )
        case GameClosed(erase):
            return context.with_current(
                game=None, is_game_erased=erase, result=None, attachments={}
            )
        case AttachmentSaved(name, content):
            return context.with_current(attachments={**context.attachments, name: content})
        case SettingChanged(key, value):
            return context.with_stored(settings={**context.stored.settings, key: value})
        case MarksAdded(kind, keys):
            return context.with_stored(
                marks={**context.stored.marks, kind: context.get_marks(kind) | keys}
            )
        case MarksRemoved(kind, keys):
            return context.with_stored(
                marks={**context.stored.marks, kind: context.get_marks(kind) - keys}
            )
        case SetAdultUnlocked(unlocked):
            return context.with_access(unlocked=unlocked and not context.party.people.children)
        case SetPhoneServerEnabled(enabled, error_message):
            if not error_message:  # a server that failed is started again after a restart
                context = context.with_party(phones_enabled=enabled)
            phones = PhoneServerState(enabled, error_message=error_message)
            return context.with_status(phones=phones)
        case FlashBridge():
            return context.with_status(
                system=context.status.system._replace(flashing=True, flash_error="")
            )
    return _apply_people_effect(context, effect)


def _apply_people_effect(context: Context, effect: Effect) -> Context:
    match effect:
        case PeopleChanged(people):
            context = context.with_access(unlocked=context.unlocked and not people.children)
            return context.with_party(people=people).with_current(
                participants=context.participants.sync_with_people(people)
            )
        case PartyEnded():
            return apply_effect(context, PeopleChanged(People()))
        case GameDecided(result):
            return context.with_current(result=result)
        case MoveUndone():
            return context.with_current(result=None)
        case ParticipantsChanged(participants):
            return context.with_current(participants=participants)
        case AdultOptInsChanged(adult_opt_ins):
            return context.with_party(adult_opt_ins=adult_opt_ins)
        case SignUpsChanged(sign_ups):
            return context.with_access(sign_ups=sign_ups)
    return context


def _apply_approval_effect(approvals: ApprovalState, effect: Effect, now: float) -> ApprovalState:
    if isinstance(effect, ApprovalEffect):
        return approvals.apply_effect(effect, now)
    match effect:
        case MovePlayed() if approvals.pending:
            return approvals.expire_scopes({ApprovalScope.TURN}, now)
        case GameStarted() | GameClosed():
            return approvals.expire_scopes({ApprovalScope.TURN, ApprovalScope.GAME}, now)
        case PartyEnded():
            return ApprovalState()
    return approvals


def _apply_party_effect(party: PartyState, effect: Effect) -> PartyState:
    update = partial(msgspec.structs.replace, party)
    match effect:
        case GameStarted():
            return update(tally=tally.finalize_results(party.tally), rematch_voter_ids=())
        case MoveUndone():
            return update(tally=tally.remove_current_game(party.tally), rematch_voter_ids=())
        case GameDecided(_, win) if win:
            return update(tally=tally.add_current_game(party.tally, win))
        case RematchRequested(person_id) if person_id not in party.rematch_voter_ids:
            return update(rematch_voter_ids=(*party.rematch_voter_ids, person_id))
        case tally.TallyCleared():
            return update(tally=())
        case HostChanged(host):
            return update(host=host)
        case BrowserAdmitted(browser):
            return update(browsers=(*party.browsers, browser))
        case BrowsersRemoved(browsers):
            return party.without_browsers(browsers)
        case JoinCodeRevoked():
            return update(join_code="")
        case PartyEnded():
            return PartyState(phones_enabled=party.phones_enabled)
    return party


def expand_effect(context: Context, effect: Effect) -> tuple[Effect, ...]:
    """Return `effect` together with the journal entries that it implies."""
    match effect:
        case GameStarted() if context.game and context.game.erase_on_close:
            return GameClosed(erase=True), effect
        case GameDecided(result):
            return () if context.result else (effect, HeaderChanged(result.to_header()))
        case MoveUndone() if context.result and context.participants:
            # Seat changes made after the deciding move have not been recorded yet.
            return effect, HeaderChanged(context.participants.to_header())
        case ParticipantsChanged(participants) if context.result is None:
            return effect, HeaderChanged(participants.to_header())
    return (effect,)


def get_party_to_store(context: Context) -> PartyState | None:
    """Return the party as the journal must hold it, or None if there is nothing to store."""
    party = context.party
    if not (party.has_begun or party.phones_enabled or context.status.phones.enabled):
        return None
    # The record keeps the seats of the deciding move.
    has_new_seats = context.result and context.result.participants != context.participants
    return msgspec.structs.replace(
        party,
        # The opt-ins of an erased game would reveal who played.
        adult_opt_ins=() if context.current.is_game_erased else party.adult_opt_ins,
        requesting_browsers=tuple(
            request.sender.phone for request in context.access.approvals.pending
        ),
        seats_after_result=tuple(context.participants) if has_new_seats and context.game else (),
    )


def restore_party(context: Context, stored_party: PartyState) -> Context:
    """Return `context` with `stored_party`, and with each request that was pending as expired."""
    return replace(
        context,
        party=msgspec.structs.replace(stored_party, requesting_browsers=(), seats_after_result=()),
    ).with_access(
        approvals=ApprovalState.from_dropped_requests(stored_party.requesting_browsers, context.now)
    )
