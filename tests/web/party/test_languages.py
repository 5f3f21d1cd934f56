"""Per-phone languages within one game."""

import re

from playwright.sync_api import expect

from firmware_host.decks.cards import Term
from firmware_host.locales import _, load_catalogue, translate_to
from tests.board import BACK, BLUE, ORANGE, RED
from tests.web.browser import PHONE
from tests.web.party.turn_helpers import DRAWING_SPACE, EXPLAINING_SPACE, set_card_term

SWEDISH = {"Accept-Language": "sv-FI, en;q=0.5"}


def create_swedish_guest(party, name, seat):
    guest = party.create_anonymous_client().join_party().connect_socket(headers=SWEDISH)
    assert guest.take_seat(name, seat) == ""
    party.wait_until(
        lambda: party.board.daemon.engine.context.party.people.members[-1].language == "sv"
    )
    return guest


def test_language_uses_cookie_then_header_and_tv_uses_board_language(party):
    def fetch_language(path="/join", **headers):
        page = party.create_anonymous_client().fetch_path("GET", path, headers=headers)[1]
        return re.search(r'<html lang="(\w+)">', page)[1]

    assert fetch_language() == "en"
    assert fetch_language(**SWEDISH) == "sv"
    assert fetch_language(**SWEDISH, Cookie="partyboard-language=uk") == "uk"
    assert fetch_language(**SWEDISH, Cookie="partyboard-language=xx") == "sv"
    assert fetch_language("/tv", **SWEDISH) == "en"


def test_seats_notifications_and_rejections_use_phone_language(board, party):
    sven, ann = create_swedish_guest(party, "Sven", ORANGE), party.create_guest("Ann", BLUE)
    notification = _("{name} joins {seat}").format(name="Ann", seat=_("Blue"))
    assert (
        sven.wait_for_sync()["notification"]
        == translate_to("sv", notification)
        != ann.wait_for_sync()["notification"]
        == notification
    )
    assert [guest.state["party"]["seats"][BLUE]["name"] for guest in (sven, ann)] == ["Blå", "Blue"]
    board.start_game()
    rejection = _("You cannot do that now")
    assert sven.send_action("grey") == translate_to("sv", rejection) != rejection
    assert sven.page["turn"]["presenter"] != ann.page["turn"]["presenter"] == "Ann presents"


def test_oled_uses_presenter_language_only_during_turn(board, party):
    create_swedish_guest(party, "Sven", BLUE)
    party.create_guest("Ann", ORANGE)
    board.start_game(positions=[DRAWING_SPACE, EXPLAINING_SPACE])
    assert board.view.oled_view.heading.text == "Blå"
    board.press_button(BACK, hold_seconds=1.0)
    assert board.is_text_displayed("Close the menu")
    board.select_rows("How to play")
    assert board.is_text_displayed("How to play")
    board.press_button(RED)
    board.play_turn(BLUE)
    assert board.daemon.engine.language == "en"
    board.press_button(RED)
    assert board.is_text_displayed("Orange")


def test_language_selector_translates_page_and_scripts(party, browser):
    page = party.open_page(browser, f"/J/{party.code}", {**PHONE, "locale": "sv-SE"})
    expect(page.locator("[for=name]")).to_have_text(
        load_catalogue("sv").pgettext("page", "Your name")
    )
    page.locator("#language").select_option("pl")
    expect(page.locator("html")).to_have_attribute("lang", "pl")
    page.goto(f"{party.url}/host")
    ask_label = load_catalogue("pl").pgettext("page", "Ask the board")
    expect(page.get_by_role("button", name=ask_label)).to_be_visible()
    counts, message = [1, 2, 5, 12, 22, 112, 322], ("{count} term", "{count} terms")
    translations = page.evaluate(
        """async ([message, counts]) => {
          const { ngettext } = await import("/static/texts.js");
          return counts.map((count) => ngettext(...message, count));
        }""",
        [message, counts],
    )
    assert translations == [
        load_catalogue("pl").npgettext("script", *message, n).format(count=n) for n in counts
    ]
    assert not party.console_errors


def test_name_uses_text_direction_of_its_script(party, browser):
    party.create_guest("דנה!", BLUE)
    names = party.open_tv(browser).locator("#seats p").first
    first, last = names.evaluate(
        """(line) => [0, 3].map((offset) => {
          const range = new Range();
          range.setStart(line.firstChild, offset);
          range.setEnd(line.firstChild, offset + 1);
          return range.getBoundingClientRect().left;
        })"""
    )
    assert last < first


def test_rtl_name_keeps_sentence_direction_and_split_term_is_rtl(board, party, browser):
    phone, tv = party.open_phone(browser, "דנה", BLUE), party.open_tv(browser)
    board.start_game(positions=[EXPLAINING_SPACE, 0])
    board.prepare_turn()
    set_card_term(board, Term.from_marked("בית |ספר"))
    board.advance_clock(1)
    party.wait_until_idle()
    name, verb = tv.locator(".presenter").evaluate(
        """(line) => ["ד", "p"].map((letter) => {
          const [range, offset] = [new Range(), line.textContent.indexOf(letter)];
          range.setStart(line.firstChild, offset);
          range.setEnd(line.firstChild, offset + 1);
          return range.getBoundingClientRect().left;
        })"""
    )
    assert name < verb
    phone.locator(".back").hover()
    phone.mouse.down()
    first, second = (phone.locator(".term span").nth(n).bounding_box()["x"] for n in (0, 1))
    assert second < first


def test_tv_track_labels_follow_board_language(board, party, browser):
    tv = party.open_tv(browser)
    board.start_game()
    expect(tv.locator(".track .name")).to_have_text(["START", "FINISH"])
    board.select_from_menu("Language", "Deutsch")
    expect(tv.locator(".track .name")).to_have_text(["START", "ZIEL"])
