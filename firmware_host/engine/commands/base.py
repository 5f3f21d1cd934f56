"""Commands, through which other threads change the engine on the daemon's thread."""

from typing import NamedTuple

import msgspec

from firmware_host.engine import faults
from firmware_host.engine.approval_admission import submit_request
from firmware_host.engine.approval_request import ApprovalRequiredError
from firmware_host.engine.engine import CountedRejectionError, Engine
from firmware_host.engine.screen import ActionRejectedError, Notify
from firmware_host.engine.sender import Sender


class Command(msgspec.Struct, frozen=True, tag_field="type", forbid_unknown_fields=True):
    """A request for a change of state. One that a page may send sets `tag` to its message type."""

    def apply_to_engine(self, engine: Engine, sender: Sender) -> Engine:
        """Return the updated engine. Runs on the daemon's thread.

        May raise `ActionRejectedError`, and may call `require_approval`.
        """
        raise NotImplementedError(f"{type(self).__name__} does not implement apply")

    def __repr__(self) -> str:
        """Omit the fields, which may be secret."""
        return f"{type(self).__name__}(...)"


class StaleActionError(ActionRejectedError):
    """The action's `state_version` is out of date.

    The page is about to show the new state, so it gets no error message.
    """


class RefreshDecks(Command, frozen=True):
    """A no-op: the daemon refreshes its deck snapshot before every command."""

    def apply_to_engine(self, engine: Engine, sender: Sender) -> Engine:
        return engine


class SentCommand(NamedTuple):
    command: Command
    sender: Sender


class CommandResult(NamedTuple):
    command: Command
    engine: Engine  # after the command
    rejection: ActionRejectedError | None = None
    notice: str = ""  # the notification that the command showed on the OLED


def execute_command(command: Command, sender: Sender, engine: Engine) -> CommandResult:
    with engine.use_language():
        try:
            updated = _apply_or_request_approval(command, sender, engine)
        except CountedRejectionError as rejection:
            return CommandResult(command, rejection.engine, rejection)
        except ActionRejectedError as rejection:
            return CommandResult(command, engine, rejection)
        except Exception as error:
            engine.report_error(error)
            return CommandResult(
                command, engine, ActionRejectedError(faults.get_internal_error_message())
            )
    notices = [
        effect.text
        for effect in updated.effects[len(engine.effects) :]
        if isinstance(effect, Notify)
    ]
    return CommandResult(command, updated, notice=notices[-1] if notices else "")


def _apply_or_request_approval(command: Command, sender: Sender, engine: Engine) -> Engine:
    try:
        return command.apply_to_engine(engine, sender)
    except ApprovalRequiredError as error:
        question = error.question
    return submit_request(question, command, sender, engine)
