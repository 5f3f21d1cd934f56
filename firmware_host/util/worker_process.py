"""Calls a function in a short-lived subprocess that has a memory limit and a timeout.

The parent pickles the request to the worker's stdin, and the worker pickles the return value or
the exception to its stdout. The parent keeps stdin open, and the worker exits on EOF, so it does
not outlive a parent that was killed. The daemon thread must never wait for a worker.

Besides the function's own exceptions, a call raises `TimeoutError` after `timeout` seconds, and
`ChildProcessError` if the worker died, as native libraries do when they reach the memory limit.
"""

import errno
import os
import pickle
import subprocess
import sys
import threading
import traceback
from collections.abc import AsyncIterable, Callable, Iterator
from contextlib import contextmanager, suppress
from pkgutil import resolve_name
from typing import IO, Any, cast
lazy import asyncio
lazy import resource

from firmware_host.locales import TranslatedText, get_language, use_language

DEFAULT_MEMORY_LIMIT_BYTES = 320 * 2**20  # including the interpreter and its imports
DEFAULT_TIMEOUT_SECONDS = 300.0  # a Pi Zero is slow


def run_in_worker[ResultT](
    function: Callable[..., ResultT],
    *arguments: Any,
    timeout: float = DEFAULT_TIMEOUT_SECONDS,
    memory_limit: int = DEFAULT_MEMORY_LIMIT_BYTES,
    discard_stderr: bool = False,
) -> ResultT:
    """Return `function(*arguments)`, blocking. `function` must be defined at module level."""
    with _start_worker(timeout, memory_limit, discard_stderr) as worker:
        worker.send((function, arguments, False))
        return cast(ResultT, worker.receive_result())


async def run_in_worker_async(
    function_name: str,
    *arguments: Any,
    chunks: AsyncIterable[bytes] | None = None,
    timeout: float = DEFAULT_TIMEOUT_SECONDS,
    memory_limit: int = DEFAULT_MEMORY_LIMIT_BYTES,
) -> Any:
    """Call `function_name` ("module:function"), which only the worker imports.

    `chunks` are streamed to the worker and joined into a last argument. If the stream fails, the
    function is not called. Cancellation kills the worker.
    """
    with _start_worker(timeout, memory_limit) as worker:
        await asyncio.to_thread(worker.send, (function_name, arguments, chunks is not None))
        if chunks is not None:
            async for chunk in chunks:
                await asyncio.to_thread(worker.send, chunk)
            await asyncio.to_thread(worker.send, None)
        return await asyncio.to_thread(worker.receive_result)


class _WorkerConnection:
    def __init__(self, process: subprocess.Popen[bytes]) -> None:
        assert process.stdin and process.stdout
        self._process, self._stdin, self._stdout = process, process.stdin, process.stdout
        self._timed_out = False

    def send(self, message: object) -> None:
        try:
            pickle.dump(message, self._stdin)
            self._stdin.flush()
        except OSError:
            raise self._create_exit_error() from None

    def receive_result(self) -> Any:
        try:
            result, error = pickle.load(self._stdout)
        except EOFError, pickle.UnpicklingError:
            raise self._create_exit_error() from None
        if error is not None:
            raise error
        return result

    def handle_timeout(self) -> None:
        self._timed_out = True
        self._process.kill()

    def close(self) -> None:
        self._process.kill()
        self._process.wait()
        self._stdout.close()
        with suppress(OSError):  # buffered bytes cannot be flushed to a dead process
            self._stdin.close()

    def _create_exit_error(self) -> OSError:
        if self._timed_out:
            return TimeoutError(errno.ETIMEDOUT, "the worker process timed out")
        return ChildProcessError(errno.ECHILD, "the worker process exited without a result")


@contextmanager
def _start_worker(
    timeout: float, memory_limit: int, discard_stderr: bool = False
) -> Iterator[_WorkerConnection]:
    # -I keeps the working directory, PYTHONPATH and the user's site-packages off sys.path.
    process = subprocess.Popen(
        [sys.executable, "-I", "-m", __name__, get_language(), str(timeout), str(memory_limit)],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL if discard_stderr else None,
        process_group=0,  # Ctrl-C interrupts only the parent, which then kills the worker
    )
    worker = _WorkerConnection(process)
    timer = threading.Timer(timeout, worker.handle_timeout)
    timer.daemon = True
    try:
        timer.start()
        yield worker
    finally:
        timer.cancel()
        worker.close()


def _set_resource_limits(timeout: float, memory_limit: int) -> None:
    """Set the rlimits, ignoring errors: Windows has none, and inherited ones cannot be raised."""
    # RLIMIT_CPU ends an orphan whose native code holds the GIL, which blocks `_exit_on_eof`.
    cpu_limit = 2 * int(timeout) + 2
    for name, limit in (("DATA", memory_limit), ("CPU", cpu_limit), ("CORE", 0)):
        with suppress(ImportError, OSError, ValueError):
            resource.setrlimit(getattr(resource, f"RLIMIT_{name}"), (limit, limit))


def _exit_on_eof(descriptor: int) -> None:
    os.read(descriptor, 1)
    os._exit(1)


def _call_requested_function(requests: IO[bytes]) -> Any:
    try:
        function, arguments, has_chunks = pickle.load(requests)
        if has_chunks:
            arguments += (b"".join(iter(lambda: pickle.load(requests), None)),)
    except EOFError, pickle.UnpicklingError:  # the parent died while it was sending
        os._exit(1)
    threading.Thread(target=_exit_on_eof, args=(requests.fileno(),), daemon=True).start()
    return (resolve_name(function) if isinstance(function, str) else function)(*arguments)


def main() -> None:
    language, timeout, memory_limit = sys.argv[1:]
    # Private descriptors, so that `print` and child processes cannot corrupt the pickles.
    requests, responses = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    for descriptor in (0, 1):
        os.dup2(os.open(os.devnull, os.O_RDWR), descriptor)
    _set_resource_limits(float(timeout), int(memory_limit))
    response: tuple[Any, Exception | None]
    try:
        with use_language(language):
            response = _call_requested_function(requests), None
    except Exception as error:
        traceback.clear_frames(error.__traceback__)  # frees memory after a MemoryError
        error.add_note("".join(traceback.format_tb(error.__traceback__)))
        response = None, error
    pickler = pickle.Pickler(responses)
    # Send `TranslatedText` as `str`: unpickling its `source` could import modules in the parent.
    pickler.dispatch_table = {TranslatedText: lambda text: (str, (str.__str__(text),))}
    with suppress(BrokenPipeError), responses:
        pickler.dump(response)


if __name__ == "__main__":
    main()
