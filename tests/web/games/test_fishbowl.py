"""Fishbowl on the TV and on phones."""

import os

import pytest

from firmware_host.engine import faults
from tests.board import BACK, BLUE, ORANGE, RED
from tests.games.fishbowl.helpers import get_current_text, get_screen, play_run, start_game
from tests.web.browser import PHONE
from tests.web.party.harness import PartyHarness, find_accessibility_violations

NAMES = ("Ann", "Bob", "Cy", "Dee", "Eli", "Flo", "Gus", "Hana", "Maximilianus")
# The other guests are socket clients and present at the console. `FISHBOWL_BROWSERS=9` is slow.
BROWSER_COUNT = int(os.environ.get("FISHBOWL_BROWSERS", "1"))
SMALL_PHONE = PHONE | {"viewport": {"width": 360, "height": 640}, "device_scale_factor": 1}
SMALL_TV = {"viewport": {"width": 960, "height": 540}}


@pytest.fixture
def party(board):
    with PartyHarness(board) as party:
        yield party


@pytest.fixture
def guests(board, party):
    """Ann and Cy play for Blue, and Bob and Dee for Orange. They wrote all twelve terms."""
    guests = [party.create_guest(name, index % 2) for index, name in enumerate(NAMES[:4])]
    for name, guest in zip(NAMES, guests, strict=False):
        for number in range(3):
            assert guest.send_command({"type": "add_term", "text": f"Secret {name} {number}"}) == ""
    start_game(board)
    return guests


def send_action(board, guest, action_id):
    assert guest.send_action(action_id) == ""
    board.advance_clock(0.5)


def test_only_phone_that_started_clock_gets_term(board, party, guests):
    ann, bob, cy, _dee = guests
    tv = party.create_tv_client()
    send_action(board, ann, "start")
    for guest, action_id in ((ann, "skip"), (bob, "foul"), (ann, "guess")):
        assert ann.page["secret"]["text"] == get_current_text(board)
        guessed_text = get_current_text(board)
        send_action(board, guest, action_id)
    assert cy.send_action("guess") == "You cannot do that now"
    assert ann.take_seat("Ann", ORANGE) == "Seats cannot be changed just now."
    assert "Secret" not in str(board.view)
    board.advance_clock(45)
    for viewer in (bob, cy, tv):
        assert [term["text"] for term in viewer.page["turn"]["guessed_terms"]] == [guessed_text]
        assert "Secret" not in viewer.received.replace(guessed_text, "")
    send_action(board, bob, "term:0")
    send_action(board, ann, "score")
    assert board.game.scores == (0, 0)


def test_phone_gets_term_of_console_run_only_if_oled_fails(board, guests):
    ann = guests[0]
    board.press_button(RED)
    assert "secret" not in ann.page
    board.daemon.engine = board.daemon.engine.with_status(absent_parts=frozenset({faults.OLED}))
    board.advance_clock(1)
    assert ann.page["secret"]["text"] == get_current_text(board)
    assert "Secret" not in str(board.view)


def test_tap_aimed_at_previous_term_is_dropped(board, guests):
    ann, bob, *_others = guests
    send_action(board, ann, "start")
    state_version = ann.page["state_version"]
    send_action(board, bob, "foul")
    reply = ann.send_request(
        {"type": "action", "action_id": "guess", "state_version": state_version}
    )
    assert (reply["status"], get_screen(board).state.run.guessed) == ("stale", ())


def test_presenter_without_phone_borrows_one(board, party):
    ann = party.create_guest("Ann", BLUE)
    start_game(board)
    board.turn_dial(1)
    send_action(board, ann, "lend")
    assert ann.page["role"] == "Player 2 presents with this phone"
    board.press_button(BACK)
    assert "secret" not in ann.page
    board.press_button(RED)
    assert board.view.oled_view.picture.text == get_current_text(board)


class BrowserTable:
    """Plays runs on phones, and checks and saves each phase's pages once."""

    def __init__(self, party, tv, output_directory):
        self.party, self.board, self.tv = party, party.board, tv
        self.output_directory = output_directory

    def tap_button(self, phone, action_id):
        state_version = get_screen(self.board).state_version
        phone.locator(f'#stage [data-key="{action_id}"]').click()
        self.party.wait_until(lambda: get_screen(self.board).state_version != state_version)
        self.board.advance_clock(0.5)

    def check_pages(self, phase, phone):
        if (self.output_directory / f"tv-{phase}.png").exists():
            return
        self.party.pages[:] = [self.tv, phone]
        self.party.wait_until_idle()
        for kind, page in (("tv", self.tv), ("phone", phone)):
            page.screenshot(path=self.output_directory / f"{kind}-{phase}.png")
            assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")

    def draw_stroke(self, phone):
        box = phone.locator(".pad .sheet").bounding_box()
        phone.mouse.move(box["x"] + 30, box["y"] + 30)
        phone.mouse.down()
        phone.mouse.move(box["x"] + 150, box["y"] + 120)
        phone.mouse.up()
        self.tv.locator(".has-drawing").wait_for()
        self.check_pages("drawing", phone)

    def play_run(self, phone, term_count):
        """Tap for the first term. The others are credited with red, which has no tap guard."""
        board = self.board
        self.tap_button(phone, "start")
        phone.locator(".secret", has_text=get_current_text(board)).wait_for()
        self.check_pages("running", phone)
        if board.game.round == 4:
            self.draw_stroke(phone)
        self.tap_button(phone, "guess")
        for _ in range(term_count - 1):
            board.press_button(RED)
        if board.screen_name == "RunningScreen":
            board.advance_clock(get_screen(board).ends_at - board.now + 0.5)
        self.check_pages("review", phone)
        self.tap_button(phone, "score")


def test_nine_people_play_four_rounds_in_browser(board, party, browser, tmp_path):
    table, phones = BrowserTable(party, party.open_tv(browser, SMALL_TV), tmp_path), {}
    for index, name in enumerate(NAMES):
        text = f"{name}'s dancing shoes"
        party.pages.clear()  # joining then waits only for the new page
        if name in NAMES[-BROWSER_COUNT:]:  # the last guest presents in the drawing round
            phones[name] = party.open_phone(browser, name, index % 3, SMALL_PHONE)
            phones[name].locator("#term").fill(text)
            phones[name].locator("#term").press("Enter")
            phones[name].locator("#own-terms li").wait_for()
        else:
            party.create_guest(name, index % 3).send_command({"type": "add_term", "text": text})
    start_game(board, rounds=4)
    last_phone = phones[NAMES[-1]]
    table.check_pages("ready", last_phone)
    presenter_names = []
    while board.game.turn is not None:
        presenter_names.append(get_screen(board).get_presenter_name(board.daemon.engine.context))
        term_count = min(len(board.game.bowl), 4)
        if phone := phones.get(presenter_names[-1]):
            table.play_run(phone, term_count)
        else:
            play_run(board, term_count)
        if board.game.run_count == 1:
            assert find_accessibility_violations(last_phone) == []

    last_phone.locator(".award").first.wait_for()
    table.check_pages("won", last_phone)
    assert set(presenter_names) == set(NAMES)
    assert sum(board.game.scores) == 48
    assert last_phone.locator(".award").count() == len(NAMES)
    assert party.console_errors == []
