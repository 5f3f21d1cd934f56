"""Backups while the daemon holds entries that it could not write."""

from contextlib import closing

import pytest

from firmware_host.engine.journal_entries import GameStarted
from firmware_host.storage import history
from firmware_host.storage.backup import create_backup, restore_backup
from firmware_host.storage.journal import Journal
from tests.storage.helpers import RACE_HEADER, limit_file_size, make_move


@pytest.fixture
def journal(state_dir):
    """A running journal that has saved 2 of 10 moves."""
    with closing(Journal(state_dir)) as running_journal:
        running_journal.write([GameStarted(RACE_HEADER), make_move(0), make_move(0)])
        with limit_file_size(0):
            for _ in range(8):
                running_journal.write([make_move(0)])
        yield running_journal


@pytest.mark.parametrize("is_saved_meanwhile", [False, True])
def test_backup_has_each_unsaved_move_once(state_dir, journal, tmp_path, is_saved_meanwhile):
    unsaved_state = journal.unsaved_state
    if is_saved_meanwhile:
        journal.retry_pending()
    contents = create_backup(state_dir, tmp_path / "party.zip", unsaved_state=unsaved_state)
    restore_backup(tmp_path / "target", tmp_path / "party.zip")
    assert (contents.warnings, history.get_game(tmp_path / "target").moves) == ((), 10)


def test_backup_command_names_unsaved_moves(state_dir, journal, tmp_path, run_partyboard):
    command = "backup", tmp_path / "party.zip", "--state-dir", state_dir
    assert "could not save yet, including 8 moves" in run_partyboard(*command).err
    journal.retry_pending()
    assert run_partyboard(*command).err == ""
