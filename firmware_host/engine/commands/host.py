"""The host's commands that remove guests or power the board off."""

from firmware_host.engine.commands.base import Command
from firmware_host.engine.commands.session import RemovePeople
from firmware_host.engine.engine import Engine
from firmware_host.engine.pages.host import get_browser_id
from firmware_host.engine.party.tally import TallyCleared
from firmware_host.engine.screen import ActionRejectedError, PowerOff
from firmware_host.engine.screens.home import is_game_over, leave_game
from firmware_host.engine.screens.menu import ShutdownScreen
from firmware_host.engine.sender import Sender
from firmware_host.locales import _


class RemoveGuest(Command, tag="remove_guest", frozen=True):
    """Removes a person or a nameless browser. Removing a browser revokes the join code."""

    id: str  # a `GuestRow.id`

    def apply_to_engine(self, engine: Engine, sender: Sender) -> Engine:
        party = engine.context.party
        person = party.people.find_by_id(self.id)
        browsers = tuple(
            browser
            for browser in party.browsers
            if get_browser_id(browser) == self.id or (person and person.phone == browser)
        )
        if not (person or browsers):
            raise ActionRejectedError(_("That guest has left already."))
        removal = RemovePeople((self.id,), browsers, revoke_join_code=bool(browsers))
        return removal.apply_to_engine(engine, sender)


class ResetParty(Command, tag="reset_party", frozen=True):
    """Removes everybody but the sender, and the tally, album and results that name them."""

    def apply_to_engine(self, engine: Engine, sender: Sender) -> Engine:
        party = engine.context.party
        engine = RemovePeople(
            tuple(person.id for person in party.people.members if person.phone != sender.phone),
            tuple(browser for browser in party.browsers if browser != sender.phone),
            revoke_join_code=True,
        ).apply_to_engine(engine, sender)
        screen = leave_game(engine.context) if is_game_over(engine.screen) else engine.screen
        return engine.apply_remote_transition(screen.with_effects(TallyCleared()))


class RequestPowerOff(Command, tag="power_off", frozen=True):
    def apply_to_engine(self, engine: Engine, sender: Sender) -> Engine:
        system = engine.context.status.system
        if not system.capabilities.is_installed:
            raise ActionRejectedError(_("Only an installed board can power itself off."))
        if system.flashing:
            raise ActionRejectedError(_("The Nano is being flashed. Wait until that is done."))
        return engine.pause_timer().apply_remote_transition(
            ShutdownScreen().with_effects(PowerOff())
        )
