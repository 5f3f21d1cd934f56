"""Reading languages, a child's age and the difficulty, from phones and the host's page."""

from tests.board import BLUE, ORANGE
from tests.web.host.helpers import HostClient, open_host_page
from tests.web.party.harness import find_accessibility_violations


def get_first_person(board):
    return board.daemon.engine.context.party.people.members[0]


def test_phone_sets_only_own_extra_languages(board, party):
    ann, bob = party.create_guest("Ann", BLUE), party.create_guest("Bob", ORANGE)
    message = {"type": "set_extra_languages", "languages": ["fr", "de"]}
    assert "host" in bob.send_command(message | {"person_id": get_first_person(board).id})
    assert not ann.send_command(message)
    party.cut_power()
    assert get_first_person(board).extra_languages == ("de", "fr")


def test_presenter_and_host_pick_difficulty(board, party):
    ann, bob = party.create_guest("Ann", BLUE), party.create_guest("Bob", ORANGE)
    host = HostClient(party)
    assert host.request_host_role()
    board.start_game(pick_difficulty=True)
    bob.wait_for_sync()
    assert bob.page["actions"] == []
    ann.send_action("difficulty:2")
    assert board.game.difficulty == 2
    board.start_game(pick_difficulty=True)
    host.tap_controls("Hard")
    assert board.game.difficulty == 3


def test_pages_set_extra_languages_and_age(board, party, browser):
    phone = party.open_phone(browser, "Mia", BLUE)
    phone.get_by_text("I also read cards in").click()
    phone.get_by_role("checkbox", name="Deutsch").check()
    host = open_host_page(party, browser)
    host.get_by_role("link", name="Table").click()
    host.get_by_text("Also reads cards in: Deutsch").click()
    host.get_by_role("checkbox", name="Svenska").check()
    host.get_by_label("Cards for Mia").select_option("child")
    host.get_by_label("Age of Mia").select_option("9")
    party.wait_until(lambda: get_first_person(board).age == 9)
    phone.get_by_text("I also read cards in: Deutsch, Svenska").wait_for()
    assert find_accessibility_violations(phone) == []
    assert party.console_errors == []
