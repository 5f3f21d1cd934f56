"""`run_in_worker`, and the code paths that must start no subprocess."""

import asyncio
import io
import os
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from firmware_host.appliance.owner_files import OwnerFiles
from firmware_host.decks.cards import Deck, Term
from firmware_host.decks.dealing import LARGE_STACK_THRESHOLD
from firmware_host.decks.exporting import export_xlsx
from firmware_host.locales import _, use_language
from firmware_host.storage import records
from firmware_host.storage.deck_store import DeckStore
from firmware_host.storage.library import LibraryReader
from firmware_host.util.errors import InputError
from firmware_host.util.worker_process import run_in_worker, run_in_worker_async
from tests import worker_functions
from tests.board import RED

TIMEOUT_SECONDS = 60


def wait_until(condition):
    deadline = time.monotonic() + TIMEOUT_SECONDS
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.01)


def wait_for_pid(pid_file):
    wait_until(lambda: pid_file.exists() and pid_file.read_text().endswith("\n"))
    return int(pid_file.read_text())


def is_running(pid):
    try:
        return "State:\tZ" not in Path(f"/proc/{pid}/status").read_text()
    except OSError:
        return False


@pytest.fixture
def forbid_subprocesses(monkeypatch):
    def fail_test(*_arguments, **_options):
        pytest.fail("a subprocess was started")

    for name in ("subprocess.Popen", "os.fork", "multiprocessing.process.BaseProcess.start"):
        monkeypatch.setattr(name, fail_test)


def test_concurrent_calls_use_separate_workers_and_reap_them():
    with ThreadPoolExecutor() as executor:
        pids = set(executor.map(run_in_worker, [os.getpid] * 3))
    assert len(pids - {os.getpid()}) == 3
    assert not [pid for pid in pids if Path(f"/proc/{pid}").exists()]


def test_print_does_not_corrupt_result():
    assert run_in_worker(print, "text") is None


def test_worker_exception_uses_caller_language():
    with use_language("de"), pytest.raises(InputError) as raised:
        expected = _("the file is empty")
        run_in_worker(worker_functions.raise_input_error)
    assert expected != "the file is empty"
    assert (raised.value.cause, raised.value.file, raised.value.line) == (expected, "pets.csv", 3)


@pytest.mark.parametrize(
    ("function", "options", "expected_error"),
    [
        (worker_functions.allocate_300_mib, {"memory_limit": 100 * 2**20}, MemoryError),
        (worker_functions.block_forever, {"timeout": 0.2}, TimeoutError),
        (worker_functions.abort_process, {}, ChildProcessError),
    ],
)
def test_worker_failure_raises_matching_error(function, options, expected_error):
    with pytest.raises(expected_error):
        run_in_worker(function, **options)


def test_worker_exits_when_parent_is_killed(tmp_path):
    script = (
        "import sys\n"
        "from firmware_host.util.worker_process import run_in_worker\n"
        "from tests.worker_functions import write_pid_and_block\n"
        "run_in_worker(write_pid_and_block, sys.argv[1])"
    )
    with subprocess.Popen([sys.executable, "-c", script, tmp_path / "pid"]) as parent:
        try:
            pid = wait_for_pid(tmp_path / "pid")
        finally:
            parent.kill()
    wait_until(lambda: not is_running(pid))


def test_cancellation_kills_worker(tmp_path):
    async def cancel_call():
        function_name = "tests.worker_functions:write_pid_and_block"
        task = asyncio.create_task(run_in_worker_async(function_name, tmp_path / "pid"))
        pid = await asyncio.to_thread(wait_for_pid, tmp_path / "pid")
        task.cancel()
        await asyncio.wait([task])
        return pid

    with ThreadPoolExecutor() as executor:  # Playwright may have an event loop on this thread
        assert not is_running(executor.submit(asyncio.run, cancel_call()).result())


def test_failed_stream_does_not_call_function(tmp_path):
    async def generate_chunks():
        yield b"first half"
        raise ConnectionResetError

    output_file = tmp_path / "output"
    call = run_in_worker_async("pathlib:Path.write_bytes", output_file, chunks=generate_chunks())
    with ThreadPoolExecutor() as executor, pytest.raises(ConnectionResetError):
        executor.submit(asyncio.run, call).result()
    assert not output_file.exists()


def test_deck_check_imports_nothing_from_working_directory(tmp_path):
    (tmp_path / "pets.xlsx").write_bytes(export_xlsx(Deck("Pets", ((Term("hamster"),),))))
    for name in ("select", "socket", "pickle", "firmware_host"):
        (tmp_path / f"{name}.py").write_text("open('executed', 'w')")
    command = [Path(sys.executable).with_name("partyboard"), "deck", "check", "pets.xlsx"]
    assert "hamster" in subprocess.check_output(command, cwd=tmp_path, text=True)
    assert not (tmp_path / "executed").exists()


def test_network_service_reads_config_in_process(tmp_path, forbid_subprocesses):
    config_directory = tmp_path / "etc/partyboard"
    config_directory.mkdir(parents=True)
    (config_directory / "config.toml").write_text("[web]\nport = 8123", "utf-16")
    (config_directory / "wifi.txt").write_text('[wifi]\nname = "Café"', "utf-16")
    files = OwnerFiles(tmp_path)
    assert (files.read_web_port(), files.read_settings().wifi.name) == (8123, "Café")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "cp1252"])
def test_button_press_reloads_edited_labels_in_process(encoding, board, forbid_subprocesses):
    labels_file = board.state_dir / "labels/polka.toml"
    labels_file.parent.mkdir()
    labels_file.write_text("\n# Küche", encoding)
    board.press_button(RED)
    _path, content = board.daemon.engine.context.library.labels["polka"]
    expected = f"{labels_file}, line 2: this is not UTF-8 text; save it as UTF-8"
    assert str(content) == (expected if encoding == "cp1252" else "\n# Küche")


def test_record_is_decoded_in_process(forbid_subprocesses):
    with pytest.raises(InputError, match='line 1: unknown game "chess"'):
        records.replay_record(io.BytesIO('{"game": "chess"}'.encode("utf-16")), "record")


def test_daemon_thread_loads_large_deck_in_process(tmp_path, forbid_subprocesses):
    cards = tuple((Term(f"term {index}"),) for index in range(LARGE_STACK_THRESHOLD + 1))
    DeckStore(tmp_path).add_deck(Deck("Large", cards))
    library = LibraryReader(tmp_path, lambda: None).get_snapshot(["Large"], wait=True)
    assert len(library.loaded["Large"].red) == len(cards)
