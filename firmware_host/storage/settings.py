"""Writes a setting from outside the daemon, whether or not the daemon is running."""

from contextlib import closing
from pathlib import Path

from firmware_host.storage import database, rows
from firmware_host.util import files


def save_setting(state_dir: Path, key: str, value: object) -> None:
    with database.convert_errors(state_dir, "write"):
        files.create_directory(state_dir)
        with closing(database.open_for_writing(state_dir)) as db:
            rows.write_settings(db, {key: value})
