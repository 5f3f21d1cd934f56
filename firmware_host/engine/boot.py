"""Builds the initial engine state at power-on."""

import logging

from firmware_host.board.gestures import Button
from firmware_host.engine.context import Context
from firmware_host.engine.effects import restore_party
from firmware_host.engine.engine import LONG_NOTICE_SECONDS, Engine, Notice
from firmware_host.engine.game_listing import find_listing
from firmware_host.engine.journal_entries import SavedGame
from firmware_host.engine.party.participants import Participants
from firmware_host.engine.party.result import GameResult
from firmware_host.engine.party.state import PartyState
from firmware_host.engine.screen import Screen
from firmware_host.engine.screens.first_boot import LanguageScreen
from firmware_host.engine.screens.home import (
    HomeScreen,
    PartyOfferScreen,
    ResumeScreen,
    is_game_over,
)
from firmware_host.engine.screens.selftest import RedHeldScreen
from firmware_host.locales import _, use_language
from firmware_host.rules.referee import RuleError

log = logging.getLogger(__name__)


def boot_engine(
    context: Context,
    saved_game: SavedGame | None,
    stored_party: PartyState | None = None,
    *,
    ask_language: bool = False,
) -> Engine:
    """Return the initial engine. `context.status.faults` must list the buttons held at power-on."""
    context = restore_party(context, stored_party) if stored_party else context
    if context.party.phones_enabled:
        context = context.with_status(phones=context.status.phones._replace(enabled=True))
    with use_language(context.language):
        screen: Screen = PartyOfferScreen() if context.party.has_begun else HomeScreen()
        if ask_language:
            screen = LanguageScreen()
        notification = ""
        if saved_game and (game := find_listing(saved_game.header, context.games)):
            seats = Participants(stored_party.seats_after_result if stored_party else ())
            participants = (seats or Participants.from_header(saved_game.header)).sync_with_people(
                context.party.people
            )
            context = context.with_current(game=game, participants=participants)
            try:
                screen = ResumeScreen(game, game.load().flow.resume_match(saved_game, context))
            except Exception as error:
                is_unexpected = not isinstance(error, RuleError)
                log.warning("the last game cannot be resumed: %s", error, exc_info=is_unexpected)
                notification = _("The last game cannot be resumed")
            if is_game_over(screen):
                context = context.with_current(result=GameResult.from_header(saved_game.header))
        elif saved_game:
            log.warning("the last game, %r, is not installed", saved_game.header.get("game"))
            notification = _("The last game cannot be resumed")
        if Button.RED in context.status.faults:
            screen = RedHeldScreen(screen, started_at=context.now)
    notice = Notice(notification, context.now + LONG_NOTICE_SECONDS) if notification else None
    return Engine(
        screen, context, stored_party=stored_party, last_activity_at=context.now, notice=notice
    )
