"""Golden image tests on the emulated OLED. `UPDATE_GOLDEN=1 make test` regenerates them."""

from pathlib import Path

from tests.games.fishbowl.helpers import visit_all_screens
from tests.golden_images import assert_matches_golden_images


def test_each_screen_matches_golden_image(board, tmp_path):
    images = {name: board.get_oled_image().copy() for name in visit_all_screens(board)}
    assert_matches_golden_images(images, Path(__file__).parent / "golden", tmp_path)
