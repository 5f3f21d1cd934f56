import pytest
from hypothesis import HealthCheck, settings

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def isolated_home(tmp_path_factory, monkeypatch):
    """Isolate every test from the developer's state and config directories."""
    home = tmp_path_factory.mktemp("home")
    monkeypatch.setenv("XDG_STATE_HOME", str(home / "state"))
    monkeypatch.setenv("XDG_CONFIG_HOME", str(home / "config"))
    monkeypatch.delenv("STATE_DIRECTORY", raising=False)


@pytest.fixture
def board(tmp_path):
    """A board harness after its first power-on."""
    from tests.board import BoardHarness

    with BoardHarness(tmp_path / "state") as board:
        yield board.power_on()
