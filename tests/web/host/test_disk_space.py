"""The host's page backs up a full disk, and deletes old drawings after a confirmation."""

from firmware_host.engine.journal_entries import AttachmentSaved, GameClosed, GameStarted
from firmware_host.storage import history, pruning
from firmware_host.storage.backup import restore_backup
from tests.board import BLUE, ORANGE, RED
from tests.web.host.helpers import open_host_page
from tests.web.party.test_storage_warning import simulate_full_disk


def test_backup_includes_unsaved_moves(board, party, browser, tmp_path):
    page = open_host_page(party, browser)
    board.start_game()
    board.play_turn(BLUE)
    board.press_button(RED)
    with simulate_full_disk():
        board.play_turn(ORANGE)
        assert history.get_game(board.state_dir).moves == 1
        page.get_by_role("link", name="System").click()
        page.get_by_role("button", name="Download a backup").click()
        with page.expect_download() as download:
            page.get_by_role("button", name="Yes, 18 or over").click()
    restore_backup(tmp_path / "target", download.value.path())
    assert history.get_game(tmp_path / "target").moves == 2


def test_old_drawings_are_deleted_after_confirmation(board, party, browser):
    entries = [GameStarted({"game": "unknown"}), AttachmentSaved("a", b"drawing"), GameClosed()]
    board.daemon._journal.write(entries * (pruning.DEFAULT_KEPT_GAME_COUNT + 2))
    page = open_host_page(party, browser)
    page.get_by_role("link", name="History").click()
    page.get_by_text("2 drawings (0.1 MiB), up to game 2.").wait_for()
    page.get_by_role("button", name="Delete…").click()
    page.get_by_text("Delete the old drawings?").wait_for()
    assert history.list_attachment_names(board.state_dir, 2) == ["a"]
    page.locator("#confirm").click()
    page.locator("#old-drawings").wait_for(state="hidden")
    names = [history.list_attachment_names(board.state_dir, game_id) for game_id in (1, 2, 3)]
    assert names == [[], [], ["a"]]
