"""The simulator's three unpluggable cables. The daemon runs while power is plugged in."""

import asyncio
import logging
from collections.abc import Callable
from enum import StrEnum

from firmware_host.board.usb_keys import KeyEvent
from firmware_host.daemon.loop import Daemon
from firmware_host.util.errors import InputError
from firmware_host.virtual.board import VirtualBoard

log = logging.getLogger(__name__)


class Cable(StrEnum):
    OLED = "oled"
    STRIP = "strip"
    POWER = "power"


class Cables:
    """Cable state and daemon lifecycle. `create_daemon` is called on each power-on."""

    def __init__(self, board: VirtualBoard, create_daemon: Callable[[], Daemon]) -> None:
        self._board = board
        self._create_daemon = create_daemon
        self._power_lock = asyncio.Lock()
        self._daemon_and_task: tuple[Daemon, asyncio.Task[None]] | None = None
        # Keeps the task alive: the event loop holds only a weak reference.
        self._restart_task: asyncio.Task[None] | None = None
        self.plugged = {Cable.OLED: True, Cable.STRIP: True, Cable.POWER: False}
        self.fault: str | None = None
        """The error message if the board is off because of a failure, else None."""

    async def power_on(self) -> None:
        """Start the daemon. Raise `InputError` if it fails to start."""
        async with self._power_lock:
            if self._daemon_and_task:
                return
            self.fault = None
            self._set_plugged(Cable.POWER, True)
            try:
                daemon = self._create_daemon()
            except BaseException:
                self._set_plugged(Cable.POWER, False)
                raise
            self._daemon_and_task = daemon, asyncio.create_task(self._run_daemon(daemon))

    async def power_off(self, *, save: bool) -> None:
        async with self._power_lock:
            if self._daemon_and_task:
                daemon, task = self._daemon_and_task
                daemon.stop(save=save)
                await asyncio.shield(task)

    def restart_daemon(self) -> None:
        """Shut down cleanly and start again, as systemd does for an installed board."""

        async def cycle_power() -> None:
            await self.power_off(save=True)
            await self.plug_cable(Cable.POWER)

        self._restart_task = asyncio.create_task(cycle_power())

    async def plug_cable(self, cable: Cable) -> None:
        if cable is not Cable.POWER:
            self._set_plugged(cable, True)
            return
        try:
            await self.power_on()
        except InputError as error:
            self.fault = f"The board did not start: {str(error).rstrip('.')}."
            self._board.on_change()

    async def unplug_cable(self, cable: Cable) -> None:
        if cable is Cable.POWER:
            await self.power_off(save=False)
        else:
            self._set_plugged(cable, False)

    def post_key_event(self, event: KeyEvent) -> None:
        """Forward `event` to the daemon, or drop it if the power is off."""
        if self._daemon_and_task:
            self._daemon_and_task[0].post_event(event)

    async def _run_daemon(self, daemon: Daemon) -> None:
        try:
            await asyncio.to_thread(daemon.run)
        except Exception:
            log.exception("the daemon crashed")
            self.fault = "The board crashed; the terminal says why."
        finally:
            self._daemon_and_task = None
            self._set_plugged(Cable.POWER, False)

    def _set_plugged(self, cable: Cable, plugged: bool) -> None:
        self.plugged[cable] = plugged
        for device_cable, device in (
            (Cable.OLED, self._board.oled),
            (Cable.STRIP, self._board.strip),
        ):
            is_powered = self.plugged[device_cable] and self.plugged[Cable.POWER]
            if is_powered and not device.is_plugged_in:
                device.plug_in()
            elif device.is_plugged_in and not is_powered:
                device.unplug()
        self._board.on_change()
