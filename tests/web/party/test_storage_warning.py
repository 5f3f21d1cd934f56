"""The pages show a warning for as long as the journal cannot write."""

import sqlite3
from contextlib import contextmanager

import pytest

from firmware_host.storage.journal import Journal
from tests.board import BLUE
from tests.web.host.helpers import open_host_page

WARNING = "Not saved: disk is full"
RETRY_SECONDS = 6  # longer than the journal's retry interval


@contextmanager
def simulate_full_disk():
    def raise_disk_full(*_):
        error = sqlite3.OperationalError("database or disk is full")
        error.sqlite_errorcode = sqlite3.SQLITE_FULL
        raise error

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(Journal, "_commit_entries", raise_disk_full)
        yield


def test_pages_show_warning_until_write_succeeds(board, party, browser):
    pages = [party.open_tv(browser), open_host_page(party, browser)]
    board.start_game()
    with simulate_full_disk():
        board.play_turn(BLUE)
        for page in pages:
            page.get_by_text(WARNING).wait_for()
    board.advance_clock(RETRY_SECONDS)
    for page in pages:
        page.get_by_text(WARNING).wait_for(state="hidden")
