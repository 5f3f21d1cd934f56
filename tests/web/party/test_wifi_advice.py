"""The TV and the OLED say which Wi-Fi to be on, and how to stay on the hotspot."""

import pytest
from playwright.sync_api import expect

from firmware_host.appliance.client import SystemStatus
from firmware_host.engine.screens.welcome import HOTSPOT_ADVICE, SmallTextView
from tests.board import BACK, RED
from tests.web.host.installed import HOTSPOT, InstalledBoard

TV = {"viewport": {"width": 960, "height": 540}}


@pytest.fixture
def installed():
    with InstalledBoard() as installed:
        yield installed


def test_oled_advises_to_stay_on_hotspot_after_its_qr_code(installed):
    installed.set_system_status(HOTSPOT)
    assert installed.board.view.oled_view.picture.name == HOTSPOT.network
    installed.board.press_button(RED)
    assert installed.board.view.oled_view.picture == SmallTextView(HOTSPOT_ADVICE)


def test_tv_names_wifi_or_advises_to_stay_on_hotspot(installed, browser):
    tv = installed.party.open_tv(browser, TV)
    expect(tv.locator("#network-hint")).to_have_text("Use the same Wi-Fi as the board")
    installed.set_system_status(SystemStatus("wifi", "Home"))
    expect(tv.locator("#network-hint")).to_have_text("Wi-Fi: Home")
    installed.board.select_from_menu("Language", "Deutsch")
    installed.set_system_status(SystemStatus("wifi", "W" * 32))
    expect(tv.locator("#network-hint")).to_contain_text("WLAN: WWW")
    expect(tv.locator("#sound")).to_be_in_viewport(ratio=1)
    installed.board.select_from_menu("Sprache", "English")
    installed.set_system_status(HOTSPOT)
    expect(tv.locator("#wifi")).to_contain_text(HOTSPOT_ADVICE)
    expect(tv.locator("#network-hint")).to_be_hidden()


def test_wifi_hint_fits_tv_during_lesson(installed, browser):
    tv = installed.party.open_tv(browser, TV)
    installed.board.select_from_menu("Language", "Deutsch")
    installed.board.press_button(BACK)
    installed.board.select_rows("Activity", "So geht's")
    tv.locator("#lesson").wait_for()
    tv.wait_for_function(
        "(hint) => hint.scrollWidth <= hint.clientWidth + 1",
        arg=tv.locator("#network-hint").element_handle(),
    )
