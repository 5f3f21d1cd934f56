import pytest

from firmware_host.devices.panel import Panel
from tests.soak import replug


@pytest.mark.parametrize("trial_name", replug.TRIALS)
def test_output_recovers_after_replug_without_leaks(trial_name):
    result = replug.run_trial(trial_name, cycle_count=20)
    assert result.passed, result


def test_trial_detects_unclosed_bus(monkeypatch):
    monkeypatch.setattr(Panel, "close", lambda panel: None)
    assert replug.run_trial("OLED", cycle_count=5).descriptor_growth > 0
