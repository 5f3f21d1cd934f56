import tempfile
from contextlib import ExitStack
from pathlib import Path

from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, rule

from tests.board import BoardHarness
from tests.soak.random_input import (
    BUTTONS,
    PAUSE_SECONDS,
    FrameSkippingBoard,
    InputDriver,
    run_trial,
)

pauses = st.sampled_from(PAUSE_SECONDS)


class RandomInputMachine(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.exit_stack = ExitStack()
        directory = self.exit_stack.enter_context(tempfile.TemporaryDirectory())
        self.driver = InputDriver(
            self.exit_stack.enter_context(BoardHarness(Path(directory))).power_on()
        )

    @initialize(
        positions=st.lists(st.integers(0, 32), min_size=2, max_size=4), three_players=st.booleans()
    )
    def start_game(self, positions, three_players):
        teams = len(positions)
        self.driver.board.start_game(
            teams=teams, positions=positions, three_players=three_players and teams == 3
        )

    @rule(buttons=st.lists(st.sampled_from(BUTTONS), min_size=1, max_size=8), pause_seconds=pauses)
    def tap_buttons(self, buttons, pause_seconds):
        for button in buttons:
            self.driver.toggle_button(button, 0.05)
            self.driver.toggle_button(button, pause_seconds)

    @rule(button=st.sampled_from(BUTTONS), pause_seconds=pauses)
    def toggle_button(self, button, pause_seconds):
        self.driver.toggle_button(button, pause_seconds)

    @rule(clicks=st.integers(-5, 5), pause_seconds=pauses)
    def turn_dial(self, clicks, pause_seconds):
        self.driver.turn_dial(clicks, pause_seconds)

    @rule(seconds=st.sampled_from([5, 31, 61, 1300]))
    def skip_time(self, seconds):
        self.driver.skip_time(seconds)

    @rule()
    def cut_power(self):
        self.driver.cut_power()

    @rule()
    def check_liveness_and_record(self):
        self.driver.check_liveness()
        self.driver.check_record()

    def teardown(self):
        self.exit_stack.close()


TestRandomInput = RandomInputMachine.TestCase
TestRandomInput.settings = settings(max_examples=20, stateful_step_count=25)


def test_seeded_random_input_keeps_invariants():
    counts = run_trial(3000, board_class=FrameSkippingBoard)
    assert counts["lines"] > 20 and counts["records checked"] > 2
