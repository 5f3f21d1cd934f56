"""In Chromium: a page recovers from a failed request for a game's script."""

from tests.board import BLUE


def test_game_appears_after_its_script_failed_to_load_once(board, party, browser):
    phone = party.open_phone(browser, "Ann", BLUE)
    phone.route("**/games/activity.js", lambda route: route.abort(), times=1)
    board.start_game()
    phone.locator("#stage .game-activity").wait_for()
