"""No update, disconnect or change of language disturbs what the host is doing on the page."""

from contextlib import contextmanager

import pytest
from playwright.sync_api import expect

from tests.board import BLUE, ORANGE
from tests.web.host.helpers import (
    UNLOCK_MENU_PATH,
    HostClient,
    open_host_page,
    wait_for_host_sync,
)
from tests.web.party.harness import TIMEOUT_SECONDS

WORD_LIST = "ferry queue\nwet tent"
OUTAGE_MS = 4000

expect.set_options(timeout=TIMEOUT_SECONDS * 1000)


@pytest.fixture
def page(party, browser):
    return open_host_page(party, browser)


def paste_word_list(page, audience="automatic"):
    page.get_by_role("link", name="Decks").click()
    page.get_by_label("Audience").select_option(audience)
    page.get_by_label("Deck name").fill("Holiday")
    page.locator("#pasted").fill(WORD_LIST)
    expect(page.locator("#preview")).to_contain_text("wet tent")


@contextmanager
def drop_wifi(party, page):
    """Close the page's socket, and fail its requests until the block ends."""

    async def abort_clients():
        for client in party.server_lifecycle.server_thread.party.clients:
            client.abort_connection()

    page.context.set_offline(True)
    party.run_on_server(abort_clients())
    page.locator("#offline").wait_for()
    yield
    page.context.set_offline(False)
    page.locator("#offline").wait_for(state="hidden")


def test_open_picker_stays_open_when_phone_locks(party, page):
    ann, bob = party.create_guest("Ann", BLUE), party.create_guest("Bob", BLUE)
    page.get_by_role("link", name="Table").click()
    picker = page.get_by_label("Team of Ann").element_handle()
    picker.click()
    assert picker.evaluate("select => select.matches(':open')")
    for guest, away_count in ((bob, 1), (ann, 2)):
        guest.disconnect_socket()
        expect(page.locator("#guests").get_by_text("away")).to_have_count(away_count)
        assert picker.evaluate("select => select.isConnected && select.matches(':open')")
    page.keyboard.press("ArrowDown")
    page.keyboard.press("Enter")
    expect(page.locator("#notification")).to_have_text("Ann has moved.")
    assert party.board.daemon.engine.context.party.people.members[0].team == ORANGE


def test_rejected_selection_is_reverted(board, party, page):
    party.create_guest("Ann", BLUE)
    board.start_game()
    page.get_by_role("link", name="Table").click()
    page.get_by_label("Team of Ann").select_option("Pink")
    expect(page.locator("#notification")).to_have_text("Pink is not in this game.")
    expect(page.get_by_label("Team of Ann")).to_have_value(str(BLUE))


@pytest.mark.parametrize("is_unlocked", [False, True], ids=["locked", "unlocked"])
def test_pasted_list_survives_wifi_drop(board, party, page, is_unlocked):
    if is_unlocked:
        board.select_from_menu(*UNLOCK_MENU_PATH)
    paste_word_list(page)
    expect(page.locator('#deck-list [data-key="club"]')).to_have_count(int(is_unlocked))
    with drop_wifi(party, page):
        assert "Club" not in page.content()
        page.wait_for_timeout(OUTAGE_MS)
    expect(page.locator("#pasted")).to_have_value(WORD_LIST)
    page.get_by_role("button", name="Add the deck").click()
    expect(page.locator("#deck-list")).to_contain_text("Holiday")


def test_pasted_list_survives_change_of_language(page):
    paste_word_list(page)
    page.locator("#language").select_option("de")
    expect(page.locator("#preview")).to_contain_text("Holiday: 2 Begriffe")
    expect(page.get_by_role("link", name="Decks")).to_have_count(0)
    expect(page.locator("#deck-list")).not_to_contain_text("terms")
    expect(page.locator("#pasted")).to_have_value(WORD_LIST)


@pytest.mark.parametrize(("audience", "expected_text"), [("adults", ""), ("automatic", WORD_LIST)])
def test_locking_during_wifi_drop_discards_only_adult_list(
    board, party, page, audience, expected_text
):
    board.select_from_menu(*UNLOCK_MENU_PATH)
    paste_word_list(page, audience)
    with drop_wifi(party, page):
        assert "wet tent" not in page.content()
        expect(page.locator("#pasted")).to_have_count(0)
        board.select_from_menu("Adult content")
    expect(page.locator("#pasted")).to_have_value(expected_text)
    expect(page.locator("#deck-list")).to_contain_text("Family")
    assert "Club" not in page.content()


def test_state_is_pushed_without_http_requests(board, page):
    requested_urls = []
    page.on("request", lambda request: requested_urls.append(request.url))
    page.get_by_label("Name for Blue").press_sequentially("Ow")
    board.start_game()
    expect(page.locator("#remote")).to_contain_text("End the game")
    page.keyboard.type("ls\n")
    expect(page.locator("#notification")).to_have_text("Saved.")
    assert board.daemon.engine.context.board_settings.team_names[0] == "Owls"
    assert requested_urls == []


def test_approval_request_is_shown_on_every_tab(party, page):
    party.create_guest("Ann", BLUE)
    new_phone = party.create_anonymous_client().join_party().connect_socket()
    assert "Waiting" in new_phone.send_command({"type": "assume_identity", "name": "Ann"})
    for link in page.locator("nav a").all():
        link.click()
        expect(page.locator("#approval-requests")).to_contain_text("May I play as Ann?")
        expect(page.locator("#approval-requests")).to_be_visible()
    page.get_by_role("button", name="No to").click()
    expect(page.locator("#approval-requests")).to_be_hidden()


def test_replaced_host_loses_all_sections(party, page):
    assert HostClient(party).request_host_role()
    wait_for_host_sync(page)
    expect(page.get_by_role("button", name="Ask the board")).to_be_visible()
    expect(page.locator("[data-section]")).to_have_count(0)
