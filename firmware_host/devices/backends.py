"""Select gpiozero's pin factory explicitly; its own fallback hides the cause of a failure."""

import os
import sys
import tempfile
from contextlib import suppress
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from gpiozero import Device

from firmware_host.config import PinsConfig
from firmware_host.util.errors import InputError

DEVICE_DIRECTORY = Path("/dev")
HEADER_LABELS = ("pinctrl-rp1", "pinctrl-bcm2711", "pinctrl-bcm2835")

_SIMULATOR_HINT = "To play without a Raspberry Pi, run `partyboard sim`."
_PERMISSION_HINT = "run `sudo usermod -aG gpio $USER` and log in again"
_RPI_LGPIO_HINT = (
    "The original RPi.GPIO works neither on a Pi 5 nor on kernel 6.6 or later. Run the installer "
    "again, or `pip uninstall RPi.GPIO` and `pip install 'partyboard[rpigpio]'`, which puts "
    'rpi-lgpio in its place; or set [pins] backend = "gpiod".'
)
_ORIGINAL_RPI_GPIO_ERRORS = ("edge detection", "peripheral base address")


def get_backend_name(config: PinsConfig) -> str:
    return os.environ.get("GPIOZERO_PIN_FACTORY", "").lower() or config.backend


def open_pin_factory(config: PinsConfig) -> Any:
    name = get_backend_name(config)
    try:
        return _BACKENDS.get(name, _create_gpiozero_factory)(config)
    except InputError:
        raise
    except Exception as error:
        if isinstance(error, ImportError) and name in _BACKENDS:
            package = name if name == "gpiod" else f"partyboard[{name}]"
            raise InputError(
                f"the {name} pin backend is not installed ({error}). Run the installer again, or "
                f"`pip install '{package}'`, or choose another backend under [pins]. "
                f"{_SIMULATOR_HINT}"
            ) from error
        source = "GPIOZERO_PIN_FACTORY" if os.environ.get("GPIOZERO_PIN_FACTORY") else "[pins]"
        raise InputError(
            f"the {name} pin backend, chosen by {source}, failed: {str(error).rstrip('.!')}. "
            f"The default is gpiod. {_SIMULATOR_HINT}"
        ) from error


def build_pin_error(key: str, pin: int, error: Exception) -> InputError:
    cause = str(error) or type(error).__name__
    if "busy" in cause.lower() or "already in use" in cause:
        hint = (
            "Another program or an overlay holds it; `gpioinfo` names it. If that is partyboard, "
            "run `sudo systemctl stop partyboard` first."
        )
    elif any(fragment in cause for fragment in _ORIGINAL_RPI_GPIO_ERRORS):
        hint = _RPI_LGPIO_HINT
    else:
        hint = "Check [pins] in the config, or run `partyboard doctor`."
    return InputError(f"cannot use pin {pin} for {key}: {cause}. {hint}")


def is_input_alive(factory: Any) -> bool:
    """Return whether the edge-delivery thread of `factory` is running, if it has one."""
    if type(factory).__name__ in ("LGPIOFactory", "RPiGPIOFactory"):
        thread = getattr(sys.modules.get("lgpio"), "_notify_thread", None)
        return thread is None or bool(thread.is_alive())
    return bool(getattr(factory, "alive", True))


def find_chip(identifier: str | None = None) -> Path:
    """Return the chip whose path, name or label is `identifier`.

    The default is the chip of the Pi's header, regardless of its number.
    """
    paths = (
        [DEVICE_DIRECTORY / identifier]
        if identifier and (DEVICE_DIRECTORY / identifier).exists()
        else None
    )
    labels = {
        path: _read_chip_label(path) for path in paths or sorted(DEVICE_DIRECTORY.glob("gpiochip*"))
    }
    if not labels:
        raise InputError(
            f"this machine has no GPIO (no {DEVICE_DIRECTORY}/gpiochip*). {_SIMULATOR_HINT}"
        )
    for path, label in labels.items():
        if label is not None and (
            paths or label in ([identifier] if identifier else HEADER_LABELS)
        ):
            return path.resolve()
    inaccessible_paths = [path for path, label in labels.items() if label is None]
    if inaccessible_paths:
        raise InputError(
            f"no permission for {inaccessible_paths[0]}: {_PERMISSION_HINT}. {_SIMULATOR_HINT}"
        )
    available_chips = ", ".join(f"{path.name} ({label})" for path, label in labels.items())
    missing_chip = f'GPIO chip "{identifier}"' if identifier else "Raspberry Pi header"
    raise InputError(
        f"no {missing_chip} among {available_chips}. Set [pins] chip to one. {_SIMULATOR_HINT}"
    )


def import_lgpio() -> None:
    """Import lgpio, which as a side effect creates a FIFO in the cwd or changes to $LG_WD."""
    original_cwd, configured_directory = Path.cwd(), os.environ.get("LG_WD")
    # Both ends of the FIFO are open after the import, so its path can be deleted.
    with tempfile.TemporaryDirectory(prefix="partyboard-") as temp_directory:
        os.environ["LG_WD"] = configured_directory or temp_directory
        try:
            import lgpio
        finally:
            with suppress(OSError):
                os.chdir(original_cwd)
            if not configured_directory:
                del os.environ["LG_WD"]
    if not hasattr(lgpio, "gpiochip_open"):
        raise ImportError("this lgpio is an empty placeholder; 0.2.2 or later is needed")


def _read_chip_label(path: Path) -> str | None:
    """Return the label of the chip at `path`, or None if permission is denied."""
    import gpiod

    try:
        with gpiod.Chip(str(path)) as chip:
            return chip.get_info().label
    except PermissionError:
        return None


def _find_chip_number(config: PinsConfig) -> int:
    return int(find_chip(config.chip).name.removeprefix("gpiochip"))


def _create_gpiod_factory(config: PinsConfig) -> Any:
    path = find_chip(config.chip)
    from firmware_host.devices.gpiod_pins import GpiodFactory

    return GpiodFactory(str(path))


def _create_lgpio_factory(config: PinsConfig) -> Any:
    chip_number = _find_chip_number(config)
    import_lgpio()
    from gpiozero.pins.lgpio import LGPIOFactory

    factory = LGPIOFactory(chip=chip_number)
    if factory.chip != chip_number:
        factory.close()
        raise RuntimeError(f"this gpiozero cannot open gpiochip{chip_number}; upgrade it")
    return factory


def _create_rpigpio_factory(config: PinsConfig) -> Any:
    """On current systems RPi.GPIO is rpi-lgpio, which imports lgpio and guesses the chip."""
    if find_spec("lgpio"):
        import_lgpio()
        os.environ["RPI_LGPIO_CHIP"] = str(_find_chip_number(config))
    from gpiozero.pins.rpigpio import RPiGPIOFactory

    return RPiGPIOFactory()


def _create_gpiozero_factory(config: PinsConfig) -> Any:
    """Return any other factory that GPIOZERO_PIN_FACTORY names, such as mock or pigpio."""
    Device.ensure_pin_factory()
    return Device.pin_factory


_BACKENDS = {
    "gpiod": _create_gpiod_factory,
    "lgpio": _create_lgpio_factory,
    "rpigpio": _create_rpigpio_factory,
}
