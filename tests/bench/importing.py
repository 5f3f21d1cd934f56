"""Benchmarks of the largest allowed deck: import, upload and play. See docs/decks.md."""

import os
import shutil
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from functools import cache

from firmware_host.board.gestures import Button
from firmware_host.decks import limits
from firmware_host.decks.cards import Deck, Term
from firmware_host.decks.exporting import EXPORTERS
from firmware_host.decks.importing import import_deck
from firmware_host.rules.activity import Mode
from firmware_host.util.errors import InputError
from tests.bench import state_dirs
from tests.bench.host_page import HostPage
from tests.bench.latency import measure_press_latency
from tests.bench.partyboard_runner import BIN_DIR, PartyboardRunner
from tests.bench.process import SCRATCH_DIR, TIMEOUT_SECONDS, MeasurementError
from tests.bench.results import build_limit_row, build_ratio_row, compute_p99, format_table
from tests.decks.importing.test_bad_input import OVERSIZED_INPUTS

SMALL_TERM_COUNT, LARGE_TERM_COUNT = 10_000, limits.MAX_TERMS
ROUND_COUNT = 3
GAME_COUNT = 25
DEFINITION = "A grey and white bird that steals chips from people at the seaside, no. {}"


@cache
def create_word_list(file_format, size):
    modes = list(Mode)
    terms = (
        Term(f"Möwe {n} im Wind", modes[n % 3], None, DEFINITION.format(n)) for n in range(size)
    )
    path = SCRATCH_DIR / f"{size}.{file_format}"
    path.write_bytes(EXPORTERS[file_format](Deck("bench", tuple((term,) for term in terms))))
    return path


def measure_import():
    """Measure `partyboard deck add` for each export format. Times are CPU seconds."""
    for file_format in EXPORTERS:
        # Alternate the sizes, so that a temporary slowdown of the machine affects both.
        rounds = [
            [
                _measure_import_time(file_format, size)
                for size in (LARGE_TERM_COUNT, SMALL_TERM_COUNT)
            ]
            for _ in range(ROUND_COUNT)
        ]
        large, small = zip(*rounds, strict=True)
        metric = f"Reading 100,000 terms as {file_format}"
        yield build_ratio_row(metric, "s", large, small, 11, baseline_name="10,000", statistic=min)
        yield build_limit_row(
            "… peak memory of `deck add`", "MiB", _measure_add_peak_memory(file_format), 120
        )


def measure_rejection():
    slowest = max(
        _measure_rejection_time(build_input()) for build_input in OVERSIZED_INPUTS.values()
    )
    yield build_limit_row("The slowest refusal past a limit", "s", slowest, 1)


def measure_play():
    """Compare a board that uploads and plays the large deck with one on the Family deck."""
    state_dir = state_dirs.create_without_game()
    upload = create_word_list("csv", LARGE_TERM_COUNT).read_bytes()
    with (
        PartyboardRunner(state_dir) as busy,
        PartyboardRunner(state_dir) as quiet,
        ExitStack() as stack,
        ThreadPoolExecutor() as pool,
    ):
        hosts = {board: _become_host(board, pool, stack) for board in (busy, quiet)}
        delays = {busy: [], quiet: []}

        def measure_press(button):
            for board, samples in delays.items():
                samples.append(measure_press_latency(board, button, wait_seconds=0.2))

        def run_and_wait(function, board, *arguments):
            wait_for_request(pool.submit(function, hosts[board], *arguments))

        def wait_for_request(request):
            busy.wait_until(request.done)
            request.result()

        initial_mib = peak_mib = busy.resident_mib
        add_future = pool.submit(
            hosts[busy].post_file, "decks/add?name=large&file=large.csv", upload
        )
        while not add_future.done():
            peak_mib = max(peak_mib, busy.resident_mib)
            measure_press(Button.TEAM_4)
        add_future.result()
        yield build_limit_row(
            "The daemon's growth during an upload", "MiB", peak_mib - initial_mib, 20
        )

        for _ in range(GAME_COUNT):
            # A game with the Family deck forces the large deck to be reloaded.
            for board in (busy, quiet):
                run_and_wait(_open_deck_list, board)
                run_and_wait(_start_with_deck, board, "Family")
            run_and_wait(_open_deck_list, busy)
            busy.wait_and_collect(0.5)  # by design, a flash right after the start flash is delayed
            start_future = pool.submit(_start_with_deck, hosts[busy], "large")
            measure_press(Button.TEAM_4)
            wait_for_request(start_future)
            busy.wait_and_collect(1.1)  # the sweep that announces the turn
            measure_press(Button.RED)  # deals a card
        metric = "A press while it is added, ticked, started or dealt from, p99"
        yield build_ratio_row(
            metric, "ms", *delays.values(), 2, baseline_name="quiet", statistic=compute_p99
        )
        yield build_limit_row(
            "… the slowest", "× the quiet p99", max(delays[busy]) / compute_p99(delays[quiet]), 20
        )
        extra_mib = busy.resident_mib - quiet.resident_mib
        yield build_limit_row(
            "The daemon in a game with it, above the Family deck", "MiB", extra_mib, 20
        )


def _become_host(board, pool, stack):
    board.enable_phones(state_dirs.create_without_game())
    host = stack.enter_context(HostPage(board.port))
    future = pool.submit(host.send_request, {"type": "request_host_role"})
    board.wait_and_collect(1)
    future.result()
    board.send_step(1, 0.1)
    board.wait_and_collect(0.1)
    board.press_button(Button.RED)
    if not host.fetch_state()["host"]:
        raise MeasurementError("the host request was not granted")
    return host


def _open_deck_list(host):
    """End any game in progress, and open the deck list of Activity's set-up."""
    if host.fetch_state()["host"]["game_title"]:
        _tap_controls(host, "End the game", "Yes")
    _tap_controls(host, "Activity", "Cards")


def _start_with_deck(host, title):
    """From the deck list, select only the deck `title` and start the game."""
    actions = host.fetch_state()["panel"]["actions"]
    selected = [action["label"] for action in actions if action["is_checked"]]
    toggled = [] if selected == [title] else [title, *selected]
    _tap_controls(host, *toggled, "Done", "Start the game")


def _tap_controls(host, *labels):
    """Activate the remote controls `labels` in order, retrying while a deck is loading."""
    deadline = time.monotonic() + TIMEOUT_SECONDS
    for label in labels:
        while True:
            panel = host.fetch_state()["panel"]
            action_id = next(
                action["id"] for action in panel["actions"] if action["label"] == label
            )
            body = {
                "type": "action",
                "action_id": action_id,
                "state_version": panel["state_version"],
            }
            if (reply := host.send_request(body))["status"] == "ok":
                break
            if time.monotonic() > deadline:
                raise MeasurementError(f"the action {label!r} was rejected: {reply}")
            time.sleep(0.1)


def _measure_import_time(file_format, size):
    data = create_word_list(file_format, size).read_bytes()
    start = time.process_time()
    result = import_deck(data, f"bench.{file_format}")
    seconds = time.process_time() - start
    assert len(result.deck.red) == size
    return seconds


def _measure_add_peak_memory(file_format):
    """Return peak RSS in MiB. A small parent is needed: a child's peak starts at its parent's."""
    parent_script = (
        "import resource as r, subprocess as s, sys; s.run(sys.argv[1:], check=True);"
        "print(r.getrusage(r.RUSAGE_CHILDREN).ru_maxrss)"
    )
    add_command = (
        BIN_DIR / "partyboard",
        "deck",
        "add",
        create_word_list(file_format, LARGE_TERM_COUNT),
        "--name",
        file_format,
    )
    command = (
        sys.executable,
        "-c",
        parent_script,
        *add_command,
        "--state-dir",
        SCRATCH_DIR / "added",
    )
    return int(subprocess.check_output(command).split()[-1]) / 1024


def _measure_rejection_time(content):
    data = content.encode() if isinstance(content, str) else content
    start = time.process_time()
    try:
        import_deck(data, "bench")
    except InputError:
        return time.process_time() - start
    raise AssertionError("import_deck accepted an input that exceeds a limit")


def main():
    benchmarks = {"import": measure_import, "rejection": measure_rejection, "play": measure_play}
    shutil.rmtree(SCRATCH_DIR, ignore_errors=True)
    SCRATCH_DIR.mkdir(parents=True)
    rows = [row for name in sys.argv[1:] or benchmarks for row in benchmarks[name]()]
    shutil.rmtree(SCRATCH_DIR)
    print(
        format_table(rows).replace("| MPF |", "| Beside |"), f"\n\nLoad: {os.getloadavg()[0]:.1f}"
    )
    return 0 if all(row.passed for row in rows) else 1


if __name__ == "__main__":
    sys.exit(main())
