"""Records the bytes that the real strip driver writes, with their timestamps."""

from firmware_host.config import Config, StripConfig
from firmware_host.devices.hardware import Hardware
from firmware_host.virtual.board import VirtualBoard

BOOT_SECONDS = 0.05
HEADER_BYTES = 6


def record_driver_writes(frames, extra_seconds=0.0, include_shutdown=False, **settings):
    """Submit each frame as soon as the previous one is sent. Return (seconds, bytes) pairs."""
    now, writes = BOOT_SECONDS, []
    config = Config(strip=StripConfig(**settings))

    def get_time():
        return now

    with VirtualBoard(config, get_time) as board:
        original_write = board.strip.write

        def record_write(data, baud):
            writes.append((now, data))
            return original_write(data, baud)

        board.strip.write = record_write
        with Hardware(
            board.config,
            lambda _: None,
            clock=get_time,
            pin_factory=board.pin_factory,
            threaded=False,
        ) as hardware:
            for frame in frames:
                hardware.set_led_colours(frame)
                write_count = len(writes)
                deadline = hardware.poll(now)
                while len(writes) == write_count:
                    now = deadline
                    deadline = hardware.poll(now)
            end = now + extra_seconds
            while (deadline := hardware.poll(now)) <= end:
                now = deadline
            writes_before_close = list(writes)
    return writes if include_shutdown else writes_before_close


def extract_pixels(writes):
    return [data[HEADER_BYTES:] for _, data in writes]
