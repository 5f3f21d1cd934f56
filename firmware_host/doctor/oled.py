"""Checks the I²C bus, its speed, and whether the OLED responds."""

import re

from firmware_host.devices import probes
from firmware_host.doctor.findings import Finding, Findings, make_failure, make_ok, make_warning
from firmware_host.doctor.machine import INSTALL_COMMAND, Installation, Machine

ADDRESSES = (0x3C, 0x3D)
FAST_MODE_HERTZ = 400_000
BITS_PER_FRAME = 1024 * 9


def check_oled(installation: Installation) -> Findings:
    machine, oled = installation.machine, installation.config.oled
    if not oled.fitted:
        yield make_ok("none is fitted, as the config says: the TV shows the board's screen")
        return
    device = machine.root / f"dev/i2c-{oled.bus}"
    if not device.exists():
        if oled.bus != 1:
            fix = "The header's pins 3 and 5 are bus 1: take `bus` out of [oled]."
        elif _has_boot_setting(machine, "i2c_arm=on"):
            fix = "config.txt switches it on, so run `sudo reboot`."
        else:
            fix = f"Run {INSTALL_COMMAND} or `sudo raspi-config nonint do_i2c 0`, and reboot."
        yield make_failure(f"there is no {device}", fix)
    elif failure := machine.check_device_access(device, "i2c"):
        yield failure
    else:
        yield _check_address(oled.bus, oled.address)
        yield from _check_bus_speed(machine, oled.bus)


def _check_address(bus: int, address: int) -> Finding:
    if probes.probe_oled(bus, address):
        return make_ok(f"it answers on bus {bus} at 0x{address:02X}")
    for other_address in ADDRESSES:
        if other_address != address and probes.probe_oled(bus, other_address):
            fix = f"Set `address = 0x{other_address:02X}` under [oled]."
            return make_failure(f"it answers at 0x{other_address:02X}, not at 0x{address:02X}", fix)
    return make_failure(
        f"nothing answers on bus {bus} at 0x{address:02X}",
        "Check VCC on header pin 1, SDA on 3, SCL on 5 and GND on 9, by the module's own labels.",
    )


def _check_bus_speed(machine: Machine, bus: int) -> Findings:
    hertz = int.from_bytes(
        machine.read_file(f"sys/bus/i2c/devices/i2c-{bus}/of_node/clock-frequency")
    )
    if hertz >= FAST_MODE_HERTZ:
        yield make_ok(f"the bus runs at {hertz // 1000} kHz")
    elif hertz:
        baudrate_setting = f"i2c_arm_baudrate={FAST_MODE_HERTZ}"
        fix = f"Put `dtparam={baudrate_setting}` in /boot/firmware/config.txt, and reboot."
        if _has_boot_setting(machine, baudrate_setting):
            fix = "config.txt asks for 400 kHz, so run `sudo reboot`."
        frame_time_text = f"a picture takes {1000 * BITS_PER_FRAME / hertz:.0f} ms"
        yield make_warning(f"the bus runs at {hertz // 1000} kHz, so {frame_time_text}", fix)


def _has_boot_setting(machine: Machine, setting: str) -> bool:
    text = machine.read_file("boot/firmware/config.txt") or machine.read_file("boot/config.txt")
    return bool(re.search(rf"^dtparam=.*{setting}", text.decode(errors="replace"), re.MULTILINE))
