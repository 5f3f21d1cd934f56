"""Fake GPIO and I²C kernel drivers for an otherwise unmodified `partyboard run`.

Python loads this module as `sitecustomize`. It imports only what the daemon imports anyway. Edges
arrive through pipes from the benchmark process, which also runs the OLED and strip models.
"""

import fcntl
import os
import struct
import time
from types import SimpleNamespace

import gpiod
import serial
import smbus2
from gpiod.line import Edge, Value

EDGE_EVENT = struct.Struct("qq")  # nanoseconds, level
RISING, FALLING = 1, 2
I2C_HERTZ = 400_000
REPORT_FD = int(os.environ["BENCH_REPORTS"])
BUS_LOCK_FD = os.open("bus.lock", os.O_RDONLY)
LINE_FDS = dict(map(int, pair.split(":")) for pair in os.environ["BENCH_LINES"].split())


def write_report(kind, timestamp, data=b""):
    os.write(REPORT_FD, f"{kind} {timestamp} {data.hex()}\n".encode())


class FakeChip:
    def __init__(self, path):
        self.path = path

    def __enter__(self):
        return self

    def __exit__(self, *exception):
        self.close()

    def close(self):
        pass

    def get_info(self):
        return SimpleNamespace(label="pinctrl-bcm2835")

    def request_lines(self, config, consumer, event_buffer_size):
        (offset,) = config
        return FakeLineRequest(offset)


class FakeLineRequest:
    def __init__(self, offset):
        self.offset, self.fd, self.is_high = offset, LINE_FDS.get(offset), True

    def reconfigure_lines(self, config):
        if config[self.offset].edge_detection == Edge.BOTH:
            write_report("listening", time.monotonic(), bytes([self.offset]))

    def get_value(self, offset):
        return Value(self.is_high)

    def set_value(self, offset, value):
        pass

    def read_edge_events(self):
        edges = list(EDGE_EVENT.iter_unpack(os.read(self.fd, 64 * EDGE_EVENT.size)))
        _, self.is_high = edges[-1]
        return [
            gpiod.EdgeEvent(RISING if is_high else FALLING, timestamp, self.offset, 0, 0)
            for timestamp, is_high in edges
        ]

    def release(self):
        pass


class FakeSMBus:
    """A transfer takes 9 clock cycles per byte, and blocks while the benchmark holds the lock."""

    def __init__(self, number):
        self.status = 0x40

    def write_i2c_block_data(self, address, register, data):
        self.status = {0xAE: 0x40, 0xAF: 0}.get(data[0], self.status)
        self._write_message(bytes((register, *data)))

    def i2c_rdwr(self, message):
        self._write_message(bytes(message))

    def read_byte_data(self, address, register):
        self._simulate_transfer(4)
        return self.status

    def close(self):
        pass

    def _write_message(self, message):
        self._simulate_transfer(1 + len(message))
        write_report("oled", time.monotonic(), message)

    def _simulate_transfer(self, length):
        fcntl.flock(BUS_LOCK_FD, fcntl.LOCK_SH)
        fcntl.flock(BUS_LOCK_FD, fcntl.LOCK_UN)
        time.sleep(length * 9 / I2C_HERTZ)


def write_with_timestamp(port, data, write=serial.Serial.write):
    """Write `data` and report the time. The port is a pty, so pyserial runs unmodified."""
    timestamp = time.monotonic()
    written = write(port, data)
    write_report("frame", timestamp, data)
    return written


gpiod.Chip, smbus2.SMBus, serial.Serial.write = FakeChip, FakeSMBus, write_with_timestamp
