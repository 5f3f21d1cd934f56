import json
import shutil
from contextlib import closing

import pytest

from firmware_host.engine import pin
from firmware_host.engine.journal_entries import GameStarted, MoveUndone
from firmware_host.storage import history
from firmware_host.storage.journal import Journal
from tests.storage.helpers import (
    RACE_HEADER,
    SAMPLE_ENTRIES,
    make_move,
    make_read_only,
    read_files,
    write_entries,
)

ADULT_ENTRIES = [GameStarted(RACE_HEADER | {"adult": True}), make_move(1, term="BLUSH")]


def test_games_are_listed_by_descending_id_regardless_of_clock(state_dir, monkeypatch):
    for now, entries in (
        (5000, SAMPLE_ENTRIES[:2]),
        (100, SAMPLE_ENTRIES[2:]),
        (7, [GameStarted({"game": "unknown"})]),
    ):
        with monkeypatch.context() as patch:
            patch.setattr("time.time", lambda now=now: now)
            write_entries(state_dir, *entries)
    running_summary = {"positions": [3, 0], "turn": 1, "winner": None}
    won_summary = {"positions": [10, 0], "turn": None, "winner": 0}
    assert history.list_games(state_dir) == [
        (3, "unknown", 7, 0, False, None, "cannot be scored", False),
        (2, "race", 100, 1, False, running_summary, "unfinished", True),
        (1, "race", 5000, 1, False, won_summary, "Blue won", True),
    ]
    assert [game.id for game in history.list_games(state_dir, 2)] == [3, 2]


@pytest.mark.parametrize("ignore_pattern", ["none", "*-shm"])
def test_history_reads_during_play_and_after_crash_without_creating_files(
    state_dir, ignore_pattern
):
    crashed_dir = state_dir.parent / "crashed"
    with closing(Journal(state_dir)) as journal:
        journal.write(SAMPLE_ENTRIES)
        journal.write([make_move(2)])
        assert len(history.get_record(state_dir).lines) == 2
        shutil.copytree(state_dir, crashed_dir, ignore=shutil.ignore_patterns(ignore_pattern))
    for directory in (state_dir, crashed_dir):
        names = set(read_files(directory))
        with make_read_only(directory):
            assert len(history.get_record(directory).lines) == 2
        assert len(history.get_record(directory).lines) == 2
        assert set(read_files(directory)) == names


def test_empty_history_lists_nothing_and_export_fails(state_dir, run_partyboard):
    listed = run_partyboard("history", "list", "--state-dir", state_dir)
    assert (listed.status, listed.out) == (0, "")
    exported = run_partyboard("history", "--state-dir", state_dir, "export")
    assert (exported.status, "no game has been played" in exported.err) == (2, True)
    assert not state_dir.exists()


def test_list_shows_20_games_without_all_flag(state_dir, run_partyboard):
    write_entries(state_dir, *SAMPLE_ENTRIES * 12, *ADULT_ENTRIES)
    output_lines = run_partyboard("history", "list", "--state-dir", state_dir).out.splitlines()
    assert len(output_lines) == 21
    assert output_lines[1].startswith("25 ")
    assert output_lines[1].endswith("Race (18+)      1  Orange is next")
    listed = run_partyboard("history", "list", "--all", "--json", "--state-dir", state_dir).out
    assert [json.loads(line)["id"] for line in listed.splitlines()] == list(range(25, 0, -1))
    assert "BLUSH" not in listed


def test_export_omits_undone_moves_and_replays(state_dir, run_partyboard, tmp_path):
    write_entries(state_dir, *SAMPLE_ENTRIES[:4], make_move(9), MoveUndone(), SAMPLE_ENTRIES[4])
    exported = run_partyboard("history", "export", "--state-dir", state_dir).out
    assert list(map(json.loads, exported.splitlines())) == [
        SAMPLE_ENTRIES[2].header,
        SAMPLE_ENTRIES[3].line,
    ]
    (tmp_path / "game").write_text(exported)
    summary = json.loads(run_partyboard("replay", "--json", tmp_path / "game").out)
    assert summary["positions"] == [3, 0]
    assert '"steps": 10' in run_partyboard("history", "export", 1, "--state-dir", state_dir).out


@pytest.mark.parametrize("game_id", [0, 3, -1, 10**30])
def test_unknown_game_id_is_rejected(state_dir, run_partyboard, game_id):
    write_entries(state_dir, *SAMPLE_ENTRIES)
    result = run_partyboard("history", "export", game_id, "--state-dir", state_dir)
    assert (result.status, f"there is no game {game_id}" in result.err) == (2, True)


@pytest.mark.parametrize("start_entry", [ADULT_ENTRIES[0], GameStarted({"game": "statues"})])
def test_adult_terms_require_flag_and_pin(state_dir, run_partyboard, start_entry):
    def run_export(*flags, stdin_text=""):
        result = run_partyboard(
            "history", "export", *flags, "--state-dir", state_dir, stdin_text=stdin_text
        )
        return result.status, "BLUSH" in result.out

    write_entries(state_dir, start_entry, ADULT_ENTRIES[1])
    assert run_export() == (0, False)
    assert run_export("--adult") == (0, True)
    assert run_partyboard("pin", "set", "--state-dir", state_dir, stdin_text="0042\n").status == 0
    assert run_export("--adult") == run_export("--adult", stdin_text="0043\n") == (2, False)
    assert run_export("--adult", stdin_text="0042\n") == (0, True)
    assert run_partyboard("pin", "reset", "--state-dir", state_dir).status == 0
    assert run_export("--adult") == (0, True)


def test_pin_change_is_detected_by_open_journal(state_dir, run_partyboard):
    with closing(Journal(state_dir)) as journal:
        run_partyboard("pin", "set", "--state-dir", state_dir, stdin_text="1234\n")
        pin_hash = journal.poll_external_settings()["pin"]
    assert pin.verify_pin("1234", pin_hash)
    assert not any(pin.verify_pin("1234", other) for other in (None, "", "1234", 1234, "$$"))
    assert pin.hash_pin("1234", 1) != pin.hash_pin("1234", 2)


@pytest.mark.parametrize("stdin_text", ["", "123\n", "12345\n", "abcd\n", "١٢٣٤\n"])
def test_pin_must_be_four_ascii_digits(state_dir, run_partyboard, stdin_text):
    result = run_partyboard("pin", "set", "--state-dir", state_dir, stdin_text=stdin_text)
    assert (result.status, state_dir.exists()) == (2, False)


def test_history_reports_corrupt_journal_without_modifying_it(state_dir, run_partyboard):
    state_dir.mkdir()
    (state_dir / "journal.db").write_text("corrupt" * 100)
    result = run_partyboard("history", "list", "--state-dir", state_dir)
    assert (result.status, "start the board" in result.err) == (2, True)
    assert list(read_files(state_dir)) == ["journal.db"]
