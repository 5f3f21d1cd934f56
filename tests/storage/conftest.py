import tempfile
from pathlib import Path

import pytest

from tests.storage import helpers


@pytest.fixture
def race_game(monkeypatch):
    helpers.register_race_game(monkeypatch)


@pytest.fixture
def state_dir(race_game):
    """A state directory path that does not exist yet.

    Unlike `tmp_path`, other users can access it.
    """
    with tempfile.TemporaryDirectory() as directory:
        Path(directory).chmod(0o755)
        yield Path(directory, "state")


@pytest.fixture
def run_partyboard(monkeypatch, capsys):
    return helpers.create_cli_runner(monkeypatch, capsys)
