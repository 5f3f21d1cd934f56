"""The state directory, and its numbered subdirectories for replaced files."""

import os
import stat
from contextlib import suppress
from itertools import count
from pathlib import Path

from firmware_host.util.errors import InputError
from firmware_host.util.files import PRIVATE_FILE_MODE, create_directory, replace_file

DECKS_DIR = "decks"
DECK_COPIES_DIR = "deck-copies"
LABELS_DIR = "labels"
REPORT_FILE = "report.txt"  # in `damaged-N/`: what was damaged, restored and lost


def check_state_dir(state_dir: Path) -> None:
    """Raise if `state_dir` or one of its parents is not a directory. It need not exist."""
    for path in (state_dir, *state_dir.parents):
        # Unlike the Path methods, these functions do not raise PermissionError.
        if os.path.exists(path) and not os.path.isdir(path):  # noqa: PTH110, PTH112
            raise InputError("this is a file, but --state-dir needs a directory", path)


def create_numbered_directory(parent: Path, stem: str) -> Path:
    """Create and return `parent/stem-N`. It has no date, since a Pi's clock may be wrong."""
    directory = next(path for n in count(1) if not os.path.lexists(path := parent / f"{stem}-{n}"))
    create_directory(directory)
    return directory


def list_quarantine_directories(state_dir: Path) -> list[Path]:
    paths = (*state_dir.glob("damaged-[0-9]*"), *state_dir.glob("replaced-[0-9]*"))
    return sorted(path for path in paths if path.is_dir(follow_symlinks=False))


def write_report(quarantine_dir: Path, report: str) -> None:
    with suppress(OSError):  # the caller also logs `report`
        replace_file(quarantine_dir / REPORT_FILE, f"{report}\n".encode(), PRIVATE_FILE_MODE)


def restrict_permissions(state_dir: Path) -> None:
    """Revoke other accounts' access to the stored data, which earlier releases granted.

    `state_dir` and unknown entries are not changed, because --state-dir may be a shared directory.
    """
    for path in (
        *state_dir.glob("journal*.db*"),
        *(state_dir / name for name in (DECKS_DIR, DECK_COPIES_DIR, LABELS_DIR)),
        *list_quarantine_directories(state_dir),
    ):
        with suppress(OSError):
            mode = path.lstat().st_mode
            if mode & 0o077 and not stat.S_ISLNK(mode):
                path.chmod(stat.S_IMODE(mode) & 0o700)
