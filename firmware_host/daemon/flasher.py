"""Uploads the bridge firmware on a worker thread when the engine requests it."""

import logging
import subprocess
import threading
from pathlib import Path

from firmware_host.config import StripConfig
from firmware_host.daemon.loop import Daemon
from firmware_host.devices.strip import list_usb_serial_ports
from firmware_host.engine.commands.base import Command
from firmware_host.engine.engine import Engine
from firmware_host.engine.screen import Notify
from firmware_host.engine.screens.flashing import FlashProgressScreen
from firmware_host.engine.sender import Sender
from firmware_host.engine.views import Cue
from firmware_host.locales import N_, _

log = logging.getLogger(__name__)

UPLOAD_TIMEOUT_SECONDS = 90


class BridgeFlasher:
    """An observer of the daemon."""

    def __init__(self, strip: StripConfig, script: Path, firmware: Path) -> None:
        self._strip, self._script, self._firmware = strip, script, firmware
        self._was_flashing = False
        self.worker: threading.Thread | None = None

    def attach_to_daemon(self, daemon: Daemon) -> None:
        system = daemon.engine.context.status.system._replace(can_flash=True)
        daemon.engine = daemon.engine.with_status(system=system)
        daemon.observers.append(self)

    def __call__(self, daemon: Daemon, now: float) -> None:
        was_flashing, self._was_flashing = (
            self._was_flashing,
            daemon.engine.context.status.system.flashing,
        )
        if self._was_flashing and not was_flashing:
            self.worker = threading.Thread(target=self._run_flash, args=[daemon], daemon=True)
            self.worker.start()

    def _run_flash(self, daemon: Daemon) -> None:
        try:
            with daemon.hardware.release_strip_port():
                error_message = self._upload_firmware()
        except (OSError, subprocess.SubprocessError) as error:
            log.warning("flashing failed: %s", error)
            error_message = N_("The upload broke off. Replug the Nano, and try again.")
        daemon.post_event(FlashFinished(error_message))

    def _upload_firmware(self) -> str:
        """Run the upload script. Return an error message, or "" on success."""
        configured_port = self._strip.port
        ports = (
            [configured_port]
            if configured_port and "://" not in configured_port
            else list_usb_serial_ports()
        )
        if len(ports) > 1:
            return N_("Unplug the other USB serial adapters.")
        if not ports or not Path(ports[0]).exists():
            return N_("No Nano found. Its cable must carry data.")
        # Unlike `subprocess.run(timeout=...)`, this also kills the script's avrdude child.
        command = [
            "timeout",
            str(UPLOAD_TIMEOUT_SECONDS),
            str(self._script),
            str(self._firmware),
            ports[0],
        ]
        result = subprocess.run(
            command, stdin=subprocess.DEVNULL, capture_output=True, errors="replace", check=False
        )
        if result.returncode:
            log.warning("flashing failed: %s", result.stderr.strip())
            return N_("It does not answer as a Nano with an ATmega328P.")
        return ""


class FlashFinished(Command, frozen=True):
    error_message: str

    def apply_to_engine(self, engine: Engine, sender: Sender) -> Engine:
        error_message = self.error_message and _(self.error_message)
        system = engine.context.status.system._replace(flashing=False, flash_error=error_message)
        transition = engine.screen.with_effects(Cue.NO if error_message else Cue.SCORE)
        if not isinstance(engine.screen, FlashProgressScreen):
            transition = transition.with_effects(Notify(error_message or _("The Nano is flashed")))
        return engine.with_status(system=system).apply_remote_transition(transition)
