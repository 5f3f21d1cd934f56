"""In-memory GPIO chips: a fake `gpiod.Chip`, because the real one needs GPIO hardware."""

import errno
import os
from collections import deque
from types import SimpleNamespace

import gpiod
from gpiod.line import Edge, Value


class FakeGpioKernel:
    def __init__(self, directory):
        self.directory = directory
        self.labels = {}
        self.requests = {}
        self.low_lines = set()

    def add_chip(self, number, label):
        """Add a chip. With a `label` of None, opening it raises PermissionError."""
        path = self.directory / f"gpiochip{number}"
        path.touch()
        self.labels[str(path)] = label

    def open_chip(self, path):
        if self.labels[path] is None:
            raise PermissionError(errno.EACCES, "Permission denied")
        return FakeChip(self, path)

    def set_line(self, offset, high, timestamp=None):
        """Set a line's level. Without `timestamp` the edge is dropped, as on queue overflow."""
        (self.low_lines.discard if high else self.low_lines.add)(offset)
        request = self.requests[offset]
        if timestamp is not None and request.settings.edge_detection == Edge.BOTH:
            event_types = gpiod.EdgeEvent.Type
            event_type = event_types.RISING_EDGE if high else event_types.FALLING_EDGE
            request.events.append(
                gpiod.EdgeEvent(event_type.value, round(timestamp * 1e9), offset, 0, 0)
            )
            os.eventfd_write(request.fd, 1)


class FakeChip:
    def __init__(self, kernel, path):
        self.kernel, self.path = kernel, path

    def __enter__(self):
        return self

    def __exit__(self, *exception):
        self.close()

    def close(self):
        pass

    def get_info(self):
        return SimpleNamespace(label=self.kernel.labels[self.path])

    def request_lines(self, config, consumer, event_buffer_size):
        ((offset, settings),) = config.items()
        if offset in self.kernel.requests:
            raise OSError(errno.EBUSY, "Device or resource busy")
        self.kernel.requests[offset] = FakeLineRequest(self, offset, settings)
        return self.kernel.requests[offset]


class FakeLineRequest:
    def __init__(self, chip, offset, settings):
        self.chip, self.offset, self.settings = chip, offset, settings
        self.value = settings.output_value
        self.fd = os.eventfd(0, os.EFD_SEMAPHORE)
        self.events = deque()
        self.is_broken = False

    def reconfigure_lines(self, config):
        self.settings = config[self.offset]

    def get_value(self, offset):
        return Value(offset not in self.chip.kernel.low_lines)

    def set_value(self, offset, value):
        self.value = value

    def read_edge_events(self):
        if self.is_broken:
            raise OSError(errno.ENODEV, "No such device")
        os.eventfd_read(self.fd)
        return [self.events.popleft()]

    def release(self):
        os.close(self.fd)
        del self.chip.kernel.requests[self.offset]
