"""`partyboard sim` as a subprocess, and simulated players that use its page."""

import json
import re
import subprocess
import sys
import time
from contextlib import contextmanager

from firmware_host.rules.track import DEFAULT_TRACK, Space, space_at
from tests.web.simulator.canvas_readers import read_oled_pixels, wait_until_ready
from tests.web.simulator.harness import TIMEOUT_SECONDS, wait_until

SOURCE_COMMAND = (sys.executable, "-m", "firmware_host")
DOUBLE_TAP_SECONDS = 0.4
"""The board ignores red within this time of another press. This daemon uses the real clock."""


class Simulator:
    def __init__(self, directory, command=SOURCE_COMMAND):
        self.directory = directory
        self.command = command

    @contextmanager
    def run_server(self, *flags, open_browser=False):
        arguments = [*self.command, "sim", "--port=0", "--state-dir=state", *flags]
        arguments += [] if open_browser else ["--no-open"]
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
        with subprocess.Popen(arguments, cwd=self.directory, **pipes) as self.process:
            try:
                url_match = re.search(r"http://\S+", self.process.stdout.readline())
                assert url_match, self.process.stderr.read()
                yield url_match[0]
                self.process.terminate()
                stderr = self.process.communicate(timeout=TIMEOUT_SECONDS)[1]
                assert self.process.returncode == 0, stderr
                assert "Traceback" not in stderr, stderr
            finally:
                self.process.kill()

    def get_score(self):
        """Export and replay the newest game, and return its positions and winner."""
        record = self.directory / "game.jsonl"
        record.write_bytes(self._run_command("history", "export", "--state-dir=state"))
        score = json.loads(self._run_command("replay", "--json", record))
        return score["positions"], score["winner"]

    def _run_command(self, *arguments):
        return subprocess.check_output([*self.command, *arguments], cwd=self.directory)


class Players:
    def __init__(self, page):
        self.page = wait_until_ready(page)
        self.wait_for_first_frame()

    def wait_for_first_frame(self):
        wait_until(lambda: any(read_oled_pixels(self.page)))

    @contextmanager
    def expect_oled_change(self):
        """Wait for the OLED to change after the block, so that presses stay apart under load."""
        time.sleep(DOUBLE_TAP_SECONDS)
        before = read_oled_pixels(self.page)
        yield
        wait_until(lambda: read_oled_pixels(self.page) != before)

    def press_key(self, key):
        with self.expect_oled_change():
            self.page.keyboard.press(key)

    def press_red(self):
        self.press_key("Space")

    def set_up_game(self):
        """Accept the language, Activity and the default settings, and skip the lesson."""
        for _ in range(4):
            self.press_red()

    def start_turn(self, position):
        """Select the first option of the space, peek at the card and start the timer."""
        if space_at(DEFAULT_TRACK, position) in (Space.START, Space.GREY_OPEN):
            self.press_red()
        with self.expect_oled_change():
            self.page.keyboard.down("c")
        self.page.keyboard.up("c")
        self.press_red()

    def play_turn(self, position, guesser):
        """Play one turn, ending on its result screen."""
        self.start_turn(position)
        with self.expect_oled_change():
            self.page.locator(f"[data-button=team{guesser + 1}]").click()
        self.press_red()
