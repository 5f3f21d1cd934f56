"""An open OLED panel: luma's drivers, extended with partial updates and reopening."""

from typing import Any

import luma.core.device
import luma.oled.device
from luma.core.interface.serial import i2c

from firmware_host.config import OledConfig
from firmware_host.devices.patches import Bitmap, find_changed_runs, merge_runs_vertically

DISPLAY_OFF = 0xAE
COLUMN_RANGE = 0x21
PAGE_RANGE = 0x22
SET_PAGE = 0xB0
COLUMN_HIGH = 0x10
STATUS_OFF = 0x40

# Bus bytes needed to start writing at a new address.
WINDOW_OVERHEAD_BYTES = 10
PAGE_OVERHEAD_BYTES = 7


class _I2cBus(i2c):  # type: ignore[misc]
    """luma's I²C interface, extended to read the status and to record unsent commands."""

    recorded_commands: list[tuple[int, ...]] | None = None

    def command(self, *command: int) -> None:
        if self.recorded_commands is None:
            super().command(*command)
        else:
            self.recorded_commands.append(command)

    def read_status(self) -> int:
        return int(self._bus.read_byte_data(self._addr, self._cmd_mode))


class _DriverBase(luma.core.device.device):  # type: ignore[misc]
    """Replaces luma's base class, which leaks an exit hook on every connection."""

    def __init__(self, const: Any, serial_interface: _I2cBus) -> None:
        self._const = const
        self._serial_interface = serial_interface

    def clear(self) -> None:
        """Do nothing: the first frame overwrites the whole display memory."""


_DRIVERS = {
    name: type(name, (getattr(luma.oled.device, name), _DriverBase), {})
    for name in ("ssd1306", "ssd1309", "sh1106")
}


class Panel:
    def __init__(self, config: OledConfig) -> None:
        self.config = config
        self._bus = _I2cBus(port=config.bus, address=config.address)
        # Only luma's constructor has the init sequence. Record it once, so that it can be resent
        # without its "display off" command, which would flicker.
        self._bus.recorded_commands = recorded_commands = list[tuple[int, ...]]()
        self._device = _DRIVERS[config.driver](self._bus)
        self._bus.recorded_commands = None
        self._init_sequence = (
            recorded_commands[0][1:]
            if recorded_commands[0][0] == DISPLAY_OFF
            else recorded_commands[0]
        )

    def send_init_sequence(self) -> None:
        self._device.command(*self._init_sequence)

    def draw_frame(self, old: Bitmap | None, new: Bitmap) -> None:
        """Write the parts of `new` that differ from `old`, or all of it if `old` is None."""
        if self.config.driver == "sh1106":
            for run in find_changed_runs(old, new, PAGE_OVERHEAD_BYTES):
                high, low = divmod(run.left + self.config.first_column, 16)
                self._device.command(SET_PAGE | run.top, low, COLUMN_HIGH | high)
                self._device.data(run.extract_bytes(new))
            return
        for patch in merge_runs_vertically(
            find_changed_runs(old, new, WINDOW_OVERHEAD_BYTES), WINDOW_OVERHEAD_BYTES
        ):
            top, bottom, left, right = patch
            self._device.command(COLUMN_RANGE, left, right - 1, PAGE_RANGE, top, bottom - 1)
            self._device.data(patch.extract_bytes(new))

    def switch_on(self, contrast: int) -> None:
        self._device.contrast(contrast)
        self._device.show()

    def switch_off(self) -> None:
        self._device.hide()

    def read_is_on(self) -> bool | None:
        """Return whether the status byte reports the display on, or None if it is unreadable."""
        try:
            return not self._bus.read_status() & STATUS_OFF
        except OSError:
            return None

    def close(self) -> None:
        self._bus.cleanup()
