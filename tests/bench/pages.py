"""Benchmarks with phones enabled."""

import asyncio
import multiprocessing
import time
from contextlib import contextmanager
from statistics import median

from firmware_host.board.gestures import Button
from tests.bench import state_dirs
from tests.bench.clients import connect_clients
from tests.bench.latency import PRESS_COUNT, measure_press_latency
from tests.bench.mpf_runner import SWEEP_STEPS, MpfRunner
from tests.bench.partyboard_runner import PartyboardRunner
from tests.bench.process import TIMEOUT_SECONDS, MeasurementError
from tests.bench.results import build_limit_row, build_ratio_row, compute_p99

PHONE_COUNT = 12
STROKES_PER_SECOND = 30
SESSION_TURN_COUNT = 100
FAN_OUT_PAGE_COUNT = 50
FAN_OUT_SWEEP_COUNT = 20


def measure_press_with_phones():
    """Press latency with 12 phones, a TV and a live drawing, against no pages."""
    # A phone seated after the peek cannot draw.
    state_dir = state_dirs.create_with_drawing_turn(is_card_seen=False)
    with (
        PartyboardRunner(state_dir) as busy,
        PartyboardRunner(state_dirs.create_with_drawing_turn()) as baseline,
    ):
        busy.resume_game()
        busy.enable_phones(state_dir)
        baseline.resume_game()
        baseline.press_button(Button.RED, wait_seconds=0.5)  # starts the timer
        with _run_drawing_clients(busy.port):
            busy.wait_and_collect(2.5)  # until the join notices have expired
            delays = [
                [
                    measure_press_latency(board, Button.DIAL, wait_seconds=0.18)
                    for board in (busy, baseline)
                ]
                for _ in range(PRESS_COUNT)
            ]
    samples = list(zip(*delays, strict=True))
    metric = "A press with 12 phones, a TV and someone drawing, p50"
    return [
        build_ratio_row(metric, "ms", *samples, baseline_name="no pages"),
        build_ratio_row(
            "… p99", "ms", *samples, 2, baseline_name="no pages", statistic=compute_p99
        ),
    ]


def measure_session_memory():
    """Memory after 100 turns played on 12 phones, with a TV and drawings."""
    with PartyboardRunner(state_dirs.create_without_game()) as board, MpfRunner() as mpf:
        board.enable_phones(state_dirs.create_without_game())
        board.set_up_game()
        memory = asyncio.run(_play_session(board))
        metric = "Memory after an evening with 12 phones, a TV and drawings"
        return [build_ratio_row(metric, "MiB", [memory], [mpf.resident_mib], 1.6)]


def measure_fan_out():
    """Latency from a dial click to the last of 50 pages."""
    with PartyboardRunner(state_dirs.create_with_card_seen()) as board:
        board.resume_game()
        board.enable_phones(state_dirs.create_with_card_seen())
        delays = asyncio.run(_measure_fan_out_delays(board))
    return [
        build_limit_row("A click to the last of 50 pages, p50", "ms", median(delays)),
        build_limit_row("… p99", "ms", compute_p99(delays), 50),
    ]


@contextmanager
def _run_drawing_clients(port):
    """Run the clients in a separate process, so that they cannot delay the input edges."""
    context = multiprocessing.get_context("spawn")
    point_count = context.RawValue("i")
    process = context.Process(target=_draw_forever, args=(port, point_count), daemon=True)
    process.start()

    def require_drawing():
        before, deadline = point_count.value, time.monotonic() + TIMEOUT_SECONDS
        while point_count.value == before:
            if not process.is_alive() or time.monotonic() > deadline:
                raise MeasurementError("the TV receives no drawing points")
            time.sleep(0.05)

    try:
        require_drawing()
        yield
        require_drawing()
    finally:
        process.kill()
        process.join()


def _draw_forever(port, point_count):
    async def run_clients():
        async with connect_clients(port, PHONE_COUNT) as clients:
            await clients.wait_until(lambda: clients.find_phone_with("card"), "a card")
            presenter = clients.find_phone_with("card")
            for key in ("peek", "start"):
                await presenter.send_action(key)
            await clients.wait_until(lambda: clients.find_phone_with("pen"), "a pen")
            while True:
                await clients.find_phone_with("pen").send_stroke(4)
                await asyncio.sleep(1 / STROKES_PER_SECOND)
                point_count.value = clients.tv.point_count

    asyncio.run(run_clients())


async def _play_session(board):
    """Play without pauses, and return the RSS in MiB while all pages are still open."""
    async with connect_clients(board.port, PHONE_COUNT) as clients:
        turn_count, deadline = 0, time.monotonic() + 4 * TIMEOUT_SECONDS
        while turn_count < SESSION_TURN_COUNT:
            if time.monotonic() > deadline:
                raise MeasurementError(
                    f"the session timed out in turn {turn_count}; TV state: {clients.tv.state}"
                )
            turn_count += await _play_next_move(clients) == "next"
            await asyncio.sleep(0.015)
            board.collect_reports()
        if not clients.tv.point_count:
            raise MeasurementError("the TV received no drawing points")
        return board.resident_mib


async def _play_next_move(clients):
    """Tap the highlighted button of any phone, and return its key or None."""
    candidates = [
        (page, button) for page in clients.pages for button in page.state.get("actions", ())
    ]
    if drawing_phone := clients.find_phone_with("pen"):
        for _ in range(10):
            await drawing_phone.send_stroke(200)
    if clients.tv.state.get("phase") == "judging":  # an open round highlights no verdict
        candidates = [
            (phone, {**button, "style": "go"}) for phone, button in candidates if button["value"]
        ]
    elif not clients.find_phone_with("card"):  # mode selection highlights no button either
        candidates += [
            (phone, {**button, "style": "go"}) for phone, button in candidates if button["icon"]
        ]
    for phone, button in candidates:
        if button["style"] == "go":
            state_version = phone.state["state_version"]
            await phone.send_action(button["id"])
            await clients.wait_until(
                lambda old=state_version: all(
                    page.state.get("state_version") != old for page in clients.pages
                ),
                f"the effect of {button['id']}",
            )
            return button["id"]
    if presenter := clients.find_phone_with("card"):
        await presenter.send_action("peek", hold=True)
        await presenter.socket.send_json({"body": {"type": "release_card"}})
    elif clients.find_phone_with("own"):  # the game is won, and a rematch needs two players
        for phone in clients.pages[1:3]:
            await phone.send_action("request_rematch")
        await clients.wait_until(lambda: not clients.find_phone_with("own"), "the rematch")
    return None


async def _measure_fan_out_delays(board):
    async with connect_clients(board.port, FAN_OUT_PAGE_COUNT - 1) as clients:

        def get_clocks():
            return [page.state.get("clock") for page in clients.pages]

        delays = []
        for click in range(FAN_OUT_SWEEP_COUNT * SWEEP_STEPS):
            before = clients.tv.state.get("clock")
            edge_time = board.send_step(-1 if click // SWEEP_STEPS % 2 else 1, 0.03)
            await clients.wait_until(lambda: before not in get_clocks(), "a click")  # noqa: B023
            delays.append((time.monotonic() - edge_time) * 1e3)
            board.collect_reports()
        return delays
