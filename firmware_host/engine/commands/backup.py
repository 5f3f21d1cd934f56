"""The age check and the PIN for one backup or restore, neither of which opens the adult lock."""

from firmware_host.engine import pin
from firmware_host.engine.commands.base import Command
from firmware_host.engine.engine import CountedRejectionError, Engine
from firmware_host.engine.rate_limit import RateLimit
from firmware_host.engine.screen import ActionRejectedError
from firmware_host.engine.sender import Sender
from firmware_host.locales import _

# One bucket for all senders, because a new cookie creates a new guest.
WRONG_PIN_LIMIT = RateLimit("wrong_pins", capacity=5, period_seconds=50 * 60)


class PinRequiredError(ActionRejectedError):
    """The board has a PIN, and the command has none."""


class AuthorizeBackup(Command, tag="authorize_backup", frozen=True):
    """Reject unless the sender may download or restore a backup now. It grants nothing lasting.

    A backup holds adult content, and a restore replaces the PIN.
    """

    is_adult: bool = False
    pin: str = ""

    def apply_to_engine(self, engine: Engine, sender: Sender) -> Engine:
        context = engine.context
        if not context.party.is_host(sender.phone):
            raise ActionRejectedError(_("Only the host may do this."))
        if not self.is_adult:
            raise ActionRejectedError(_("A backup may hold adult content. Are you 18 or over?"))
        if (pin_hash := context.board_settings.pin_hash) is None:
            return engine
        if not self.pin:
            raise PinRequiredError(_("The owner's PIN"))
        # Over the limit the correct PIN is rejected too; otherwise guessing could continue.
        counted_engine = engine.consume_token(
            WRONG_PIN_LIMIT, _("Too many wrong PINs. Wait ten minutes.")
        )
        if not pin.verify_pin(self.pin, pin_hash):
            raise CountedRejectionError(_("Wrong PIN"), counted_engine)
        return engine
