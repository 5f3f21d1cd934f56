import pytest

from tests.devices.harness import DeviceHarness


@pytest.fixture
def harness():
    with DeviceHarness() as harness:
        yield harness
