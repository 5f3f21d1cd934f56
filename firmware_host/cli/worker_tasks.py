"""Not a command: the subprocess in which the host's page runs the doctor and backups.

Inside the daemon these tasks would delay button presses and never release their memory.
"""

from collections.abc import Callable
from pathlib import Path
from typing import Any

from firmware_host.config import load_config
from firmware_host.config.passwords import remove_password
from firmware_host.locales import _
from firmware_host.storage import backup, pruning
from firmware_host.storage.write_queue import UnsavedState
from firmware_host.util.errors import InputError
from firmware_host.util.text import decode_unicode
lazy from firmware_host.doctor.findings import format_summary
lazy from firmware_host.doctor.runner import get_local_machine, run_checks  # requires Linux


def run_doctor(state_dir: Path, config_path: Path | None) -> dict[str, Any]:
    findings = list(run_checks(get_local_machine(state_dir), config_path, state_dir))
    return {
        "findings": [
            {"part": component, **finding._asdict(), "level": finding.level.value}
            for component, finding in findings
        ],
        "summary": format_summary([finding.level for _component, finding in findings]),
    }


def create_backup(
    state_dir: Path,
    target: Path,
    config_path: Path | None,
    unsaved_state: UnsavedState | None = None,
) -> dict[str, Any]:
    """Back up to `target` without the MQTT password. Skip an invalid config with a warning."""
    config_bytes, warnings = None, []
    try:
        if config_path:
            load_config(config_path)
            config_bytes = remove_password(config_path.read_bytes(), config_path)
    except InputError as error:
        warnings.append(backup.format_omission_warning(error))
    contents = backup.create_backup(state_dir, target, config_bytes, unsaved_state=unsaved_state)
    return {"warnings": [*warnings, *contents.warnings]}


def delete_drawings(state_dir: Path, last_game_id: int) -> dict[str, Any]:
    pruning.delete_drawings(state_dir, last_game_id)
    return {}


def stage_restore(state_dir: Path, source: Path) -> dict[str, Any]:
    try:
        contents = backup.stage_restore(state_dir, source)
    except InputError as error:  # the upload's temporary path is meaningless to the user
        raise InputError(str(error).replace(str(source), _("The file"))) from None
    config, warnings = "", list(contents.warnings)
    try:
        config = decode_unicode(contents.config, None) if contents.config else ""
    except InputError as error:  # everything else is staged and will be restored
        warnings.append(_("its config was left out: {cause}").format(cause=error))
    return {
        "games": contents.game_count,
        "decks": contents.deck_count,
        "warnings": warnings,
        "config": config,
    }


TASKS: dict[str, Callable[..., dict[str, Any]]] = {
    "doctor": run_doctor,
    "back-up": create_backup,
    "delete-drawings": delete_drawings,
    "restore": stage_restore,
}


def run_job(task_name: str, *arguments: object) -> dict[str, Any]:
    """Run `TASKS[task_name]` with `arguments`. This is the worker process's entry point."""
    return TASKS[task_name](*arguments)
