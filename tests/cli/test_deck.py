import io
import json
import sys
from pathlib import Path

import pytest

from firmware_host.cli import main
from firmware_host.decks.shipped import CLUB, load_shipped_deck
from firmware_host.storage import deck_store
from firmware_host.storage.deck_store import DeckStore
from firmware_host.storage.library import LibraryReader


@pytest.fixture
def run_deck(tmp_path, monkeypatch, capsys):
    """A function that runs `partyboard deck`, asserts the exit code and returns the output.

    The working directory contains pets.csv.
    """
    monkeypatch.chdir(tmp_path)
    Path("pets.csv").write_text("Word,Mode\nwatch|dog,draw\ncat,\nCat,mime\n")

    def run_command(*arguments, expected_status=0):
        assert main(["deck", *arguments, "--state-dir", "state"]) == expected_status
        captured = capsys.readouterr()
        return captured.err if expected_status else captured.out + captured.err

    return run_command


def test_check_previews_and_stores_nothing(run_deck):
    preview = run_deck("check", "pets.csv")
    assert "pets: 2 terms" in preview
    assert "1 duplicate" in preview
    assert 'The terms are in "Word"' in preview
    assert not Path("state").exists()


def test_check_json_reports_cards_and_warnings(run_deck):
    report = json.loads(run_deck("check", "pets.csv", "--json"))
    assert report["cards"] == [{"term": "watchdog", "mode": "draw"}, {"term": "cat", "mode": None}]
    assert report["warnings"] == []


def test_word_list_is_read_from_stdin(run_deck, monkeypatch):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(b"dog, cat, cow")))
    assert "Farm: 3 terms" in run_deck("check", "-", "--name", "Farm")


def test_terms_with_missing_glyphs_warn(run_deck):
    Path("mixed.txt").write_text("Möwe\nкошка\n🐶 dog\n猫\nघर\nजल\n", encoding="utf-8")
    (warning,) = json.loads(run_deck("check", "mixed.txt", "--json"))["warnings"]
    assert "2 terms" in warning
    assert warning.endswith("घ र ज ल")


def test_add_list_and_remove(run_deck):
    assert 'Added "pets"' in run_deck("add", "pets.csv")
    assert [line.split()[1:] for line in run_deck("list").splitlines()[1:]] == [
        ["shipped", "everyone", "family"],
        ["shipped", "adults", "club"],
        ["shipped", "everyone", "family-de"],
        ["shipped", "adults", "club-de"],
        ["shipped", "everyone", "world"],
        ["shipped", "everyone", "pictures"],
        ["yours", "everyone", "pets"],
    ]
    run_deck("remove", "Pets")
    assert "pets" not in run_deck("list")
    assert "no deck called" in run_deck("remove", "pets", expected_status=2)


def test_failed_import_changes_nothing(run_deck):
    run_deck("add", "pets.csv")
    original_deck = DeckStore(Path("state")).load_deck("pets")
    assert "--replace" in run_deck("add", "pets.csv", "--adult", expected_status=2)
    Path("pets.csv").write_text('Word,Mode\ncow,draw\n"pig,mime\n')
    assert "pets.csv, line 3: a quote" in run_deck(
        "add", "pets.csv", "--replace", expected_status=2
    )
    assert DeckStore(Path("state")).load_deck("pets") == original_deck


@pytest.mark.parametrize("path", ["missing.txt", "."])
def test_unreadable_file_error_names_path(run_deck, path):
    assert f"{path}: cannot read it" in run_deck("check", path, expected_status=2)


def test_shipped_decks_cannot_be_replaced_or_removed(run_deck):
    assert "--name" in run_deck("add", "pets.csv", "--name", "Family", expected_status=2)
    assert "cannot be removed" in run_deck("remove", "family", expected_status=2)


@pytest.mark.parametrize("file", ["out.csv", "out.json", "out.xlsx"])
def test_export_and_import_round_trip(run_deck, file):
    run_deck("add", "pets.csv", "--adult")
    run_deck("export", "pets", "--adult", "-o", file)
    run_deck("add", file, "--name", "copy")
    deck_store = DeckStore(Path("state"))
    assert deck_store.load_deck("copy") == deck_store.load_deck("pets")._replace(name="copy")


def test_export_overwrites_only_with_replace_flag(run_deck):
    assert "--replace" in run_deck("export", "family", "-o", "pets.csv", expected_status=2)
    assert "watch|dog" in Path("pets.csv").read_text()
    run_deck("export", "family", "-o", "pets.csv", "--replace")
    assert "watch|dog,draw" not in Path("pets.csv").read_text(encoding="utf-8")


def test_adult_deck_export_requires_adult_flag(run_deck):
    term = load_shipped_deck(CLUB).terms[0].marked
    assert "--adult" in run_deck("export", CLUB, expected_status=2)
    assert term in run_deck("export", CLUB, "--adult")


def test_list_reports_corrupt_deck_and_continues(run_deck):
    run_deck("add", "pets.csv")
    Path("state/decks/old.json").write_text("{")
    listing = run_deck("list")
    assert "pets" in listing
    assert "old.json: this deck's file is damaged" in listing


def test_user_deck_shadows_later_shipped_deck_of_same_name(run_deck, tmp_path, monkeypatch):
    with monkeypatch.context() as earlier_release:
        earlier_release.setattr(deck_store, "SHIPPED_DECKS", ("family", "club"))
        run_deck("add", "pets.csv", "--name", "club-de")
    rows = [line.split()[1:] for line in run_deck("list").splitlines() if "club-de" in line]
    assert rows == [["yours", "everyone", "club-de"]]
    assert len(run_deck("export", "club-de").splitlines()) < 10
    (state_dir,) = (path.parent for path in tmp_path.rglob("decks"))
    assert len(LibraryReader(state_dir).get_snapshot(["club-de"]).loaded["club-de"].red) < 10
    run_deck("remove", "club-de")
    assert "--adult" in run_deck("export", "club-de", expected_status=2)


def test_readings_are_listed_and_selectable(run_deck):
    Path("keys.json").write_text('{"sun": ["hot", "day"], "ice": ["cold"]}')
    assert "* 1. Best guess (3 terms): hot · day · cold" in run_deck("check", "keys.json")
    readings = json.loads(run_deck("check", "keys.json", "--json"))["readings"]
    assert (readings[1]["count"], readings[1]["samples"]) == (2, ["sun", "ice"])
    assert "keys: 2 terms" in run_deck("add", "keys.json", "--reading", "2")
    assert "no reading 9" in run_deck("check", "keys.json", "--reading", "9", expected_status=2)


@pytest.mark.parametrize(("answer", "is_adult"), [("y\n", False), ("\n", True), ("", True)])
def test_add_asks_for_uncertain_audience_in_terminal(run_deck, monkeypatch, answer, is_adult):
    Path("party.txt").write_text("dog\nstrip poker\n")
    monkeypatch.setattr(sys, "stdin", io.StringIO(answer))
    for stream in (sys.stdin, sys.stdout):
        monkeypatch.setattr(stream, "isatty", lambda: True)
    assert "Does it suit children?" in run_deck("add", "party.txt")
    assert DeckStore(Path("state")).load_deck("party").adult == is_adult
