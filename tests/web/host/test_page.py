"""The host's page in Chromium."""

import pytest
from playwright.sync_api import expect

from firmware_host.rules.activity import DEFAULT_TRACK
from firmware_host.storage.deck_store import DeckStore
from tests.board import BLUE, RED
from tests.web.browser import LAPTOP, PHONE
from tests.web.host.helpers import (
    UNLOCK_MENU_PATH,
    answer_host_prompt,
    open_host_page,
    tap_controls,
)
from tests.web.party.harness import TIMEOUT_SECONDS, find_accessibility_violations

MARKUP = "<i>x</i>"
NARROW_PHONE = PHONE | {"viewport": {"width": 320, "height": 640}, "device_scale_factor": 1}
SPACE_KEY_ORDER = ["red", "red-open", "grey-open", "grey-draw", "grey-explain", "grey-mime"]

expect.set_options(timeout=TIMEOUT_SECONDS * 1000)


@pytest.fixture(autouse=True)
def no_console_errors(party):
    yield
    assert [error for error in party.console_errors if "status of 422" not in error] == []


@pytest.fixture
def page(party, browser):
    return open_host_page(party, browser)


def open_section(page, section):
    page.get_by_role("link", name=section, exact=True).click()
    expect(page.locator(f"#{section.lower()}-title")).to_be_focused()


def click_button(page, name):
    page.get_by_role("button", name=name, exact=True).last.click()


def expect_notification(page, text):
    expect(page.locator("#notification")).to_contain_text(text)


def test_game_is_configured_started_and_ended(board, page):
    page.get_by_label("Name for Blue").fill(MARKUP)
    page.get_by_label("Seconds for a turn").fill("5")
    page.keyboard.press("Enter")
    expect_notification(page, "from 10 to 600")
    expect(page.get_by_label("Seconds for a turn")).to_have_value("60")
    page.get_by_label("Seconds for a turn").fill("45")
    page.keyboard.press("Enter")
    expect_notification(page, "Saved")
    tap_controls(page, "Activity", "Players", MARKUP, "4", "Done", "Start the game", "End the game")
    expect(page.locator("#remote")).to_contain_text("End this game?")
    assert (board.game.players, board.game.timer) == ((4, 2), 45)
    assert page.locator("i").count() == 0
    tap_controls(page, "Yes")
    expect(page.locator("#remote")).to_contain_text("Pick a game")
    assert board.screen_name == "HomeScreen"


def test_track_can_be_entered_with_keyboard_only(board, page):
    custom_track = list(reversed(DEFAULT_TRACK))
    open_section(page, "Track")
    page.keyboard.type("6")
    expect(page.get_by_role("button", name="Pantomime 3 of 2")).to_be_visible()
    expect(page.locator('#picture [data-position="1"]')).to_have_attribute(
        "data-space", SPACE_KEY_ORDER[5]
    )
    page.keyboard.press("Backspace")
    page.keyboard.type("".join(str(SPACE_KEY_ORDER.index(space) + 1) for space in custom_track))
    expect(page.locator("#counts")).to_have_text("The counts are those of the box.")
    page.get_by_role("button", name="Save the track").press("Enter")
    expect_notification(page, "Saved")
    assert board.daemon.engine.context.stored.settings.get("track") == custom_track

    page.locator('#picture [data-position="12"]').click()
    expect(page.locator("#selected-space")).to_have_text("What is on space 12?")
    click_button(page, "Usual track")
    click_button(page, "Save the track")
    expect(page.locator("#picture")).to_contain_text("type in your own")
    assert board.daemon.engine.context.stored.settings["track"] is None


def test_deck_is_previewed_corrected_added_and_removed(board, page):
    open_section(page, "Decks")
    invalid_file = {"name": "ours.json", "mimeType": "text/plain", "buffer": b'["a" "b'}
    page.get_by_label("Or choose a file").set_input_files(invalid_file)
    expect(page.locator("#preview")).to_contain_text("ours.json, line 1")
    expect(page.get_by_role("button", name="Add the deck")).to_be_disabled()
    click_button(page, "Clear")

    page.get_by_label("Paste a list").fill(f"Word;Other\nshed;{MARKUP}\nrake;hoe")
    page.get_by_label("Deck name").fill(MARKUP)
    expect(page.locator("#preview")).to_contain_text("shed · rake")
    page.get_by_text("Override a guess").click()
    page.get_by_label("Column").fill("Other")
    expect(page.locator("#preview")).to_contain_text(f"{MARKUP} · hoe")
    click_button(page, "Add the deck")
    expect(page.locator("#deck-list")).to_contain_text(MARKUP)
    assert [term.text for term in DeckStore(board.state_dir).load_deck(MARKUP).terms] == [
        MARKUP,
        "hoe",
    ]
    assert page.locator("i").count() == 0

    click_button(page, f"Remove {MARKUP}")
    click_button(page, "Remove it")
    expect_notification(page, "Removed")
    assert DeckStore(board.state_dir).list_decks() == ([], [])


def test_locking_removes_adult_content_from_open_page(board, page):
    board.select_from_menu(*UNLOCK_MENU_PATH)
    board.start_game(decks=["club"], adult=True)
    board.prepare_turn()
    term = board.term.text
    board.play_turn(BLUE)
    board.select_from_menu("End the game")
    board.press_button(RED)
    open_section(page, "Decks")
    expect(page.locator("#deck-list")).to_contain_text("Club")
    page.get_by_label("Audience").select_option("adults")
    page.get_by_label("Paste a list").fill("tipsy owl")
    expect(page.locator("#preview")).to_contain_text("tipsy owl")
    open_section(page, "History")
    page.get_by_text("Turns").click()
    expect(page.locator("#games")).to_contain_text(term)
    with page.expect_download() as download:
        page.get_by_role("link", name="Record of game 1").click()
    assert term in download.value.path().read_text()

    board.select_from_menu("Adult content")
    page.get_by_text("No games to show yet.").wait_for()
    page_text = page.locator("main").text_content()
    assert not [word for word in (term, "Club", "tipsy") if word in page_text]


@pytest.mark.parametrize("device", [LAPTOP, NARROW_PHONE], ids=["laptop", "phone"])
def test_every_section_fits_viewport_and_passes_axe(board, party, browser, device):
    def check_page():
        assert find_accessibility_violations(page) == []
        assert page.evaluate("document.documentElement.scrollWidth") == device["viewport"]["width"]

    board.start_game()
    board.play_turn(BLUE)
    board.start_game()
    party.create_guest(MARKUP, seat=0)
    page = party.open_page(browser, "/host", device)
    click_button(page, "Ask the board")
    check_page()
    answer_host_prompt(party)
    tap_controls(page, "Put a piece right")
    check_page()
    check_page()
    open_section(page, "Track")
    page.get_by_role("button", name="Drawing").click()
    check_page()
    open_section(page, "Decks")
    page.get_by_label("Paste a list").fill("W" * 150)
    page.get_by_text("Override a guess").click()
    page.locator("#preview dl").wait_for()
    check_page()
    open_section(page, "History")
    page.get_by_text("Turns").click()
    page.locator("table").wait_for()
    check_page()
    open_section(page, "Table")
    check_page()
    click_button(page, f"Remove {MARKUP}")
    check_page()
    click_button(page, "Remove")
    expect_notification(page, "has left")
    assert board.daemon.engine.context.party.people.members == ()
