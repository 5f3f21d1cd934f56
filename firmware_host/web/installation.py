"""The system operations available to the host's page. A missing one is not offered."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from firmware_host.appliance.client import SystemClient
from firmware_host.engine.system_state import Capabilities


@dataclass(frozen=True)
class Installation:
    has_real_hardware: bool = False  # whether the doctor has devices to check
    config: Path | None = None  # the config file that the daemon loaded
    system: SystemClient | None = None  # set under the installed service
    restart: Callable[[], None] | None = None  # called on the server's thread

    @property
    def capabilities(self) -> Capabilities:
        return Capabilities(
            self.has_real_hardware,
            is_installed=self.system is not None,
            can_restore=self.restart is not None,
        )


LAPTOP = Installation()
