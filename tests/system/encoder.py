"""Runs in the guest: a uinput arcade encoder that exists while this process runs.

It emits the events read from the FIFO given as argument, one per line: type, code and value.
"""

import os
import sys

from evdev import AbsInfo, UInput, ecodes

STICK_AXIS = AbsInfo(value=127, min=0, max=255, fuzz=0, flat=0, resolution=0)
CAPABILITIES = {
    ecodes.EV_KEY: list(range(ecodes.BTN_TRIGGER, ecodes.BTN_TRIGGER + 12)),
    ecodes.EV_ABS: [(ecodes.ABS_X, STICK_AXIS), (ecodes.ABS_Y, STICK_AXIS)],
}

fifo, physical_path = sys.argv[1:]
with UInput(CAPABILITIES, "Arcade encoder", vendor=0x79, product=6, phys=physical_path) as encoder:
    os.mkfifo(fifo)
    # Read-write, so that reads never reach EOF.
    with os.fdopen(os.open(fifo, os.O_RDWR)) as lines:
        for line in lines:
            encoder.write(*map(int, line.split()))
            encoder.syn()
