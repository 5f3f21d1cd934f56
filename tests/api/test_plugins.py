"""Plug-ins that work, are broken, clash or have been uninstalled."""

import subprocess
import sys
import zipfile
from pathlib import Path

import pytest
from babel.messages.mofile import read_mo
from babel.messages.pofile import read_po

import partyboard_nim
from firmware_host.api.testing import RED, BoardHarness
from firmware_host.cli import main
from firmware_host.doctor import games as game_checks
from firmware_host.doctor.findings import Level
from firmware_host.games import registry
from firmware_host.locales import _, use_language
from firmware_host.web.page_translation import get_script_translations
from tests.web.host.helpers import UNLOCK_MENU_PATH, HostClient
from tests.web.party.harness import PartyHarness

OWN_GAME_NAMES = [game.name for game in registry.GAMES]
NIM_LOCALES = partyboard_nim.LISTING.locale_directory


def get_warnings():
    return [
        finding.text for finding in game_checks.check_games(None) if finding.level is Level.WARN
    ]


def test_discovery_imports_only_listings():
    script = "import sys, firmware_host.games.registry; print(*sys.modules)"
    modules = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    game_modules = {name for name in modules if name.startswith("firmware_host.games.")}
    assert {name.removeprefix("firmware_host.games.") for name in game_modules} == {
        "registry",
        *OWN_GAME_NAMES,
    }
    assert not {"PIL", "email.message", "firmware_host.engine.screen"} & set(modules)


def test_plugin_is_listed_after_own_games(plugins):
    plugins.install_nim(options="erase_on_close=False, menu_order=0")
    assert [game.name for game in registry.GAMES] == [*OWN_GAME_NAMES, "nim"]
    assert [finding.text for finding in game_checks.check_games(None)] == [
        "added: nim from test-nim"
    ]


@pytest.mark.parametrize(
    ("game_name", "source", "expected_cause"),
    [
        ("nim", "\nimport missing_library", "test_bad.py, line 2: ModuleNotFoundError"),
        ("nim", "def", "SyntaxError: invalid syntax (test_bad.py, line 1)"),
        ("nim", "raise SystemExit(3)", "line 1: SystemExit: 3"),
        ("nim", "", "has no attribute 'LISTING'"),
        ("nim", "LISTING = 7", "has the type int, not GameListing"),
        ("other", "from partyboard_nim import LISTING", "has the different name 'nim'"),
        ("my-nim", "", "its name does not match"),
        ("activity", "", "partyboard also has a game of this name"),
    ],
)
def test_invalid_listing_is_reported_and_left_out(plugins, game_name, source, expected_cause):
    plugins.install_plugin("test-bad", game_name, source)
    assert [game.name for game in registry.GAMES] == OWN_GAME_NAMES
    (warning,) = get_warnings()
    assert "from test-bad" in warning and expected_cause in warning


def test_two_plugins_with_one_name_are_both_left_out(plugins):
    plugins.install_nim("test-a")
    plugins.install_nim("test-b")
    assert registry.get_listing("nim") is None
    assert len(get_warnings()) == 2


def test_doctor_fails_without_own_entry_points(monkeypatch):
    monkeypatch.setattr(registry, "INSTALLED_GAMES", registry.InstalledGames([]))
    assert [finding.level for finding in game_checks.check_games(None)] == [Level.FAIL]


def test_game_that_fails_to_import_is_reported_and_board_plays_on(plugins, tmp_path, capsys):
    (plugins.path / "test_game.py").write_text("GAME = 1 / 0")
    plugins.install_nim(module="test_game")
    expected_cause = "test_game.py, line 1: ZeroDivisionError"
    assert expected_cause in get_warnings()[0]
    with BoardHarness(tmp_path / "state") as board, PartyHarness(board.power_on()) as party:
        board.select_rows("Nim")
        assert board.view.notice == "This game is broken"
        host = HostClient(party)
        assert host.request_host_role()
        (problem,) = host.state["system"]["problems"]
        assert problem["source"] == "Game nim, from test-nim" and expected_cause in problem["text"]
        board.advance_clock(3)
        board.select_rows("Activity")
        assert board.is_text_displayed("Start the game")
    (tmp_path / "game.jsonl").write_text('{"game": "nim"}')
    assert main(["replay", str(tmp_path / "game.jsonl")]) == 2
    assert expected_cause in capsys.readouterr().err


def test_plugin_translates_its_own_texts_and_shares_ours(plugins):
    plugins.install_nim(
        options=f"erase_on_close=False, locale_directory=Path({str(NIM_LOCALES)!r})"
    )
    with use_language("de"):
        assert _("Nim") == "Nim-Spiel" and _("Undo") != "Undo"
    assert "Whoever takes the last light wins." in get_script_translations("de")["texts"]


@pytest.mark.parametrize("content", [b"", b"\xde\x12\x04\x95", b"not a catalogue at all"])
def test_corrupt_catalogue_is_reported_and_skipped(plugins, content):
    (plugins.path / "de/LC_MESSAGES").mkdir(parents=True)
    (plugins.path / "de/LC_MESSAGES/partyboard.mo").write_bytes(content)
    plugins.install_nim(options="erase_on_close=False, locale_directory=Path(__file__).parent")
    with use_language("de"):
        assert _("Nim") == "Nim" and _("Undo") != "Undo"
    assert "partyboard.mo is not a valid catalogue" in get_warnings()[0]


def test_example_catalogue_is_compiled():
    def read_texts(read_catalogue, suffix):
        with Path(NIM_LOCALES, f"de/LC_MESSAGES/partyboard.{suffix}").open("rb") as file:
            return {message.id: message.string for message in read_catalogue(file) if message.id}

    assert read_texts(read_mo, "mo") == read_texts(read_po, "po")


def play_nim_and_uninstall(plugins, board):
    board.power_on().select_from_menu(*UNLOCK_MENU_PATH)
    board.select_rows("Nim")
    board.press_button(RED)
    plugins.uninstall_plugin()
    board.cut_power()
    assert board.view.notice == "The last game cannot be resumed"
    board.advance_clock(7)


def start_other_game(board):
    board.select_rows("Activity", "Start the game")
    board.press_button(RED)  # skips the lesson
    assert board.load_record().header["game"] == "activity"


def read_backup(state_dir, path):
    assert main(["backup", str(path), f"--state-dir={state_dir}"]) == 0
    with zipfile.ZipFile(path) as archive:
        return archive.read("games.jsonl").decode()


def test_uninstalled_game_resumes_after_reinstall(plugins, tmp_path):
    plugins.install_nim()
    with BoardHarness(tmp_path / "state") as board:
        play_nim_and_uninstall(plugins, board)
        plugins.install_nim("test-again")
        board.cut_power()
        board.select_rows("Go on with the game")
        assert board.game.lights == 8


@pytest.mark.parametrize("audience", ["EVERYONE", "ADULTS"])
def test_uninstalled_game_survives_backup_and_stays_protected(plugins, tmp_path, capsys, audience):
    plugins.install_nim(audience=audience)
    with BoardHarness(tmp_path / "state") as board:
        play_nim_and_uninstall(plugins, board)
        start_other_game(board)
    assert '"take"' in read_backup(board.state_dir, tmp_path / "backup.zip")
    state_flag = f"--state-dir={tmp_path / 'restored'}"
    assert main(["restore", str(tmp_path / "backup.zip"), state_flag]) == 0
    capsys.readouterr()
    assert main(["history", "export", "1", state_flag]) == 0
    assert ('"take"' in capsys.readouterr().out) == (audience == "EVERYONE")


def test_uninstalled_erased_game_is_never_exported_and_is_erased(plugins, tmp_path, capsys):
    plugins.install_nim(options="erase_on_close=True")
    with BoardHarness(tmp_path / "state") as board:
        play_nim_and_uninstall(plugins, board)
        assert "nim" not in read_backup(board.state_dir, tmp_path / "backup.zip")
        capsys.readouterr()
        main(["history", "list", f"--state-dir={board.state_dir}"])
        assert "nim" not in capsys.readouterr().out
        start_other_game(board)
    stored_files = [path for path in board.state_dir.rglob("*") if path.is_file()]
    assert [path for path in stored_files if b'"nim"' in path.read_bytes()] == []
