"""The benchmark's `custom_code` for MPF. It runs in MPF's virtual environment."""

import os
import time

from mpf.core.custom_code import CustomCode

REPORT_FD = int(os.environ["BENCH_REPORTS"])


def write_report(kind, timestamp, data=b""):
    os.write(REPORT_FD, f"{kind} {timestamp} {data.hex()}\n".encode())


class Bench(CustomCode):
    def on_load(self):
        self.machine.events.add_handler("reset_complete", self._on_ready)

    def _on_ready(self, **kwargs):
        # Start and idle are measured on the bare virtual platform.
        if "BENCH_SWITCHES" in os.environ:
            import threading

            self._enable_light_batching()
            threading.Thread(target=self._forward_switch_changes, daemon=True).start()
        write_report("ready", time.monotonic())

    def _enable_light_batching(self):
        """Drive the lights through the batch system of MPF's serial platforms (default rate)."""
        from mpf.core import platform_batch_light_system as batching

        class Channel(batching.PlatformBatchLight):
            def get_max_fade_ms(self):
                return 0

            def get_board_name(self):
                return "bench"

            def is_successor_of(self, other):
                return self.number == other.number + 1

            def get_successor_number(self):
                return self.number + 1

            def __lt__(self, other):
                return self.number < other.number

        async def send_batch(batch):
            write_report(
                "frame", time.monotonic(), bytes(round(level * 255) for _, level, _ in batch)
            )

        update_hz = self.machine.config["mpf"]["default_light_hw_update_hz"]
        system = batching.PlatformBatchLightSystem(self.machine.clock, send_batch, update_hz, 128)
        for number, light in enumerate(self.machine.lights.values()):
            for offset, colour in enumerate(("red", "green", "blue")):
                light.hw_drivers[colour] = [Channel(3 * number + offset, system)]
        system.start()

    def _forward_switch_changes(self):
        loop, switch_fd = self.machine.clock.loop, int(os.environ["BENCH_SWITCHES"])
        process_switch = self.machine.switch_controller.process_switch
        while change := os.read(switch_fd, 2):
            loop.call_soon_threadsafe(process_switch, f"s{change[0]}", change[1], True)
