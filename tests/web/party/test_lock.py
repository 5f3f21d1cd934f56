"""The adult lock fails closed. Each test searches the whole DOM and all sent data."""

import json
import re

import pytest
from aiohttp import WSServerHandshakeError

from firmware_host.web.host import history
from tests.board import BLUE, RED
from tests.games.polka import helpers as dots
from tests.web.host.helpers import UNLOCK_MENU_PATH, HostClient, open_host_page

SMALL_SCREEN = {"viewport": {"width": 640, "height": 480}, "reduced_motion": "reduce"}
DUMP_DOM_SCRIPT = """() => document.documentElement.outerHTML
  + [...document.querySelectorAll("input, textarea")].map((field) => field.value).join(" ")"""


def play_adult_turn(board):
    """Play a turn from the "club" deck up to the result, which reveals the term.

    Return the term.
    """
    board.start_game(decks=["club"], adult=True)
    board.play_turn(BLUE)
    return board.daemon.engine.screen.term.text


def find_in_dom(words, *pages):
    pattern = re.compile("|".join(rf".{{0,40}}\b{re.escape(word)}\b" for word in words), re.I)
    return [match for page in pages for match in pattern.findall(page.evaluate(DUMP_DOM_SCRIPT))]


def stop_daemon(party):
    """Stop the daemon and leave the server running, like the simulator's Power button."""
    party.board.daemon.stop(save=False)
    party.board.daemon.close()


def restart_daemon(party):
    party.board.power_on()
    party.board.daemon.observers.append(party.server_lifecycle.server_thread.party.link)
    party.server_lifecycle.server_thread.party.attach_daemon(party.board.daemon)
    party.board.advance_clock(0.5)


def test_no_state_is_served_while_daemon_is_stopped(board, party):
    host = HostClient(party)
    assert host.request_host_role()
    board.select_from_menu(*UNLOCK_MENU_PATH)
    first, second = play_adult_turn(board), play_adult_turn(board)
    tv, late_client = party.create_tv_client(), party.create_anonymous_client().join_party()
    assert tv.page["term"] == second and first in host.fetch_api("history/1/record")[1]

    stop_daemon(party)
    tv.received = host.phone.received = ""
    tv.wait_for_close()
    for path in ("decks", "history", "history/1/record", "history/1/turns"):
        assert host.fetch_api(path) == (503, "The board is off.")
    assert late_client.fetch_path("POST", "/join?tv") == (503, "The board is off.")
    assert late_client.fetch_path("GET", "/games/polka.js")[0] == 404
    with pytest.raises(WSServerHandshakeError, match="503"):
        host.sync_socket()
    for kind in ("tv", "phone"):
        with pytest.raises(WSServerHandshakeError, match="503"):
            late_client.connect_socket(kind)

    restart_daemon(party)
    assert late_client.connect_socket("tv").page is None
    assert host.fetch_api("history/1/record")[0] != 200
    sent = tv.received + late_client.received + host.phone.received
    assert [term for term in (first, second) if json.dumps(term)[1:-1] in sent] == []


def test_record_is_not_sent_if_locked_during_read(board, party, monkeypatch):
    host = HostClient(party)
    assert host.request_host_role()
    board.select_from_menu(*UNLOCK_MENU_PATH)
    play_adult_turn(board)
    board.start_game()
    original_load_record = history.load_record

    def read_then_lock(*arguments):
        game = original_load_record(*arguments)
        board.select_from_menu("Adult content")
        return game

    monkeypatch.setattr(history, "load_record", read_then_lock)
    assert host.fetch_api("history/1/record") == (
        409,
        "Adult content was locked meanwhile. Try again.",
    )


def test_pages_report_disconnect_and_clear_adult_content(board, party, browser):
    tv = party.open_tv(browser, SMALL_SCREEN)
    ann = party.open_phone(browser, "Ann", BLUE, SMALL_SCREEN)
    host = open_host_page(party, browser, SMALL_SCREEN)
    board.select_from_menu(*UNLOCK_MENU_PATH)
    adult_words = [play_adult_turn(board), play_adult_turn(board), "club"]
    ann.locator("#opt-in").click()
    board.daemon.engine = board.daemon.engine.with_status(absent_parts=frozenset({"oled"}))
    board.advance_clock(1)
    party.wait_until_idle()
    host.get_by_role("link", name="History").click()
    host.get_by_text("Turns", exact=True).click()
    host.get_by_text(adult_words[0]).wait_for()
    assert all(find_in_dom(adult_words, page) for page in (tv, ann, host))

    stop_daemon(party)
    for page in (tv, ann):
        page.get_by_text("The board is off.").wait_for()
    host.locator("#offline").wait_for()
    assert find_in_dom(adult_words, tv, ann, host) == []
    assert tv.get_attribute("#board-screen", "aria-label") == ""

    restart_daemon(party)
    party.wait_until_idle()
    host.locator("#offline").wait_for(state="hidden")
    host.get_by_role("heading").nth(1).wait_for()
    assert find_in_dom(adult_words, tv, ann, host) == []


def test_erasing_game_and_locking_clear_pages(board, party, browser):
    dots.write_labels(board, dots.LONG_LABELS)
    host = open_host_page(party, browser, SMALL_SCREEN)
    dots.start_game(board, labels=True)
    tv = party.open_tv(browser, SMALL_SCREEN)
    ann = party.open_phone(browser, "Ann", 0, SMALL_SCREEN)
    polka_words = ["polka", "Maximiliane2", "Maximiliane3", "rung", "Ann is up"]
    host.get_by_role("link", name="Decks").click()
    host.get_by_text("Club").first.wait_for()
    host.get_by_role("link", name="Game", exact=True).click()
    assert find_in_dom(polka_words, tv) and find_in_dom(polka_words, ann)

    board.select_from_menu("End the game")
    board.press_button(RED)
    party.wait_until_idle()
    assert find_in_dom(polka_words, tv, ann) == []
    host.get_by_role("button", name="Lost Statues").wait_for()
    assert find_in_dom(polka_words[1:], host) == []  # the title is in the game list again

    host.get_by_role("link", name="Decks").click()
    host.get_by_text("Club").first.wait_for()
    board.select_from_menu("Adult content")
    host.get_by_text("Adult games and decks are locked.").wait_for(state="attached")
    host.locator('#deck-list [data-key="family"]').wait_for()
    assert find_in_dom([*polka_words, "club"], tv, ann, host) == []
