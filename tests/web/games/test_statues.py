"""Lost Statues on the TV and on phones."""

import pytest

from firmware_host.engine.match import get_move_id
from firmware_host.rules import statues
from tests.board import DIAL, RED
from tests.games.statues.helpers import start_game, start_game_with_hands
from tests.web.party.harness import PartyHarness, find_accessibility_violations

FIRST_HAND = ["Ares piece 2", "Hermes piece 3", "Poseidon statue"]
SECOND_HAND = ["Apollo piece 13", "zeus"]


def get_first_action(guest):
    return guest.page["actions"][0]


def test_hand_is_not_sent_to_other_phones_or_tv(board):
    """Each piece is unique, so an unplayed piece must not occur in data sent to other viewers."""
    start_game(board, players=4, bots=1, reshuffles=0)
    with PartyHarness(board) as party:
        guests = [
            party.create_guest(name, seat=seat) for seat, name in enumerate(("Ann", "Bob", "Cy"))
        ]
        viewers = [*enumerate(guests), (None, party.create_tv_client())]
        while True:
            for viewer_seat, viewer in viewers:
                assert viewer.page["state_version"]
                for seat, hand in enumerate(board.game.hands):
                    for piece in (card for card in hand if card.size):
                        assert (f'"{piece}"' in viewer.received) == (seat == viewer_seat)
                assert "seed" not in viewer.received
            if board.game.outcome:
                break
            if board.game.turn == 3:
                board.advance_clock(2.5)
            else:
                guest = guests[board.game.turn]
                assert guest.send_action(get_first_action(guest)["details"]["shout_id"]) == ""
    assert board.game.turns_played > 8


@pytest.mark.parametrize(
    "action",
    [
        get_move_id({"move": "play", "player": 0, "card": "Ares piece 2"}),
        get_move_id({"move": "play", "player": 1, "card": "Apollo piece 13"}),
        get_move_id({"move": "draw", "player": 1}),
        "rematch",
        "resume",
        "",
    ],
)
def test_phone_can_play_only_own_legal_moves(board, action):
    start_game_with_hands(board, "Ares statue", FIRST_HAND, SECOND_HAND)
    before = board.game
    with PartyHarness(board) as party:
        assert party.create_guest("Bob", seat=1).send_action(action) == "You cannot do that now"
    assert board.game == before


def test_zeus_cut_in_from_phone_cancels_selection_on_board(board):
    start_game_with_hands(board, "Ares statue", FIRST_HAND, SECOND_HAND)
    with PartyHarness(board) as party:
        bob = party.create_guest("Bob", seat=1)
        board.press_button(DIAL)
        with board.hold_button(RED):
            assert bob.send_action(get_first_action(bob)["id"]) == ""
        assert board.is_text_displayed("Bob cut in!")
    assert (board.game.top.kind, board.game.turn) == (statues.Kind.ZEUS, 0)
    assert len(board.game.hands[0]) == 3


def test_full_game_in_chromium(board, browser):
    start_game(board, players=3, bots=1)
    with PartyHarness(board) as party:
        tv = party.open_tv(browser)
        phones = [
            party.open_phone(browser, "Ann", seat=0),
            party.open_phone(browser, "Bob", seat=1),
        ]
        party.wait_until_idle()
        assert [phone.locator(".hand button").count() for phone in phones] == [6, 6]
        assert not find_accessibility_violations(tv)
        assert not find_accessibility_violations(phones[0])
        while (seat := board.game.decider) is not None:
            turn_count = board.game.turns_played
            if seat == 2:
                board.advance_clock(2.5)
            else:
                phone = phones[seat]
                if len(board.game.hands[seat]) <= 2:
                    phone.locator(".shout").click()
                phone.locator(".moves button").first.click()
                phone.get_by_role("heading", name="Your turn").wait_for(state="detached")
            party.wait_until_idle()
            assert board.game.turns_played == turn_count + 1
            top = tv.locator(".discards").get_by_role("img").get_attribute("aria-label")
            assert top.lower() == str(board.game.top).lower()

        (winner,) = board.game.outcome.winners
        assert f"{('Ann', 'Bob', 'White bot')[winner]} wins!" in tv.locator(".banner").inner_text()
        assert board.replay_record().summary["winner"] == winner
        phones[0].get_by_role("button", name="Rematch").click()
        party.wait_until(lambda: board.screen_name == "StatuesSetupScreen")  # for new opt-ins
        assert not party.console_errors


def test_pair_is_selected_by_top_card_and_wins_with_shout_button(board, browser):
    start_game_with_hands(board, "Ares statue", ["Hermes statue", "Hermes piece 3"], SECOND_HAND)
    with PartyHarness(board) as party:
        ann = party.open_phone(browser, "Ann", seat=0)
        ann.get_by_role("button", name="Hermes piece 3", exact=True).click()
        ann.get_by_role("button", name="Shout").click()
        ann.get_by_role("button", name="Pair it, on Hermes statue").click()
        ann.locator(".banner").get_by_text("Ann wins!").wait_for()
        assert not party.console_errors
    assert str(board.game.top) == "Hermes piece 3"
