"""Play Activity on the guest's board, and verify it through the machine's outputs."""

import gzip
import tempfile
from pathlib import Path

from firmware_host.config import Config
from firmware_host.render.palette import BACKGROUND_LEVEL
from firmware_host.storage import history, records
from tests.board import image_contains_text
from tests.system.machine import wait_until

PIECE_BRIGHTNESS_THRESHOLD = 255 * Config().strip.brightness * (BACKGROUND_LEVEL + 0.15) ** 2.2
MAX_MENU_ROWS = 20


class GameDriver:
    def __init__(self, guest, input_device=None):
        """`input_device` presses buttons and turns the dial. It defaults to `guest`."""
        self._guest = guest
        self._input_device = input_device or guest

    def read_record(self):
        """Read the record from a copy of the journal, because Python starts slowly in the guest."""
        with tempfile.TemporaryDirectory() as directory:
            for name in ("journal.db", "journal.db-wal"):
                compressed = self._guest.read_binary_output(
                    f"gzip -1c /var/lib/partyboard/{name} 2>/dev/null"
                )
                Path(directory, name).write_bytes(gzip.decompress(compressed))
            return history.get_record(Path(directory))

    def get_score(self):
        game = self.read_record()
        return records.score_record(game.header, game.lines).summary

    def is_text_displayed(self, text):
        return image_contains_text(self._guest.read_oled().render_image(), text)

    def is_highlighted(self, label):
        return image_contains_text(
            _keep_highlighted_rows(self._guest.read_oled().render_image()), label
        )

    def play_to_verdict(self):
        """Let the presenting team guess, stop before the last red press, and return the score."""
        # Past the language and the lesson to a card, where red has no effect.
        for _ in range(6):
            self._input_device.press_button("red")
        before = self.get_score()
        for line in ("dial", "red", f"team{before['turn'] + 1}"):
            self._input_device.press_button(line)
        return before

    def play_turn(self):
        """Play a turn, and wait until the presenting team's piece has advanced."""
        before = self.play_to_verdict()
        team = before["turn"]
        self._input_device.press_button("red")
        wait_until(
            "the move", lambda: self.get_score()["positions"][team] > before["positions"][team]
        )

    def select_from_menu(self, label):
        self._input_device.press_button("back", hold_seconds=2)
        wait_until("the menu", lambda: self.is_text_displayed("Close the menu"))
        for _ in range(MAX_MENU_ROWS):
            self._input_device.turn_dial(-1)
            if self.is_highlighted(label):
                return self._input_device.press_button("red")
        raise AssertionError(f"menu row {label!r} not found within {MAX_MENU_ROWS} dial clicks")

    def wait_for_pieces(self):
        positions, frame_count = (
            set(self.get_score()["positions"]),
            self._guest.read_strip().frame_count,
        )

        def are_pieces_displayed():
            strip = self._guest.read_strip()
            lit_positions = {
                index
                for index, led in enumerate(strip.leds)
                if max(led) > PIECE_BRIGHTNESS_THRESHOLD
            }
            return strip.frame_count > frame_count and lit_positions == positions

        wait_until(f"pieces at {positions}", are_pieces_displayed)


def _keep_highlighted_rows(image):
    """Blank each pixel row of `image` that is less than half lit, and return `image`."""
    for y in range(image.height):
        row = (0, y, image.width, y + 1)
        if image.crop(row).histogram()[0] > image.width / 2:
            image.paste(0, row)
    return image
