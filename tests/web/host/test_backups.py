"""Backups through the host's page, while the daemon runs."""

import asyncio
import json
import zipfile
from pathlib import Path

import pytest

from firmware_host.engine import pin
from firmware_host.engine.party.people import People, PeopleChanged, Person
from firmware_host.engine.settings import BoardSettings
from firmware_host.storage import history, swap
from firmware_host.storage.deck_store import DeckStore
from firmware_host.util.files import TEMP_FILE_GLOB
from firmware_host.web.host import backups
from tests.board import BLUE, BoardHarness
from tests.web.host.helpers import UNLOCK_MENU_PATH, open_host_page
from tests.web.party.harness import TIMEOUT_SECONDS

FIRST_RELEASE_BACKUP = Path(__file__).parents[2] / "storage" / "fixtures" / "backup-1.zip"


@pytest.fixture(autouse=True)
def zero_restart_delay(monkeypatch):
    monkeypatch.setattr(backups, "RESTART_DELAY_SECONDS", 0)


def wait_for_restart(installed):
    assert installed.restarted.wait(TIMEOUT_SECONDS)
    installed.board.daemon.close()
    return BoardHarness(installed.board.state_dir)


def build_headers(**answers):
    return {backups.AUTHORIZATION_HEADER: json.dumps(answers)}


def download_backup(host, **answers):
    """Return the error message, or "" if a backup was sent."""
    status, text = host.phone.fetch_path(
        "GET", "/host/api/backup", headers=build_headers(**answers)
    )
    return "" if status == 200 and text.startswith("PK") else text


def restore_backup(host, data=None, **answers):
    data = FIRST_RELEASE_BACKUP.read_bytes() if data is None else data
    headers = build_headers(**answers)
    status, text = host.phone.fetch_path("POST", "/host/api/restore", data=data, headers=headers)
    return "" if status == 200 else text


def apply_effect(board, effect):
    board.daemon.engine = board.daemon.engine.apply_transition(
        board.daemon.engine.screen.with_effects(effect)
    )
    board.advance_clock(0.1)


def set_pin(board, digits):
    apply_effect(board, BoardSettings.build_change("pin_hash", pin.hash_pin(digits, salt=1)))


@pytest.mark.parametrize("transfer", [download_backup, restore_backup])
def test_age_check_and_pin_are_required_even_when_unlocked(installed, installed_host, transfer):
    installed.board.select_from_menu(*UNLOCK_MENU_PATH)
    assert "18 or over" in transfer(installed_host)
    set_pin(installed.board, "4711")
    assert "18 or over" in transfer(installed_host, pin="4711")
    assert transfer(installed_host, is_adult=True) == "The owner's PIN"
    # 1234 is the PIN inside the uploaded backup.
    assert transfer(installed_host, is_adult=True, pin="1234") == "Wrong PIN"
    assert "Expected `str`" in transfer(installed_host, is_adult=True, pin=4711)
    assert not (installed.board.state_dir / swap.RESTORE_READY_DIR).exists()
    assert transfer(installed_host, is_adult=True, pin="4711") == ""


@pytest.mark.parametrize("transfer", [download_backup, restore_backup])
def test_child_does_not_block_transfer_and_lock_stays_closed(installed, installed_host, transfer):
    child = Person("1", "Kim", 0, None, child=True)
    apply_effect(installed.board, PeopleChanged(People().with_person(child)))
    assert transfer(installed_host, is_adult=True) == ""
    assert not installed.board.daemon.engine.context.unlocked
    assert transfer(installed_host)


def test_wrong_pins_are_limited(installed, installed_host):
    set_pin(installed.board, "4711")
    for transfer in [download_backup, restore_backup] * 2 + [download_backup]:
        assert transfer(installed_host, is_adult=True, pin="0000") == "Wrong PIN"
    assert "Wait ten minutes" in restore_backup(installed_host, is_adult=True, pin="4711")
    installed.board.advance_clock(600)
    assert download_backup(installed_host, is_adult=True, pin="4711") == ""


def test_pin_that_is_set_during_upload_stops_restore(installed, installed_host):
    async def iter_chunks():
        yield FIRST_RELEASE_BACKUP.read_bytes()
        while not any(installed.board.state_dir.glob(TEMP_FILE_GLOB)):
            await asyncio.sleep(0.01)
        set_pin(installed.board, "4711")

    assert restore_backup(installed_host, iter_chunks(), is_adult=True) == "The owner's PIN"
    assert not (installed.board.state_dir / swap.RESTORE_READY_DIR).exists()


def test_first_release_backup_restores_with_config(installed, installed_host):
    assert restore_backup(installed_host, is_adult=True) == ""
    assert installed.root_requests == [
        {"request": "set_config", "text": "[strip]\nbrightness = 0.25\n"}
    ]
    with wait_for_restart(installed) as board:
        context = board.power_on().daemon.engine.context
        assert board.is_text_displayed("Welcome back")
        assert pin.verify_pin("1234", context.board_settings.pin_hash)
        assert not context.unlocked
        assert len(history.list_games(board.state_dir, 10)) == 3
        assert "Garden" in DeckStore(board.state_dir)
        assert not any(board.state_dir.glob(TEMP_FILE_GLOB))


@pytest.mark.parametrize(
    "upload", [b"", FIRST_RELEASE_BACKUP.read_bytes()[:-40]], ids=["empty", "truncated"]
)
def test_invalid_backup_upload_changes_nothing(installed, installed_host, upload):
    before = set(installed.board.state_dir.iterdir())
    assert restore_backup(installed_host, upload, is_adult=True).startswith("The file: ")
    assert set(installed.board.state_dir.iterdir()) == before
    assert (installed.root_requests, installed.restarted.is_set()) == ([], False)


def enter_pin(page, digits):
    page.get_by_role("textbox", name="The owner's PIN").fill(digits)
    page.keyboard.press("Enter")


def test_page_downloads_and_restores_backup_mid_game(installed, browser, tmp_path):
    board = installed.board
    board.start_game()
    board.play_turn(BLUE)
    saved_positions = board.get_piece_positions()
    page = open_host_page(installed.party, browser)
    page.get_by_role("link", name="System").click()
    set_pin(board, "4711")
    page.get_by_role("button", name="Download a backup").click()
    page.get_by_role("button", name="Yes, 18 or over").click()
    enter_pin(page, "0000")
    page.get_by_text("Wrong PIN").wait_for()
    with page.expect_download() as download:
        enter_pin(page, "4711")
    download.value.save_as(tmp_path / "mine.zip")
    assert (
        zipfile.ZipFile(tmp_path / "mine.zip").read("config.toml") == installed.config.read_bytes()
    )

    board.start_game(positions=[9, 9])
    page.get_by_label("Restore the config too").uncheck()
    page.locator("#backup-file").set_input_files(tmp_path / "mine.zip")
    page.get_by_role("button", name="Restore", exact=True).click()
    page.get_by_role("button", name="Yes, 18 or over").click()
    enter_pin(page, "4711")
    page.locator("#backup-status").get_by_text("Restored 1 game and 0 decks.").wait_for()
    assert (installed.root_requests, installed.party.console_errors) == ([], [])
    with wait_for_restart(installed) as board:
        assert board.power_on().get_piece_positions() == saved_positions
