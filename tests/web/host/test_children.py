"""The host marks a child as having left."""

from tests.board import BLUE
from tests.web.host.helpers import UNLOCK_MENU_PATH


def test_child_who_left_does_not_block_adult_lock_until_moved_to_team(board, party, host):
    party.create_guest("Mia", None)
    (child,) = board.daemon.engine.context.party.people.members
    for card_type in ("child", "left"):
        assert host.send_command("set_card_type", id=child.id, card_type=card_type) == ""
    board.select_from_menu(*UNLOCK_MENU_PATH)
    assert board.daemon.engine.context.unlocked
    assert host.send_command("move_person", id=child.id, team=BLUE) == ""
    assert not board.daemon.engine.context.unlocked
