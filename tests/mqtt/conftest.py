import pytest

from tests.mqtt.mosquitto import Mosquitto, Subscriber


@pytest.fixture
def broker(tmp_path):
    with Mosquitto(tmp_path) as broker:
        yield broker


@pytest.fixture
def subscriber(broker):
    return Subscriber(broker)
