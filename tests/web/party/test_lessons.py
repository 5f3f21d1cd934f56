"""Each game's lesson on the TV and on phones."""

import pytest
from playwright.sync_api import expect

from tests.board import BLUE, RED
from tests.games.polka import helpers as polka
from tests.web.browser import PHONE
from tests.web.party.harness import find_accessibility_violations

SMALL_TV = {"viewport": {"width": 960, "height": 540}}
SMALL_PHONE = {**PHONE, "device_scale_factor": 1, "viewport": {"width": 320, "height": 568}}
TITLES = ("Activity", "Tickling Contest", "Lost Statues", "Red Polka Dots")


def open_game_setup(board, title):
    board.select_from_menu("Adult content", "Yes, 18 or over", "Close the menu")
    board.select_rows(title)


@pytest.mark.parametrize("title", TITLES)
def test_tv_follows_lesson_and_phone_can_open_rules(board, party, browser, title):
    first_run_engine = board.daemon.engine.with_stored(defaults={})
    board.daemon.engine = first_run_engine
    open_game_setup(board, title)
    tv = party.open_tv(browser, SMALL_TV)
    phone = party.open_page(browser, f"/J/{party.code}", SMALL_PHONE)
    phone.locator("#name").fill("Ann")
    adult = title in TITLES[2:]
    phone.locator("#opt-in" if adult else '#seats [data-key="0"]').click()
    if adult:
        phone.locator("#sides button").first.click()
    party.pages.append(phone)
    party.wait_until_idle()
    board.select_rows("Start the game")
    pages = board.daemon.engine.screen.get_pages(board.daemon.engine.context)
    for number, page in enumerate(pages):
        board.turn_dial(number > 0)
        for screen in (tv, phone):
            expect(screen.locator("#lesson h2")).to_have_text(page.headline)
            assert screen.locator("#lesson .art svg > *").count()
    board.press_button(RED)
    for screen in (tv, phone):
        expect(screen.locator("#lesson")).to_be_hidden()

    phone.locator("#rules").tap()
    expect(phone.locator("#lesson h2")).to_have_text(pages[0].headline)
    phone.get_by_label("Next page").tap()
    expect(phone.locator("#lesson h2")).to_have_text(pages[1].headline)
    assert phone.evaluate("document.documentElement.scrollWidth <= innerWidth")
    assert party.console_errors == []
    assert find_accessibility_violations(phone) == []
    phone.get_by_label("Close the rules").tap()
    expect(phone.locator("#lesson")).to_be_hidden()


def test_consent_page_stays_on_phone_when_move_interrupts_lesson(board, party, browser):
    polka.open_setup(board)
    board.select_rows("Start the game")
    mover = party.create_guest("Ann", polka.get_game(board).turn)
    other = party.open_phone(browser, "Bob", 1 - polka.get_game(board).turn, SMALL_PHONE)
    assert mover.send_action_by_role("choice") == ""
    party.wait_until_idle()
    assert board.screen_name != "PolkaLessonScreen"
    expect(other.locator("#lesson h2")).to_have_text("No is fine")
    expect(other.locator(".dock button").last).to_be_in_viewport()


@pytest.mark.parametrize("title", TITLES[2:])
def test_adult_lesson_is_sent_only_to_opted_in_guests(board, party, title):
    bystander, player = party.create_guest("Kim", BLUE), party.create_guest("Ann", BLUE)
    open_game_setup(board, title)
    assert player.opt_in(0) == ""
    board.select_rows("Start the game")
    assert player.wait_for_sync()["lesson"]["page_index"] == 0
    assert bystander.wait_for_sync()["lesson"] is None
    assert "headline" not in bystander.received


def test_pages_explain_space_result_and_remaining_time(board, party):
    tv = party.create_tv_client()
    board.start_game(positions=[1, 5], minutes=45)
    assert tv.page["space"].startswith("Red space")
    board.advance_clock(170)
    board.play_turn(BLUE, seconds=12)
    assert (tv.page["why"], tv.page["time_left"]) == ("+2: within 30 s", "About 42 min left")
    board.press_button(RED)
    assert "space" not in tv.page
