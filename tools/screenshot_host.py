"""Regenerate docs/images/host*.png from the real page: `python -m tools.screenshot_host`."""

import io
import tempfile
from pathlib import Path

from PIL import Image

from tests.board import BoardHarness
from tests.web.browser import launch_chromium
from tests.web.host.helpers import open_host_page, tap_controls
from tests.web.party.harness import PartyHarness

IMAGE_DIRECTORY = Path(__file__).parent.parent / "docs" / "images"
WORD_LIST = (
    "Word;Mode\nferry queue;mime\nwet tent;draw\nmap fight;explain\nWet tent;draw\nsunburn;mime"
)


def main() -> None:
    with (
        tempfile.TemporaryDirectory() as directory,
        BoardHarness(Path(directory)) as board,
        launch_chromium() as browser,
        PartyHarness(board.power_on()) as party,
    ):
        page = open_host_page(party, browser, {"viewport": {"width": 1280, "height": 720}})

        def save_screenshot(name: str) -> None:
            page.locator("#notification p").wait_for(state="detached")
            screenshot = Image.open(io.BytesIO(page.screenshot(full_page=True)))
            screenshot.save(IMAGE_DIRECTORY / f"{name}.png", optimize=True)

        page.get_by_role("link", name="Track").click()
        page.get_by_text("What is on space 1?").wait_for()
        page.keyboard.type("1214131")
        save_screenshot("host-track")

        page.get_by_role("link", name="Decks").click()
        page.get_by_label("Paste a list").fill(WORD_LIST)
        page.get_by_label("Deck name").fill("Our holiday")
        page.get_by_text("Our holiday: 4 terms").wait_for()
        save_screenshot("host-decks")
        page.get_by_role("button", name="Add the deck").click()

        page.get_by_role("link", name="Game").click()
        tap_controls(page, "Activity", "Cards", "Our holiday", "Done", "Line-up", "4 teams")
        for colour, name in (("Blue", "Night Owls"), ("Orange", "The Aunts")):
            page.get_by_label(f"Name for {colour}").fill(name)
        page.keyboard.press("Enter")
        page.get_by_text("Saved.").wait_for()
        save_screenshot("host")


if __name__ == "__main__":
    main()
