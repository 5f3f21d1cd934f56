"""Random gestures on the real daemon: `python -m tests.soak.random_input [GESTURES]`."""

import random
import sys
import tempfile
from collections import Counter
from pathlib import Path

from firmware_host.board.gestures import TEAM_BUTTONS
from firmware_host.engine.choices import ChoiceScreen, ConfirmScreen, ListScreen
from firmware_host.engine.screens import selftest
from firmware_host.engine.screens.home import HomeScreen, ResumeScreen, is_game_over
from firmware_host.engine.screens.menu import ShutdownScreen
from firmware_host.games.activity.match import ActivityMatch
from firmware_host.games.activity.screens.base import ActivityScreen
from firmware_host.games.activity.screens.clock import VerdictScreen
from firmware_host.games.activity.screens.result import TurnResultScreen
from firmware_host.games.activity.screens.setup import ActivitySetupScreen
from firmware_host.games.activity.screens.win import WinScreen
from firmware_host.games.activity.views import TrackLedView
from tests.board import BACK, DIAL, RED, BoardHarness

BUTTONS = (*[RED] * 6, DIAL, DIAL, BACK, *TEAM_BUTTONS)
PAUSE_SECONDS = (0.02, 0.02, 0.1, 0.4, 0.4, 0.4, 0.9)
GESTURES_PER_SESSION = 10_000  # each session uses a new board


class FrameSkippingBoard(BoardHarness):
    """A board whose daemon runs only at the end of each wait, skipping intermediate frames."""

    def advance_clock(self, seconds):
        self.now += seconds
        super().advance_clock(0)


class InputDriver:
    """Send arbitrary input to a board, and check invariants after every daemon step."""

    def __init__(self, board):
        self.board = board
        self.held_buttons = set()
        self.counts = Counter()
        self._match = None
        self._red_press_count = 0  # since the record last grew
        self._dial_released_at = float("-inf")
        board.step_callbacks.append(self._check_invariants)

    def toggle_button(self, button, pause_seconds):
        self.held_buttons ^= {button}
        self._red_press_count += button is RED and button in self.held_buttons
        self.board.set_contact(button, closed=button in self.held_buttons)
        if button is DIAL:
            self._dial_released_at = self.board.now
        self._advance_clock(pause_seconds)

    def turn_dial(self, clicks, pause_seconds):
        self.board.hardware.turn_dial(clicks)
        self._advance_clock(pause_seconds)

    def skip_time(self, seconds):
        self.board.now += seconds
        self._advance_clock(0.1)

    def release_buttons(self):
        for button in sorted(self.held_buttons):
            self.toggle_button(button, 0.02)
        self._advance_clock(0.5)

    def cut_power(self):
        self.release_buttons()
        displayed_match = self.get_active_match()
        base_screen = self.board.daemon.engine.screen.base_screen
        self._match = None
        self.board.cut_power()
        self._dial_released_at = float("-inf")
        self.counts["power cuts"] += 1
        if displayed_match and self.board.screen_name == "ResumeScreen":
            resumed = self.board.daemon.engine.screen.resume_transition.screen.match
            # The next turn begins, and a child's timer is longer.
            if isinstance(base_screen, TurnResultScreen):
                resumed = resumed.with_timer(None)
            assert resumed.game == displayed_match.game
        else:
            assert not displayed_match, "the game was not resumed after power loss"

    def check_record(self):
        """Check that the record replays to the positions on the strip."""
        self.release_buttons()
        if not self.get_active_match() or self.board.daemon.engine.idle_stage:
            return
        summary = self.board.replay_record().summary
        expected = dict(enumerate(summary["positions"]))
        for team in summary.get("dropped", ()):
            del expected[team]
        # The self-test has its own LED view.
        if isinstance(self.board.view.led_view, TrackLedView):
            assert self.board.get_piece_positions() == expected
            self.counts["records checked"] += 1

    def check_liveness(self):
        """Check that back, red and the dial lead from any screen to a game and its next verdict."""
        self.release_buttons()
        line_count = self.counts["lines"]
        for _ in range(80):
            screen = self.board.daemon.engine.screen
            if self.counts["lines"] > line_count or self._is_other_game(screen.base_screen):
                return
            if isinstance(screen, ShutdownScreen):
                self.cut_power()
            elif not _is_on_forward_path(screen):
                self._tap_button(BACK)
            elif isinstance(screen, ListScreen) and screen.selected_index != _get_forward_row_index(
                screen
            ):
                # Lists wrap, so the dial direction set by the self-test is irrelevant.
                self.turn_dial(-1, 0.4)
            elif isinstance(screen, VerdictScreen) and screen.proposal not in screen.choices:
                self.turn_dial(1, 0.4)
            else:
                self._tap_button(DIAL)
                self._tap_button(RED)
        raise AssertionError(f"no progress from {self.board.view.oled_view}")

    def _is_other_game(self, base_screen):
        """Return whether `base_screen` belongs to another game, which has its own trial."""
        return not isinstance(
            base_screen, ActivityScreen | HomeScreen | ResumeScreen | ShutdownScreen
        )

    def _tap_button(self, button):
        self.toggle_button(button, 0.06)
        self.toggle_button(button, 0.4)

    def _advance_clock(self, seconds):
        self.board.advance_clock(seconds)
        self.board.beep_times.clear()

    def get_active_match(self):
        match = getattr(self.board.daemon.engine.screen.base_screen, "match", None)
        return match if isinstance(match, ActivityMatch) else None

    def _check_invariants(self):
        match, previous_match = self.get_active_match(), self._match
        self._match = match or previous_match
        if (
            match
            and previous_match
            and match.header == previous_match.header
            and match.line_count > previous_match.line_count
        ):
            assert match.line_count == previous_match.line_count + 1 and self._red_press_count, (
                "more than one line was recorded for one red press"
            )
            self._red_press_count = 0
            self.counts["lines"] += 1
            self.counts["wins"] += match.game.winner is not None

        turn = getattr(self.board.daemon.engine.screen.base_screen, "turn", None)
        is_dial_held = DIAL in self.held_buttons or self.board.now - self._dial_released_at < 0.06
        if match and turn and not is_dial_held:
            # The previous turn's term, shown on its result screen.
            revealed_term = (match.last_line or {}).get("term")
            view_repr = repr(self.board.view.oled_view)
            assert not [
                term
                for term in turn.card
                if repr(term.text) in view_repr and term.text != revealed_term
            ], "a secret term is visible while the dial is not held"


def _is_post_win_menu(screen):
    return isinstance(screen, ChoiceScreen) and isinstance(screen.parent_screen, WinScreen)


def _is_locked_resume_screen(screen):
    return isinstance(screen, ResumeScreen) and screen.game.adult and not is_game_over(screen)


def _get_forward_row_index(screen):
    """Return the list row that makes progress: 1 for a rematch or a new game, else 0."""
    return int(_is_post_win_menu(screen) or _is_locked_resume_screen(screen))


def _is_on_forward_path(screen):
    """Return whether the next verdict is reached by confirming `screen` rather than by back."""
    in_self_test = type(screen).__module__ == selftest.__name__
    return (
        screen is screen.base_screen
        or isinstance(screen, ActivitySetupScreen)
        or _is_post_win_menu(screen)
        or (isinstance(screen, ConfirmScreen) and _is_locked_resume_screen(screen.parent_screen))
        or in_self_test
    )


def send_random_input(driver, gesture_count, rng):
    board = driver.board
    for number in range(1, gesture_count + 1):
        sample = rng.random()
        if driver.held_buttons and sample < 0.45:
            driver.toggle_button(rng.choice(sorted(driver.held_buttons)), rng.choice(PAUSE_SECONDS))
        elif sample < 0.85:
            driver.toggle_button(rng.choice(BUTTONS), rng.choice(PAUSE_SECONDS))
        else:
            driver.turn_dial(rng.choice((-3, -1, -1, 1, 1, 2)), rng.choice(PAUSE_SECONDS))
        if rng.random() < 0.004:
            driver.skip_time(rng.choice((31, 61, 200, 1300)))
        if rng.random() < 0.001 or board.daemon.powering_off:
            driver.cut_power()
        if number % 250 == 0:
            driver.check_record()
            driver.check_liveness()
            if not driver.get_active_match():
                board.start_game()


def run_trial(gesture_count, seed=1, board_class=BoardHarness):
    with (
        tempfile.TemporaryDirectory() as directory,
        board_class(Path(directory), seed=seed) as board,
    ):
        driver = InputDriver(board.power_on())
        board.start_game(teams=4)
        send_random_input(driver, gesture_count, random.Random(seed))
    return driver.counts


if __name__ == "__main__":
    total_gestures, total_counts = int(sys.argv[1]) if sys.argv[1:] else 1_000_000, Counter()
    for session_index, sent_count in enumerate(range(0, total_gestures, GESTURES_PER_SESSION)):
        board_class = FrameSkippingBoard if session_index % 25 else BoardHarness
        total_counts += run_trial(
            min(total_gestures - sent_count, GESTURES_PER_SESSION), session_index, board_class
        )
    print(f"{total_gestures:,} gestures without a fault:", dict(total_counts))
