"""Every game's layout on the smallest phone in both orientations, and on a TV with long texts."""

import pytest

from firmware_host.decks.cards import Term
from firmware_host.engine.journal_entries import SettingChanged
from firmware_host.games.polka.screens.timer import LEAD_IN_SECONDS
from firmware_host.rules import polka
from tests.board import BLUE, ORANGE, RED
from tests.games.polka import helpers as dots
from tests.games.statues.helpers import start_game_with_hands
from tests.games.tickle import helpers as tickle
from tests.web.host.helpers import open_host_page
from tests.web.party.turn_helpers import DRAWING_SPACE, EXPLAINING_SPACE, OPEN_SPACE, set_card_term

VIEWPORT_SIZES = [(320, 568), (568, 320), (360, 640), (390, 720), (844, 390)]
PHONE = {"viewport": {"width": 320, "height": 568}, "has_touch": True, "reduced_motion": "reduce"}
TV = {"viewport": {"width": 960, "height": 540}, "reduced_motion": "reduce"}
WIDEST_NAMES = "W" * 12, "M" * 12
LONG_TERM = Term(" ".join(["Wonderful marmalade"] * 10), definition="Something to spread. " * 10)

_FIND_UNREACHABLE_SCRIPT = """(selector) => {
  const targets = [...document.querySelectorAll(selector)].filter((element) =>
    element.checkVisibility());
  const isUnreachable = (element) => {
    const { left, top, right, bottom } = element.getBoundingClientRect();
    const isInside =
      left >= -1 && top >= -1 && right <= innerWidth + 1 && bottom <= innerHeight + 1;
    const topElement = document.elementFromPoint((left + right) / 2, (top + bottom) / 2);
    return !isInside || !element.contains(topElement);
  };
  return [
    ...(targets.length ? [] : [`no ${selector}`]),
    ...(document.documentElement.scrollWidth > innerWidth ? ["horizontal overflow"] : []),
    ...targets.filter(isUnreachable).map((element) => element.textContent || element.tagName),
  ];
}"""
_FIND_CLIPPED_SCRIPT = """() => [...document.querySelectorAll("main *")].filter((element) => {
  if (!element.checkVisibility() || element.closest("svg, .unseen")) return false;
  if (!element.textContent.trim()) return false;
  const { left, top, right, bottom } = element.getBoundingClientRect();
  const isConstrained = element.dataset.fit || getComputedStyle(element).overflow === "hidden";
  const overflowsY =
    element.dataset.fit !== "width" && element.scrollHeight > element.clientHeight + 1;
  const isOutside = left < -1 || top < -1 || right > innerWidth + 1 || bottom > innerHeight + 1;
  const overflowsX = element.scrollWidth > element.clientWidth + 1;
  return isOutside || (isConstrained && (overflowsY || overflowsX));
}).map((element) => element.textContent)"""
_COUNT_OVERLAPS_SCRIPT = """([cover, selector]) => {
  const a = document.querySelector(cover).getBoundingClientRect();
  return [...document.querySelectorAll(selector)].filter((element) => {
    const b = element.getBoundingClientRect();
    return a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
  }).length;
}"""


def assert_reachable(party, phone, selector="#stage button"):
    """Assert that `selector` is inside the viewport and uncovered at every viewport size."""
    party.wait_until_idle()
    for width, height in VIEWPORT_SIZES:
        phone.set_viewport_size({"width": width, "height": height})
        assert phone.evaluate(_FIND_UNREACHABLE_SCRIPT, selector) == [], f"at {width}×{height}"


def assert_not_clipped(party, tv):
    party.wait_until_idle()
    assert tv.evaluate(_FIND_CLIPPED_SCRIPT) == []


@pytest.fixture
def tv(party, browser):
    return party.open_tv(browser, TV)


def test_activity_layout(board, party, browser, tv):
    engine = board.daemon.engine
    board.daemon.engine = engine.apply_transition(
        engine.screen.with_effects(SettingChanged("team_names", WIDEST_NAMES))
    )
    ann = party.open_phone(browser, WIDEST_NAMES[1], BLUE, PHONE)
    bob = party.open_phone(browser, "Bob", ORANGE, PHONE)
    assert_not_clipped(party, tv)
    board.start_game(positions=[OPEN_SPACE, DRAWING_SPACE, 0, 0], teams=4, minutes=45)
    for step in (
        board.prepare_turn,
        lambda: board.press_button(RED),
        lambda: board.press_button(ORANGE),
    ):
        step()
        assert_reachable(party, ann)
        assert_not_clipped(party, tv)
        if board.screen_name == "RunningScreen":
            assert_reachable(party, bob)

    board.start_game(positions=[DRAWING_SPACE, 0])
    board.prepare_turn()
    board.press_button(RED)
    assert_reachable(party, ann, "#stage button, .sheet")

    board.start_game(positions=[EXPLAINING_SPACE, 0])
    board.prepare_turn()
    set_card_term(board, LONG_TERM)
    board.play_turn(BLUE)
    assert_reachable(party, ann)
    assert_not_clipped(party, tv)
    assert tv.inner_text(".term") == LONG_TERM.text
    font_size = tv.evaluate(
        "parseFloat(getComputedStyle(document.querySelector('.term')).fontSize)"
    )
    assert font_size >= TV["viewport"]["height"] / 36

    board.start_game(positions=[32, 0])
    board.play_turn(BLUE)
    board.press_button(RED)
    assert_not_clipped(party, tv)
    assert tv.inner_text(".winner .name") == f"{WIDEST_NAMES[0]} wins!"


def test_lost_statues_layout(board, party, browser, tv):
    hand = [f"{god} piece {size}" for god in ("Ares", "Hermes") for size in range(1, 7)]
    start_game_with_hands(
        board, "Ares statue", hand, ["zeus"], *[["Apollo statue"]] * 4, forfeit=True
    )
    ann = party.open_phone(browser, WIDEST_NAMES[0], 0, PHONE)
    assert_reachable(party, ann, ".dock button")
    assert_not_clipped(party, tv)
    ann.locator(".shout").tap()
    ann.locator(".moves button").tap()
    assert_not_clipped(party, tv)
    assert WIDEST_NAMES[0] in tv.inner_text(".banner")
    assert (
        tv.evaluate(
            _COUNT_OVERLAPS_SCRIPT, [".banner p", ".playing-card, .players li, .latest, #corner"]
        )
        == 0
    )


def test_red_polka_dots_layout(board, party, browser, tv):
    dots.write_labels(board, dots.LONG_LABELS)
    dots.start_game(board, dots.make_legal_move_predicate(polka.PlaySet), players=8, labels=True)
    ann = dots.join_before_first_move(
        board, party.open_phone, browser, WIDEST_NAMES[0], dots.get_game(board).turn, PHONE
    )
    party.wait_until_idle()
    assert WIDEST_NAMES[0] in tv.inner_text("#news")
    assert tv.evaluate(_COUNT_OVERLAPS_SCRIPT, ["#news", ".player, .scene"]) == 0
    assert_reachable(party, ann, ".dock button")
    ann.get_by_role("button", name="Play rung").first.tap()
    assert_reachable(party, ann, ".dock button, .dock p")
    assert_not_clipped(party, tv)
    ann.get_by_role("button", name="Leave the game").tap()
    assert_reachable(party, ann, ".dock button, .dock p")
    board.advance_clock(0.5)
    board.press_button(RED)
    dots.confirm_consent(board)
    dots.confirm_consent(board)
    board.advance_clock(LEAD_IN_SECONDS + 1)
    assert board.screen_name == "SetTimerScreen"
    ann.mouse.wheel(0, 5000)
    assert_reachable(party, ann, ".dock button, .dock p")
    assert_not_clipped(party, tv)


def test_tickling_contest_layout(board, party, browser, tv):
    tickle.start_game(board)
    ann = party.open_phone(browser, "Ann", 0, PHONE)
    assert_reachable(party, ann, "#stage button, .map")
    assert_not_clipped(party, tv)


def test_join_and_host_pages_have_no_horizontal_scroll(party, browser):
    join_page = party.open_page(browser, "/join", PHONE)
    host = open_host_page(party, browser, PHONE)
    assert_reachable(party, join_page, '#name, #seats [data-key="0"]')
    assert_reachable(party, host, "#own-seat, nav a")
