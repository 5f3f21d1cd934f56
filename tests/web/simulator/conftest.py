import pytest

from tests.web.simulator.harness import SimulatorHarness


@pytest.fixture
def harness():
    with SimulatorHarness() as instance:
        yield instance
