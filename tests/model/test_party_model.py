"""A whole party from an empty state directory, with a restart possible after any step.

It holds that a restart changes nothing but the clock, the adult lock and pending requests
(`restart_check.py`), that what the set-up showed is played (`plan_check.py`), and that no secret
reaches a viewer who may not know it (`secrecy.py`). MODEL_SEEDS=40 runs 40 further parties.
"""

import os

import pytest

from firmware_host.games import registry
from firmware_host.web.party import limits
from firmware_host.web.party import party as party_module
from tests.model.harness import FirstBootBoard
from tests.model.party_run import PartyRun
from tests.model.scenario import Scenario
from tests.web.party.harness import PartyHarness

LANGUAGES = ("de", "en", "fr", "uk")
MAX_COVERAGE_SEEDS = 3
GAME_NAMES = [game.name for game in registry.GAMES]
ACTIVITY_PHASES = ("Ready", "Running", "Verdict", "TurnResult", "Win")
REQUIRED_COVERAGE = {
    *(f"{event}:{name}" for event in ("start", "game_over", "restart") for name in GAME_NAMES),
    *(f"restart:activity:{phase}Screen" for phase in ACTIVITY_PHASES),
    *("restart:lobby", "restart:setup", "power_cut", "power_off"),
    *("rematch:activity", "rematch_setup:statues"),
    *("dealt:family-de", "dealt:picnic", "dealt:afterdark", "exported:Qadu"),
    *("adult_hidden:phone", "card_on_phone", "hand_on_phone", "buzzer_offered"),
    *("approval", "pin_entered", "backup", "download:/album:200"),
}


@pytest.fixture(autouse=True)
def disable_real_time_limits(monkeypatch):
    """These run on the real clock, against which the test is hundreds of times too fast."""
    for limit in ("SEATINGS_PER_MINUTE", "TERM_CHANGES_PER_MINUTE", "MESSAGE_BURST_SIZE"):
        monkeypatch.setattr(limits, limit, 100_000)
    monkeypatch.setattr(party_module, "DRAWING_SAVE_INTERVAL_SECONDS", 0)


def run_party(state_dir, seed, coverage):
    with (
        FirstBootBoard(state_dir, seed) as board,
        PartyHarness(board.power_on(), switch_on=False) as party,
    ):
        run = PartyRun(board, party, seed, coverage)
        try:
            Scenario(run).play_party(LANGUAGES[seed % len(LANGUAGES)])
        except Exception as error:
            error.add_note("\n".join([f"The last steps of seed {seed}:", *run.trace]))
            raise


def test_party_holds_invariants(tmp_path):
    """Any change to a game shifts the random choices, so one party may miss a case."""
    coverage = set()
    for seed in range(MAX_COVERAGE_SEEDS):
        run_party(tmp_path / str(seed) / "state", seed, coverage)
        if coverage >= REQUIRED_COVERAGE:
            break
    assert REQUIRED_COVERAGE - coverage == set()


if seed_count := int(os.environ.get("MODEL_SEEDS", "0")):

    @pytest.mark.parametrize("seed", range(1, seed_count + 1))
    def test_further_party_holds_invariants(tmp_path, seed):
        run_party(tmp_path / "state", seed, set())
