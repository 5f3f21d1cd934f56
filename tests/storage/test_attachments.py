from contextlib import closing

import pytest

from firmware_host.engine.journal_entries import AttachmentSaved, GameClosed, GameStarted
from firmware_host.storage import attachments, history
from firmware_host.storage.backup import create_backup, restore_backup
from firmware_host.storage.database import DATABASE_FILE
from firmware_host.storage.journal import Journal
from tests.storage.helpers import (
    RACE_HEADER,
    load_saved_state,
    make_move,
    read_all_bytes,
    write_entries,
)

SAMPLE_CONTENT = bytes(range(256)) * 40
TWO_GAMES = (
    *(
        GameStarted(RACE_HEADER),
        AttachmentSaved("b", b"old"),
        AttachmentSaved("a", SAMPLE_CONTENT),
        AttachmentSaved("b", b""),
    ),
    *(GameStarted(RACE_HEADER), AttachmentSaved("a", b"rake")),
)
EXPECTED_ATTACHMENTS = {(1, "a"): SAMPLE_CONTENT, (1, "b"): b"", (2, "a"): b"rake"}


def read_attachments(state_dir):
    return {
        (game, name): history.get_attachment(state_dir, game, name)
        for game in range(5)
        for name in history.list_attachment_names(state_dir, game)
    }


def test_attachments_are_stored_per_game(state_dir):
    write_entries(state_dir, AttachmentSaved("too early", b""), *TWO_GAMES)
    assert read_attachments(state_dir) == EXPECTED_ATTACHMENTS
    assert history.get_attachment(state_dir, None, "a") == b"rake"
    assert (
        history.get_attachment(state_dir, 2**70, "a")
        is history.get_attachment(state_dir, 1, "\ud800")
        is None
    )
    write_entries(state_dir, GameClosed())
    assert read_attachments(state_dir) == EXPECTED_ATTACHMENTS


def test_attachments_are_in_backup_and_automatic_copy(state_dir, tmp_path):
    write_entries(state_dir, *TWO_GAMES)
    create_backup(state_dir, tmp_path / "party.zip")
    restore_backup(tmp_path / "target", tmp_path / "party.zip")
    (state_dir / DATABASE_FILE).write_bytes(b"")
    load_saved_state(state_dir)
    assert (
        read_attachments(tmp_path / "target") == read_attachments(state_dir) == EXPECTED_ATTACHMENTS
    )


@pytest.mark.parametrize("game", ["race", "dare"])
def test_erasing_game_securely_deletes_attachments(state_dir, game):
    drawings = (AttachmentSaved(f"BLUSH {n % 7}", b"BLUSH" * n**2) for n in range(50))
    write_entries(state_dir, *TWO_GAMES, GameStarted({"game": game}), *drawings)
    with closing(Journal(state_dir)) as journal:
        journal.write([GameClosed(erase=True)])
        assert b"BLUSH" not in read_all_bytes(state_dir)
    assert read_attachments(state_dir) == EXPECTED_ATTACHMENTS


def test_backup_excludes_attachments_of_erase_on_close_game(state_dir, tmp_path):
    write_entries(
        state_dir, *TWO_GAMES, GameStarted({"game": "dare"}), AttachmentSaved("a", b"BLUSH")
    )
    create_backup(state_dir, tmp_path / "party.zip")
    restore_backup(tmp_path / "target", tmp_path / "party.zip")
    assert read_attachments(tmp_path / "target") == EXPECTED_ATTACHMENTS


def test_attachments_beyond_16_mib_are_kept_and_backed_up(state_dir, tmp_path):
    content = bytes(attachments.MAX_ATTACHMENT_BYTES)
    drawings = [AttachmentSaved(str(number), content) for number in range(66)]
    write_entries(state_dir, GameStarted(RACE_HEADER), *drawings, GameClosed())
    create_backup(state_dir, tmp_path / "party.zip")
    restore_backup(tmp_path / "target", tmp_path / "party.zip")
    assert len(history.list_attachment_names(tmp_path / "target", 1)) == 66


def test_drawings_are_deleted_only_after_confirmation(state_dir, run_partyboard):
    write_entries(state_dir, *TWO_GAMES, GameClosed())
    command = "history", "delete-drawings", "--state-dir", state_dir
    assert "no drawings" in run_partyboard(*command).out
    assert run_partyboard(*command, "--keep", -1).status == 2
    for answer in ("", "n\n"):
        result = run_partyboard(*command, "--keep", 1, stdin_text=answer)
        assert (result.status, "Delete 2 drawings" in result.err) == (2, True)
        assert read_attachments(state_dir) == EXPECTED_ATTACHMENTS
    with closing(Journal(state_dir)):
        assert run_partyboard(*command, "--keep", 1, stdin_text="y\n").status == 0
    assert read_attachments(state_dir) == {(2, "a"): b"rake"}
    assert SAMPLE_CONTENT[:256] not in read_all_bytes(state_dir)
    assert len(history.list_games(state_dir)) == 2


@pytest.mark.parametrize(
    ("name", "size"),
    [("a", attachments.MAX_ATTACHMENT_BYTES + 1), ("", 1), ("\ud800", 1), ("a" * 101, 1)],
)
def test_invalid_attachment_does_not_block_later_entries(state_dir, caplog, name, size):
    write_entries(
        state_dir, GameStarted(RACE_HEADER), AttachmentSaved(name, bytes(size)), make_move(1)
    )
    assert (read_attachments(state_dir), len(load_saved_state(state_dir).game.lines)) == ({}, 1)
    assert "cannot be stored" in caplog.text
