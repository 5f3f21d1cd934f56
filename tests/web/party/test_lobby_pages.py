"""The lobby in a browser: watching, reclaiming a name, opting in, and the host's line-up."""

from tests.board import BLUE, RED
from tests.games.polka import helpers as polka
from tests.games.statues.helpers import start_game
from tests.web.host.helpers import open_host_page
from tests.web.party.harness import find_accessibility_violations
from tests.web.party.turn_helpers import DRAWING_SPACE

SMALL_PHONE = {"viewport": {"width": 320, "height": 568}, "reduced_motion": "reduce"}


def click_button(page, name):
    page.get_by_role("button", name=name).click()


def watch_adult_game(page, game):
    click_button(page, "I am 18 or over")
    page.locator("#opt-in").wait_for(state="hidden")
    click_button(page, "Just watch")
    page.locator(f".game-{game} .players").last.wait_for()


def test_guest_reclaims_name_watches_and_opts_in(board, party, browser):
    old_phone = party.open_phone(browser, "Ann", BLUE, SMALL_PHONE)
    new_phone = party.open_page(browser, f"/J/{party.code}", SMALL_PHONE)
    new_phone.locator("#name").fill("ann")
    click_button(new_phone, "Orange")
    click_button(new_phone, "I am Ann")
    new_phone.get_by_text("Waiting for a yes from Ann").first.wait_for()
    click_button(old_phone, "Allow…")
    click_button(old_phone, "Yes, allow")
    new_phone.get_by_role("button", name="Ann · Blue").wait_for()

    old_phone.locator("#name").fill("Wes")
    click_button(old_phone, "Just watch")
    old_phone.get_by_role("button", name="Wes · Watching").wait_for()
    board.start_game(positions=[DRAWING_SPACE, 0])
    old_phone.get_by_text("Ann presents").first.wait_for()

    board.select_from_menu("End the game")
    board.press_button(RED)
    polka.open_setup(board)
    click_button(new_phone, "I am 18 or over")
    new_phone.locator("#sides").get_by_role("button", name="Pink").click()
    new_phone.locator('#sides [aria-pressed="true"]').wait_for()
    polka.start_from_setup(board)
    new_phone.get_by_role("button", name="Leave the game").wait_for()
    assert new_phone.locator("#me .badge").get_attribute("data-seat") == "3"
    offer = old_phone.inner_text("#invited")
    assert "polka" not in old_phone.content().replace(offer, "").lower()

    watch_adult_game(old_phone, "polka")
    start_game(board)
    watch_adult_game(old_phone, "statues")
    assert not party.console_errors
    assert not find_accessibility_violations(new_phone)


def test_host_edits_line_up(board, party, browser):
    ann = party.create_guest("Ann", BLUE)
    page = open_host_page(party, browser, SMALL_PHONE)
    page.get_by_role("link", name="Table").click()
    for name in ("Gran", "<i>Tim"):
        page.get_by_label("Somebody without a phone").fill(name)
        page.keyboard.press("Enter")
        page.get_by_label(f"Team of {name}").wait_for()
    page.get_by_label("Team of Ann").select_option("Watches")
    page.get_by_text("Ann has moved.").wait_for()
    lobby = ann.wait_for_sync()["party"]
    assert [seat["member_names"] for seat in lobby["seats"]] == [["<i>Tim"], ["Gran"], [], []]
    assert lobby["spectator_names"] == ["Ann"]

    gran = party.create_anonymous_client().join_party().connect_socket()
    gran.send_command({"type": "assume_identity", "name": "Gran"})
    page.get_by_role("button", name="Allow A new").wait_for()
    click_button(page, "Allow A new phone")
    page.locator("#confirm").click()
    page.get_by_text("Allowed.").wait_for()
    assert gran.wait_for_sync()["identity"]["name"] == "Gran"
    assert not party.console_errors
    assert not find_accessibility_violations(page)
