"""Regenerate docs/images/simulator.png: `python -m tools.screenshot_simulator`."""

import io
import tempfile
import time
from pathlib import Path

from PIL import Image

from tests.board import BoardHarness
from tests.web.browser import launch_chromium
from tests.web.simulator.process import Players, Simulator

OUTPUT_PATH = Path(__file__).parent.parent / "docs" / "images" / "simulator.png"
# Distinct, because pieces on a shared space alternate. Blue is on an open space.
POSITIONS = [9, 5, 19, 27]


def main() -> None:
    with tempfile.TemporaryDirectory() as directory, launch_chromium() as browser:
        with BoardHarness(Path(directory) / "state") as board:
            board.power_on().start_game(teams=4, players=[2] * 4, positions=POSITIONS)
        with Simulator(Path(directory)).run_server("--seed=7") as url:
            page = browser.new_page(viewport={"width": 1440, "height": 760})
            page.goto(url)
            players = Players(page)
            players.press_red()  # resumes the game
            players.start_turn(POSITIONS[0])
            time.sleep(17.5)
            screenshot = page.screenshot()
    Image.open(io.BytesIO(screenshot)).save(OUTPUT_PATH, optimize=True)


if __name__ == "__main__":
    main()
