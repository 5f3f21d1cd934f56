"""Picture cards on phones, the TV and the host's page."""

from playwright.sync_api import expect

from firmware_host.rules.activity import DEFAULT_TRACK, Space
from tests.board import BLUE, ORANGE, RED
from tests.web.host.helpers import HostClient, open_host_page
from tests.web.party.harness import find_accessibility_violations

CLOSED = DEFAULT_TRACK.index(Space.RED) + 1


def get_button_keys(guest):
    guest.wait_for_sync()
    return [action["id"] for action in guest.page["actions"] if action["style"] != "custom"]


def test_pictures_are_offered_if_deck_lacks_guest_language(board, party):
    ann, host = party.create_guest("Ann", BLUE), HostClient(party)
    assert host.request_host_role()
    board.start_game(positions=[CLOSED, CLOSED])
    assert "pictures" not in get_button_keys(ann)
    person_id = board.daemon.engine.context.party.people.members[0].id
    assert host.send_command("set_language", person_id=person_id, language="sv") == ""
    board.prepare_turn()
    assert "pictures" in get_button_keys(ann)
    ann.send_action("pictures")
    board.prepare_turn()
    assert (bool(board.term.picture), board.game.timer) == (True, 60)
    assert "/pictures/" not in ann.received
    assert "$.body.card_type" in host.send_command("set_card_type", id=person_id, card_type=[])


def test_pages_show_picture_for_guest_marked_as_child(board, party, browser):
    phone, tv = party.open_phone(browser, "Mia", BLUE), party.open_tv(browser)
    party.create_guest("Bob", ORANGE)
    host = open_host_page(party, browser)
    host.get_by_role("link", name="Table").click()
    host.get_by_label("Cards for Mia").select_option("child")
    party.wait_until(lambda: board.daemon.engine.context.party.people.children)
    board.start_game(positions=[CLOSED, CLOSED])
    phone.locator(".back").hover()
    phone.mouse.down()
    expect(phone.locator(".face-up .picture")).to_have_js_property("naturalWidth", 136)
    expect(tv.locator(".picture")).to_have_count(0)
    phone.mouse.up()
    for button in (RED, BLUE, RED):
        board.press_button(button)
    expect(tv.locator(".picture")).to_have_js_property("naturalWidth", 136)
    assert find_accessibility_violations(phone) == []
    assert party.console_errors == []
