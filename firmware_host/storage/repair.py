"""Replaces a corrupt journal with a recovered one, outside the daemon thread."""

import errno
import os
import threading
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import ExitStack, closing
from pathlib import Path

from firmware_host.storage import attachments, database, directories, quarantine, rows, swap
from firmware_host.storage.recovery import recover_journal
lazy from firmware_host.util.worker_process import run_in_worker

REPAIR_TIMEOUT_SECONDS = 1800


def repair_journal(state_dir: Path, serialized_mirror: bytes) -> str:
    """Quarantine the journal, install a recovered one, and return a report.

    The open game, party, settings and marks come from `serialized_mirror`. The caller must hold
    the state directory lock, and no connection to the journal.
    """
    with ExitStack() as stack:
        mirror = stack.enter_context(closing(database.deserialize_db(serialized_mirror)))
        needs_party = rows.read_party(mirror) is None
        recovered_db, loss_summary = recover_journal(state_dir, needs_party=needs_party)
        stack.callback(recovered_db.close)
        current_game = rows.read_open_game(mirror)
        if current_game and not current_game.is_same_game(rows.read_open_game(recovered_db)):
            attachments.close_game_attachments(recovered_db, None)
        rows.copy_current_state(mirror, recovered_db)
        swap.prepare_swap(state_dir, recovered_db)
    if not swap.has_database_files(state_dir):
        swap.finish_swap(state_dir, None)
        return f"it had been deleted; {loss_summary}"
    quarantine_dir = directories.create_numbered_directory(state_dir, "damaged")
    swap.finish_swap(state_dir, quarantine_dir)
    directories.write_report(quarantine_dir, f"the journal was damaged; {loss_summary}")
    quarantine.erase_private_data(quarantine_dir, current_game)
    return f"the old files are in {quarantine_dir}; {loss_summary}"


def start_repair(
    state_dir: Path, serialized_mirror: bytes, close_connections: Callable[[], None]
) -> Future[str]:
    """Call `close_connections` on a thread, then `repair_journal` in a worker process."""
    future: Future[str] = Future()

    def run_repair() -> None:
        try:
            close_connections()
            future.set_result(
                run_in_worker(
                    repair_journal, state_dir, serialized_mirror, timeout=REPAIR_TIMEOUT_SECONDS
                )
            )
        except MemoryError:
            future.set_exception(OSError(errno.ENOMEM, os.strerror(errno.ENOMEM)))
        except Exception as error:
            future.set_exception(error)

    threading.Thread(target=run_repair, name="repair", daemon=True).start()
    return future
