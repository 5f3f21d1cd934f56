"""A worker thread that sleeps until its device has work to do."""

import time
from collections.abc import Callable, Collection
from queue import Empty, SimpleQueue
from threading import Thread
from typing import Protocol

CLOSE_TIMEOUT_SECONDS = 0.5


class OutputDriver(Protocol):
    def poll(self, now: float) -> float | None:
        """Run the work that is due at `now` and return the next deadline."""

    def close(self) -> None: ...


class DeviceWorker(Thread):
    def __init__(self, device: OutputDriver, clock: Callable[[], float]) -> None:
        # A daemon thread, so that a device stuck in the kernel cannot keep the process alive.
        super().__init__(name=type(device).__name__.lower(), daemon=True)
        self._device = device
        self._clock = clock
        self._wakeup_queue: SimpleQueue[None] = SimpleQueue()
        self._stopping = False
        self.start()

    def wake(self) -> None:
        if self._wakeup_queue.empty():
            self._wakeup_queue.put(None)

    def stop(self) -> None:
        self._stopping = True
        self.wake()

    def run(self) -> None:
        while not self._stopping:
            wait_for_item(self._wakeup_queue, self._device.poll(self._clock()), self._clock)
        self._device.close()


def stop_workers(workers: Collection[DeviceWorker]) -> None:
    """Stop `workers`, waiting at most CLOSE_TIMEOUT_SECONDS for a device that hangs."""
    for worker in workers:
        worker.stop()
    deadline = time.monotonic() + CLOSE_TIMEOUT_SECONDS
    for worker in workers:
        worker.join(max(deadline - time.monotonic(), 0))


def wait_for_item[Item](
    queue: SimpleQueue[Item], deadline: float | None, clock: Callable[[], float]
) -> Item | None:
    """Return the next item of `queue`, or None if `deadline` passes first."""
    try:
        return queue.get(timeout=None if deadline is None else max(deadline - clock(), 0))
    except Empty:
        return None
