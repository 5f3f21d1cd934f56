import os
import random
import zipfile
from contextlib import closing
from pathlib import Path

import pytest

from firmware_host.decks.cards import Deck, Term
from firmware_host.engine import pin
from firmware_host.engine.journal_entries import GameStarted, SettingChanged
from firmware_host.storage import archive, history
from firmware_host.storage.backup import create_backup, restore_backup
from firmware_host.storage.deck_store import DeckStore
from firmware_host.storage.journal import Journal
from firmware_host.util.errors import InputError
from tests.storage.helpers import (
    NOBODY_UID,
    SAMPLE_ENTRIES,
    load_saved_state,
    make_move,
    make_read_only,
    read_files,
    write_entries,
)

FORMAT_1_BACKUP = Path(__file__).parent / "fixtures" / "backup-1.zip"
GARDEN = Deck("Garden", red=((Term("rake"),),), grey=())
KITCHEN = GARDEN._replace(name="Kitchen")
MANIFEST = '{"format": 1, "files": [], "settings": {}, "marks": {}}'
GAME_LINE = '{"id": 1, "started": 0, "header": {}, "events": []}\n'


@pytest.fixture
def backup_path(state_dir, tmp_path):
    write_entries(state_dir, *SAMPLE_ENTRIES)
    DeckStore(state_dir).add_deck(GARDEN)
    create_backup(state_dir, tmp_path / "party.zip", b"[pins]\nred = 4\n")
    return tmp_path / "party.zip"


@pytest.fixture
def target_dir(state_dir):
    """A second state directory, with a different setting and deck."""
    write_entries(state_dir.parent / "target", SettingChanged("old", 1))
    DeckStore(state_dir.parent / "target").add_deck(KITCHEN)
    return state_dir.parent / "target"


def write_backup_zip(path, members):
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as zip_file:
        for name, text in (
            {archive.MANIFEST: MANIFEST, archive.GAMES: GAME_LINE} | members
        ).items():
            zip_file.writestr(name, text)
    return path


def test_restore_installs_all_data_and_keeps_replaced_files(
    state_dir, backup_path, target_dir, run_partyboard, tmp_path
):
    before, config = read_files(target_dir), tmp_path / "config.toml"
    config.write_text("# old")
    result = run_partyboard("restore", backup_path, "--config", config, "--state-dir", target_dir)
    assert "Restored 2 games, 1 deck, the settings and the config" in result.out
    assert load_saved_state(target_dir) == load_saved_state(state_dir)
    assert history.list_games(target_dir) == history.list_games(state_dir)
    assert [
        DeckStore(target_dir).load_deck(deck.name) for deck in DeckStore(target_dir).list_decks()[0]
    ] == [GARDEN]
    assert config.read_text() == "[pins]\nred = 4\n"
    assert read_files(target_dir / "replaced-1") == before | {
        "config.toml": b"# old",
        ".erased": b"",
    }


def test_backup_during_play_excludes_erase_on_close_game(
    state_dir, backup_path, target_dir, run_partyboard
):
    with closing(Journal(state_dir)) as journal:
        journal.write([GameStarted({"game": "dare"}), make_move(1, term="BLUSH")])
        assert (
            "Saved 2 games" in run_partyboard("backup", backup_path, "--state-dir", state_dir).out
        )
    assert backup_path.stat().st_mode & 0o077 == 0
    restore_backup(target_dir, backup_path)
    assert load_saved_state(target_dir).game is None
    assert b"BLUSH" not in b"".join(read_files(target_dir).values())


def test_backup_preserves_translations_and_pictures(state_dir, backup_path, target_dir):
    dog = Term("dog", translations=(("de", "Hund"), ("en", "dog")), picture="🐕")
    DeckStore(state_dir).add_deck(pets := Deck("Pets", red=((dog,),)))
    create_backup(state_dir, backup_path)
    restore_backup(target_dir, backup_path)
    assert DeckStore(target_dir).load_deck("Pets") == pets


def test_restore_is_rejected_while_daemon_runs(backup_path, target_dir):
    with closing(Journal(target_dir)), pytest.raises(InputError, match="the board is running"):
        restore_backup(target_dir, backup_path)


def test_restore_replaces_corrupt_journal(state_dir, backup_path, target_dir):
    (target_dir / "journal.db").write_text("corrupt" * 100)
    restore_backup(target_dir, backup_path)
    assert load_saved_state(target_dir) == load_saved_state(state_dir)


def test_backup_skips_corrupt_deck_with_warning(state_dir, backup_path, run_partyboard):
    (state_dir / "decks" / "partial.json").write_text("{")
    result = run_partyboard("backup", backup_path, "--state-dir", state_dir)
    assert (result.status, "1 deck" in result.out, "partial.json" in result.err) == (0, True, True)


def test_backup_rejects_invalid_target_or_state_directory(state_dir, backup_path, tmp_path):
    for target in (state_dir / "journal.db", tmp_path):
        with pytest.raises(InputError, match="is not a backup"):
            create_backup(state_dir, target)
    with pytest.raises(InputError, match="nothing is stored here"):
        create_backup(state_dir / "typo", backup_path)
    with pytest.raises(InputError, match="cannot write the backup"):
        create_backup(state_dir, tmp_path / "no" / "directory.zip")
    assert list(tmp_path.iterdir()) == [backup_path]


@pytest.mark.parametrize(
    ("members", "cause"),
    [
        ({archive.MANIFEST: '{"format": 4}'}, "a newer partyboard"),
        ({archive.MANIFEST: "[" * 100_000}, "not a whole partyboard backup"),
        ({archive.GAMES: GAME_LINE * 2}, "line 2 of its games.jsonl"),
        ({archive.GAMES: GAME_LINE.replace("[]", "[1]")}, "line 1 of its games.jsonl"),
        ({"decks/partial.json": "{"}, "'partial.json' in it"),
        ({"config.toml": "[pins]\nrde = 4"}, "unknown key"),
        ({}, "holds no config"),
        ({"oversized": bytes(archive.MAX_MEMBER_BYTES + 1)}, "over 32 MiB"),
        (dict.fromkeys(map(str, range(20)), ""), "at most 20 files"),
        ({archive.MARKS: '["dealt", 1]'}, "line 1 of its marks.jsonl"),
        ({archive.ATTACHMENTS: '{"game": 1, "name": "", "base64": ""}'}, "line 1 of its attach"),
        ({archive.ATTACHMENTS: '{"game": 1, "name": "a", "base64": "?"}'}, "not a whole"),
        ({"decks/one-line.json": bytes(archive.MAX_MEMBER_BYTES + 1)}, "a line of over 32 MiB"),
    ],
)
def test_invalid_backup_leaves_state_unchanged(target_dir, tmp_path, monkeypatch, members, cause):
    monkeypatch.setattr(archive, "MAX_MEMBER_COUNT", 20)
    before = read_files(target_dir)
    with pytest.raises(InputError, match=cause):
        restore_backup(
            target_dir, write_backup_zip(tmp_path / "bad.zip", members), target_dir / "config.toml"
        )
    assert read_files(target_dir) == before


def test_restore_ignores_path_traversal_members(state_dir, tmp_path):
    restore_backup(
        state_dir,
        write_backup_zip(tmp_path / "traversal.zip", {"decks/../../x.json": "", "../y.json": ""}),
    )
    assert set(read_files(state_dir.parent)) == {"state/journal.db", "state/journal-copy.db"}


def test_corrupted_backup_is_rejected_or_restored_completely(state_dir, backup_path, target_dir):
    rng, original, rejected_count = random.Random(1), backup_path.read_bytes(), 0
    for _ in range(200):
        offset = rng.randrange(len(original))
        backup_path.write_bytes(
            original[:offset] + rng.randbytes(2) + rng.choice([original[offset + 2 :], b""])
        )
        try:
            restore_backup(target_dir, backup_path)
        except InputError:
            rejected_count += 1
        else:
            assert load_saved_state(target_dir) == load_saved_state(state_dir)
            assert DeckStore(target_dir).load_deck("Garden") == GARDEN
    assert rejected_count > 100


def test_restore_to_read_only_directory_reports_permission_error(backup_path, target_dir):
    source = target_dir.parent / "party.zip"
    source.write_bytes(backup_path.read_bytes())
    with (
        make_read_only(target_dir),
        pytest.raises(InputError, match="cannot restore: Permission denied"),
    ):
        restore_backup(target_dir, source)


@pytest.mark.skipif(os.geteuid() != 0, reason="chown requires root")
def test_restore_as_root_keeps_directory_owner(backup_path, target_dir):
    for path in (target_dir, *target_dir.rglob("*")):
        os.chown(path, NOBODY_UID, NOBODY_UID)
    restore_backup(target_dir, backup_path)
    assert {path.stat().st_uid for path in target_dir.rglob("*")} == {NOBODY_UID}


def test_format_1_backup_is_restored_completely(state_dir, tmp_path):
    backup_contents, _ = restore_backup(state_dir, FORMAT_1_BACKUP, tmp_path / "config.toml")
    assert (backup_contents.game_count, backup_contents.deck_count) == (3, 1)
    assert [(game.id, game.moves, game.standing) for game in history.list_games(state_dir)] == [
        (3, 2, "Blue is next"),
        (2, 3, "unfinished"),
        (1, 1, "Blue won"),
    ]
    saved = load_saved_state(state_dir)
    assert saved.game.lines[0]["term"] == "Opera singer"
    assert pin.verify_pin("1234", saved.settings["pin"])
    assert len(saved.marks["dealt"]) == 6
    assert DeckStore(state_dir).load_deck("Garden").terms[0].definition == "A comb for the lawn"
    assert (tmp_path / "config.toml").read_text() == "[strip]\nbrightness = 0.25\n"
