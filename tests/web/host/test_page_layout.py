"""On a narrow phone, no word on the host's page is split or sticks out of its box."""

from playwright.sync_api import expect

from firmware_host.games import registry
from firmware_host.locales import LANGUAGES
from tests.board import BLUE, ORANGE
from tests.web.browser import PHONE
from tests.web.host.helpers import OPT_IN, UNLOCK_MENU_PATH, open_host_page, tap_controls
from tests.web.host.installed import HOTSPOT
from tests.web.party.harness import TIMEOUT_SECONDS

VIEWPORT_WIDTHS = (320, 390)
# For each tab, an element that exists once its content has loaded.
LOADED_SELECTORS = {
    "game": "#remote button",
    "track": "#kinds button",
    "decks": "#deck-list li",
    "history": "#games summary",
    "table": "#guests select",
    "system": "#findings li",
}
# The tab and the button of each dialog.
DIALOG_BUTTONS = (
    ("table", "#guests button"),
    ("table", "#reset-party"),
    ("table", "#approval-requests button"),
    ("system", "#download"),
    ("system", "#power-off"),
)

_FIND_BROKEN_WORDS_SCRIPT = r"""() => {
  const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  const range = new Range();
  const words = document.documentElement.scrollWidth > innerWidth ? ["the page overflows"] : [];
  while (walker.nextNode()) {
    const [node, parent] = [walker.currentNode, walker.currentNode.parentElement];
    if (parent.closest(".unseen, svg, option") || !parent.checkVisibility()) continue;
    const box = parent.closest("button, a, td, th, label, .panel, body").getBoundingClientRect();
    for (const match of node.data.matchAll(/\p{L}{2,}/gu)) {
      range.setStart(node, match.index);
      range.setEnd(node, match.index + match[0].length);
      const { left, right } = range.getBoundingClientRect();
      const lineCount = new Set([...range.getClientRects()].map(({ top }) => top)).size;
      if (lineCount > 1 || left < box.left - 1 || right > box.right + 1) words.push(match[0]);
    }
  }
  return words;
}"""

expect.set_options(timeout=TIMEOUT_SECONDS * 1000)


def find_broken_words(page, *case):
    """Return the broken words by `(*case, viewport width)`."""
    broken_words = {}
    for width in VIEWPORT_WIDTHS:
        page.set_viewport_size({"width": width, "height": 700})
        if words := page.evaluate(_FIND_BROKEN_WORDS_SCRIPT):
            broken_words[*case, width] = words
    return broken_words


def iter_languages(page):
    """Select each language in `page`, English last, and yield it once it is rendered."""
    for language in reversed(LANGUAGES):
        previous_text = page.locator("#remote").text_content()
        page.locator("#language").select_option(language)
        expect(page.locator("#remote")).not_to_have_text(previous_text)
        yield language


def test_no_word_is_split_in_any_tab_or_language(installed, browser):
    board, party, broken_words = installed.board, installed.party, {}

    def open_tab(name):
        page.locator(f'nav [href="#{name}"]').click()
        page.locator(LOADED_SELECTORS[name]).first.wait_for()

    installed.set_system_status(HOTSPOT)
    party.create_guest("Maximiliane", BLUE)
    party.create_guest("Konstantinos", ORANGE)
    board.start_game()
    for team in (BLUE, ORANGE):
        board.play_turn(team)
    board.start_game()
    page = open_host_page(party, browser, PHONE | {"device_scale_factor": 1})
    party.create_anonymous_client().join_party().connect_socket().send_command(
        {"type": "assume_identity", "name": "Maximiliane"}
    )
    open_tab("table")
    page.locator("#new-guest").fill("Wilhelmina")
    page.keyboard.press("Enter")
    open_tab("decks")
    page.locator("#import summary").click()
    page.locator("#pasted").fill("Wort;Art\nGeschwindigkeit;draw\nGeschwindigkeit;draw\nnewt;sing")

    for language in iter_languages(page):
        for name in LOADED_SELECTORS:
            open_tab(name)
            if name == "history":
                page.locator("#games summary").first.click()
                page.locator("#games table").wait_for()
            elif name == "decks":
                page.locator("#add-deck:enabled").wait_for()
            broken_words |= find_broken_words(page, language, name)
        for name, button_selector in DIALOG_BUTTONS:
            open_tab(name)
            page.locator(button_selector).first.click()
            page.locator("dialog[open]").wait_for()
            broken_words |= find_broken_words(page, language, button_selector)
            page.keyboard.press("Escape")
        # Its button is shown only on a board without a red button.
        page.locator("#code-dialog").evaluate("(dialog) => dialog.showModal()")
        broken_words |= find_broken_words(page, language, "#code-dialog")
        page.keyboard.press("Escape")
    assert broken_words == {}


def test_no_word_is_split_in_panel_of_any_game_or_language(board, party, browser):
    page, broken_words = open_host_page(party, browser, PHONE | {"device_scale_factor": 1}), {}
    for game in registry.GAMES:
        if game.adult and not board.daemon.engine.context.unlocked:
            board.select_from_menu(*UNLOCK_MENU_PATH)
        tap_controls(page, game.title, *[OPT_IN] * game.adult)
        for language in iter_languages(page):
            broken_words |= find_broken_words(page, language, game.name, "set-up")
        tap_controls(page, "Start the game")
        while page.locator("#remote canvas").is_visible():  # a lesson
            tap_controls(page, "Red button")
        for language in iter_languages(page):
            broken_words |= find_broken_words(page, language, game.name, "game")
        tap_controls(page, "End the game", "Yes")
    assert broken_words == {}
