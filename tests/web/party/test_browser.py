"""A TV and four phones in Chromium, combined with the board's buttons."""

import io

import zxingcpp
from PIL import Image
from playwright.sync_api import expect

from tests.board import BACK, BLUE, ORANGE, RED
from tests.web.browser import PHONE, collect_console_errors
from tests.web.party.harness import REMOTE_HEADERS, find_accessibility_violations
from tests.web.party.turn_helpers import DRAWING_SPACE, EXPLAINING_SPACE

SMALL_TV = {"viewport": {"width": 960, "height": 540}}
LOW_DPI_PHONE = {**PHONE, "device_scale_factor": 1}
TIMEOUT_MS = 30_000
SET_HIDDEN_SCRIPT = """(hidden) => {
  Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
  document.dispatchEvent(new Event("visibilitychange"));
}"""


def tap_button(party, phone, key):
    phone.locator(f'.game [data-key="{key}"]').tap()
    party.wait_until_idle()


def read_card(party, phone, selector=".back"):
    phone.hover(selector)
    phone.mouse.down()
    party.wait_until_idle()
    face = phone.locator(".face-up").text_content()
    phone.mouse.up()
    assert phone.locator(".face-up").text_content() == ""
    return face


def draw_stroke(phone):
    box = phone.locator(".pad .sheet").bounding_box()
    phone.mouse.move(box["x"] + box["width"] / 4, box["y"] + box["height"] / 4)
    phone.mouse.down()
    phone.mouse.move(box["x"] + box["width"] + 5, box["y"] + box["height"] + 5)
    phone.mouse.up()


def assert_accessible_layout(*pages):
    for page in pages:
        assert find_accessibility_violations(page) == []
        assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")


def test_full_game_with_tv_and_four_phones(board, party, browser):
    tv = party.open_tv(browser, SMALL_TV)
    (qr_code,) = zxingcpp.read_barcodes(Image.open(io.BytesIO(tv.screenshot())))
    assert qr_code.text.lower() == f"{party.url}/J/{party.code}".lower()
    guests = ("Ann", BLUE), ("<b>Bob</b>", BLUE), ("Cy", ORANGE), ("Dee", ORANGE)
    ann, bob, cy, dee = (party.open_phone(browser, *guest, LOW_DPI_PHONE) for guest in guests)
    assert "Ann, <b>Bob</b>" in tv.inner_text("#seats")
    assert_accessible_layout(tv, ann)

    board.select_rows("Activity", "Start the game")
    party.wait_until_idle()
    assert "Ann presents" in tv.inner_text(".whose")
    tap_button(party, ann, "red")
    term = board.term.text
    assert read_card(party, ann) == read_card(party, cy) == term
    assert not bob.locator(".back").is_visible()
    assert_accessible_layout(tv, ann)

    tap_button(party, ann, "start")
    board.advance_clock(12)
    party.wait_until_idle()
    assert tv.inner_text(".digits") == bob.inner_text(".digits") == "48"
    assert_accessible_layout(tv, bob)

    board.press_button(BACK)
    ann.reload()
    ann.locator('[data-key="run"]').wait_for()
    assert (board.screen_name, ann.inner_text(".digits")) == ("PausedScreen", "48")
    tap_button(party, ann, "run")

    bob.route("**/join?*", lambda route: route.abort())
    party.disconnect_guest("<b>Bob</b>")
    bob.locator("#offline").wait_for()
    board.advance_clock(10)
    bob.unroute("**/join?*")
    expect(bob.locator(".digits")).to_have_text("38", timeout=TIMEOUT_MS)
    tap_button(party, bob, "buzz")
    assert term not in tv.inner_text("body") + bob.inner_text("body")
    assert_accessible_layout(ann)
    board.advance_clock(0.5)
    board.press_button(RED)
    party.wait_until_idle()
    assert tv.inner_text(".term") == dee.inner_text(".term") == term
    assert term in tv.text_content("#spoken")
    expect(tv.locator('.piece[data-seat="0"]')).to_have_attribute(
        "data-at", "2", timeout=TIMEOUT_MS
    )
    assert_accessible_layout(tv, dee)
    tap_button(party, dee, "next")
    board.advance_clock(0.5)

    while board.screen_name != "WinScreen":
        team = board.game.turn
        board.play_turn(team, seconds=3 if team == BLUE else 35)
        board.press_button(RED)
        party.wait_until_idle()
        displayed_positions = [
            int(position) for position in tv.locator(".side li b").all_text_contents()
        ]
        assert displayed_positions == list(board.game.positions)
    for page in (tv, cy):
        assert page.inner_text(".winner .name") == "Blue wins!"
        assert page.inner_text(".members") == "Ann, <b>Bob</b>"
    assert "3.0 s" in tv.inner_text(".recap")
    assert board.game.winner == BLUE
    assert_accessible_layout(tv, cy)
    assert [error for error in party.console_errors if "ERR_FAILED" not in error] == []


def test_drawing_appears_on_tv(board, party, browser):
    tv = party.open_tv(browser, SMALL_TV)
    ann = party.open_phone(browser, "Ann", BLUE, LOW_DPI_PHONE)
    board.start_game(positions=[DRAWING_SPACE, 0])
    board.prepare_turn()
    board.press_button(RED)
    party.wait_until_idle()
    assert not tv.locator(".sheet").is_visible()
    draw_stroke(ann)
    party.wait_until_idle()
    assert tv.locator(".sheet").is_visible()
    assert tv.get_attribute(".sheet path", "d") == "M250 250h0L1000 1000"
    assert_accessible_layout(tv, ann)
    assert party.console_errors == []

    tv.evaluate("document.querySelector('.sheet').removeAttribute('aria-label')")
    assert [violation[0] for violation in find_accessibility_violations(tv)] == ["svg-img-alt"]


def test_hidden_page_hides_card_and_resumes_with_current_time(board, party, browser):
    ann = party.open_phone(browser, "Ann", BLUE, LOW_DPI_PHONE)
    board.start_game(positions=[EXPLAINING_SPACE, 0])
    board.prepare_turn()
    board.press_button(RED)
    ann.hover(".back")
    ann.mouse.down()
    expect(ann.locator(".face-up")).to_have_text(board.term.text, timeout=TIMEOUT_MS)
    ann.evaluate(SET_HIDDEN_SCRIPT, True)
    assert board.term.text not in ann.text_content("body")
    board.advance_clock(25)
    ann.evaluate(SET_HIDDEN_SCRIPT, False)
    expect(ann.locator(".digits")).to_have_text("35", timeout=TIMEOUT_MS)
    assert board.term.text not in ann.text_content("body")


def test_join_and_turn_are_keyboard_accessible(board, party, browser):
    board.start_game(positions=[EXPLAINING_SPACE, 0])
    with browser.new_context(**LOW_DPI_PHONE, extra_http_headers=REMOTE_HEADERS) as context:
        phone = context.new_page()
        console_errors, keyboard = collect_console_errors(phone), phone.keyboard
        phone.goto(party.url)
        expect(phone.locator("#code")).to_be_focused(timeout=TIMEOUT_MS)
        keyboard.type("wrong\n")
        expect(phone.locator("#door-trouble")).to_contain_text("not the code", timeout=TIMEOUT_MS)
        assert_accessible_layout(phone)
        keyboard.type(f"{party.code.lower()}\n")
        expect(phone.locator("#name")).to_be_focused(timeout=TIMEOUT_MS)
        assert_accessible_layout(phone)
        keyboard.type("Ann\n\n")
        party.pages.append(phone)
        expect(phone.locator(".back")).to_be_focused(timeout=TIMEOUT_MS)

        keyboard.press("Tab")
        keyboard.down("Space")
        party.wait_until_idle()
        assert phone.text_content(".face-up") == board.term.text + board.term.definition
        keyboard.up("Space")
        keyboard.press("Tab")
        for screen in ("RunningScreen", "VerdictScreen", "TurnResultScreen"):
            expect(phone.locator("[aria-disabled]")).to_have_count(0, timeout=TIMEOUT_MS)
            keyboard.press("Enter")
            party.wait_until_idle()
            assert board.screen_name == screen
    assert board.game.positions == (EXPLAINING_SPACE + 2, 0)
    assert [error for error in console_errors if "403" not in error] == []


def test_phone_holds_wake_lock_during_game(board, party, browser):
    ann = party.open_phone(browser, "Ann", BLUE, LOW_DPI_PHONE)
    ann.evaluate("""() => {
      window.locks = 0;
      navigator.wakeLock.request = async () => (locks++, { release: () => locks-- });
    }""")
    board.start_game()
    party.wait_until_idle()
    assert ann.evaluate("locks") == 1
    for hidden in (True, False):  # the browser releases a hidden page's wake lock
        ann.evaluate(SET_HIDDEN_SCRIPT, hidden)
        ann.wait_for_function("(expected) => locks === expected", arg=int(not hidden))
    board.select_from_menu("End the game")
    board.press_button(RED)
    party.wait_until_idle()
    assert ann.evaluate("locks") == 0


def test_host_page_links_back_to_seat(board, party, browser):
    ann = party.open_phone(browser, "Ann", BLUE, LOW_DPI_PHONE)
    ann.locator("#lobby").get_by_role("link", name="I am the host").tap()
    board.start_game()
    ann.get_by_role("link", name="Back to my seat").tap()
    ann.get_by_role("heading", name="You present!").wait_for()
