import pytest

from tests.web.party.harness import PartyHarness


@pytest.fixture
def party(board):
    with PartyHarness(board) as party:
        yield party
