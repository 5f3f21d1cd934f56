"""Stored data is readable by its owner alone, and a kill leaves no temporary file behind."""

import os
import signal
import subprocess
import sys
from contextlib import closing

import pytest

from firmware_host.decks.cards import Deck, Term
from firmware_host.storage.backup import create_backup, restore_backup
from firmware_host.storage.deck_store import DeckStore
from firmware_host.storage.journal import Journal
from tests.storage.helpers import NOBODY_UID, SAMPLE_ENTRIES, load_saved_state, write_entries


@pytest.fixture(autouse=True)
def restored_state(state_dir, tmp_path):
    write_entries(state_dir, *SAMPLE_ENTRIES)
    DeckStore(state_dir).add_deck(Deck("Pets", ((Term("hamster"),),)))
    create_backup(state_dir, tmp_path / "party.zip")
    restore_backup(state_dir, tmp_path / "party.zip")


def list_exposed_paths(paths):
    return [path for path in paths if path.stat().st_mode & 0o077]


def test_new_files_are_private(state_dir):
    with closing(Journal(state_dir)) as journal:
        journal.write(SAMPLE_ENTRIES)
        assert list_exposed_paths([state_dir, *state_dir.rglob("*")]) == []


def test_start_restricts_files_of_earlier_release_only(state_dir):
    (state_dir / "notes.txt").touch()
    for path in state_dir.iterdir():
        path.chmod(0o755 if path.is_dir() else 0o644)
    load_saved_state(state_dir)
    assert list_exposed_paths(state_dir.iterdir()) == [state_dir / "notes.txt"]


def test_start_deletes_temporary_files(state_dir):
    paths = [state_dir / "upload.zip"]
    paths += [state_dir / name / ".partyboard-1.draft" for name in ("", "decks", "replaced-1")]
    for path in paths:
        path.touch()
    load_saved_state(state_dir)
    assert [path for path in paths if path.exists()] == []


def test_killed_backup_leaves_no_file(state_dir, tmp_path):
    script = (
        "import os, sys; from firmware_host import cli; from firmware_host.storage import archive;"
        "archive.extract_archive = lambda *_: os.kill(os.getpid(), 9); cli.main(sys.argv[1:])"
    )
    arguments = "backup", tmp_path / "new.zip", "--state-dir", state_dir
    assert subprocess.run([sys.executable, "-c", script, *arguments]).returncode == -signal.SIGKILL
    assert list(tmp_path.iterdir()) == [tmp_path / "party.zip"]


@pytest.mark.skipif(os.geteuid() != 0, reason="chown requires root")
def test_backup_under_sudo_belongs_to_invoking_user(state_dir, tmp_path, monkeypatch):
    for name in ("SUDO_UID", "SUDO_GID"):
        monkeypatch.setenv(name, str(NOBODY_UID))
    create_backup(state_dir, tmp_path / "party.zip")
    assert (tmp_path / "party.zip").stat().st_uid == NOBODY_UID
