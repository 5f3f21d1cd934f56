"""Short run of the bot trial, and tests that the trial detects faults."""

from dataclasses import replace

import pytest

from firmware_host.rules import statues
from firmware_host.rules.referee import Illegal
from tests.soak import bots
from tests.soak.bot_trials import TRIALS


@pytest.mark.parametrize("name", TRIALS)
@pytest.mark.parametrize("is_randomised", [False, True])
def test_games_terminate_conserve_items_and_replay(name, is_randomised):
    for seed in range(7):
        game, _ = bots.play_game(TRIALS[name], seed, is_randomised)
        assert TRIALS[name].rules.legal_moves(game) == ()


def test_trial_detects_lost_card(monkeypatch):
    original_play = statues.play
    monkeypatch.setattr(
        statues, "play", lambda *args: replace(game := original_play(*args), discards=(game.top,))
    )
    with pytest.raises(AssertionError):
        bots.play_game(TRIALS["statues"], seed=1)


def test_trial_detects_accepted_illegal_move(monkeypatch):
    def play_permissively(game, move, original_play=statues.play):
        try:
            return original_play(game, move)
        except Illegal:
            return game

    monkeypatch.setattr(statues, "play", play_permissively)
    with pytest.raises(AssertionError, match="accepted the illegal"):
        bots.run_trial("statues", game_count=20)


def test_trial_fails_if_too_many_games_are_blocked(monkeypatch, capsys):
    small_deck_header = {
        "players": 6,
        "reshuffles": 0,
        "deck": {"figures": list("ABCDEF"), "pieces": 1},
    }
    monkeypatch.setattr(
        TRIALS["statues"], "build_header", lambda seed: small_deck_header | {"seed": seed}
    )
    assert bots.main(["statues", "--games", "20"]) == 1
    assert "ended blocked" in capsys.readouterr().out
