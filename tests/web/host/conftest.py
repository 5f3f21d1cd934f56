import pytest

from tests.web.host.helpers import HostClient
from tests.web.host.installed import InstalledBoard
from tests.web.party.conftest import party  # noqa: F401


@pytest.fixture
def host(party):  # noqa: F811
    host = HostClient(party)
    assert host.request_host_role()
    return host


@pytest.fixture
def installed():
    with InstalledBoard() as installed:
        yield installed


@pytest.fixture
def installed_host(installed):
    """The host of an installed board."""
    host = HostClient(installed.party)
    assert host.request_host_role()
    return host
