"""Links the daemon and server threads: receives engine snapshots and posts commands."""

import asyncio
from collections.abc import Callable
from contextlib import suppress

from firmware_host.daemon.loop import Daemon
from firmware_host.engine.commands.base import Command, CommandResult, SentCommand
from firmware_host.engine.engine import Engine
from firmware_host.engine.screen import ActionRejectedError
from firmware_host.engine.sender import INTERNAL_SENDER, Sender
from firmware_host.engine.views import Cue
from firmware_host.locales import _
from firmware_host.storage.write_queue import UnsavedState

RESPONSE_TIMEOUT_SECONDS = 5.0


class DaemonLink:
    """A daemon observer, so it receives an `Engine` only after the journal write."""

    engine: Engine

    def __init__(self, on_change: Callable[[Cue | None], None]) -> None:
        self.loop = asyncio.get_running_loop()
        self._on_change = on_change
        self._changed = asyncio.Event()
        self._last_fingerprint: object = None
        self.is_running = False
        self._pending_responses: dict[int, asyncio.Future[CommandResult]] = {}  # by `id(command)`

    def attach_daemon(self, daemon: Daemon) -> None:
        self._daemon, self.engine = daemon, daemon.engine
        self.is_running, daemon.on_close = True, self._on_daemon_close

    @property
    def unsaved_state(self) -> UnsavedState | None:
        return self._daemon.unsaved_state

    def _on_daemon_close(self) -> None:
        """Lock adult content in the last `engine` snapshot, as a power-off does on the board."""
        self.is_running, self.engine = False, self.engine.with_access(unlocked=False)
        with suppress(RuntimeError):  # the event loop is closed
            self.loop.call_soon_threadsafe(self._dispatch_change, None, [])

    def __call__(self, daemon: Daemon, now: float) -> None:
        self.engine = engine = daemon.engine
        context = engine.context
        # LED animations cause many steps per second and change none of these values.
        # The reference prevents reuse of the id.
        screen = id(engine.screen), engine.screen
        people = context.participants, context.party, context.access.approvals
        network = context.status.phones, context.status.system
        # A TV mirrors these if the board has no OLED.
        oled_state = engine.notice, engine.idle_stage, context.peeking, context.status.faults
        fingerprint = (
            screen,
            oled_state,
            context.stored.settings,
            people,
            (context.library.available, context.library.loading),
            network,
            context.unlocked,
            context.game,
            int(now),
        )
        if fingerprint != self._last_fingerprint or daemon.responses or daemon.cue:
            self._last_fingerprint = fingerprint
            with suppress(RuntimeError):  # the event loop is closed
                self.loop.call_soon_threadsafe(self._dispatch_change, daemon.cue, daemon.responses)

    async def send_command(
        self, command: Command, sender: Sender = INTERNAL_SENDER
    ) -> CommandResult:
        """Post `command` and return the response once the change is on disk and in `engine`.

        Raises `ActionRejectedError` if the command is rejected or times out.
        """
        future: asyncio.Future[CommandResult] = self.loop.create_future()
        self._pending_responses[id(command)] = future
        self.post_command(command, sender)
        try:
            response = await asyncio.wait_for(future, RESPONSE_TIMEOUT_SECONDS)
        except TimeoutError:
            raise ActionRejectedError(_("The board does not answer.")) from None
        finally:
            del self._pending_responses[id(command)]
        if response.rejection:
            raise response.rejection
        return response

    def post_command(self, command: Command, sender: Sender = INTERNAL_SENDER) -> None:
        """Like `send_command`, but do not wait for the response."""
        self._daemon.post_event(SentCommand(command, sender))

    async def wait_for_change(self) -> None:
        await self._changed.wait()

    def _dispatch_change(self, cue: Cue | None, responses: list[CommandResult]) -> None:
        self._on_change(cue)
        self._changed.set()
        self._changed.clear()
        for response in responses:
            if (future := self._pending_responses.get(id(response.command))) and not future.done():
                future.set_result(response)
