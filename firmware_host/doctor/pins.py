"""Checks the pin backend, its permissions, other consumers of the pins, and stuck buttons."""

from firmware_host.board.debounce import DIAL_A, DIAL_B
from firmware_host.config.sections import BACKENDS
from firmware_host.devices import backends, probes
from firmware_host.doctor.findings import Finding, Findings, make_failure, make_ok, make_warning
from firmware_host.doctor.machine import Installation
from firmware_host.util.errors import InputError

PARTYBOARD_CONSUMERS = ("partyboard", "lg")  # consumer names of the gpiod and lgpio backends


def check_pins(installation: Installation) -> Findings:
    if not installation.config.pins.get_used_pins():
        yield make_ok("none are used, as the config says")
        return
    backend = backends.get_backend_name(installation.config.pins)
    try:
        chip_suffix = ""
        if backend in BACKENDS:
            chip = backends.find_chip(installation.config.pins.chip)
            chip_suffix = f" on {chip}"
            access_failure = installation.machine.check_device_access(chip, "gpio")
            if failure := access_failure or _check_pin_conflicts(installation):
                yield failure
                return
        closed_lines = (
            [] if installation.is_running else probes.read_closed_lines(installation.config)
        )
    except InputError as error:
        cause, _, fix = error.cause.partition(". ")
        yield make_failure(cause, fix)
        return
    state = "in use by the board" if installation.is_running else "works"
    yield make_ok(f"{backend}{chip_suffix} {state}")
    for line in closed_lines:
        if line not in (DIAL_A, DIAL_B):  # an idle encoder may be at either level
            pin = installation.config.pins.get_input_pins()[line]
            yield make_warning(
                f"the {line} button on GPIO{pin} is down",
                "If nobody holds it, look for a short to ground, or a wire on NC instead of NO.",
            )


def _check_pin_conflicts(installation: Installation) -> Finding | None:
    consumers = probes.get_pin_consumers(installation.config.pins)
    conflicts = {
        pin: consumer
        for pin, consumer in consumers.items()
        if not (installation.is_running and consumer in PARTYBOARD_CONSUMERS)
    }
    if not conflicts:
        return None
    if "partyboard" in conflicts.values():
        fix = "Stop it, or give doctor the same --state-dir."
        return make_failure(
            "a partyboard with another state directory is running, and has the pins", fix
        )
    message = ", ".join(f'GPIO{pin} is held by "{consumer}"' for pin, consumer in conflicts.items())
    return make_failure(
        message, "Stop that program, take its overlay out of config.txt, or change [pins]."
    )
