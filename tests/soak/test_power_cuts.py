import pytest

from tests.soak import power_cuts


def test_truncated_log_recovers_to_last_complete_write(tmp_path):
    assert len(power_cuts.run_truncation_trial(tmp_path, 25)) > 15


@pytest.mark.filterwarnings("ignore:.*fork.*:DeprecationWarning")
def test_killed_writer_loses_no_acknowledged_write(tmp_path):
    power_cuts.run_kill_trial(tmp_path, 25)  # asserts on the store after each kill
