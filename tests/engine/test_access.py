"""The access policy's allow-lists, checked against the real daemon's state."""

import pytest

from firmware_host.engine import access
from firmware_host.engine.access import RecordAccess, ViewPart
from firmware_host.engine.pages.engine_pages import EnginePages
from firmware_host.engine.pages.integration import StatusView, build_status_view
from firmware_host.engine.pages.view import build_view
from firmware_host.engine.party.participants import assign_seats
from firmware_host.engine.party.people import Person
from firmware_host.engine.viewer import EXPORT_VIEWER, Viewer, ViewerKind
from firmware_host.web.encoding import encode_json
from tests.board import BLUE, DIAL
from tests.games.polka import helpers as polka
from tests.games.statues import helpers as statues

# The person is the presenter, whose seat must give an integration no further access.
INTEGRATION_VIEWER = Viewer(ViewerKind.INTEGRATION, "ann")
ANN_HEADER = assign_seats([(Person("ann", "Ann"), BLUE)]).to_header()


def encode_view(board, viewer):
    return encode_json(build_view(EnginePages(board.daemon.engine), viewer, is_peeking=True))


def start_adult_activity(board, **header):
    statues.unlock_adult_content(board)
    board.start_game(adult=True, **header)


def test_integration_gets_status_and_no_page(board):
    board.start_game(positions=[1, 0], **ANN_HEADER)
    board.prepare_turn()
    with board.hold_button(DIAL):
        assert board.daemon.engine.context.peeking
        assert encode_view(board, INTEGRATION_VIEWER) == "{}"
        status = build_status_view(board.daemon.engine, INTEGRATION_VIEWER)
    assert status == StatusView("activity", (1, 0), BLUE)


@pytest.mark.parametrize("start_game", [start_adult_activity, statues.start_game])
def test_integration_gets_status_of_adult_game_only_while_unlocked(board, start_game):
    start_game(board, **ANN_HEADER)
    engine = board.daemon.engine
    assert encode_view(board, INTEGRATION_VIEWER) == "{}"
    assert build_status_view(engine, INTEGRATION_VIEWER).positions
    assert build_status_view(engine.with_access(unlocked=False), INTEGRATION_VIEWER) == StatusView()


def test_integration_cannot_tell_erased_game_from_idle_board(board):
    polka.start_game(board, **ANN_HEADER)
    engine = board.daemon.engine
    assert build_status_view(engine, INTEGRATION_VIEWER) == StatusView()
    assert not any(access.can_see_live_part(engine, INTEGRATION_VIEWER, part) for part in ViewPart)


def test_export_gets_no_live_view(board):
    board.start_game()
    assert encode_view(board, EXPORT_VIEWER) == "{}"


@pytest.mark.parametrize("kind", [ViewerKind.TV, ViewerKind.PERSON, ViewerKind.INTEGRATION])
def test_records_are_only_for_host_and_export(kind):
    record_access = access.get_record_access(Viewer(kind), is_adult=False, is_unlocked=True)
    assert record_access is RecordAccess.NONE
