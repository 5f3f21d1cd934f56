"""Checks the state directory, its journal, and the self-test's stored calibration."""

import json
import os
import shutil
from contextlib import suppress
from pathlib import Path

import msgspec

from firmware_host.doctor.findings import (
    Finding,
    Findings,
    make_failure,
    make_note,
    make_ok,
    make_warning,
)
from firmware_host.doctor.machine import Installation
from firmware_host.engine.settings import BoardSettings
from firmware_host.storage import archive, automatic_copy, database, directories, history
from firmware_host.storage.deck_store import DeckStore
from firmware_host.util.errors import InputError

MIB = 2**20
LOW_SPACE_BYTES = 50 * MIB

_UNDO_HINTS = {
    "dial": "Run it again to change that.",
    "oled": 'Run it again and keep "As configured" to undo that.',
}


def check_storage(installation: Installation) -> Findings:
    state_dir = installation.state_dir
    try:
        directories.check_state_dir(state_dir)
        yield _check_disk(installation)
        with database.open_for_command(state_dir) as db:
            integrity_result = db.execute("PRAGMA quick_check(1)").fetchone()[0]
            if integrity_result == "ok":
                automatic_copy.verify_journal(db, state_dir)
    except InputError as error:
        cause, _, fix = str(error).partition("; ")
        yield make_failure(cause, f"{fix[:1].upper()}{fix[1:]}." if fix else "Check that path.")
        return
    if integrity_result != "ok":
        fix = "Save what can be read with `partyboard backup FILE`, then restore that file."
        yield make_failure(f"the journal is damaged: {integrity_result}", fix)
    for deck_error in archive.validate_decks(DeckStore(state_dir))[1]:
        yield make_warning(
            str(deck_error), "Add that deck again with --replace, or delete the file."
        )
    for quarantine_directory in sorted(state_dir.glob("damaged-*")):
        fix = "Use Power off in the menu before you unplug. If it recurs, replace the SD card."
        message = f"a damaged journal was put aside in {quarantine_directory}"
        with suppress(OSError):
            report = (quarantine_directory / directories.REPORT_FILE).read_text("utf-8", "replace")
            message = f"{report.strip()}; the damaged files are in {quarantine_directory}"
        yield make_warning(
            message,
            f"{fix} Then delete that folder.",
        )


def check_calibration(installation: Installation) -> Findings:
    try:
        stored = history.read_settings(installation.state_dir)
    except InputError:
        return  # `check_storage` has reported the error
    for key in BoardSettings.find_invalid_keys(stored):
        yield make_note(
            f"the stored setting {key} is invalid, and is ignored until it is set again"
        )
    calibration = msgspec.to_builtins(BoardSettings.decode(stored).calibration)
    for section, hint in _UNDO_HINTS.items():
        configured = vars(getattr(installation.config, section))
        overrides = [
            f"{key} = {json.dumps(value)}"
            for key, value in calibration.get(section, {}).items()
            if value != configured.get(key)
        ]
        if overrides:
            yield make_note(
                f"the self-test overrides [{section}] with {', '.join(overrides)}. {hint}"
            )


def _check_disk(installation: Installation) -> Finding:
    state_dir, account = installation.state_dir, installation.machine.account
    existing_ancestor = next(filter(os.path.exists, (state_dir, *state_dir.parents)))
    if os.statvfs(existing_ancestor).f_flag & os.ST_RDONLY:
        fix = "Reboot. If it stays so, the SD card is failing: make a backup and replace it."
        return make_failure(f"{state_dir} is on a read-only disk, so no game is saved", fix)
    required_paths: list[Path] = [existing_ancestor, *state_dir.glob(f"{database.DATABASE_FILE}*")]
    if inaccessible_paths := [path for path in required_paths if not account.can_access(path)]:
        fix = f"Run `sudo mkdir -p {state_dir} && sudo chown -R {account.name}: {state_dir}`."
        return make_failure(f"the user {account.name} may not write {inaccessible_paths[0]}", fix)
    free_bytes = shutil.disk_usage(existing_ancestor).free
    if free_bytes < LOW_SPACE_BYTES:
        make_finding = make_failure if free_bytes < database.MIN_FREE_BYTES else make_warning
        fix = "Make room, as with `sudo apt clean` and `sudo journalctl --vacuum-size=20M`."
        return make_finding(
            f"the disk of {state_dir} has only {free_bytes / MIB:.1f} MiB free", fix
        )
    return make_ok(f"games are kept in {state_dir}, with {free_bytes // MIB:,} MiB free")
