"""The System section of the host's page."""

import pytest

from tests.web.browser import PHONE
from tests.web.host.helpers import open_host_page
from tests.web.host.installed import HOTSPOT
from tests.web.party.harness import find_accessibility_violations

SYSTEM_PATHS = ("wifi", "restore")


def test_laptop_offers_no_appliance_features(board, host):
    system = dict(host.state["system"])
    assert not any([*system.pop("capabilities").values(), *system.values()])
    assert "Only an installed board" in host.send_command("power_off")
    assert host.send_command("request_flash")
    assert all(host.post_json(path, name="Home") for path in SYSTEM_PATHS)
    assert host.fetch_api("doctor")[0] == 422
    assert not board.daemon.powering_off


def test_guest_is_forbidden_on_system_routes(installed):
    guest = installed.party.create_anonymous_client().join_party()
    for path in SYSTEM_PATHS:
        assert guest.fetch_path("POST", f"/host/api/{path}", json={})[0] == 403
    for path in ("doctor", "backup"):
        assert guest.fetch_path("GET", f"/host/api/{path}")[0] == 403


def test_root_wifi_error_is_returned_to_host(installed, installed_host):
    installed.set_system_status(HOTSPOT)
    installed.root_error = "this board was installed without --hotspot"
    assert (
        installed_host.post_json("wifi", name="Home", password="long enough")
        == installed.root_error
    )


@pytest.mark.parametrize("body", [{}, {"name": None}, {"name": "Home", "password": 12345678}])
def test_malformed_wifi_request_is_not_sent_to_root(installed, installed_host, body):
    installed.set_system_status(HOTSPOT)
    assert installed_host.post_json("wifi", **body)
    assert installed.root_requests == []


def test_power_off_preserves_game(installed, installed_host):
    board = installed.board
    board.start_game(positions=[3, 5])
    assert installed_host.send_command("power_off") == ""
    board.advance_clock(0.1)
    assert board.daemon.powering_off
    assert board.is_text_displayed("Good night")
    assert board.load_record().header["positions"] == [3, 5]


def test_page_shows_doctor_findings_and_sets_wifi(installed, browser):
    installed.set_system_status(HOTSPOT)
    installed.config.write_text("[strip]\nbrightnes = 1\nfitted = false")
    page = open_host_page(installed.party, browser, PHONE)
    page.get_by_role("link", name="System").click()
    page.locator("#findings li").first.get_by_text("brightnes").wait_for()
    assert page.get_by_text("its own hotspot, partyboard-mwmw").is_visible()
    assert find_accessibility_violations(page) == []

    page.get_by_label("Name of your Wi-Fi").fill("Home")
    page.get_by_label("Password").fill('p"ss word')
    page.get_by_label("Country").fill("se")
    page.get_by_role("button", name="Join this Wi-Fi").click()
    page.get_by_role("button", name="Change the Wi-Fi").click()
    page.get_by_text("Saved. Join Home too").wait_for()
    assert installed.root_requests == [
        {"request": "set_wifi", "name": "Home", "password": 'p"ss word', "country": "se"}
    ]
    assert installed.party.console_errors == []
