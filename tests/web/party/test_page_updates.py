"""In Chromium: an update never disturbs a field, a picker or a press."""

from dataclasses import replace

import pytest
from playwright.sync_api import expect

from firmware_host.locales import load_catalogue
from firmware_host.rules.activity import Mode
from tests.board import BLUE, ORANGE, RED
from tests.web.party.test_taps import advance_phone_clock, get_centre, open_paused_phone, tap_at
from tests.web.party.turn_helpers import OPEN_SPACE

# `renderForm(keys, value)` renders one row per key, with a text field, a select and a button.
_DEFINE_FORM_SCRIPT = """async () => {
  const { html } = await import("/static/dom.js");
  const { render, resetFields } = await import("/static/render.js");
  const form = html("div", { id: "form" });
  document.querySelector("main").prepend(form);
  window.clicks = [];
  window.resetForm = () => resetFields(form);
  window.renderForm = (keys, value) => render(form, ...keys.map((key) => {
    const input = Object.assign(html("input", { id: `input-${key}` }), { value });
    const options = ["x", "y", "z"].map((option) => html("option", {}, option));
    const select = Object.assign(html("select", { id: `select-${key}` }, ...options), { value });
    const button = html("button", { id: `button-${key}`, "data-key": key }, value);
    button.onclick = () => clicks.push(key + value);
    return html("p", { "data-key": key }, button, input, select);
  }));
  renderForm(["a", "b"], "x");
}"""


@pytest.fixture
def form_page(party, browser):
    page = party.open_phone(browser, "Ann", BLUE)
    page.evaluate(_DEFINE_FORM_SCRIPT)
    return page


def test_render_keeps_focus_and_typed_text_when_rows_are_reordered(form_page):
    form_page.locator("#input-b").fill("typed")
    form_page.evaluate('renderForm(["c", "b", "a"], "y")')
    form_page.keyboard.type("!")
    assert [field.input_value() for field in form_page.locator("#form input").all()] == [
        "y",
        "typed!",
        "y",
    ]
    form_page.locator("#select-a").select_option("z")
    form_page.evaluate('renderForm(["a"], "y")')
    expect(form_page.locator("#select-a")).to_have_value("z")
    form_page.evaluate("resetForm()")
    expect(form_page.locator("#select-a")).to_have_value("y")


def test_render_keeps_press_and_open_picker(form_page):
    form_page.locator("#button-a").hover()
    form_page.mouse.down()
    form_page.evaluate('renderForm(["a", "c"], "y")')
    form_page.mouse.up()
    assert form_page.evaluate("clicks") == ["ay"]
    form_page.locator("#select-a").click()
    expect(form_page.locator("#select-a:open")).to_have_count(1)
    form_page.evaluate('renderForm(["a", "b"], "y")')
    assert form_page.locator("#select-a:open").count() == 1


def test_term_form_stays_open_during_typing(board, party, browser):
    ann = party.open_phone(browser, "Ann", BLUE)
    ann.locator("#term").press_sequentially("snow")
    board.start_game()
    party.wait_until_idle()
    ann.keyboard.type("man")
    expect(ann.locator("#term")).to_have_value("snowman")
    ann.keyboard.press("Enter")
    expect(ann.locator("#term-count")).to_have_text("1/5")
    expect(ann.locator("#terms")).to_be_hidden()


def test_typed_text_survives_disconnect_and_language_change(board, party, browser):
    ann = party.open_phone(browser, "Ann", BLUE)
    board.start_game()
    ann.locator("#me").click()
    ann.locator("#name").fill("Annika")
    ann.locator("#term").press_sequentially("snow")
    with ann.expect_websocket():
        party.disconnect_guest("Ann")
    party.wait_until_idle()
    ann.keyboard.type("man")
    with ann.expect_websocket():
        ann.locator("#language").select_option("de")
    party.wait_until_idle()
    expect(ann.get_by_label(load_catalogue("de").pgettext("page", "Your name"))).to_have_value(
        "Annika"
    )
    expect(ann.locator("#seats")).to_contain_text("Blau")
    expect(ann.locator("#term")).to_have_value("snowman")
    expect(ann.locator("#term")).to_be_visible()
    assert party.console_errors == []


def test_tv_changes_language_without_reload(board, party, browser):
    tv = party.open_tv(browser)
    tv.evaluate("window.isFirstLoad = true")
    board.select_from_menu("Language", "Deutsch")
    catalogue = load_catalogue("de")
    expect(tv.locator("#how > b")).to_have_text(catalogue.pgettext("page", "Scan to join"))
    expect(tv.locator("#seats p").first).to_have_text(catalogue.pgettext("script", "Free"))
    assert "Scan to join" not in tv.inner_text("body")
    assert tv.evaluate("[window.isFirstLoad, document.documentElement.lang]") == [True, "de"]


def set_card_mode(board, mode):
    engine = board.daemon.engine
    turn = engine.screen.turn
    turn = turn._replace(mode=mode, card=(turn.term._replace(mode=mode),))
    board.daemon.engine = engine.apply_transition(replace(engine.screen, turn=turn))


def test_dot_on_pad_after_buzz_selects_no_verdict(board, party, browser):
    ann = open_paused_phone(party, browser, "Ann", BLUE)
    board.start_game(positions=[OPEN_SPACE, 0, 0, 0], teams=4)
    board.prepare_turn()
    set_card_mode(board, Mode.DRAW)
    board.press_button(RED)
    advance_phone_clock(party, ann, 2)
    pad_box = ann.locator(".pad .sheet").bounding_box()
    board.press_button(ORANGE)
    advance_phone_clock(party, ann, 0.3)
    centres = [get_centre(button) for button in ann.locator('[data-key^="team"]').all()]
    pad_points = [(x, y) for x, y in centres if 0 < y - pad_box["y"] < pad_box["height"] - 10]
    assert pad_points
    for point in pad_points:
        assert tap_at(party, ann, point)
        assert board.screen_name == "VerdictScreen"
    advance_phone_clock(party, ann, 1)
    tap_at(party, ann, pad_points[0])
    assert board.screen_name != "VerdictScreen"
