"""Play a game with a TV and phones, and take the screenshots for docs/phones.md.

Run it from the repository root: python -m tools.screenshot_pages
"""

import io
import math
import random
import tempfile
from pathlib import Path

from PIL import Image

from tests.board import BLUE, ORANGE, RED, WHITE, BoardHarness
from tests.web.browser import PHONE, launch_chromium
from tests.web.party.harness import PartyHarness
from tests.web.party.turn_helpers import DRAWING_SPACE

IMAGE_DIRECTORY = Path("docs/images")
TV = {"viewport": {"width": 1280, "height": 720}}
SHORT_PHONE = {**PHONE, "viewport": {"width": 390, "height": 740}, "device_scale_factor": 1}
GAP_PIXELS = 16
SEED = 19  # deals "Dust bunny", which the drawing shows
# Ellipses on the canvas: centre and radii, in percent.
RABBIT_ELLIPSES = [
    (50, 62, 24, 21),
    (39, 26, 7, 18),
    (61, 26, 7, 18),
    (41, 58, 1, 1.5),
    (59, 58, 1, 1.5),
]
RABBIT_ELLIPSES += [(50, 68, 3, 2), (15, 82, 7, 5), (85, 80, 8, 6)]
# By ellipse index.
PEN_CHANGES = {0: "Brown pen", 3: "Black pen", 5: "Red pen", 6: "Green pen"}


def main() -> None:
    with (
        tempfile.TemporaryDirectory() as state_dir,
        BoardHarness(Path(state_dir), seed=SEED) as board,
        launch_chromium() as browser,
        PartyHarness(board.power_on()) as party,
    ):
        tv = party.open_tv(browser, TV)
        ann, bob = (party.open_phone(browser, name, BLUE, SHORT_PHONE) for name in ("Ann", "Bob"))
        for name, seat in (("Cyrus", ORANGE), ("Dee", ORANGE), ("Elif", WHITE), ("Finn", WHITE)):
            party.create_guest(name, seat)
        board.start_game(teams=3, players=[2, 2, 2], positions=[DRAWING_SPACE, 5, 3])
        tv.locator("#news:empty").wait_for(state="attached")

        def take_screenshot(page):
            party.wait_until_idle()
            return Image.open(io.BytesIO(page.screenshot(animations="disabled")))

        bob.click("#me")
        phone_images = [take_screenshot(bob)]
        bob.click("#stay")
        ann.hover(".back")
        ann.mouse.down()
        party.wait_until_idle()
        ann.locator('#stage [aria-disabled="true"]').first.wait_for(state="detached")
        phone_images.append(take_screenshot(ann))
        ann.mouse.up()
        board.press_button(RED)
        board.advance_clock(17)
        take_screenshot(tv).save(IMAGE_DIRECTORY / "tv-turn.png", optimize=True)
        _draw_rabbit(ann)
        phone_images += [take_screenshot(ann), take_screenshot(bob)]
        take_screenshot(tv).save(IMAGE_DIRECTORY / "tv-drawing.png", optimize=True)
        _join_horizontally(phone_images).save(IMAGE_DIRECTORY / "phones.png", optimize=True)
        # Rendering every second of the remaining turns would take minutes.
        while party.pages:
            party.pages.pop().context.close()
        _play_to_end(board)
        take_screenshot(party.open_tv(browser, TV)).save(
            IMAGE_DIRECTORY / "tv-recap.png", optimize=True
        )


def _draw_rabbit(phone) -> None:
    box = phone.locator(".pad .sheet").bounding_box()
    for index, (x, y, x_radius, y_radius) in enumerate(RABBIT_ELLIPSES):
        if index in PEN_CHANGES:
            phone.get_by_role("button", name=PEN_CHANGES[index]).click()
        vertex_count = 8 + int(x_radius + y_radius)
        for vertex in range(vertex_count + 1):
            angle = math.tau * vertex / vertex_count
            phone.mouse.move(
                box["x"] + box["width"] * (x + x_radius * math.cos(angle)) / 100,
                box["y"] + box["height"] * (y + y_radius * math.sin(angle)) / 100,
            )
            if not vertex:
                phone.mouse.down()
        phone.mouse.up()


def _play_to_end(board: BoardHarness) -> None:
    rng = random.Random(4)
    for button in (BLUE, RED, RED):
        board.press_button(button)
    while board.screen_name != "WinScreen":
        guesser = rng.choice(board.game.guessers) if rng.random() < 0.8 else None
        board.play_turn(guesser, rng.uniform(4, 40))
        board.press_button(RED)


def _join_horizontally(images: list[Image.Image]) -> Image.Image:
    width, height = images[0].size
    row = Image.new("RGBA", (len(images) * (width + GAP_PIXELS) - GAP_PIXELS, height))
    for index, image in enumerate(images):
        row.paste(image, (index * (width + GAP_PIXELS), 0))
    return row


if __name__ == "__main__":
    main()
